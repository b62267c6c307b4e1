//! Steps, and the window of the timeline that lists them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

/// The stretch of history that lies between the two panes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    /// From the source to the final IR.
    #[default]
    Pipeline,
    /// A whole pass, by its index in [`Outcome::passes`](super::Outcome::passes).
    Pass(u32),
    /// One step, by its number.
    Step(u32),
}

/// One rewrite, or one decision that changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Counted from 1, across all passes.
    pub number: u32,
    /// The index of its pass.
    pub pass: u32,
    /// What kind of step it is: "Insert a back-view".
    pub title: String,
    /// How many earlier steps have the same title. With the title, this names a step in a way that survives most edits.
    pub occurrence: u32,
    /// The sentence that says why.
    pub reason: Vec<Fragment>,
    /// Whether it only records a decision, and left the IR as it was.
    pub is_note: bool,
    /// The name of the function that it works in, without the `@`.
    pub function: Option<String>,
}

/// A piece of a step's reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fragment {
    /// Prose.
    Text(String),
    /// An op name, a type, a symbol or other IR.
    Code(String),
    /// A value.
    Value {
        /// As the panes spell it: `%tmp`.
        name: String,
        /// As in [`Token::value`](super::Token::value).
        id: u32,
    },
}

impl Fragment {
    /// A reason as plain text, with IR between backticks.
    pub fn join(reason: &[Fragment]) -> String {
        let spell = |fragment: &Fragment| match fragment {
            Fragment::Text(text) => text.clone(),
            Fragment::Code(code) | Fragment::Value { name: code, .. } => format!("`{code}`"),
        };
        reason.iter().map(spell).collect()
    }
}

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
#[non_exhaustive]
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

/// The part of a long list that a front end is about to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// The row to have in the middle; without one, the list's own row of interest.
    pub around: Option<u32>,
    /// At most this many rows.
    pub rows: u32,
}

impl Window {
    /// The rows that this window covers in a list of `total` rows. It is full wherever the list is long enough.
    pub(crate) fn range(self, total: u32, row_of_interest: u32) -> Range<u32> {
        let rows = self.rows.min(total);
        let first = self.around.unwrap_or(row_of_interest).saturating_sub(rows / 2).min(total - rows);
        first..first + rows
    }
}

impl Default for Window {
    /// Every row.
    fn default() -> Self {
        Window { around: None, rows: u32::MAX }
    }
}
