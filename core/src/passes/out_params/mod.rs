//! What `add-out-parameter` and `buffer-results-to-out-params` share: the calls to bring up to date, whether a caller
//! could tell that a result has become a copy, and who allocates and frees what afterwards.
//!
//! Both passes plan the whole module before they edit it, so that a refusal changes nothing.

mod allocations;
mod analysis;
mod calls;
mod lifetimes;
mod originals;
mod ownership_flags;
mod refreeing;
mod sharing;
mod summary;
mod temporaries;

pub use allocations::{Allocations, is_fully_dynamic};
pub use analysis::Analysis;
pub use calls::{CallGraph, Fate, Function, refusal};
pub use originals::Originals;
pub use refreeing::plan_and_convert;
pub use summary::{Context, Homes};
