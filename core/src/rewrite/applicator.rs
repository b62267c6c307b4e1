//! What both drivers do with one op: find its folds and patterns, and make a step of the first that applies.

use std::borrow::Cow;

use super::{Attempt, FoldRule, Pattern, PatternSet, Rewriter};
use crate::ir::{Ir, Message, Op, OperationName, Result, SideTable, Trait, Value, error, msg};

/// How many replacements a step's reason lists.
const LISTED_REPLACEMENTS: usize = 4;

/// The folds and patterns to try on the ops of one name, in order.
pub(super) struct Rewrites {
    pub folds: Vec<FoldRule>,
    pub patterns: Vec<Pattern>,
}

impl Rewrites {
    #[cold]
    pub fn of(ir: &Ir, op: Op, set: &PatternSet) -> Rewrites {
        // A constant would fold to itself.
        let may_fold = |rule: &&FoldRule| !ir.has_trait(op, Trait::ConstantLike) && set.allows_fold(rule.title);
        Rewrites { folds: ir.def(op).fold_rules().filter(may_fold).copied().collect(), patterns: set.for_op(ir, op) }
    }
}

/// Gathers the [`Rewrites`] of each op name once in a driver's run.
pub(super) struct Applicator<'a> {
    set: &'a PatternSet,
    gathered: SideTable<OperationName, Option<Rewrites>>,
}

impl<'a> Applicator<'a> {
    pub fn new(set: &'a PatternSet) -> Self {
        Applicator { set, gathered: Default::default() }
    }

    #[inline(always)]
    pub fn rewrites(&mut self, ir: &Ir, op: Op) -> &Rewrites {
        self.gathered[ir.operation_name_of(op)].get_or_insert_with(|| Rewrites::of(ir, op, self.set))
    }
}

impl Rewriter<'_> {
    /// Makes a step of the fold if it applies to `op`, and tells whether it did.
    #[inline]
    pub(super) fn fold_step(&mut self, op: Op, rule: &FoldRule) -> Result<bool> {
        if self.fold_by(op, rule) {
            return self.end_rewrite(rule.title.into(), rule.explanation.into()).map(|()| true);
        }
        self.check_untouched(rule.title).map(|()| false)
    }

    /// Makes a step of the pattern if it applies to `op`, or else gives its reason.
    #[inline(always)]
    pub(super) fn pattern_step(&mut self, op: Op, pattern: &Pattern) -> Result<Attempt> {
        self.focus(op);
        let attempt = pattern.apply(self, op);
        match attempt {
            Ok(()) => self.end_rewrite(pattern.title.clone(), pattern.explanation.clone())?,
            Err(_) => self.check_untouched(&pattern.title)?,
        }
        Ok(attempt)
    }

    /// The reason is the explanation, and then what the pattern has said of this op, or else what replaced what.
    #[inline(never)]
    fn end_rewrite(&mut self, title: Cow<'static, str>, explanation: Cow<'static, str>) -> Result {
        self.erase_spent_ops();
        let mut remarks = self.take_explanations();
        let is_renamed =
            |&(old, new): &(Value, Value)| self.value_name(old).is_some_and(|name| self.value_name(new) != Some(name));
        let replaced: Vec<_> = self.open_replacements().iter().copied().filter(is_renamed).collect();
        // The values of a type conversion are mostly replaced by casts, which a reader need not hear of.
        if remarks.is_empty() && self.materializations.is_none() && (1..=LISTED_REPLACEMENTS).contains(&replaced.len())
        {
            let pairs: Vec<Message> = replaced.iter().map(|&(old, new)| msg!("{} becomes {}", old, new)).collect();
            remarks.push(msg!("Here {}.", pairs));
        }
        let ended = self.valid_step(title, |_| {
            let explanation = match explanation {
                Cow::Borrowed(ours) => Message::from(ours),
                Cow::Owned(text) => msg!("{}", text.as_str()),
            };
            remarks.into_iter().fold(explanation, |so_far, remark| msg!("{} {}", so_far, remark))
        });
        self.take_failure().and(ended)
    }

    /// Holds a rewrite that has declined to its contract, if the run asks for such checks.
    #[inline(always)]
    fn check_untouched(&mut self, title: &str) -> Result {
        if self.history.verifies_each_rewrite { self.refuse_open_edits(title) } else { Ok(()) }
    }

    #[cold]
    fn refuse_open_edits(&mut self, title: &str) -> Result {
        if self.has_open_edits() {
            return Err(error!("\"{}\" declined after changing the program", title).at(self.loc));
        }
        Ok(())
    }

    /// Ends a [`step`](Self::step) that leaves the program valid, and checks that if the run asks for it.
    pub fn valid_step(&mut self, title: impl Into<Cow<'static, str>>, reason: impl FnOnce(&Ir) -> Message) -> Result {
        let title = title.into();
        self.step(title.clone(), reason);
        self.check_step(&title)
    }

    fn check_step(&mut self, title: &str) -> Result {
        self.check_size().map_err(|error| error.at(self.loc))?;
        self.verify_if_asked().map_err(|error| error.note(self.loc, msg!("after the step \"{}\" here", title)))
    }
}
