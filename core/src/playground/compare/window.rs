//! The rows that a front end draws. Only those in its window are cut into tokens.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Comparison, Sheet, Subject};
use crate::playground::page::{Change, Fold, Line, Panes, PanesQuery, Row, Token};

/// How many rows stay in view on either side of a change.
const CONTEXT: usize = 4;
/// Hiding fewer rows than this is not worth a click.
const SHORTEST_FOLD: usize = 8;
/// A program that about fits a screen is shown whole.
const SHORT_PROGRAM: usize = 40;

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
        let (mut tokens, mut meaningful) = (Vec::<Token>::new(), 0..);
        for piece in sheet.pieces(line) {
            let changed = sheet.meaning(&piece).and_then(|_| meaningful.next()).is_some_and(&is_changed);
            let (text, role, value) = (&sheet.text[piece.range.clone()], piece.role, piece.value());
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
