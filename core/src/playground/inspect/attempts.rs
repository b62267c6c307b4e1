//! "Why not?": each rewrite that `canonicalize` has for an op is tried on it and undone.

use crate::ir::{Message, msg};
use crate::playground::page::Attempt;
use crate::playground::{Selection, Session, Side};
use crate::rewrite::trials;
use crate::syntax::Printer;
use crate::verify::verify;

impl Session {
    /// What each fold and pattern says to an op, as it stands on one side of a selection.
    #[doc(hidden)]
    pub fn why_not(&mut self, op: u32, selection: Selection, side: Side) -> Vec<Attempt> {
        let point = side.of(&self.steps_of(selection));
        let Some((op, ir)) = self.recording().and_then(|it| Some((it.op(op)?, it.seek(point)))) else {
            return Vec::new();
        };
        if !ir.is_live(op) {
            return Vec::new();
        }
        let answers = if verify(ir).is_empty() {
            trials(ir, op)
        } else {
            vec![(
                "Any rewrite",
                Some(msg!("the pass is in the middle of a change here, and the program is not valid")),
            )]
        };
        let spell = |reason: Message| Printer::new(ir).plain_text(&reason);
        answers
            .into_iter()
            .map(|(name, refusal)| Attempt { pattern: name.into(), refusal: refusal.map(spell) })
            .collect()
    }
}
