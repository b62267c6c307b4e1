//! The one API that the page and the command line call. Plain serializable structs go in and come out.
//!
//! A [`Batch`] turns text into text. A [`Session`] keeps every step, and answers questions about them.

mod batch;
mod behaviour;
mod c_source;
mod changes;
mod compare;
mod document;
mod dump;
mod expectations;
mod export;
mod fences;
mod hover;
mod inspect;
#[doc(hidden)]
pub mod link;
mod offers;
#[doc(hidden)]
pub mod page;
mod panes;
mod parts;
mod pass_dumps;
mod pipeline;
mod recording;
mod session;
mod shrink;
mod timeline;
mod type_words;
mod views;
mod vocabulary;

pub use crate::syntax::read_text;
pub use batch::{Batch, BatchOutput, CStyle, Listener};
pub use dump::{LogReader, READ_DUMP};
pub use parts::PART_MARKER;
pub use pipeline::Pipeline;
pub use session::Session;
pub use shrink::Shrinker;
pub use views::*;
pub use vocabulary::passes;

/// The most bytes that a program or a log may have, so that a front end can stop reading.
pub const MAX_INPUT_BYTES: usize = crate::ir::limits::INPUT;

/// The release that a link records as its maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
