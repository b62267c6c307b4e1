//! What a front end asks for and what it is given: data only, with no trace of the IR behind it.

mod buffers;
mod c_source;
mod check;
mod editor;
mod execution;
mod inspection;
mod outcome;
mod panes;
mod timeline;

pub use buffers::*;
pub use c_source::*;
pub use check::*;
pub use editor::*;
pub use execution::*;
pub use inspection::*;
pub use outcome::*;
pub use panes::*;
pub use timeline::*;
