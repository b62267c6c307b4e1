//! Holds passes to the limits on what they make.

use super::{Attempt, Rewriter, require};
use crate::ir::{Ir, Op, Result, counted, ensure, limits};

/// The module that the parser wraps around a file is not among the levels of its text.
const MOST_LEVELS: usize = limits::NESTING + 1;

/// Whether `op` may become a nest of `count` loops around what it holds.
pub fn check_loop_nest(ir: &Ir, op: Op, count: usize) -> Attempt {
    require!(count <= limits::LOOP_NEST, "it has {}, and the limit is {}", counted(count, "loop"), limits::LOOP_NEST);
    let levels = ir.ancestors(op).skip(1).count() + count + ir.height(op).saturating_sub(1);
    require!(levels <= MOST_LEVELS, "its loops would be nested more than {} levels deep", limits::NESTING);
    Ok(())
}

impl Rewriter<'_> {
    /// Fails if the program has outgrown a limit. It is quick enough to call after every step.
    pub fn check_size(&mut self) -> Result {
        ensure!(
            self.ir.footprint() <= limits::FOOTPRINT,
            "the program takes more than {} MiB with its history, which is the limit",
            limits::FOOTPRINT >> 20
        );
        let steps = self.history.steps.len();
        ensure!(steps <= limits::STEPS, "the run takes more than {} steps, which is the limit", limits::STEPS);
        Ok(())
    }

    /// Fails if anything in `scope` is nested too deeply. Walks recurse, so the stack has room for only one more pass's
    /// worth of nesting.
    pub fn check_nesting(&self, scope: Op) -> Result {
        let levels = self.ancestors(scope).skip(1).count() + self.height(scope);
        ensure!(
            levels <= MOST_LEVELS,
            "ops are now nested more than {} levels deep, which is the limit",
            limits::NESTING
        );
        Ok(())
    }
}
