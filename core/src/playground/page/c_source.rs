//! The final IR as C.

use serde::{Deserialize, Serialize};

/// A file that compiles as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CSource {
    /// Whether it needs a C++ compiler.
    pub is_cpp: bool,
    /// Their texts, joined, are the whole file, includes first.
    pub pieces: Vec<CPiece>,
}

/// A stretch of C.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CPiece {
    /// The text, which may span lines.
    pub text: String,
    /// The op that printed it and the ops that this one was made from, as in [`Line::op`](super::Line::op).
    pub ops: Vec<u32>,
}
