//! The greedy driver: folds and patterns until none applies, in the order that MLIR tries them.

mod attempt;
mod constants;
mod dead_code;
mod merge;
mod witnesses;
mod worklist;

pub use attempt::{canonical_patterns, trials};

use super::{Pattern, Rewriter};
use crate::ir::{Ir, Message, Op, Result, Trait, error, limits, msg};
use constants::Constants;
use witnesses::Witnesses;
use worklist::Worklist;

/// A sweep that makes this many rewrites for each op that it began with is suspected of going in circles.
const USUAL_REWRITES_PER_OP: usize = 4;
/// After so many times that, it is taken to.
const PATIENCE: usize = limits::REWRITES_PER_OP / USUAL_REWRITES_PER_OP;

#[derive(Clone, Copy)]
pub struct Greedy<'a> {
    /// The patterns to try on an op, in order.
    pub patterns: &'a dyn Fn(&Ir, Op) -> &'static [Pattern],
    /// The names of folds and patterns to leave out.
    pub disabled: &'a [&'a str],
    /// The names of the only patterns to try, unless it is empty. Folds apply regardless.
    pub enabled: &'a [&'a str],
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

impl<'a> Greedy<'a> {
    /// MLIR's defaults for a pass that brings its own patterns.
    pub fn new(patterns: &'a dyn Fn(&Ir, Op) -> &'static [Pattern]) -> Self {
        Greedy {
            patterns,
            disabled: &[],
            enabled: &[],
            top_down: false,
            max_sweeps: 10,
            max_rewrites: usize::MAX,
            simplification: Simplification::Aggressive,
        }
    }

    /// Rewrites what is inside `scope`, and tells whether that came to rest within the sweeps allowed.
    pub fn run(&self, rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
        let was_listening = rewriter.listen(true);
        let outcome = self.sweep_until_settled(rewriter, scope);
        rewriter.listen(was_listening);
        outcome
    }

    fn allows(&self, pattern: &Pattern) -> bool {
        !self.disabled.contains(&pattern.name) && (self.enabled.is_empty() || self.enabled.contains(&pattern.name))
    }

    fn sweep_until_settled(&self, rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
        let mut witnesses = Witnesses::default();
        for _ in 0..self.max_sweeps {
            rewriter.listen(true);
            let mut worklist = self.seed(rewriter, scope)?;
            // A value may depend on itself in an unreachable block, which patterns do not expect.
            let mut changed = dead_code::remove_unreachable_blocks(rewriter, scope)?;
            changed |= self.drain(rewriter, scope, &mut worklist, &mut witnesses)?;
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
            match self.top_down {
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
        worklist: &mut Worklist,
        witnesses: &mut Witnesses,
    ) -> Result<bool> {
        let usual = (worklist.len() + 20) * USUAL_REWRITES_PER_OP;
        let (mut rewrites, mut patterns) = (0, 0);
        worklist.follow_events(rewriter);
        while let Some(op) = worklist.pop(rewriter).filter(|_| patterns < self.max_rewrites) {
            let Some(rewrite) = attempt::rewrite(rewriter, op, self, witnesses)? else { continue };
            rewrites += 1;
            patterns += usize::from(rewrite.is_pattern);
            if rewrites / usual == PATIENCE {
                let endless = error!("rewriting does not come to rest: \"{}\" applies again and again", rewrite.name);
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

impl Rewriter<'_> {
    /// Ends a [`step`](Self::step) that leaves the program valid, and checks that if the run asks for it.
    pub fn valid_step(&mut self, title: &'static str, reason: impl FnOnce(&Ir) -> Message) -> Result {
        self.step(title, reason);
        self.check_size().map_err(|error| error.at(self.loc))?;
        self.verify_if_asked().map_err(|error| error.note(self.loc, msg!("after the step \"{}\" here", title)))
    }
}
