//! What is tried on one op: removing it, folding it, and then each of its patterns.

use super::witnesses::Witnesses;
use crate::analysis::EffectKind;
use crate::ir::{Ir, Message, Op, Result, Trait, msg};
use crate::rewrite::applicator::{Applicator, Rewrites};
use crate::rewrite::{PatternSet, Rewriter, TriedRewrite, require};

const REMOVAL: &str = "Remove dead code";

pub(super) struct Applied<'a> {
    pub title: &'a str,
    pub is_pattern: bool,
}

/// Makes a step of the first rewrite that applies to `op`.
pub(super) fn rewrite<'a>(
    rewriter: &mut Rewriter,
    op: Op,
    applicator: &'a mut Applicator,
    witnesses: &mut Witnesses,
) -> Result<Option<Applied<'a>>> {
    rewriter.focus(op);
    if witnesses.is_dead(rewriter, op) {
        rewriter.remove_dead_op(op)?;
        return Ok(Some(Applied { title: REMOVAL, is_pattern: false }));
    }
    if uses_own_result(rewriter, op) {
        return Ok(None);
    }
    let Rewrites { folds, patterns } = applicator.rewrites(rewriter, op);
    for rule in folds {
        if rewriter.fold_step(op, rule)? {
            return Ok(Some(Applied { title: rule.title, is_pattern: false }));
        }
    }
    for pattern in patterns {
        if rewriter.pattern_step(op, pattern)?.is_ok() {
            return Ok(Some(Applied { title: &pattern.title, is_pattern: true }));
        }
    }
    Ok(None)
}

/// What each thing that [`rewrite`] tries says to `op`.
pub(super) fn trials(ir: &mut Ir, op: Op, set: &PatternSet) -> Vec<TriedRewrite> {
    let mut trials = vec![TriedRewrite::removal(ir, op)];
    trials.extend(Rewrites::of(ir, op, set).trials(ir, op, &|rewriter| {
        require!(!uses_own_result(rewriter, op), "it uses its own result");
        Ok(())
    }));
    trials
}

impl Rewriter<'_> {
    /// Erases an op that [`Ir::is_dead`], as a step.
    pub fn remove_dead_op(&mut self, op: Op) -> Result {
        self.focus(op);
        self.erase_op(op);
        self.valid_step(REMOVAL, |ir| match ir.results(op) {
            [] => msg!("This {} has no results and no side effects.", op),
            results => msg!("Nothing uses {}, and its {} has no side effects that outlast it.", results, op),
        })
    }
}

impl TriedRewrite {
    /// Whether `op` is dead code, and if not, why.
    pub fn removal(ir: &Ir, op: Op) -> TriedRewrite {
        TriedRewrite::new(REMOVAL, why_alive(ir, op))
    }
}

/// An op can use its own result in a graph region, and in a loop that has just become unreachable.
#[inline(always)]
fn uses_own_result(ir: &Ir, op: Op) -> bool {
    let is_used_inside = |result| ir.users(result).any(|user| ir.contains(op, user));
    ir.results(op)
        .iter()
        .any(|&result| if ir.has_regions(op) { is_used_inside(result) } else { ir.operands(op).contains(&result) })
}

fn why_alive(ir: &Ir, op: Op) -> Option<Message> {
    if let Some((result, user)) = ir.results(op).iter().find_map(|&result| Some((result, ir.users(result).next()?))) {
        return Some(msg!("{} is used by {}", result, user));
    }
    let does = |kind| ir.effects(op).is_some_and(|effects| effects.iter().any(|effect| effect.kind == kind));
    (!ir.is_removable(op)).then(|| match () {
        _ if ir.has_trait(op, Trait::Terminator) => "it ends its block".into(),
        _ if ir.has_trait(op, Trait::Symbol) => "it is a symbol, which only `symbol-dce` removes".into(),
        _ if does(EffectKind::Write) => "it writes to memory, or may stop the program".into(),
        _ if does(EffectKind::Free) => "it frees memory".into(),
        _ => "it may have side effects".into(),
    })
}
