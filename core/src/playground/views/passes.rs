//! What there is to say of each pass.

use serde::{Deserialize, Serialize};

/// A pass and its options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PassTerm {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// What may stand between its braces.
    pub options: Vec<OptionTerm>,
}

/// An option of a pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OptionTerm {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// Its value when it is left out.
    pub default: String,
    /// All its values, if they are few: `true` and `false` for a flag.
    pub choices: Vec<String>,
}
