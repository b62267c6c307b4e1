//! The conversion driver: folds and patterns until each op is legal for a target.
//!
//! Unlike MLIR's, it never rolls back. A pattern declines before its first edit, and the program is valid after each.

mod materializations;
mod target;
mod types;

pub(super) use materializations::Materializations;
use target::TargetCache;
pub use target::{ConversionTarget, Legality};
pub use types::{TypeConverter, Types};

use smallvec::SmallVec;

use super::applicator::{Applicator, Rewrites};
use super::{Attempt, ConstantFilter, Declined, Driver, FoldRule, PatternSet, Rewriter, TriedRewrite};
use crate::ir::{Block, Diagnostic, Entity, EntitySet, Ir, Op, Result, Severity, Trait, error, limits};

#[derive(Clone)]
pub struct Conversion {
    pub target: ConversionTarget,
    pub patterns: PatternSet,
    /// Without one, types stay as they are.
    pub types: Option<TypeConverter>,
    pub order: Order,
    /// May put another fold in the place of one that an op has.
    pub adapt_fold: fn(&FoldRule) -> FoldRule,
    /// Refuses the constants that could not be made legal. MLIR takes such a fold back, and this driver never starts it.
    pub accepts_constant: ConstantFilter,
    /// Words what is said of an illegal op that stays. An error ends the pass, and anything milder is only reported.
    pub complain: fn(&Ir, Op, Declined) -> Option<Diagnostic>,
}

/// The order in which ops are converted. In each, a fold sees its operands as they were written, as it does in MLIR.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// From the last op to the first, and bodies before the ops around them.
    InnerFirst,
    /// In each isolated op from the last op to the first, and ops before their bodies.
    OuterFirst,
    /// From the first op to the last, once all have been folded. So definitions come before their uses, and a
    /// conversion of types needs the fewest casts.
    AsWritten,
    /// The same, but the blocks of a region come in the order of a depth-first search from its entry, as in MLIR. So
    /// definitions come before their uses wherever the blocks stand in the text.
    Dominance,
}

impl Conversion {
    pub fn new(target: ConversionTarget, patterns: PatternSet) -> Conversion {
        let complain = |ir: &Ir, op, declined| Some(failure_to_legalize(ir, op, declined));
        Conversion {
            target,
            patterns,
            types: None,
            order: Order::InnerFirst,
            adapt_fold: |rule| *rule,
            accepts_constant: |_, _| true,
            complain,
        }
    }

    /// Converts what is inside `scope`.
    pub fn run(&self, rewriter: &mut Rewriter, scope: Op) -> Result {
        rewriter.record_driver(self);
        let outer = std::mem::replace(&mut rewriter.materializations, self.materializations());
        let outer_filter = std::mem::replace(&mut rewriter.accepts_constant, self.accepts_constant);
        let outcome = self.legalize_all(rewriter, scope);
        (rewriter.materializations, rewriter.accepts_constant) = (outer, outer_filter);
        // A pattern may have taken another op along, as a function does its calls.
        for complaint in outcome?.into_iter().filter(|left| !rewriter.is_erased(left.0)).collect::<Vec<_>>() {
            rewriter.report(complaint.1);
        }
        Ok(())
    }

    fn materializations(&self) -> Option<Box<Materializations>> {
        self.types.as_ref().map(|converter| Box::new(Materializations::new(converter)))
    }

    /// Gives the illegal ops that stay, each with what is to be said of it.
    fn legalize_all(&self, rewriter: &mut Rewriter, scope: Op) -> Result<Vec<(Op, Diagnostic)>> {
        let (mut applicator, mut left) = (Applicator::new(&self.patterns), Vec::new());
        let target = &mut TargetCache::new(&self.target);
        let folds_first = matches!(self.order, Order::AsWritten | Order::Dominance);
        if folds_first {
            let unsettled = rewriter.find_all_that(scope, |op| op != scope && target.is_in_question(rewriter, op));
            unsettled.into_iter().rev().try_for_each(|op| self.fold(rewriter, op, target, &mut applicator))?;
        }
        // Each op stands with the number of patterns that it took to make it.
        let mut pending: Vec<(Op, usize)> = self.order.stack(rewriter, scope).into_iter().map(|op| (op, 0)).collect();
        while let Some((op, depth)) = pending.pop() {
            let made_since =
                |ir: &Ir, first| (first..ir.op_count()).rev().map(move |it| (Op::from_index(it), depth + 1));
            if !folds_first {
                let first_new = rewriter.op_count();
                self.fold(rewriter, op, target, &mut applicator)?;
                pending.extend(made_since(rewriter, first_new));
            }
            let Some(legality) = target.unless_legal(rewriter, op) else { continue };
            if depth > limits::CONVERSION_DEPTH {
                return Err(error!("the conversion does not end: its patterns keep making {}", op).at(rewriter.loc(op)));
            }
            let (first_new, rewrites) = (rewriter.op_count(), applicator.rewrites(rewriter, op));
            if legality == Legality::Unknown && rewrites.patterns.is_empty() {
                continue;
            }
            match rewrite(rewriter, op, rewrites)? {
                Ok(()) => pending.extend(made_since(rewriter, first_new)),
                Err(declined) if legality == Legality::Illegal => match (self.complain)(rewriter, op, declined) {
                    Some(error) if error.severity == Severity::Error => return Err(error),
                    milder => left.extend(milder.map(|diagnostic| (op, diagnostic))),
                },
                Err(_) => {}
            }
        }
        Ok(left)
    }

    /// Makes a step of each fold that applies, as long as `op` is not legal.
    fn fold(&self, rewriter: &mut Rewriter, op: Op, target: &mut TargetCache, applicator: &mut Applicator) -> Result {
        // In a graph region, an op can fold in place for ever round a cycle of casts.
        'again: for _ in 0..limits::CONVERSION_DEPTH {
            if target.unless_legal(rewriter, op).is_some() {
                rewriter.focus(op);
                for rule in &applicator.rewrites(rewriter, op).folds {
                    if rewriter.fold_step(op, &(self.adapt_fold)(rule))? {
                        continue 'again;
                    }
                }
            }
            break;
        }
        Ok(())
    }
}

/// Makes a step of the first pattern that applies to `op`, or else gives the reason of the first one.
fn rewrite(rewriter: &mut Rewriter, op: Op, rewrites: &Rewrites) -> Result<Attempt> {
    if let Err(declined) = rewriter.check_types(op) {
        return Ok(Err(declined));
    }
    let mut refusal = None;
    for pattern in &rewrites.patterns {
        match rewriter.pattern_step(op, pattern)? {
            Ok(()) => return Ok(Ok(())),
            Err(declined) => refusal = refusal.or(Some(declined)),
        }
    }
    Ok(Err(refusal.unwrap_or(NO_PATTERN.into())))
}

const NO_PATTERN: &str = "this pass has no pattern for it";

/// The error for an illegal op that no pattern takes.
pub fn failure_to_legalize(ir: &Ir, op: Op, declined: Declined) -> Diagnostic {
    error!("cannot lower this {}: {}", op, declined.reason()).at(ir.loc(op))
}

impl Order {
    /// The ops inside `scope`, with the first to be converted at the end.
    fn stack(self, ir: &Ir, scope: Op) -> Vec<Op> {
        let mut ops = match self {
            Order::OuterFirst => ir.walk_post(scope),
            Order::Dominance => walk_by_dominance(ir, scope),
            Order::InnerFirst | Order::AsWritten => ir.walk(scope),
        };
        ops.retain(|&op| op != scope);
        let isolated = |op| ir.enclosing(op, Trait::IsolatedFromAbove);
        match self {
            Order::InnerFirst => ops,
            Order::OuterFirst => ops.chunk_by(|&a, &b| isolated(a) == isolated(b)).rev().flatten().copied().collect(),
            Order::AsWritten | Order::Dominance => ops.into_iter().rev().collect(),
        }
    }
}

/// `op` and all inside it, in [`Order::Dominance`]. The blocks that nothing reaches come last in their region.
pub fn walk_by_dominance(ir: &Ir, op: Op) -> Vec<Op> {
    fn visit(ir: &Ir, op: Op, seen: &mut EntitySet<Block>, ops: &mut Vec<Op>) {
        for &region in ir.regions(op) {
            let mut pending: SmallVec<[Block; 8]> = ir.blocks_backwards(region).collect();
            while let Some(block) = pending.pop() {
                if seen.insert(block) {
                    pending.extend(ir.block_successors(block).iter().rev().copied());
                    for child in ir.ops(block) {
                        if ir.has_regions(*ops.push_mut(child)) {
                            visit(ir, child, seen, ops);
                        }
                    }
                }
            }
        }
    }
    let mut ops = vec![op];
    visit(ir, op, &mut EntitySet::default(), &mut ops);
    ops
}

impl Driver for Conversion {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        let refuse = |reason: &'static str| TriedRewrite::new("Any pattern", Some(reason.into()));
        if TargetCache::new(&self.target).unless_legal(ir, op).is_none() {
            return vec![refuse("the op is legal already, so this pass leaves it as it is")];
        }
        let mut rewrites = Rewrites::of(ir, op, &self.patterns);
        rewrites.folds.iter_mut().for_each(|rule| *rule = (self.adapt_fold)(rule));
        let mut trials = rewrites.trials(ir, op, &|rewriter| {
            (rewriter.materializations, rewriter.accepts_constant) = (self.materializations(), self.accepts_constant);
            rewriter.check_types(op)
        });
        trials.extend(rewrites.patterns.is_empty().then(|| refuse(NO_PATTERN)));
        trials
    }
}
