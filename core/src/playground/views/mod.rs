//! What a front end asks for and what it is given: data only, with no trace of the IR behind it.

mod editor;
mod outcome;
mod panes;
mod timeline;

pub use editor::*;
pub use outcome::*;
pub use panes::*;
pub use timeline::*;
