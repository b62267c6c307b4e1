//! "Why not?": each rewrite that a driver has for an op is tried on it and undone.

use std::borrow::Cow;

use super::applicator::Rewrites;
use super::{Attempt, Declined, FoldRule, History, Rewriter};
use crate::ir::{Ir, Message, Op, Span, Value, msg};

/// What one rewrite says to one op.
pub struct TriedRewrite {
    /// The title that its step would have.
    pub title: Cow<'static, str>,
    /// Why it declines, or `None` if it applies.
    pub refusal: Option<Message>,
    /// For a user's pattern: the part that does not match, or all of it if it applies.
    pub place: Option<Span>,
}

impl TriedRewrite {
    /// The trial of a rewrite whose conditions have been checked, with this outcome.
    pub fn of<T>(title: &'static str, attempt: Attempt<T>) -> TriedRewrite {
        TriedRewrite::new(title, attempt.err().map(Declined::reason))
    }

    pub fn new(title: impl Into<Cow<'static, str>>, refusal: Option<Message>) -> TriedRewrite {
        TriedRewrite { title: title.into(), refusal, place: None }
    }
}

/// What a pass leaves behind in its [`History`], so that it can be asked later about any op at any step.
pub trait Driver: Send {
    /// Tries what the driver would try on `op`, in order. The program must be recording, and stays as it is.
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite>;
}

impl Rewriter<'_> {
    /// Says that the coming steps are those of `driver`.
    pub fn record_driver(&mut self, driver: &(impl Driver + Clone + 'static)) {
        if self.ir.is_recording() {
            self.history.drivers.push((self.history.steps.len(), Box::new(driver.clone())));
        }
    }
}

impl Rewrites {
    /// Tries each of them on `op`. Before each, `prepare` may set the rewriter up, or decline.
    pub(super) fn trials(&self, ir: &mut Ir, op: Op, prepare: &dyn Fn(&mut Rewriter) -> Attempt) -> Vec<TriedRewrite> {
        let mut try_out = |title, attempt: &dyn Fn(&mut Rewriter) -> Option<Message>| {
            let (refusal, place) = ir.try_out(|ir| {
                let mut history = History::default();
                let mut rewriter = Rewriter::new(ir, &mut history);
                rewriter.focus(op);
                let refusal =
                    prepare(&mut rewriter).map_or_else(|declined| Some(declined.reason()), |()| attempt(&mut rewriter));
                (refusal, rewriter.open_step.origin.or(history.user_patterns.mismatch))
            });
            TriedRewrite { title, refusal, place }
        };
        let mut trials = Vec::new();
        for rule in &self.folds {
            let fold =
                |rewriter: &mut Rewriter| (!rewriter.fold_by(op, rule)).then(|| why_unfolded(rewriter, op, rule));
            trials.push(try_out(rule.title.into(), &fold));
        }
        for pattern in &self.patterns {
            let apply = |rewriter: &mut Rewriter| pattern.apply(rewriter, op).err().map(Declined::reason);
            trials.push(try_out(pattern.title.clone(), &apply));
        }
        trials
    }
}

/// Sets what the fold needs beside what it had to go by, which is where each operand comes from.
fn why_unfolded(ir: &Ir, op: Op, rule: &FoldRule) -> Message {
    let describe = |&value: &Value| match (ir.constant(value), ir.defining_op(value)) {
        (Some(constant), _) => msg!("{} is {}", value, constant),
        (_, Some(definition)) => msg!("{} comes from {}", value, definition),
        _ => msg!("{} is an argument", value),
    };
    let needs = Message::from(rule.needs);
    match ir.operands(op) {
        [] => msg!("it needs {}", needs),
        operands => msg!("it needs {}. Here {}", needs, operands.iter().map(describe).collect::<Vec<_>>()),
    }
}
