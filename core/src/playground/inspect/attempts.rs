//! "Why not?": each rewrite that `canonicalize` has for an op is tried on it and undone.

use crate::ir::{Ir, Message, Op, msg};
use crate::playground::{Attempt, Selection, Session, Side};
use crate::rewrite::{History, Patterns, Rewriter};
use crate::syntax::Printer;
use crate::verify::verify;

impl Session {
    /// What each fold and pattern says to an op, as it stands on one side of a selection.
    pub fn why_not(&mut self, op: u32, selection: Selection, side: Side) -> Vec<Attempt> {
        let point = side.of(&self.steps_of(selection));
        let Some((op, ir)) = self.recording().and_then(|it| Some((it.op(op)?, it.seek(point)))) else { return Vec::new() };
        if !ir.is_live(op) {
            return Vec::new();
        }
        let answers = if verify(ir).is_empty() {
            try_all(ir, op)
        } else {
            vec![("Any rewrite", Some(msg!("the pass is in the middle of a change here, and the program is not valid")))]
        };
        let spell = |reason: Message| Printer::new(ir).plain_text(&reason);
        answers.into_iter().map(|(name, refusal)| Attempt { pattern: name.into(), refusal: refusal.map(spell) }).collect()
    }
}

fn try_all(ir: &mut Ir, op: Op) -> Vec<(&'static str, Option<Message>)> {
    let mut answers = Vec::new();
    for rule in ir.def(op).fold_rules() {
        let applies = ir.try_out(|ir| (rule.apply)(ir, op).is_some());
        answers.push((rule.name, (!applies).then(|| msg!("this is not a case of the rule: {}", rule.explanation))));
    }
    for pattern in ir.record::<Patterns>(op).into_iter().flat_map(|patterns| &patterns.0) {
        let answer = ir.try_out(|ir| {
            let mut history = History::default();
            let mut rewriter = Rewriter::new(ir, &mut history);
            rewriter.focus(op);
            (pattern.apply)(&mut rewriter, op)
        });
        answers.push((pattern.name, answer.err().map(|declined| declined.reason())));
    }
    answers
}
