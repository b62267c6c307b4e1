//! Why an edit, or a whole pass, fails.

use crate::ir::{Diagnostic, Ir, Op, Span, error};
use crate::syntax::Printer;

/// What an edit or a pass gives.
pub type Result<T = ()> = std::result::Result<T, Error>;

/// A refused edit, or a pass's own [refusal](super::Editor::error). If the pass returns it, it becomes a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    message: String,
    place: Span,
}

impl Error {
    /// Keeps only the words of `fault`, since its places may be in a snippet and not in the source.
    pub(super) fn at(ir: &Ir, op: Op, fault: &Diagnostic) -> Error {
        Error { message: Printer::new(ir).with_help(fault), place: ir.loc(op).into() }
    }

    pub(super) fn into_diagnostic(self) -> Diagnostic {
        error!("{}", self.message).at(self.place)
    }
}
