//! Validates the work of other people's passes, which is known only by the programs before and after them.

mod pair;

pub use pair::{Pair, join_pair};
