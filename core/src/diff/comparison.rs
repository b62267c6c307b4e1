//! What differs between two sheets: line by line, and within a line token by token.

use std::rc::Rc;

use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use serde::{Deserialize, Serialize};

use super::Remarks;
use super::align::{Alignment, Pair, align};
use super::sheet::{Lexeme, Role, Sheet, TokenKey};

pub struct Comparison {
    pub before: Rc<Sheet>,
    pub after: Rc<Sheet>,
    pub(super) alignment: Alignment,
    /// For each row, what happened to its line before and to its line after.
    pub(super) changes: Vec<[Option<Change>; 2]>,
    pub(super) remarks: Remarks,
}

/// What happened to a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// It is only in the after pane.
    Added,
    /// It is only in the before pane.
    Removed,
    /// It is in both, in one row, and some tokens differ.
    Changed,
    /// It is in both, in different rows.
    Moved,
}

/// How many lines a change touched, by kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Lines only after.
    pub added: u32,
    /// Lines only before.
    pub removed: u32,
    /// Lines on both sides that read differently.
    pub changed: u32,
    /// Lines that stand elsewhere, each counted once.
    pub moved: u32,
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

    pub(super) fn is_touched(&self, row: usize) -> bool {
        self.changes[row] != [None, None]
    }

    fn classify(&self, row: Pair) -> [Option<Change>; 2] {
        let Alignment { forwards, backwards, .. } = &self.alignment;
        // The printer orders the aliases, so where one stands says nothing about the program.
        let moved = |sheet: &Sheet, line| (!sheet.defines_alias(line)).then_some(Change::Moved);
        match (row.before, row.after) {
            (Some(old), Some(new)) if forwards[old] == Some(new) => {
                [(self.is_rebuilt_with_label(old, new) || !self.says_the_same(old, new)).then_some(Change::Changed); 2]
            }
            (old, new) => [
                old.and_then(
                    |old| if forwards[old].is_some() { moved(&self.before, old) } else { Some(Change::Removed) },
                ),
                new.and_then(
                    |new| if backwards[new].is_some() { moved(&self.after, new) } else { Some(Change::Added) },
                ),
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
        let identity = |lexeme: &Lexeme| lexeme.identity;
        // Two `#loc3` may stand for different locations.
        let is_identical = before.line_text(old) == after.line_text(new)
            && !before.line_text(old).contains("#loc")
            && before.marked_in(old).iter().map(identity).eq(after.marked_in(new).iter().map(identity));
        is_identical || self.token_keys(before, old) == self.token_keys(after, new)
    }

    /// The lines that a row's two lines are held against: their counterparts, or else each other if they are alike.
    pub(super) fn partners(&self, row: Pair) -> [Option<usize>; 2] {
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
    pub(super) fn token_diff(&self, old: usize, new: usize) -> Diff {
        let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(0) };
        input.update_before(self.token_keys(&self.before, old).into_iter());
        input.update_after(self.token_keys(&self.after, new).into_iter());
        Diff::compute(Algorithm::Myers, &input)
    }

    fn token_keys<'a>(&self, sheet: &'a Sheet, line: usize) -> Vec<TokenKey<'a>> {
        let token_key = |lexeme: Lexeme| {
            let first_of_name = lexeme.value().and_then(|value| self.remarks.namesakes.get(&value).copied());
            sheet.token_key(&Lexeme { identity: first_of_name.or(lexeme.identity), ..lexeme })
        };
        sheet.lexemes(line).into_iter().filter_map(token_key).collect()
    }
}

fn op_name(sheet: &Sheet, line: usize) -> Option<&str> {
    let name = sheet.marked_in(line).iter().find(|lexeme| lexeme.role == Role::Op)?;
    Some(&sheet.text[name.range.clone()])
}
