//! Computing with affine maps: simplifying them, composing them, and using what is known of their operands.

mod compose;
mod formula;
mod linear;
mod ranges;
mod simplify;

pub use compose::apply_folded;
pub use formula::Formula;
pub(super) use formula::NoValue;
pub(super) use linear::coefficients;
pub(super) use ranges::{Extremum, OuterLoops};
