//! What only Backview's own page asks for. Neither this nor the methods of [`Session`](super::Session) that use it are
//! promised: they change whenever the page does.

mod buffers;
mod c_source;
mod editor;
mod inspection;
mod panes;
mod timeline;

pub use buffers::*;
pub use c_source::*;
pub use editor::*;
pub use inspection::*;
pub use panes::*;
pub use timeline::*;

pub use super::behaviour::check_texts;
pub use super::dump::is_dump_log;
pub use super::offers::offers;
pub use super::pipeline::{pipeline_passes, pipeline_text};
pub use super::vocabulary::vocabulary;
