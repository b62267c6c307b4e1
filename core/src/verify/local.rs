//! The first two phases of the verifier, which look at one op at a time.

use rustc_hash::FxHashSet;

use super::errors::{Errors, check_all};
use super::{Rules, VerifierCache, invariants, rules, structure};
use crate::ir::{Diagnostic, Ir, Likeness, LikenessMemo, Op, Result, Symbols};

pub(super) struct LocalChecks<'a> {
    ir: &'a Ir,
    symbols: &'a Symbols,
    verified: LikenessMemo<invariants::Duties>,
    errors: Errors,
    with_early_rules: Vec<Op>,
    with_late_rules: Vec<Op>,
    early_rules: EarlyRules,
}

impl<'a> LocalChecks<'a> {
    pub(super) fn new(ir: &'a Ir, symbols: &'a Symbols, op_count: usize) -> Self {
        let (errors, with_early_rules, with_late_rules, early_rules) = Default::default();
        let verified = LikenessMemo::for_ops(op_count);
        LocalChecks { ir, symbols, verified, errors, with_early_rules, with_late_rules, early_rules }
    }

    /// Takes `op` through the first phase.
    pub(super) fn add(&mut self, op: Op) {
        let ir = self.ir;
        self.errors.check(ir, op, || {
            let duties = invariants::check_if_new(ir, op, &mut self.verified)?;
            if duties.early_rules {
                self.with_early_rules.push(op);
            }
            if duties.late_rules {
                self.with_late_rules.push(op);
            }
            if duties.structure || structure::has_structure(ir, op) {
                structure::check(ir, op, self.symbols)
            } else {
                Ok(())
            }
        });
    }

    /// Hears that the ops inside `isolated` are the last to have been added, and use nothing from outside it.
    ///
    /// If it is a function in the outermost module, their rules need no other op, and run while they are in the processor's
    /// cache. An error waits for its phase, where it is found again.
    pub(super) fn settle(&mut self, isolated: Op) {
        let ir = self.ir;
        let is_outermost = ir.parent_op(isolated) == Some(ir.root()) && ir.is_root_a_module();
        if !is_outermost || !ir.results(isolated).is_empty() || !self.errors.is_empty() {
            return;
        }
        let start = self.with_early_rules.partition_point(|&op| !ir.contains(isolated, op));
        if self.with_early_rules[start..].iter().all(|&op| self.early_rules.check(ir, op).is_ok()) {
            self.with_early_rules.truncate(start);
        }
    }

    /// Gives the ops that have rules for the last phase.
    pub(super) fn finish(mut self) -> Result<Vec<Op>, Vec<Diagnostic>> {
        self.errors.into_result()?;
        check_all(self.ir, &self.with_early_rules, |op| self.early_rules.check(self.ir, op))?;
        Ok(self.with_late_rules)
    }
}

/// The second phase, and what it remembers.
#[derive(Default)]
struct EarlyRules {
    passed: FxHashSet<Likeness>,
    cache: VerifierCache,
}

impl EarlyRules {
    fn check(&mut self, ir: &Ir, op: Op) -> Result {
        let Rules { early, cached, .. } = rules(ir, op);
        let likeness = early.iter().any(|rule| rule.1).then(|| ir.likeness(op));
        let is_known = likeness.as_ref().is_some_and(|likeness| self.passed.contains(likeness));
        early.iter().filter(|rule| !(rule.1 && is_known)).try_for_each(|rule| rule.0(ir, op))?;
        self.passed.extend(likeness.filter(|_| !is_known));
        cached.iter().try_for_each(|rule| rule(ir, op, &self.cache))
    }
}
