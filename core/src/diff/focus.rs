//! Which rows of a comparison matter most, and so are brought into view.

use std::cmp::Reverse;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::sheet::LineKey;
use super::{Change, Comparison, Subject};

/// What the panes are to bring into view.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// The step's main change or, for a note, the first line that it speaks of.
    #[default]
    Main,
    /// The run of touched lines with this index.
    Hunk(u32),
    /// The first line of any of these ops, whether it is folded or not.
    Ops(Vec<u32>),
}

/// How much a touched row says about a step, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Weight {
    /// A block's list of predecessors or an alias, which follow from a change elsewhere.
    Consequence,
    Edited,
    Placed,
    /// The op that the pass was looking at has gone or moved.
    Subject,
    Labelled,
}

impl Comparison {
    /// The runs of touched rows.
    pub(super) fn hunks(&self) -> Vec<Range<usize>> {
        let mut hunks: Vec<Range<usize>> = Vec::new();
        for row in (0..self.changes.len()).filter(|&row| self.is_touched(row)) {
            match hunks.last_mut() {
                Some(last) if last.end == row => last.end += 1,
                _ => hunks.push(row..row + 1),
            }
        }
        hunks
    }

    /// The row of `target`. A target that the comparison does not have gives way to the main change.
    pub(super) fn row_of(&self, target: &Target, hunks: &[Range<usize>]) -> Option<usize> {
        let rows = || 0..self.changes.len();
        let found = match target {
            Target::Main => None,
            Target::Hunk(index) => hunks.get(*index as usize).map(|hunk| hunk.start),
            Target::Ops(ops) => [1, 0].into_iter().find_map(|side| {
                let is_wanted = |key: LineKey| matches!(key.subject, Subject::Op(op) if ops.contains(&op));
                rows().find(|&row| self.keys(row)[side].is_some_and(is_wanted))
            }),
        };
        let heaviest = || hunks.iter().cloned().flatten().min_by_key(|&row| Reverse(self.weight(row)));
        found.or_else(heaviest).or_else(|| rows().find(|&row| self.is_mentioned(row)))
    }

    pub(super) fn is_mentioned(&self, row: usize) -> bool {
        self.keys(row)[1].is_some_and(|key| key.ordinal == 0 && self.remarks.mentioned.contains(&key.subject))
    }

    /// Several steps together have no main change, so they are read from the top.
    fn weight(&self, row: usize) -> Weight {
        let weigh = |(key, change): (Option<LineKey>, Option<Change>)| {
            Some(match (key?.subject, change?) {
                (Subject::Text(_), _) | (Subject::Block(_), Change::Changed) => Weight::Consequence,
                _ if self.remarks.subject.is_none() => Weight::Edited,
                (subject, _) if self.remarks.labels.contains_key(&subject) => Weight::Labelled,
                (subject, _) if self.remarks.subject == Some(subject) && self.remarks.placed.contains(&subject) => {
                    Weight::Subject
                }
                (_, Change::Changed) => Weight::Edited,
                _ => Weight::Placed,
            })
        };
        self.keys(row).into_iter().zip(self.changes[row]).filter_map(weigh).max().unwrap_or(Weight::Consequence)
    }

    fn keys(&self, row: usize) -> [Option<LineKey>; 2] {
        let pair = self.alignment.rows[row];
        [pair.before.map(|line| self.before.lines[line].key), pair.after.map(|line| self.after.lines[line].key)]
    }
}
