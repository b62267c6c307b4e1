//! What is tried on one op: removing it, folding it, and then each of its patterns.

use super::{Greedy, Witnesses};
use crate::analysis::EffectKind;
use crate::ir::{Ir, Message, Op, Result, Trait, Value, error, msg};
use crate::rewrite::{Declined, FoldRule, History, Pattern, Patterns, Rewriter};

const REMOVAL: &str = "Remove dead code";

/// How many replacements a step's reason lists.
const LISTED_REPLACEMENTS: usize = 4;

pub(super) struct Applied {
    pub name: &'static str,
    pub is_pattern: bool,
}

/// The patterns that the op's definition gives it.
pub fn canonical_patterns(ir: &Ir, op: Op) -> &'static [Pattern] {
    ir.record::<Patterns>(op).map_or(&[], |patterns| &patterns.0)
}

/// Makes a step of the first rewrite that applies to `op`.
pub(super) fn rewrite(
    rewriter: &mut Rewriter,
    op: Op,
    driver: &Greedy,
    witnesses: &mut Witnesses,
) -> Result<Option<Applied>> {
    rewriter.focus(op);
    if witnesses.is_dead(rewriter, op) {
        rewriter.remove_dead_op(op)?;
        return Ok(Some(Applied { name: REMOVAL, is_pattern: false }));
    }
    if uses_own_result(rewriter, op) {
        return Ok(None);
    }
    let is_strict = rewriter.history.verifies_each_rewrite;
    for rule in fold_rules(rewriter, op).filter(|rule| !driver.disabled.contains(&rule.name)) {
        if rewriter.fold_by(op, rule) {
            return finish(rewriter, rule.explanation, Applied { name: rule.name, is_pattern: false });
        }
        if is_strict {
            check_untouched(rewriter, rule.name)?;
        }
    }
    for pattern in (driver.patterns)(rewriter, op).iter().filter(|pattern| driver.allows(pattern)) {
        rewriter.focus(op);
        if (pattern.apply)(rewriter, op).is_ok() {
            return finish(rewriter, pattern.explanation, Applied { name: pattern.name, is_pattern: true });
        }
        if is_strict {
            check_untouched(rewriter, pattern.name)?;
        }
    }
    Ok(None)
}

/// Tries each rewrite that `canonicalize` has for `op`, in order, and undoes it. Gives its title and, unless it applies,
/// why not. The program must be recording.
pub fn trials(ir: &mut Ir, op: Op) -> Vec<(&'static str, Option<Message>)> {
    let mut trials = vec![(REMOVAL, why_alive(ir, op))];
    let (rules, patterns) = (fold_rules(ir, op), canonical_patterns(ir, op));
    let mut try_out = |name, attempt: &dyn Fn(&mut Rewriter) -> Option<Message>| {
        let declined = ir.try_out(|ir| {
            if uses_own_result(ir, op) {
                return Some("it uses its own result".into());
            }
            let mut history = History::default();
            let mut rewriter = Rewriter::new(ir, &mut history);
            rewriter.focus(op);
            attempt(&mut rewriter)
        });
        trials.push((name, declined));
    };
    for rule in rules {
        try_out(rule.name, &|rewriter| (!rewriter.fold_by(op, rule)).then(|| why_unfolded(rewriter, op)));
    }
    for pattern in patterns {
        try_out(pattern.name, &|rewriter| (pattern.apply)(rewriter, op).err().map(Declined::reason));
    }
    trials
}

impl Rewriter<'_> {
    /// Erases an op that [`Ir::is_dead`], as a step.
    pub fn remove_dead_op(&mut self, op: Op) -> Result {
        self.focus(op);
        self.erase_op(op);
        self.valid_step(REMOVAL, |ir| match ir.results(op) {
            [] => msg!("This {} gives no value, and does nothing that shows.", op),
            results => msg!("Nothing uses {}, and its {} does nothing else that shows.", results, op),
        })
    }
}

/// A constant would fold to itself.
fn fold_rules(ir: &Ir, op: Op) -> impl Iterator<Item = &'static FoldRule> + use<> {
    ir.def(op).fold_rules().take(if ir.has_trait(op, Trait::ConstantLike) { 0 } else { usize::MAX })
}

/// Possible in a graph region, and in a loop that has just become unreachable.
fn uses_own_result(ir: &Ir, op: Op) -> bool {
    let is_used_inside = |result| ir.users(result).any(|user| ir.contains(op, user));
    ir.results(op)
        .iter()
        .any(|&result| if ir.has_regions(op) { is_used_inside(result) } else { ir.operands(op).contains(&result) })
}

#[inline(never)]
fn finish(rewriter: &mut Rewriter, explanation: &'static str, applied: Applied) -> Result<Option<Applied>> {
    let is_renamed = |&(old, new): &(Value, Value)| rewriter.value_name(old) != rewriter.value_name(new);
    let replaced: Vec<_> = rewriter.open_replacements().iter().copied().filter(is_renamed).collect();
    rewriter.valid_step(applied.name, |_| match replaced.len() {
        1..=LISTED_REPLACEMENTS => {
            let pairs: Vec<Message> = replaced.iter().map(|&(old, new)| msg!("{} becomes {}", old, new)).collect();
            msg!("{} Here {}.", Message::from(explanation), pairs)
        }
        _ => explanation.into(),
    })?;
    Ok(Some(applied))
}

#[cold]
fn check_untouched(rewriter: &mut Rewriter, name: &str) -> Result {
    if rewriter.has_open_edits() {
        return Err(error!("\"{}\" declined after changing the program", name).at(rewriter.loc));
    }
    Ok(())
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
        _ => "it may have effects".into(),
    })
}

/// A fold gives no reason, so this tells what it had to go by: where each operand comes from.
fn why_unfolded(ir: &Ir, op: Op) -> Message {
    let describe = |&value: &Value| match (ir.constant(value), ir.defining_op(value)) {
        (Some(constant), _) => msg!("{} is {}", value, constant),
        (_, Some(definition)) => msg!("{} comes from {}", value, definition),
        _ => msg!("{} is an argument", value),
    };
    match ir.operands(op) {
        [] => "the op does not have this form".into(),
        operands => msg!("the op does not have this form: {}", operands.iter().map(describe).collect::<Vec<_>>()),
    }
}
