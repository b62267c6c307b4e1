//! The behaviour check: whether the program computes the same after the pipeline as before.

use serde::{Deserialize, Serialize};

/// Inputs of the user's own, which are tried before the generated ones.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Arguments {
    /// The function that they are for, without the `@`; empty for the first that has a body.
    pub function: String,
    /// An MLIR attribute for each argument, in order. Those that are blank or missing are generated.
    pub values: Vec<String>,
}

impl Arguments {
    /// The `values` of the arguments of `function`.
    pub fn new(function: String, values: Vec<String>) -> Arguments {
        Arguments { function, values }
    }
}

/// What the check found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// No difference showed. That is no proof.
    Same {
        /// On how many inputs.
        inputs: u32,
    },
    /// The two programs differ.
    Different(Difference),
    /// The check could not tell.
    Unknown {
        /// Why not, with IR between backticks.
        reason: String,
    },
}

/// The first thing that two programs did differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The function that was run, without the `@`.
    pub function: String,
    /// The input, an MLIR attribute for each argument; large ones are abridged.
    pub arguments: Vec<String>,
    /// What differs: "result 1 at [0, 2]".
    pub what: String,
    /// What the program gave there before the pipeline.
    pub before: String,
    /// What it gives there afterwards.
    pub after: String,
    /// The index of the pass to blame.
    pub pass: Option<u32>,
    /// The number of the step to blame, where steps can be judged singly.
    pub step: Option<u32>,
}
