//! The one API that the page and the command line call. Plain serializable structs go in and come out.

pub mod link;
mod views;

pub use views::*;

/// The release that a link records as its maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");
