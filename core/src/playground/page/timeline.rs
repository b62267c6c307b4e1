//! The window of the timeline that lists the steps.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::playground::{Selection, Step};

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
