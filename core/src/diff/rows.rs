//! The rows that a front end draws. Only those in its window are cut into tokens.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Change, Comparison, Role, Sheet, Subject, Tally, Window};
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
    /// The first changed row or, for a note, the first that it speaks of.
    pub focus_row: Option<u32>,
    /// The touched lines of the whole change, in the window or not.
    pub tally: Tally,
    /// Whether only the functions that the step is about are there, as for a large program unless all lines are asked for.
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

/// A line of IR.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Counted from 1 in its own pane.
    pub number: u32,
    /// Their texts, joined, are the whole line with its indentation.
    pub tokens: Vec<Token>,
    /// What happened to it, if anything.
    pub change: Option<Change>,
    /// The op that it belongs to; the same id in both panes and at every step.
    pub op: Option<u32>,
    /// The part that the op plays in this change: "back-view", "rebuilt return".
    pub label: Option<String>,
}

/// A run of text that is drawn in one style.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Token {
    /// The text.
    pub text: String,
    /// What it is.
    pub role: Role,
    /// The value that it names; the same id in both panes and at every step.
    pub value: Option<u32>,
    /// Whether it differs from the counterpart of its line.
    pub changed: bool,
}

impl Comparison {
    pub fn panes(&self, query: &PanesQuery) -> Panes {
        let rows = 0..self.changes.len();
        let focus = rows.clone().find(|&row| self.is_touched(row)).or(rows.clone().find(|&row| self.is_mentioned(row)));
        let folds = if query.view.all_lines || focus.is_none() { Vec::new() } else { self.folds(&query.unfolded) };

        // Each is one row, or the rows of a fold.
        let (mut shown, mut next) = (Vec::new(), 0);
        for fold in folds {
            shown.extend((next..fold.start).map(|row| row..row + 1));
            next = shown.push_mut(fold).end;
        }
        shown.extend((next..rows.end).map(|row| row..row + 1));

        let focus_row = focus.map(|row| shown.partition_point(|rows| rows.end <= row) as u32);
        let window = query.window.range(shown.len() as u32, focus_row.unwrap_or(0));
        let rows = shown[window.start as usize..window.end as usize].iter().map(|rows| match rows.len() {
            1 => self.row(rows.start),
            lines => Row::Fold(Fold { id: rows.start as u32, lines: lines as u32 }),
        });
        Panes {
            total_rows: shown.len() as u32,
            first_row: window.start,
            rows: rows.collect(),
            focus_row,
            tally: self.tally(),
            is_excerpt: false,
        }
    }

    fn is_mentioned(&self, row: usize) -> bool {
        let key = self.alignment.rows[row].after.map(|line| self.after.lines[line].key);
        key.is_some_and(|key| key.ordinal == 0 && self.remarks.mentioned.contains(&key.subject))
    }

    fn folds(&self, unfolded: &[u32]) -> Vec<Range<usize>> {
        let total = self.changes.len();
        if total <= SHORT_PROGRAM {
            return Vec::new();
        }
        let unfolded: FxHashSet<u32> = unfolded.iter().copied().collect();
        let in_view = (0..total).filter(|&row| self.is_touched(row) || self.is_mentioned(row));
        let in_view = in_view.map(|row| row.saturating_sub(CONTEXT)..row + 1 + CONTEXT);
        let mut start = 0;
        let gaps = in_view.chain(std::iter::once(total..total));
        let gaps = gaps.map(|shown| std::mem::replace(&mut start, shown.end)..shown.start);
        gaps.filter(|gap| gap.len() >= SHORTEST_FOLD && !unfolded.contains(&(gap.start as u32))).collect()
    }

    fn row(&self, row: usize) -> Row {
        let (pair, [old_change, new_change]) = (self.alignment.rows[row], self.changes[row]);
        let [old_partner, new_partner] = if self.is_touched(row) { self.partners(pair) } else { [None; 2] };
        let before = pair.before.map(|old| {
            let diff = old_partner.map(|new| self.token_diff(old, new));
            self.line(&self.before, old, old_change, |token| diff.as_ref().is_some_and(|diff| diff.is_removed(token)))
        });
        let after = pair.after.map(|new| {
            let diff = new_partner.map(|old| self.token_diff(old, new));
            self.line(&self.after, new, new_change, |token| diff.as_ref().is_some_and(|diff| diff.is_added(token)))
        });
        // A label says what the step made of an op, so it goes on the left only if the op is gone.
        let before =
            before.map(|line| Line { label: line.label.filter(|_| old_change == Some(Change::Removed)), ..line });
        Row::Lines { before, after }
    }

    fn line(&self, sheet: &Sheet, line: usize, change: Option<Change>, is_changed: impl Fn(u32) -> bool) -> Line {
        let (mut tokens, mut positions) = (Vec::<Token>::new(), 0..);
        for lexeme in sheet.lexemes(line) {
            let changed = sheet.token_key(&lexeme).and_then(|_| positions.next()).is_some_and(&is_changed);
            let (text, role, value) = (&sheet.text[lexeme.range.clone()], lexeme.role, lexeme.value());
            match tokens.last_mut() {
                Some(last) if (last.role, last.value, last.changed) == (role, value, changed) => last.text += text,
                _ => tokens.push(Token { text: text.to_owned(), role, value, changed }),
            }
        }
        let key = sheet.lines[line].key;
        let label = self.remarks.labels.get(&key.subject).filter(|_| key.ordinal == 0);
        let op = if let Subject::Op(id) = key.subject { Some(id) } else { None };
        Line { number: line as u32 + 1, tokens, change, op, label: label.map(|&label| label.to_owned()) }
    }
}
