//! Links: the whole state of the page, packed into a URL's fragment so that no server sees it.
//!
//! A fragment is `key=value` pairs joined by `&`. `v1` holds a [`State`] as JSON, deflated in the zlib format (whose
//! checksum catches damage) and written in base64url. Every link ever made must keep opening, so fields are only ever
//! added, each has a default, and unknown fields and keys are ignored.

mod fragment;
mod state;

pub use fragment::{Link, LinkError, MAX_STATE_BYTES, Target};
pub use state::{ENGINE_VERSION, Lesson, Note, State};
