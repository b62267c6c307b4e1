//! What differs between two sheets: line by line, and within a line token by token.

mod align;
mod sheet;
mod unified;
mod window;

pub use sheet::*;

use std::rc::Rc;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use rustc_hash::{FxHashMap, FxHashSet};

use super::page::{Change, Role, Tally};
use align::{Alignment, Pair, align};

pub struct Comparison {
    pub before: Rc<Sheet>,
    pub after: Rc<Sheet>,
    alignment: Alignment,
    /// For each row, what happened to its line before and to its line after.
    changes: Vec<[Option<Change>; 2]>,
    remarks: Remarks,
}

/// What is known of a change besides its two sides.
#[derive(Default)]
pub struct Remarks {
    /// What was inserted or moved, whether or not it ended up elsewhere.
    pub placed: FxHashSet<Subject>,
    /// What the step speaks of, which is kept in view even if it did not change.
    pub mentioned: FxHashSet<Subject>,
    pub labels: FxHashMap<Subject, &'static str>,
    /// For an op that was built in place of another, that other.
    pub predecessors: FxHashMap<Subject, Subject>,
    /// For a value that took the uses and the name of another, that other. Their users do not read as changed.
    pub namesakes: FxHashMap<u32, u32>,
}

impl Comparison {
    pub fn new(before: Rc<Sheet>, after: Rc<Sheet>, remarks: Remarks) -> Comparison {
        let alignment = align(&before, &after, &remarks);
        let mut comparison = Comparison { before, after, alignment, changes: Vec::new(), remarks };
        comparison.changes = comparison.alignment.rows.iter().map(|&row| comparison.classify(row)).collect();
        comparison
    }

    pub fn tally(&self) -> Tally {
        let count = |side: usize, kind| self.changes.iter().filter(|row| row[side] == Some(kind)).count() as u32;
        Tally {
            added: count(1, Change::Added),
            removed: count(0, Change::Removed),
            changed: count(1, Change::Changed),
            moved: count(1, Change::Moved),
        }
    }

    fn is_touched(&self, row: usize) -> bool {
        self.changes[row] != [None, None]
    }

    fn classify(&self, row: Pair) -> [Option<Change>; 2] {
        let Alignment { forwards, backwards, .. } = &self.alignment;
        match (row.before, row.after) {
            (Some(old), Some(new)) if forwards[old] == Some(new) => {
                [(self.is_rebuilt_with_label(old, new) || !self.says_the_same(old, new)).then_some(Change::Changed); 2]
            }
            (old, new) => [
                old.map(|old| if forwards[old].is_some() { Change::Moved } else { Change::Removed }),
                new.map(|new| if backwards[new].is_some() { Change::Moved } else { Change::Added }),
            ],
        }
    }

    /// A pass labels an op that it wants seen, so that op is marked even where it reads like the one it replaces.
    fn is_rebuilt_with_label(&self, old: usize, new: usize) -> bool {
        let subject = self.after.lines[new].key.subject;
        subject != self.before.lines[old].key.subject && self.remarks.labels.contains_key(&subject)
    }

    fn says_the_same(&self, old: usize, new: usize) -> bool {
        let (before, after) = (&*self.before, &*self.after);
        let identity = |piece: &Piece| piece.identity;
        let is_identical = before.line_text(old) == after.line_text(new)
            && before.marked_in(old).iter().map(identity).eq(after.marked_in(new).iter().map(identity));
        is_identical || self.meanings(before, old) == self.meanings(after, new)
    }

    /// The lines that a row's two lines are held against: their counterparts, or else each other if they are alike.
    fn partners(&self, row: Pair) -> [Option<usize>; 2] {
        let counterparts = [
            row.before.and_then(|old| self.alignment.forwards[old]),
            row.after.and_then(|new| self.alignment.backwards[new]),
        ];
        match (row.before, row.after, counterparts) {
            (Some(old), Some(new), [None, None]) if op_name(&self.before, old) == op_name(&self.after, new) => {
                [Some(new), Some(old)]
            }
            _ => counterparts,
        }
    }

    /// Which tokens of a line before and of a line after are not in the other.
    fn token_diff(&self, old: usize, new: usize) -> Diff {
        let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(0) };
        input.update_before(self.meanings(&self.before, old).into_iter());
        input.update_after(self.meanings(&self.after, new).into_iter());
        Diff::compute(Algorithm::Myers, &input)
    }

    fn meanings<'a>(&self, sheet: &'a Sheet, line: usize) -> Vec<Meaning<'a>> {
        let meaning = |piece: Piece| {
            let first_of_name = piece.value().and_then(|value| self.remarks.namesakes.get(&value).copied());
            sheet.meaning(&Piece { identity: first_of_name.or(piece.identity), ..piece })
        };
        sheet.pieces(line).into_iter().filter_map(meaning).collect()
    }
}

fn op_name(sheet: &Sheet, line: usize) -> Option<&str> {
    let name = sheet.marked_in(line).iter().find(|piece| piece.role == Role::Op)?;
    Some(&sheet.text[name.range.clone()])
}
