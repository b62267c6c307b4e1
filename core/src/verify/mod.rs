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
    early: Vec<VerifyFn>,
    remembering: Vec<RememberingVerifyFn>,
    late: Vec<LateVerifyFn>,
}

impl OpDef {
    /// Adds a rule. Every op has its shape by then, and the ops around this one have passed their rules.
    pub fn verify(&mut self, rule: VerifyFn) -> &mut Self {
        self.update(|rules: &mut Rules| rules.early.push(rule))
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
    run_phases(ir, usize::MAX)
}

/// Whether each op is right when looked at alone, which is all that custom forms rely on.
pub fn is_printable(ir: &Ir) -> bool {
    run_phases(ir, 2).is_empty()
}

fn run_phases(ir: &Ir, count: usize) -> Vec<Diagnostic> {
    let (symbols, dominance, findings) = (Symbols::default(), Dominance::default(), Findings::default());
    let rules = |op| ir.record::<Rules>(op).into_iter();
    let phases: [&dyn Fn(Op) -> Result; 4] = [
        &|op| shape::check(ir, op).and_then(|()| structure::check(ir, op, &symbols)),
        &|op| {
            rules(op).flat_map(|rules| &rules.early).try_for_each(|rule| rule(ir, op))?;
            rules(op).flat_map(|rules| &rules.remembering).try_for_each(|rule| rule(ir, op, &findings))
        },
        &|op| visibility::check(ir, op, &dominance),
        &|op| rules(op).flat_map(|rules| &rules.late).try_for_each(|rule| rule(ir, op, &symbols)),
    ];
    let mut errors = Vec::new();
    for phase in phases.into_iter().take(count) {
        let outcome = check_tree(ir, ir.root(), phase, &mut errors);
        errors.extend(outcome.err());
        if !errors.is_empty() {
            break;
        }
    }
    errors
}

/// Stops at the first error, except that one inside an isolated op is set aside, since it cannot cause others.
fn check_tree(ir: &Ir, op: Op, check: &dyn Fn(Op) -> Result, set_aside: &mut Vec<Diagnostic>) -> Result {
    check(op).map_err(|error| blame(ir, op, error))?;
    for child in ir.children(op) {
        match check_tree(ir, child, check, set_aside) {
            Err(error) if ir.has_trait(child, Trait::Isolated) => set_aside.push(error),
            outcome => outcome?,
        }
    }
    Ok(())
}

fn blame(ir: &Ir, op: Op, mut error: Diagnostic) -> Diagnostic {
    error.message = msg!("{} {}", op, error.message.clone());
    error.at(ir.loc(op))
}
