//! How passes change a program: through a [`Rewriter`], one explained [`Step`] at a time.

mod edits;
mod fold;
mod greedy;
mod naming;
mod pattern;
mod rewriter;
mod room;
mod steps;
mod tracking;

pub use edits::{Event, PoisonMaker};
pub use fold::*;
pub use greedy::*;
pub use pattern::*;
pub use rewriter::*;
pub use room::room_for_loops;
pub use steps::*;
pub use tracking::*;
