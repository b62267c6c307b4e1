//! What an editor needs for hovers and completion.

use serde::{Deserialize, Serialize};

/// What there is to say about a stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    /// The offset of the start, in UTF-16 code units.
    pub from: u32,
    /// The offset just past the end.
    pub to: u32,
    /// The thing itself: an op's name, or `%tmp : memref<2x3xf32>`.
    pub code: String,
    /// What the op does, or what the type means, in a sentence or two.
    pub text: String,
}

/// The names that the engine knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Every op, by its full name.
    pub ops: Vec<Term>,
    /// Every pass.
    pub passes: Vec<PassTerm>,
}

/// A name, and a line on what it means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
}

/// A pass and its options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PassTerm {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// What may stand between its braces.
    pub options: Vec<Term>,
}
