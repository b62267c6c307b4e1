//! One call of a function in the interpreter.

use super::Diagnostic;

/// What went into a call and what came out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Execution {
    /// Each argument, external call, result and changed buffer, with its value as an attribute.
    pub values: Vec<(String, String)>,
    /// Why the call did not return, if it did not.
    pub stop: Option<Diagnostic>,
}
