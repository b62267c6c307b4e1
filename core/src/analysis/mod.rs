//! Facts about a program that passes and the verifier rely on.

mod buffers;
mod components;
mod dominance;
mod effects;
mod ranges;
mod references;
mod sequence;

pub use buffers::*;
pub use components::*;
pub use dominance::*;
pub use effects::*;
pub use ranges::*;
pub use sequence::*;
