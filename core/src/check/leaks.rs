//! Whether the second program leaks buffers that the first does not.

use super::compare::Mismatch;
use crate::exec::Observation;

/// More buffers leak in the second run than in the first.
#[derive(Clone, Copy)]
pub struct Leak {
    before: u64,
    after: u64,
    /// Whether the first program takes care to free what it allocates, so that the leak changes its behaviour.
    is_a_difference: bool,
}

impl Leak {
    /// Both runs have returned.
    pub fn between(first: &Observation, second: &Observation) -> Option<Leak> {
        let (old, new) = (first.machine.heap(), second.machine.heap());
        // A buffer that a caller can reach is the caller's to free. One that was the callee's to free is not.
        let (old_left, new_left) = (old.allocated - old.freed, new.allocated - new.freed);
        let not_taken_over = old.freed_for_others.saturating_sub(new.freed_for_others);
        if new_left + not_taken_over == 0 {
            return None;
        }
        let (before, after) = (old_left - first.handed_over(), new_left - second.handed_over() + not_taken_over);
        let is_a_difference = before == 0 && old.freed > 0 && new_left > old_left.max(second.handed_over());
        (after > before).then_some(Leak { before, after, is_a_difference })
    }

    pub fn mismatch(self) -> Option<Mismatch> {
        let (before, after) = (self.before.to_string(), self.after.to_string());
        self.is_a_difference.then(|| Mismatch::new("the number of leaked buffers", &before, &after))
    }

    /// What to say beside the verdict on the function at `path`.
    pub fn note(self, path: &str) -> String {
        let Leak { before, after, .. } = self;
        let (buffers, before) = (if after == 1 { "buffer" } else { "buffers" }, Some(before).filter(|&it| it > 0));
        let before = before.map_or("none".to_owned(), |count| count.to_string());
        format!("a call of `@{path}` leaks {after} {buffers}, where it leaked {before} before")
    }
}
