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
pub mod link;
mod offers;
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
pub use behaviour::check_texts;
pub use dump::{LogReader, READ_DUMP, is_dump_log};
pub use offers::offers;
pub use parts::PART_MARKER;
pub use pipeline::{Pipeline, pipeline_passes, pipeline_text};
pub use session::Session;
pub use shrink::Shrinker;
pub use views::*;
pub use vocabulary::{passes, vocabulary};

/// The most bytes that a program or a log may have, so that a front end can stop reading.
pub const MAX_INPUT_BYTES: usize = crate::ir::limits::INPUT;

/// The release that a link records as its maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
