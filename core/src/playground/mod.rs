//! The one API that the page and the command line call. Plain serializable structs go in and come out.
//!
//! A [`Batch`] turns text into text. A [`Session`] keeps every step, and answers questions about them.

#[doc(hidden)]
pub mod page;
mod session;

/// The links that the page and the command line make and open.
#[doc(hidden)]
pub mod link {
    pub use crate::link::{Lesson, Link, LinkError, MAX_STATE_BYTES, Note, State, Target};
}

pub use session::{LogReader, Session};

pub use crate::check::{Arguments, Assessment, Difference, ENTRY_POINT, Effort, Execution, Printout, Proof, Verdict};
pub use crate::document::{
    Diagnostic, File, FileKind, Files, Input, PART_MARKER, Place, Related, Severity, ViewSettings, read_text,
};
pub use crate::dump::READ_DUMP;
pub use crate::editor::{OptionTerm, PassTerm, passes};
pub use crate::link::ENGINE_VERSION;
pub use crate::pipeline::{
    Batch, BatchOutput, CStyle, Fragment, Listener, Outcome, PassRun, Pipeline, Request, Selection, Side, Step,
};
pub use crate::reduce::Shrinker;

/// The most bytes that a program or a log may have, so that a front end can stop reading.
pub const MAX_INPUT_BYTES: usize = crate::ir::limits::INPUT;
