//! Facts about a program that passes and the verifier rely on.

mod aliases;
mod buffers;
mod dominance;
mod effects;
mod references;
mod sequence;

pub use buffers::*;
pub use dominance::*;
pub use effects::*;
pub use sequence::*;
