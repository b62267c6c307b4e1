//! The rows that a front end draws. Only those in its window are cut into tokens.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Change, Comparison, Line, Tally, Target, Window};
use crate::document::ViewSettings;
use crate::pipeline::Selection;

/// How many rows stay in view on either side of a change.
const CONTEXT: usize = 4;
/// Hiding fewer rows than this is not worth a click.
const SHORTEST_FOLD: usize = 8;
/// A program that about fits a screen is shown whole.
const SHORT_PROGRAM: usize = 40;

/// Which rows of which panes to give.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PanesQuery {
    /// The change to show. One that does not exist shows the whole pipeline.
    pub selection: Selection,
    /// How to print it.
    pub view: ViewSettings,
    /// The [`Fold::id`]s that the user has opened.
    pub unfolded: Vec<u32>,
    /// Whether a touched line has a row to itself, as in a unified diff.
    pub one_column: bool,
    /// What to bring into view.
    pub target: Target,
    /// The rows wanted. The row of interest is [`Panes::focus_row`].
    pub window: Window,
}

/// A window of the two panes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Panes {
    /// How many rows there are in all, a fold counting as one.
    pub total_rows: u32,
    /// The index of `rows[0]` among them.
    pub first_row: u32,
    /// The rows in the window.
    pub rows: Vec<Row>,
    /// The row of the query's target.
    pub focus_row: Option<u32>,
    /// The run of touched rows that holds the focus row, if that is touched.
    pub hunk: Option<Hunk>,
    /// How many runs of touched rows there are.
    pub hunk_count: u32,
    /// As in the query.
    pub one_column: bool,
    /// The touched lines of the whole change, in the window or not.
    pub tally: Tally,
    /// Whether only what is near the step's changes is there, as for a large program unless all lines are asked for.
    pub is_excerpt: bool,
}

/// One row across both panes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Row {
    /// A line and its counterpart, at least one of which exists.
    Lines {
        /// The line in the left pane.
        before: Option<Line>,
        /// The line in the right pane.
        after: Option<Line>,
    },
    /// A long unchanged stretch.
    Fold(Fold),
}

/// Unchanged lines that are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fold {
    /// Names the stretch for as long as the selection and the settings stay the same.
    pub id: u32,
    /// How many lines it hides.
    pub lines: u32,
}

/// A run of touched rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunk {
    /// Its place among the runs, from 0.
    pub index: u32,
    /// Its first row.
    pub start: u32,
    /// The row after its last.
    pub end: u32,
}

/// What a row of the panes shows of the comparison's rows.
enum Shown {
    /// A row, and whether to show its line before and its line after.
    Lines(usize, [bool; 2]),
    Fold(Range<usize>),
}

impl Comparison {
    pub fn panes(&self, query: &PanesQuery) -> Panes {
        let hunks = self.hunks();
        let focus = self.row_of(&query.target, &hunks);
        let (mut shown, mut next) = (Vec::new(), 0);
        for fold in self.folds(query, focus) {
            self.lay_out(next..fold.start, query.one_column, &mut shown);
            next = fold.end;
            shown.push(Shown::Fold(fold));
        }
        self.lay_out(next..self.changes.len(), query.one_column, &mut shown);

        // One column reorders rows only within a hunk, so the first entry at or past a row is where that row begins.
        let place_of = |wanted: usize| {
            let is_reached = |entry: &Shown| match entry {
                Shown::Lines(row, _) => *row >= wanted,
                Shown::Fold(rows) => rows.end > wanted,
            };
            shown.iter().position(is_reached).unwrap_or(shown.len()) as u32
        };
        let hunk = hunks.iter().zip(0..).find(|(hunk, _)| focus.is_some_and(|row| hunk.contains(&row)));
        let focus_row = focus.map(place_of);
        let window = query.window.range(shown.len() as u32, focus_row.unwrap_or(0));
        let rows = shown[window.start as usize..window.end as usize].iter().map(|entry| match entry {
            Shown::Lines(row, sides) => {
                let line = |side: usize| sides[side].then(|| self.line(*row, side, !query.view.all_lines)).flatten();
                Row::Lines { before: line(0), after: line(1) }
            }
            Shown::Fold(rows) => Row::Fold(Fold { id: rows.start as u32, lines: rows.len() as u32 }),
        });
        Panes {
            total_rows: shown.len() as u32,
            first_row: window.start,
            rows: rows.collect(),
            focus_row,
            hunk: hunk.map(|(rows, index)| Hunk { index, start: place_of(rows.start), end: place_of(rows.end) }),
            hunk_count: hunks.len() as u32,
            one_column: query.one_column,
            tally: self.tally(),
            is_excerpt: false,
        }
    }

    /// In one column, the lines that went come before those that came, and a changed line stands over its new form.
    fn lay_out(&self, rows: Range<usize>, one_column: bool, shown: &mut Vec<Shown>) {
        if !one_column {
            return shown.extend(rows.map(|row| Shown::Lines(row, [true; 2])));
        }
        let is_unpaired = |row: usize| self.is_touched(row) && self.changes[row][0] != Some(Change::Changed);
        let rows: Vec<usize> = rows.collect();
        for run in rows.chunk_by(|&row, &next| is_unpaired(row) && is_unpaired(next)) {
            let gone = run.iter().filter(|&&row| self.changes[row][0].is_some());
            shown.extend(gone.map(|&row| Shown::Lines(row, [true, false])));
            let there = run.iter().filter(|&&row| self.alignment.rows[row].after.is_some());
            shown.extend(there.map(|&row| Shown::Lines(row, [!self.is_touched(row), true])));
        }
    }

    fn folds(&self, query: &PanesQuery, focus: Option<usize>) -> Vec<Range<usize>> {
        let total = self.changes.len();
        let mut in_view = (0..total).filter(|&row| self.is_touched(row) || self.is_mentioned(row)).peekable();
        if query.view.all_lines || total <= SHORT_PROGRAM || in_view.peek().is_none() {
            return Vec::new();
        }
        let unfolded: FxHashSet<u32> = query.unfolded.iter().copied().collect();
        let is_open =
            |gap: &Range<usize>| unfolded.contains(&(gap.start as u32)) || focus.is_some_and(|row| gap.contains(&row));
        let in_view = in_view.map(|row| row.saturating_sub(CONTEXT)..row + 1 + CONTEXT);
        let mut start = 0;
        let gaps = in_view.chain(std::iter::once(total..total));
        let gaps = gaps.map(|shown| std::mem::replace(&mut start, shown.end)..shown.start);
        gaps.filter(|gap| gap.len() >= SHORTEST_FOLD && !is_open(gap)).collect()
    }
}
