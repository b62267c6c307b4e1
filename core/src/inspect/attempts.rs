//! "Why not?": each rewrite that `canonicalize` has for an op is tried on it and undone.

use serde::{Deserialize, Serialize};

use crate::ir::{Message, msg};
use crate::pipeline::Recording;
use crate::rewrite::trials;
use crate::syntax::Printer;
use crate::verify::verify;

/// A fold or a pattern, tried on one op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The title that its step would have.
    pub pattern: String,
    /// Why it declines, with IR between backticks. `None` if it applies.
    pub refusal: Option<String>,
}

/// What each fold and pattern says to an op, as it stands at `point`.
pub fn why_not(recording: &mut Recording, op: u32, point: usize) -> Vec<Attempt> {
    let Some(op) = recording.op(op) else { return Vec::new() };
    let ir = recording.seek(point);
    if !ir.is_live(op) {
        return Vec::new();
    }
    let answers = if verify(ir).is_empty() {
        trials(ir, op)
    } else {
        vec![("Any rewrite", Some(msg!("the pass is in the middle of a change here, and the program is not valid")))]
    };
    let spell = |reason: Message| Printer::new(ir).plain_text(&reason);
    answers.into_iter().map(|(name, refusal)| Attempt { pattern: name.into(), refusal: refusal.map(spell) }).collect()
}
