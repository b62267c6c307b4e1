//! The one API that the page and the command line call. Plain serializable structs go in and come out.
//!
//! A [`Batch`] turns text into text. A [`Session`] keeps every step, and answers questions about them.

mod batch;
mod document;
mod expectations;
pub mod link;
mod parts;
mod pass_dumps;
mod pipeline;
mod views;
mod vocabulary;

pub use batch::{Batch, BatchOutput, Listener};
pub use parts::PART_MARKER;
pub use pipeline::{Pipeline, pipeline_passes, pipeline_text};
pub use views::*;
pub use vocabulary::{passes, vocabulary};

/// The release that a link records as its maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
