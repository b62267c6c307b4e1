//! The errors of one phase of the verifier.

use crate::ir::{Diagnostic, Ir, Op, Result, Trait, msg};

#[derive(Default)]
pub(super) struct Errors {
    found: Vec<Diagnostic>,
    /// The isolated op that holds the last error. Its other ops are skipped, since that error might cause others.
    failed_scope: Option<Op>,
}

impl Errors {
    #[inline]
    pub(super) fn check(&mut self, ir: &Ir, op: Op, check: impl FnOnce() -> Result) {
        if self.failed_scope.is_none_or(|scope| !ir.contains(scope, op))
            && let Err(error) = check()
        {
            self.add(ir, op, error);
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.found.is_empty()
    }

    pub(super) fn into_result(self) -> Result<(), Vec<Diagnostic>> {
        if self.is_empty() { Ok(()) } else { Err(self.found) }
    }

    #[cold]
    fn add(&mut self, ir: &Ir, op: Op, mut error: Diagnostic) {
        error.message = msg!("{} {}", op, error.message.clone());
        self.found.push(error.at(ir.loc(op)));
        self.failed_scope = ir.ancestors(op).find(|&op| ir.has_trait(op, Trait::IsolatedFromAbove));
    }
}

pub(super) fn check_all(ir: &Ir, ops: &[Op], mut check: impl FnMut(Op) -> Result) -> Result<(), Vec<Diagnostic>> {
    let mut errors = Errors::default();
    ops.iter().for_each(|&op| errors.check(ir, op, || check(op)));
    errors.into_result()
}
