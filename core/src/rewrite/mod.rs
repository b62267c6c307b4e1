//! How passes change a program: through a [`Rewriter`], one explained [`Step`] at a time.
//!
//! Most passes are a [`PatternSet`] and one of two drivers. [`Greedy`] applies patterns until none applies, and
//! [`Conversion`] applies them until every op is legal.

mod applicator;
mod conversion;
mod edits;
mod fold;
mod greedy;
mod limits;
mod naming;
mod pattern;
mod pattern_set;
mod rewriter;
mod shared_buffers;
mod signature_change;
mod steps;
mod tracking;
mod trials;
mod user_patterns;

pub use conversion::*;
pub use edits::{Event, PoisonMaker};
pub use fold::*;
pub use greedy::*;
pub use limits::check_loop_nest;
pub use pattern::*;
pub use pattern_set::PatternSet;
pub use rewriter::*;
pub use shared_buffers::{SharedBuffer, SharingTensor};
pub use signature_change::{SignatureChange, Whereabouts};
pub use steps::*;
pub use tracking::*;
pub use trials::{Driver, TriedRewrite};
pub use user_patterns::LoadedPatterns;
