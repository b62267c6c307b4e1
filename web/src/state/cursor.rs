//! Where in the run the user is, and the ways to move.

use std::time::Duration;

use backview::playground::{Outcome, Selection, Step};
use backview_web::question;
use leptos::prelude::*;

use super::{Document, Run};
use crate::browser::Delay;

/// Long enough to read a step's sentence.
const TIME_A_STEP: Duration = Duration::from_millis(2200);

#[derive(Clone, Copy)]
pub struct Cursor {
    document: Document,
    /// What the panes show: the document's choice, or the nearest thing that the run has.
    pub selection: Memo<Selection>,
    /// The selected step, if the selection is one.
    pub step: Memo<Option<Step>>,
    /// The steps that the arrows lead to. Step 0 is the whole pipeline, where a lesson has its introduction.
    pub previous: Memo<Option<u32>>,
    pub next: Memo<Option<u32>>,
    /// While the timeline has a filter, it puts the nearest matches here and the arrows lead to those.
    pub matches: RwSignal<Option<(Option<u32>, Option<u32>)>>,
    pub is_playing: RwSignal<bool>,
}

impl Cursor {
    pub fn follow(document: Document, run: Run) -> Cursor {
        let selection = Memo::new(move |_| nearest(document.selection.get(), &run.outcome.read()));
        let number = move || if let Selection::Step(number) = selection.get() { Some(number) } else { None };
        let fetched = RwSignal::new(None);
        run.watch(
            move || Some(question::Step(number()?, document.view.get())),
            move |step: Option<Step>| fetched.set(step),
        );

        let matches = RwSignal::new(None);
        let around = move || matches.get().unwrap_or_else(|| neighbours(selection.get(), &run.outcome.read()));
        let introduction =
            move || (number().is_some() && !document.lesson().read().introduction.is_empty()).then_some(0);
        let cursor = Cursor {
            document,
            selection,
            step: Memo::new(move |_| number().and_then(|_| fetched.get())),
            previous: Memo::new(move |_| around().0.or_else(introduction)),
            next: Memo::new(move |_| around().1),
            matches,
            is_playing: RwSignal::new(false),
        };
        cursor.advance_while_playing();
        cursor
    }

    pub fn select(self, selection: Selection) {
        self.is_playing.set(false);
        self.document.selection.set(Some(selection));
    }

    pub fn step_back(self) {
        match self.previous.get_untracked() {
            Some(0) => self.select(Selection::Pipeline),
            Some(number) => self.select(Selection::Step(number)),
            None => {}
        }
    }

    pub fn step_forward(self) {
        if let Some(number) = self.next.get_untracked() {
            self.select(Selection::Step(number));
        }
    }

    /// Plays or pauses. Playing from the last step starts over.
    pub fn toggle_playing(self) {
        let play = !self.is_playing.get_untracked();
        if play && self.next.get_untracked().is_none() {
            self.select(Selection::Step(1));
        }
        self.is_playing.set(play);
    }

    fn advance_while_playing(self) {
        let delay = Delay::default();
        Effect::new(move || match (self.is_playing.get(), self.next.get()) {
            (true, Some(next)) => delay.start(TIME_A_STEP, move || {
                self.document.selection.set(Some(Selection::Step(next)));
            }),
            (true, None) => self.is_playing.set(false),
            (false, _) => delay.cancel(),
        });
        Effect::new(move || {
            self.document.openings();
            self.is_playing.set(false);
        });
    }
}

fn nearest(chosen: Option<Selection>, outcome: &Outcome) -> Selection {
    match chosen {
        Some(Selection::Pass(index)) if (index as usize) < outcome.passes.len() => Selection::Pass(index),
        Some(Selection::Step(number)) if outcome.step_count > 0 => Selection::Step(number.min(outcome.step_count)),
        None if outcome.step_count > 0 => Selection::Step(outcome.first_change.unwrap_or(1)),
        _ => Selection::Pipeline,
    }
}

/// A pass, or the whole pipeline, stands just before its first step.
fn neighbours(selection: Selection, outcome: &Outcome) -> (Option<u32>, Option<u32>) {
    let (previous, next) = match selection {
        Selection::Step(number) => (number - 1, number + 1),
        Selection::Pass(index) => {
            outcome.passes.get(index as usize).map_or((0, 0), |pass| (pass.first_step - 1, pass.first_step))
        }
        Selection::Pipeline => (0, 1),
    };
    let existing = |number| (1..=outcome.step_count).contains(&number).then_some(number);
    (existing(previous), existing(next))
}
