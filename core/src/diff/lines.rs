//! The lines of one row, cut into tokens for a front end to draw.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Change, Comparison, Lexeme, Role, Sheet, Subject};

/// An attribute list of more bytes than this, braces and all, is folded.
const LONGEST_OPEN_LIST: usize = 40;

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
    /// A sentence for a hover on the line, such as which field of a descriptor its op reads.
    pub hint: Option<String>,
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
    /// Whether it is part of a long attribute list that the change left alone.
    pub is_folded: bool,
}

impl Comparison {
    /// The line of `row` before, if `side` is 0, or after, if it is 1.
    pub(super) fn line(&self, row: usize, side: usize, folds_lists: bool) -> Option<Line> {
        let (pair, change) = (self.alignment.rows[row], self.changes[row][side]);
        let (sheets, line) = ([&*self.before, &*self.after], [pair.before, pair.after][side]?);
        let (sheet, partner) = (sheets[side], change.and_then(|_| self.partners(pair)[side]));
        let diff =
            partner.map(|other| if side == 0 { self.token_diff(line, other) } else { self.token_diff(other, line) });
        let differs = |at| diff.as_ref().is_some_and(|it| if side == 0 { it.is_removed(at) } else { it.is_added(at) });

        let (lexemes, mut positions) = (sheet.lexemes(line), 0..);
        let changed = lexemes.iter().map(|it| sheet.token_key(it).and_then(|_| positions.next()).is_some_and(differs));
        let changed: Vec<bool> = changed.collect();
        // A list that only lost an entry has no changed token, so it is also looked for in the other line.
        let is_left_alone = |list: &Range<usize>| {
            let is_in_partner =
                |other| sheets[1 - side].line_text(other).contains(text_of(sheet, &lexemes[list.clone()]));
            change.is_none() || partner.is_some_and(is_in_partner) && !changed[list.clone()].contains(&true)
        };
        let mut folded =
            long_lists(sheet, &lexemes).into_iter().filter(|it| folds_lists && is_left_alone(it)).peekable();

        let mut tokens = Vec::<Token>::new();
        for (index, (lexeme, &changed)) in lexemes.iter().zip(&changed).enumerate() {
            folded.next_if(|list| list.end <= index);
            let is_folded = folded.peek().is_some_and(|list| list.contains(&index));
            let (text, role, value) = (&sheet.text[lexeme.range.clone()], lexeme.role, lexeme.value());
            match tokens.last_mut() {
                Some(last)
                    if (last.role, last.value, last.changed, last.is_folded) == (role, value, changed, is_folded) =>
                {
                    last.text += text;
                }
                _ => tokens.push(Token { text: text.to_owned(), role, value, changed, is_folded }),
            }
        }
        let key = sheet.lines[line].key;
        // A label says what the step made of an op, so it goes on the left only if the op is gone.
        let is_labelled = key.ordinal == 0 && (side == 1 || change == Some(Change::Removed));
        let label = self.remarks.labels.get(&key.subject).filter(|_| is_labelled).map(|&label| label.to_owned());
        let op = if let Subject::Op(id) = key.subject { Some(id) } else { None };
        let hint = op.and_then(|op| sheet.hints.get(&op)).cloned();
        Some(Line { number: line as u32 + 1, tokens, change, op, label, hint })
    }
}

/// The outermost pairs of braces that hold much and no value, as ranges of `lexemes`. A region's braces stand on
/// different lines, and a dictionary that is the value of an attribute is one lexeme.
fn long_lists(sheet: &Sheet, lexemes: &[Lexeme]) -> Vec<Range<usize>> {
    let (mut lists, mut open) = (Vec::new(), Vec::new());
    for (index, lexeme) in lexemes.iter().enumerate() {
        match &sheet.text[lexeme.range.clone()] {
            "{" => open.push(index),
            "}" => lists.extend(open.pop().filter(|_| open.is_empty()).map(|start| start..index + 1)),
            _ => {}
        }
    }
    lists.retain(|list: &Range<usize>| {
        let list = &lexemes[list.clone()];
        text_of(sheet, list).len() > LONGEST_OPEN_LIST && list.iter().all(|lexeme| lexeme.value().is_none())
    });
    lists
}

fn text_of<'a>(sheet: &'a Sheet, lexemes: &[Lexeme]) -> &'a str {
    lexemes.first().zip(lexemes.last()).map_or("", |(first, last)| &sheet.text[first.range.start..last.range.end])
}
