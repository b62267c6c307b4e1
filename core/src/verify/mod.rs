//! The verifier. It works in phases, so that each check may rely on those before it holding for every op.

mod props;
mod shape;
mod structure;
mod visibility;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::Dominance;
use crate::ir::{Diagnostic, Ir, Op, OpDef, Result, Symbols, Trait, Value, msg};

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
    let (ops, symbols, dominance) = (ir.walk(ir.root()), Symbols::default(), Dominance::default());
    let outcome = check_each_alone(ir, &ops, &symbols).and_then(|with_late_rules| {
        check_all(ir, &visibility::doubtful_ops(ir), |op| visibility::check(ir, op, &dominance))?;
        check_all(ir, &with_late_rules, |op| rules(ir, op).late.iter().try_for_each(|rule| rule(ir, op, &symbols)))
    });
    outcome.err().unwrap_or_default()
}

/// Checks some ops, outer ones first, of a program whose other ops are right. It leaves out the last phase.
pub fn verify_ops(ir: &Ir, ops: &[Op], dominance: &Dominance) -> Result {
    let outcome = check_each_alone(ir, ops, &Symbols::default())
        .and_then(|_| check_all(ir, ops, |op| visibility::check(ir, op, dominance)));
    outcome.err().into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Whether each op is right when looked at alone, which is all that custom forms rely on.
pub fn is_printable(ir: &Ir) -> bool {
    check_each_alone(ir, &ir.walk(ir.root()), &Symbols::default()).is_ok()
}

/// The first two phases. Gives the ops that have rules for the last.
fn check_each_alone(ir: &Ir, ops: &[Op], symbols: &Symbols) -> Result<Vec<Op>, Vec<Diagnostic>> {
    let (mut shapes, mut early, mut late) = (shape::Shapes::for_ops(ops.len()), Vec::new(), Vec::new());
    check_all(ir, ops, |op| {
        if let Some(rules) = ir.record::<Rules>(op) {
            early.extend((!rules.early.is_empty() || !rules.remembering.is_empty()).then_some(op));
            late.extend((!rules.late.is_empty()).then_some(op));
        }
        shapes.check(ir, op)?;
        structure::check(ir, op, symbols)
    })?;
    let findings = Findings::default();
    check_all(ir, &early, |op| {
        let Rules { early, remembering, .. } = rules(ir, op);
        early.iter().try_for_each(|rule| rule(ir, op))?;
        remembering.iter().try_for_each(|rule| rule(ir, op, &findings))
    })?;
    Ok(late)
}

fn rules(ir: &Ir, op: Op) -> &'static Rules {
    static NONE: Rules = Rules { on_types: Vec::new(), early: Vec::new(), remembering: Vec::new(), late: Vec::new() };
    ir.record(op).unwrap_or(&NONE)
}

/// After an error, passes over the rest of the isolated op that it is in, where it might cause others.
fn check_all(ir: &Ir, ops: &[Op], mut check: impl FnMut(Op) -> Result) -> Result<(), Vec<Diagnostic>> {
    let (mut errors, mut spoilt) = (Vec::new(), None);
    for &op in ops {
        if spoilt.is_none_or(|scope| !ir.contains(scope, op))
            && let Err(error) = check(op)
        {
            errors.push(blame(ir, op, error));
            spoilt = ir.ancestors(op).find(|&op| ir.has_trait(op, Trait::Isolated));
        }
    }
    if errors.is_empty() { Ok(()) } else { Err(errors) }
}

#[cold]
fn blame(ir: &Ir, op: Op, mut error: Diagnostic) -> Diagnostic {
    error.message = msg!("{} {}", op, error.message.clone());
    error.at(ir.loc(op))
}
