//! Validates the work of other people's passes, which is known only by the programs before and after them.

mod log;
mod pair;

pub use log::{LogCheck, Suspect, suspect};
pub use pair::{Pair, is_pair, join_pair};
