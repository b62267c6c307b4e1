//! What a front end asks for and what it is given: data only, with no trace of the IR behind it.

mod check;
mod execution;
mod outcome;
mod passes;
mod settings;
mod steps;

pub use check::*;
pub use execution::*;
pub use outcome::*;
pub use passes::*;
pub use settings::*;
pub use steps::*;
