//! Which step each note of the lesson is on, kept up with every run.

use backview::playground::Step;
use backview::playground::link::Note;
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::document::Document;
use super::run::Run;
use crate::browser::Turns;

#[derive(Clone, Copy)]
pub struct Notes {
    document: Document,
    /// The numbers of the steps that have a note, in order.
    pub steps: RwSignal<Vec<u32>>,
    /// The notes whose step the run does not take, without their text.
    orphans: RwSignal<Vec<Note>>,
}

impl Notes {
    pub fn follow(document: Document, run: Run) -> Notes {
        let notes = Notes { document, steps: RwSignal::default(), orphans: RwSignal::default() };
        // Typing in a note does not move it.
        let places = Memo::new(move |_| document.lesson().read().notes.iter().map(without_text).collect::<Vec<_>>());
        let turns = Turns::default();
        Effect::new(move || {
            let (turn, asked) = (turns.next(), places.get());
            if asked.is_empty() || !run.outcome.read().ran {
                notes.steps.set(Vec::new());
                return notes.orphans.set(Vec::new());
            }
            if run.is_busy.get() {
                return;
            }
            spawn_local(async move {
                let Ok(placements) = run.engine.ask(question::PlaceNotes(asked.clone())).await else { return };
                if !turn.is_latest() {
                    return;
                }
                let mut steps = Vec::new();
                for step in placements.iter().flatten().map(|placement| placement.step) {
                    steps.insert(steps.partition_point(|&other| other < step), step);
                }
                notes.steps.set(steps);
                let orphans = asked.into_iter().zip(&placements).filter(|(_, placement)| placement.is_none());
                notes.orphans.set(orphans.map(|(note, _)| note).collect());
                document.change(|workspace| workspace.tie_notes(&placements));
            });
        });
        notes
    }

    /// The index of the note on `step` among the lesson's notes.
    pub fn index_on(self, step: &Step) -> Option<usize> {
        let is_on =
            |note: &Note| (&note.title, note.occurrence) == (&step.title, step.occurrence) && !self.is_orphan(note);
        self.document.lesson().read().notes.iter().position(is_on)
    }

    pub fn text_on(self, step: &Step) -> Option<String> {
        self.index_on(step).map(|index| self.document.lesson().read().notes[index].text.clone())
    }

    /// Whether the run does not take the note's step.
    pub fn is_orphan(self, note: &Note) -> bool {
        self.orphans.read().contains(&without_text(note))
    }
}

fn without_text(note: &Note) -> Note {
    Note { text: String::new(), ..note.clone() }
}
