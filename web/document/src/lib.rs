//! The page's open document, its drafts and its history, as a state machine with no browser in it.
//!
//! A [`Workspace`] is one load of the page in one tab. It has one [`Document`] open, and reaches storage, history and
//! the network only through a [`Host`]. It keeps two promises: no edit is lost, and nothing of one document shows in
//! another. `docs/page.md` says what is stored where.

mod document;
mod files;
mod host;
pub mod notes;
mod open;
mod record;
mod store;
mod workspace;

pub use document::{Document, Edit, Shown};
pub use host::{Area, Content, Done, Host, News, Refusal, Task};
pub use record::Draft;
pub use workspace::Workspace;
