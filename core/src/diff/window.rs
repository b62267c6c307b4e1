//! The part of a long list that is in view.

use std::ops::Range;

use serde::{Deserialize, Serialize};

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
