//! How passes change a program: through a [`Rewriter`], one explained [`Step`] at a time.

mod edits;
mod fold;
mod greedy;
mod limits;
mod naming;
mod pattern;
mod rewriter;
mod steps;
mod tracking;

pub use edits::{Event, PoisonMaker};
pub use fold::*;
pub use greedy::*;
pub use limits::check_loop_nest;
pub use pattern::*;
pub use rewriter::*;
pub use steps::*;
pub use tracking::*;
