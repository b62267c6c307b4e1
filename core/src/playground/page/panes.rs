//! The before and after panes, as aligned rows of tokens.

use serde::{Deserialize, Serialize};

use super::Window;
use crate::playground::{Selection, ViewSettings};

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

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Spaces and punctuation.
    Plain,
    /// The name of an op.
    Op,
    /// A word of an op's syntax, such as `into`.
    Keyword,
    /// A value, where it is defined.
    Definition,
    /// A value, where it is used.
    Use,
    /// A block's label.
    Block,
    /// A symbol's name.
    Symbol,
    /// A type.
    Type,
    /// An attribute, or its name.
    Attribute,
    /// A number or a string.
    Literal,
    /// A comment or a location.
    Comment,
}
