//! Which two texts the panes compare, and what of the last comparison serves again.

use std::ops::Range;
use std::rc::Rc;

use super::compare::{Comparison, Remarks};
use super::page::{Panes, PanesQuery};
use super::session::Story;
use super::{Session, ViewSettings};

/// With more ops than this, a step shows only the functions that it is about: printing all would be felt.
const LARGE_PROGRAM: usize = 5000;

pub(super) struct Shown {
    steps: Range<usize>,
    view: ViewSettings,
    is_excerpt: bool,
    comparison: Comparison,
}

impl Session {
    /// Some rows of the before and after panes.
    #[doc(hidden)]
    pub fn panes(&mut self, query: &PanesQuery) -> Panes {
        let (steps, view) = (self.steps_of(query.selection), ViewSettings { all_lines: false, ..query.view });
        let is_large = self.recording().is_some_and(|recording| recording.ir.op_count() > LARGE_PROGRAM);
        let is_excerpt = is_large && steps.len() == 1 && !query.view.all_lines;
        self.shown = match self.shown.take().filter(|shown| shown.view == view) {
            Some(shown) if shown.steps == steps && shown.is_excerpt == is_excerpt => Some(shown),
            last => self.compare(steps.clone(), view, is_excerpt, last).map(|comparison| Shown {
                steps,
                view,
                is_excerpt,
                comparison,
            }),
        };
        self.shown.as_ref().map_or_else(Panes::default, |shown| Panes { is_excerpt, ..shown.comparison.panes(query) })
    }

    fn compare(
        &mut self,
        steps: Range<usize>,
        view: ViewSettings,
        is_excerpt: bool,
        last: Option<Shown>,
    ) -> Option<Comparison> {
        let recording = match &mut self.story {
            Story::Refused => return None,
            Story::Recorded(recording) => recording,
            Story::Dumped(replay) => {
                let [before, after] = replay.sheets(steps).map(Rc::new);
                return Some(Comparison::new(before, after, Remarks::default()));
            }
        };
        if is_excerpt {
            return Some(recording.compare_locally(steps.start, view));
        }
        let last = last.filter(|last| !last.is_excerpt);
        let sides = |Shown { steps, comparison, .. }| [(steps.start, comparison.before), (steps.end, comparison.after)];
        let mut printed: Vec<_> = last.into_iter().flat_map(sides).collect();
        let [before, after] = [steps.start, steps.end].map(|point| {
            let known = printed.iter().find(|(other, _)| recording.mark(*other) == recording.mark(point));
            let sheet = known.map_or_else(|| Rc::new(recording.sheet(point, view)), |(_, sheet)| sheet.clone());
            printed.push_mut((point, sheet)).1.clone()
        });
        Some(Comparison::new(before, after, recording.remarks(steps)))
    }
}
