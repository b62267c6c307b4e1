//! What a program does when it runs: one call, the check, and the buffer map.

mod arguments;
mod buffer_map;
mod cells;
mod check;
mod interpret;

pub use check::check_texts;

use super::document::Document;
use super::recording::Recording;
use crate::exec::Stop;
use crate::exec::check::Trail;
use crate::ir::Ir;

/// How many cells of an argument are shown where it only illustrates a finding.
const CELLS_SHOWN: u64 = 48;

impl Recording {
    /// The history, and the program that it can be replayed on.
    fn trail(&mut self) -> (Trail<'_>, &mut Ir, &Document) {
        let passes = self.passes.iter().map(|pass| pass.steps()).collect();
        (Trail { start: self.mark(0), steps: &self.steps, passes }, &mut self.ir, &self.document)
    }
}

/// Why a run stopped, in one sentence that has the places in it.
fn explain(stop: &Stop, ir: &Ir, document: &Document) -> String {
    let said = document.describe(ir, &stop.diagnostic(ir));
    let related = said.related.into_iter().map(|related| (related.message, related.place));
    let clauses = [(said.message, said.place)].into_iter().chain(related).map(|(message, place)| match place {
        Some(place) => format!("{message} (line {})", place.line),
        None => message,
    });
    clauses.collect::<Vec<_>>().join("; ")
}
