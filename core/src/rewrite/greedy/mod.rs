//! The greedy driver: folds and patterns until none applies, in the order that MLIR tries them.

mod attempt;
mod constants;
mod dead_code;
mod merge;
mod witnesses;
mod worklist;

use super::applicator::Applicator;
use super::{Driver, PatternSet, Rewriter, TriedRewrite};
use crate::ir::{Ir, Op, Result, Trait, error, limits};
use constants::Constants;
use witnesses::Witnesses;
use worklist::Worklist;

/// A sweep that makes this many rewrites for each op that it began with is suspected of going in circles.
const USUAL_REWRITES_PER_OP: usize = 4;
/// A sweep that makes so many times that number is stopped with an error.
const PATIENCE: usize = limits::REWRITES_PER_OP / USUAL_REWRITES_PER_OP;

#[derive(Clone)]
pub struct Greedy {
    pub patterns: PatternSet,
    /// Whether a sweep starts at the first op, or else at the last.
    pub top_down: bool,
    pub max_sweeps: usize,
    /// How many patterns may apply in one sweep.
    pub max_rewrites: usize,
    pub simplification: Simplification,
}

/// What is done to regions after each sweep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simplification {
    Disabled,
    /// Removes blocks, ops and arguments that nothing needs.
    Normal,
    /// Also merges blocks that do the same.
    Aggressive,
}

impl Greedy {
    /// MLIR's defaults for a pass that brings its own patterns.
    pub fn new(patterns: PatternSet) -> Self {
        Greedy {
            patterns,
            top_down: false,
            max_sweeps: 10,
            max_rewrites: usize::MAX,
            simplification: Simplification::Aggressive,
        }
    }

    /// Rewrites what is inside `scope`, and tells whether that converged within the sweeps allowed.
    pub fn run(&self, rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
        self.run_growing(rewriter, scope, 0)
    }

    /// The same for patterns that unroll, which may rewrite as much as if there were `growth` more ops.
    pub fn run_growing(&self, rewriter: &mut Rewriter, scope: Op, growth: usize) -> Result<bool> {
        rewriter.record_driver(self);
        let was_listening = rewriter.listen(true);
        let outcome = self.sweep_until_settled(rewriter, scope, growth);
        rewriter.listen(was_listening);
        outcome
    }

    fn sweep_until_settled(&self, rewriter: &mut Rewriter, scope: Op, growth: usize) -> Result<bool> {
        let (mut applicator, mut witnesses) = (Applicator::new(&self.patterns), Witnesses::default());
        for _ in 0..self.max_sweeps {
            rewriter.listen(true);
            let mut worklist = self.seed(rewriter, scope)?;
            // A value may depend on itself in an unreachable block, which patterns do not expect.
            let mut changed = dead_code::remove_unreachable_blocks(rewriter, scope)?;
            let usual = (worklist.len() + growth + 20) * USUAL_REWRITES_PER_OP;
            changed |= self.drain(rewriter, scope, usual, &mut worklist, &mut applicator, &mut witnesses)?;
            rewriter.listen(false);
            if !(self.simplify_regions(rewriter, scope, &mut witnesses)? || changed) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Lists every op, and on the way gathers constants at the top of their function.
    fn seed(&self, rewriter: &mut Rewriter, scope: Op) -> Result<Worklist> {
        let (mut worklist, mut constants) = (Worklist::new(scope), Constants::default());
        let ops = if self.top_down { rewriter.walk(scope) } else { rewriter.walk_post(scope) };
        for op in ops.into_iter().filter(|&op| op != scope) {
            if rewriter.has_trait(op, Trait::ConstantLike) {
                constants.gather(rewriter, op)?;
                worklist.follow_events(rewriter);
            }
            // The ops around this one have come with the op before it.
            match self.top_down || rewriter.prev_op(op).is_some_and(|previous| worklist.contains(previous)) {
                true => worklist.push(op),
                false => worklist.push_with_ancestors(rewriter, op),
            }
        }
        if self.top_down {
            worklist.reverse();
        }
        Ok(worklist)
    }

    fn drain(
        &self,
        rewriter: &mut Rewriter,
        scope: Op,
        usual: usize,
        worklist: &mut Worklist,
        applicator: &mut Applicator,
        witnesses: &mut Witnesses,
    ) -> Result<bool> {
        let (mut rewrites, mut patterns) = (0, 0);
        worklist.follow_events(rewriter);
        while let Some(op) = worklist.pop(rewriter).filter(|_| patterns < self.max_rewrites) {
            let Some(rewrite) = attempt::rewrite(rewriter, op, applicator, witnesses)? else { continue };
            rewrites += 1;
            patterns += usize::from(rewrite.is_pattern);
            // A pattern is the likelier culprit, so the driver goes on for a while to name one.
            if rewrites / usual >= PATIENCE + usize::from(!rewrite.is_pattern) {
                let endless = error!("rewriting does not come to rest: \"{}\" applies again and again", rewrite.title);
                return Err(endless.at(rewriter.loc));
            }
            // In a loop that has just become unreachable, values may feed each other, and so patterns, for ever.
            if rewrites % usual == 0 {
                dead_code::remove_unreachable_blocks(rewriter, scope)?;
            }
            worklist.follow_events(rewriter);
        }
        Ok(rewrites > 0)
    }

    fn simplify_regions(&self, rewriter: &mut Rewriter, scope: Op, witnesses: &mut Witnesses) -> Result<bool> {
        let mut changed = false;
        if self.simplification >= Simplification::Normal && dead_code::may_have_unneeded(rewriter, scope, witnesses) {
            changed |= dead_code::remove_unreachable_blocks(rewriter, scope)?;
            changed |= dead_code::remove_unneeded(rewriter, scope)?;
        }
        if self.simplification == Simplification::Aggressive {
            changed |= merge::merge_identical_blocks(rewriter, scope)?;
            changed |= merge::drop_uniform_arguments(rewriter, scope)?;
        }
        Ok(changed)
    }
}

impl Driver for Greedy {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        attempt::trials(ir, op, &self.patterns)
    }
}
