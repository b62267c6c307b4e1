//! The list of passes and steps. It is filtered by headings alone, so reasons are spelt only for the rows in view.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::diff::Window;
use crate::pipeline::{Fragment, PassRun, Selection, Step};

/// Which rows of the timeline to give.
///
/// The whole timeline has a row for each pass, followed by those of its steps that the query lets through.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimelineQuery {
    /// What is selected, so that the answer can say where it is.
    pub selection: Selection,
    /// The passes whose steps are left out.
    pub collapsed: Vec<u32>,
    /// Only steps whose title or function contains this, in any case.
    pub filter: String,
    /// The rows wanted. The row of interest is the selected one.
    pub window: Window,
}

/// A window of the timeline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline {
    /// How many rows there are in all.
    pub total_rows: u32,
    /// The index of `rows[0]` among them.
    pub first_row: u32,
    /// The rows in the window.
    pub rows: Vec<TimelineRow>,
    /// The last step before the selection that passes the filter, collapsed or not.
    pub previous_match: Option<u32>,
    /// The first step after the selected one, or from the start of the selected pass, that passes the filter.
    pub next_match: Option<u32>,
}

/// A row of the timeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimelineRow {
    /// The heading of the pass with this index.
    Pass(u32),
    /// A step.
    Step(Step),
}

#[derive(Default)]
pub struct Headings {
    steps: Vec<Heading>,
    /// Titles and functions, each once.
    words: Vec<String>,
}

struct Heading {
    title: usize,
    occurrence: u32,
    function: Option<usize>,
    is_note: bool,
}

/// From each step's title, its function, and whether it is a note.
impl<'a> FromIterator<(&'a str, Option<&'a str>, bool)> for Headings {
    fn from_iter<Steps: IntoIterator<Item = (&'a str, Option<&'a str>, bool)>>(steps: Steps) -> Headings {
        let (mut words, mut indices) = (Vec::new(), FxHashMap::default());
        let mut index_of = |word: &'a str| {
            *indices.entry(word).or_insert_with(|| {
                words.push(word.to_owned());
                words.len() - 1
            })
        };
        let mut counts = FxHashMap::<&str, u32>::default();
        let steps = steps.into_iter().map(|(title, function, is_note)| {
            let count = counts.entry(title).or_default();
            let occurrence = std::mem::replace(count, *count + 1);
            Heading { title: index_of(title), occurrence, function: function.map(&mut index_of), is_note }
        });
        Headings { steps: steps.collect(), words }
    }
}

impl Headings {
    pub fn find(&self, title: &str, occurrence: u32) -> Option<u32> {
        self.steps
            .iter()
            .position(|step| step.occurrence == occurrence && self.words[step.title] == title)
            .map(number_of)
    }

    pub fn step(&self, index: usize, passes: &[PassRun], reason: Vec<Fragment>) -> Step {
        let Heading { title, occurrence, function, is_note } = self.steps[index];
        Step {
            number: number_of(index),
            pass: passes.partition_point(|pass| pass.steps().end <= index) as u32,
            title: self.words[title].clone(),
            occurrence,
            reason,
            is_note,
            function: function.map(|function| self.words[function].clone()),
        }
    }

    /// `selected` has the steps of the query's selection.
    pub fn timeline(
        &self,
        passes: &[PassRun],
        query: &TimelineQuery,
        selected: Range<usize>,
        step: impl Fn(u32) -> Option<Step>,
    ) -> Timeline {
        let filter = query.filter.trim().trim_start_matches('@').to_lowercase();
        let fits: Vec<bool> = self.words.iter().map(|word| word.to_lowercase().contains(&filter)).collect();
        let matches = |&index: &usize| {
            let Heading { title, function, .. } = self.steps[index];
            fits[title] || function.is_some_and(|function| fits[function])
        };

        let collapsed: FxHashSet<u32> = query.collapsed.iter().copied().collect();
        let mut rows = Vec::new();
        for (pass, index) in passes.iter().zip(0..) {
            rows.push(Selection::Pass(index));
            if !collapsed.contains(&index) {
                rows.extend(pass.steps().filter(matches).map(|step| Selection::Step(number_of(step))));
            }
        }
        let is_step = matches!(query.selection, Selection::Step(_)) && selected.len() == 1;
        // A step that is hidden is found at the heading of its pass.
        let heading = Selection::Pass(passes.partition_point(|pass| pass.steps().end <= selected.start) as u32);
        let row_of = |wanted| rows.iter().position(|&row| row == wanted);
        let interest = row_of(query.selection).or_else(|| row_of(heading).filter(|_| is_step));
        let window = query.window.range(rows.len() as u32, interest.unwrap_or(0) as u32);
        let in_view = rows[window.start as usize..window.end as usize].iter().filter_map(|row| match *row {
            Selection::Step(number) => step(number).map(TimelineRow::Step),
            Selection::Pass(index) => Some(TimelineRow::Pass(index)),
            Selection::Pipeline => None,
        });
        Timeline {
            total_rows: rows.len() as u32,
            first_row: window.start,
            rows: in_view.collect(),
            previous_match: (0..selected.start).rfind(matches).map(number_of),
            next_match: (selected.start + usize::from(is_step)..self.steps.len()).find(matches).map(number_of),
        }
    }
}

fn number_of(index: usize) -> u32 {
    index as u32 + 1
}
