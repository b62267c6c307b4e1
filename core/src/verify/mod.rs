//! The verifier. It works in phases, so that each check may rely on those before it holding for every op.

mod as_written;
mod dominance;
mod errors;
mod invariants;
mod local;
mod structure;

pub use as_written::Assumptions;

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use crate::analysis::Dominance;
use crate::ir::{Diagnostic, Ir, Op, OpDef, Result, Symbols, Value};
use errors::check_all;
use local::LocalChecks;

/// A rule of one op. Its error is placed at the op, and its message follows the op's name.
pub type VerifyFn = fn(&Ir, Op) -> Result;
pub type CachedVerifyFn = fn(&Ir, Op, &VerifierCache) -> Result;
pub type LateVerifyFn = fn(&Ir, Op, &Symbols) -> Result;

/// The answers to named questions about values, each a value or none. They last for one run of the verifier.
pub type VerifierCache = RefCell<FxHashMap<(&'static str, Value), Option<Value>>>;

/// The rules that an op has besides the invariants of its definition.
#[derive(Default)]
struct Rules {
    on_types: Vec<VerifyFn>,
    /// Each with whether it looks only at the op's [likeness](Ir::likeness).
    early: Vec<(VerifyFn, bool)>,
    cached: Vec<CachedVerifyFn>,
    late: Vec<LateVerifyFn>,
}

impl OpDef {
    /// Adds a rule. By then every op of its function meets the invariants of its definition, and the ops around this one
    /// have passed their rules.
    pub fn verify(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.early.push((rule, false)))
    }

    /// The same for a costly rule that looks only at the op's attributes and at the types of its operands, results and
    /// body's arguments. It is skipped for an op that is like one that passed.
    pub fn verify_once(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.early.push((rule, true)))
    }

    /// Adds a rule that looks only at the op's properties and at the types of its operands and results. It comes before
    /// the op's other rules, and is skipped for an op whose name, properties and types match one that passed.
    pub fn verify_types(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.on_types.push(rule))
    }

    /// Like [`verify`](Self::verify), for a rule that would otherwise follow the same chain of ops again and again.
    pub fn verify_cached(&mut self, rule: CachedVerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.cached.push(rule))
    }

    /// Adds a rule that looks at other ops, such as a callee. Every op has passed its [`verify`](Self::verify) rules.
    pub fn verify_late(&mut self, rule: LateVerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.late.push(rule))
    }
}

/// The errors of the first phase that finds any: at most one for each function.
pub fn verify(ir: &Ir) -> Vec<Diagnostic> {
    let (symbols, dominance) = (Symbols::default(), Dominance::default());
    let mut local = LocalChecks::new(ir, &symbols, ir.op_count());
    // One walk serves two phases, since fetching the ops of a large program costs as much as checking them.
    let unproven = dominance::walk(ir, &mut local);
    let outcome = local.finish().and_then(|with_late_rules| {
        check_all(ir, &unproven, |op| dominance::check(ir, op, &dominance))?;
        check_all(ir, &with_late_rules, |op| rules(ir, op).late.iter().try_for_each(|rule| rule(ir, op, &symbols)))
    });
    outcome.err().unwrap_or_default()
}

/// Checks some ops, outer ones first, of a program whose other ops are right. It leaves out the last phase.
pub fn verify_ops(ir: &Ir, ops: &[Op], dominance: &Dominance) -> Result {
    let outcome = check_locally(ir, ops).and_then(|_| check_all(ir, ops, |op| dominance::check(ir, op, dominance)));
    outcome.err().into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Checks the ops that an edit may have made invalid. Only those of `late` go through the last phase.
pub fn verify_edited(ir: &Ir, ops: &[Op], late: &[Op]) -> Result {
    verify_ops(ir, ops, &Dominance::default())?;
    let symbols = Symbols::default();
    let outcome = check_all(ir, late, |op| rules(ir, op).late.iter().try_for_each(|rule| rule(ir, op, &symbols)));
    outcome.err().into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Checks the operands, results and properties of one op, wherever it stands.
pub fn verify_alone(ir: &Ir, op: Op) -> Result {
    let outcome = check_all(ir, &[op], |op| invariants::check(ir, op).map(drop));
    outcome.err().into_iter().flatten().next().map_or(Ok(()), Err)
}

/// Whether each op passes the first two phases, which is all that custom forms rely on.
pub fn is_printable(ir: &Ir) -> bool {
    check_locally(ir, &ir.walk(ir.root())).is_ok()
}

fn check_locally(ir: &Ir, ops: &[Op]) -> Result<Vec<Op>, Vec<Diagnostic>> {
    let symbols = Symbols::default();
    let mut local = LocalChecks::new(ir, &symbols, ops.len());
    ops.iter().for_each(|&op| local.add(op));
    local.finish()
}

fn rules(ir: &Ir, op: Op) -> &Rules {
    static NONE: Rules = Rules { on_types: Vec::new(), early: Vec::new(), cached: Vec::new(), late: Vec::new() };
    ir.record(op).unwrap_or(&NONE)
}
