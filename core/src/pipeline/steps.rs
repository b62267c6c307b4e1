//! Steps, and the stretches of history that they make up.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::document::Place;

/// The stretch of history that lies between the two panes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Selection {
    /// From the source to the final IR.
    #[default]
    Pipeline,
    /// A whole pass, by its index in [`Outcome::passes`](crate::playground::Outcome::passes).
    Pass(u32),
    /// One step, by its number.
    Step(u32),
}

/// One rewrite, or one decision that changed nothing.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// Counted from 1, across all passes.
    pub number: u32,
    /// The index of its pass.
    pub pass: u32,
    /// What kind of step it is: "Insert a back-view".
    pub title: String,
    /// How many earlier steps have the same title. With the title, this names a step in a way that survives most edits.
    pub occurrence: u32,
    /// The sentence that says why.
    pub reason: Vec<Fragment>,
    /// Whether it only records a decision, and left the IR as it was.
    pub is_note: bool,
    /// The name of the function that it works in, without the `@`.
    pub function: Option<String>,
    /// Where the pattern that made it stands, if that is in a file.
    #[serde(default)]
    pub origin: Option<Place>,
}

/// A slice of a step's reason.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Fragment {
    /// Prose.
    Text(String),
    /// An op name, a type, a symbol or other IR.
    Code(String),
    /// A value.
    Value {
        /// As the panes spell it: `%tmp`.
        name: String,
        /// A number that stands for it at every step.
        id: u32,
    },
}

impl Fragment {
    /// A reason as plain text, with IR between backticks.
    pub fn join(reason: &[Fragment]) -> String {
        let spell = |fragment: &Fragment| match fragment {
            Fragment::Text(text) => text.clone(),
            Fragment::Code(code) | Fragment::Value { name: code, .. } => format!("`{code}`"),
        };
        reason.iter().map(spell).collect()
    }
}

/// One of the two panes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// The IR as the selection found it.
    Before,
    /// The IR as the selection left it.
    After,
}

impl Side {
    /// The point on this side of `steps`.
    pub(crate) fn of(self, steps: &Range<usize>) -> usize {
        if self == Side::Before { steps.start } else { steps.end }
    }
}
