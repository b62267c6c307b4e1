//! Which two texts the panes compare, and what of the last comparison serves again.

use std::ops::Range;
use std::rc::Rc;

use super::{Comparison, Panes, PanesQuery, Sheet, Target};
use crate::document::ViewSettings;

/// A series of steps, whose program can be compared from one point to another.
pub trait Comparable {
    /// Compares the whole program before and after `steps`. `printed` has the sheets of some points, which may be reused.
    fn compare(&mut self, steps: Range<usize>, view: ViewSettings, printed: Vec<(usize, Rc<Sheet>)>) -> Comparison;

    /// Compares only what is near the changes of `step`, so that going through all steps does not print a module for each.
    fn compare_locally(&mut self, step: usize, view: ViewSettings) -> Comparison;

    /// Whether printing the whole program for each step would be slow enough to notice.
    fn is_large(&self) -> bool;
}

/// Keeps the last comparison, since scrolling asks for it again and stepping needs one of its sides.
#[derive(Default)]
pub struct PaneCache(Option<Shown>);

struct Shown {
    steps: Range<usize>,
    view: ViewSettings,
    is_excerpt: bool,
    comparison: Comparison,
}

impl PaneCache {
    /// Some rows of the panes. `steps` are those of the query's selection.
    pub fn panes(&mut self, program: &mut dyn Comparable, steps: Range<usize>, query: &PanesQuery) -> Panes {
        let view = query.view.with_all_lines(false);
        // The ops that are pointed at may lie in any function.
        let wants_all = query.view.all_lines || matches!(query.target, Target::Ops(_));
        let is_excerpt = program.is_large() && steps.len() == 1 && !wants_all;
        let comparison = match self.0.take().filter(|last| last.view == view) {
            Some(last) if last.steps == steps && last.is_excerpt == is_excerpt => last.comparison,
            _ if is_excerpt => program.compare_locally(steps.start, view),
            Some(Shown { steps: known, is_excerpt: false, comparison, .. }) => program.compare(
                steps.clone(),
                view,
                vec![(known.start, comparison.before), (known.end, comparison.after)],
            ),
            _ => program.compare(steps.clone(), view, Vec::new()),
        };
        let shown = self.0.insert(Shown { steps, view, is_excerpt, comparison });
        Panes { is_excerpt, ..shown.comparison.panes(query) }
    }
}
