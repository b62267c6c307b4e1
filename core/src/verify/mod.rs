//! The verifier. It works in phases, so that each check may rely on those before it holding for every op.

mod errors;
mod shape;
mod structure;
mod visibility;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::Dominance;
use crate::ir::{Diagnostic, Ir, Op, OpDef, Result, Symbols, Value};
use errors::{Errors, check_all};

/// A rule of one op. Its error is placed at the op, and its message follows the op's name.
pub type VerifyFn = fn(&Ir, Op) -> Result;
pub type RememberingVerifyFn = fn(&Ir, Op, &Findings) -> Result;
pub type LateVerifyFn = fn(&Ir, Op, &Symbols) -> Result;

/// The answers to named questions about values, each a value or none. They last for one run of the verifier.
pub type Findings = RefCell<FxHashMap<(&'static str, Value), Option<Value>>>;

/// What an op demands beyond its definition's shape.
#[derive(Default)]
struct Rules {
    on_types: Vec<VerifyFn>,
    early: Vec<VerifyFn>,
    remembering: Vec<RememberingVerifyFn>,
    late: Vec<LateVerifyFn>,
}

impl OpDef {
    /// Adds a rule. Every op has its shape by then, and the ops around this one have passed their rules.
    pub fn verify(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.early.push(rule))
    }

    /// Adds a rule that looks only at the op's properties and at the types of its operands and results. It comes before
    /// the op's other rules, and is spared the ops that are just like one that passed it.
    pub fn verify_types(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.on_types.push(rule))
    }

    /// Like [`verify`](Self::verify), for a rule that would otherwise follow the same chain of ops again and again.
    pub fn verify_remembering(&mut self, rule: RememberingVerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.remembering.push(rule))
    }

    /// Adds a rule that looks at other ops, such as a callee. Every op has passed its [`verify`](Self::verify) rules.
    pub fn verify_late(&mut self, rule: LateVerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.late.push(rule))
    }
}

/// The errors of the first phase that finds any: at most one for each function.
pub fn verify(ir: &Ir) -> Vec<Diagnostic> {
    let (symbols, dominance) = (Symbols::default(), Dominance::default());
    let mut alone = EachAlone::new(ir, &symbols, ir.op_count());
    // One walk serves two phases, since fetching the ops of a large program costs as much as checking them.
    let doubtful = visibility::walk(ir, &mut |op| alone.add(op));
    let outcome = alone.finish().and_then(|with_late_rules| {
        check_all(ir, &doubtful, |op| visibility::check(ir, op, &dominance))?;
        check_all(ir, &with_late_rules, |op| rules(ir, op).late.iter().try_for_each(|rule| rule(ir, op, &symbols)))
    });
    outcome.err().unwrap_or_default()
}

/// Checks some ops, outer ones first, of a program whose other ops are right. It leaves out the last phase.
pub fn verify_ops(ir: &Ir, ops: &[Op], dominance: &Dominance) -> Result {
    let outcome = check_each_alone(ir, ops).and_then(|_| check_all(ir, ops, |op| visibility::check(ir, op, dominance)));
    outcome.err().into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Whether each op is right when looked at alone, which is all that custom forms rely on.
pub fn is_printable(ir: &Ir) -> bool {
    check_each_alone(ir, &ir.walk(ir.root())).is_ok()
}

fn check_each_alone(ir: &Ir, ops: &[Op]) -> Result<Vec<Op>, Vec<Diagnostic>> {
    let symbols = Symbols::default();
    let mut alone = EachAlone::new(ir, &symbols, ops.len());
    ops.iter().for_each(|&op| alone.add(op));
    alone.finish()
}

/// The first two phases.
struct EachAlone<'a> {
    ir: &'a Ir,
    symbols: &'a Symbols,
    shapes: shape::Shapes,
    errors: Errors,
    with_early_rules: Vec<Op>,
    with_late_rules: Vec<Op>,
}

impl<'a> EachAlone<'a> {
    fn new(ir: &'a Ir, symbols: &'a Symbols, op_count: usize) -> Self {
        let (shapes, errors) = (shape::Shapes::for_ops(op_count), Errors::default());
        EachAlone { ir, symbols, shapes, errors, with_early_rules: Vec::new(), with_late_rules: Vec::new() }
    }

    fn add(&mut self, op: Op) {
        let ir = self.ir;
        if let Some(Rules { early, remembering, late, .. }) = ir.record(op) {
            self.with_early_rules.extend((!early.is_empty() || !remembering.is_empty()).then_some(op));
            self.with_late_rules.extend((!late.is_empty()).then_some(op));
        }
        self.errors.check(ir, op, || self.shapes.check(ir, op).and_then(|()| structure::check(ir, op, self.symbols)));
    }

    /// Gives the ops that have rules for the last phase.
    fn finish(self) -> Result<Vec<Op>, Vec<Diagnostic>> {
        let (ir, findings) = (self.ir, Findings::default());
        self.errors.into_result()?;
        check_all(ir, &self.with_early_rules, |op| {
            let Rules { early, remembering, .. } = rules(ir, op);
            early.iter().try_for_each(|rule| rule(ir, op))?;
            remembering.iter().try_for_each(|rule| rule(ir, op, &findings))
        })?;
        Ok(self.with_late_rules)
    }
}

fn rules(ir: &Ir, op: Op) -> &Rules {
    static NONE: Rules = Rules { on_types: Vec::new(), early: Vec::new(), remembering: Vec::new(), late: Vec::new() };
    ir.record(op).unwrap_or(&NONE)
}
