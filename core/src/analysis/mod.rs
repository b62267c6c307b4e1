//! Facts about a program that passes and the verifier rely on.

mod aliases;
mod dominance;
mod effects;

pub use dominance::*;
pub use effects::*;
