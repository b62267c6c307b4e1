//! The interpreter.
//!
//! Each op's [`Semantics`] turns it into a few instructions over numbered slots, once. The resulting
//! [`Program`] no longer looks at the IR, so programs from two points of a history can run side by side.

mod access;
mod action;
mod c_numbers;
mod cells;
mod compile;
mod control;
mod datum;
mod elementwise;
mod external;
mod fitting;
mod forecast;
mod generate;
mod input;
mod landmarks;
mod last_uses;
mod latitude;
mod library;
mod machine;
mod memory;
mod meter;
mod numbers;
mod output;
mod program;
mod races;
mod run;
pub mod scalar;
mod signature_map;
mod sizes;
mod sketch;
mod spell;
mod stop;
mod tensors;
mod trial;
mod vectors;
mod view;

pub use action::*;
pub use c_numbers::*;
pub use cells::Element;
pub use compile::*;
pub use control::*;
pub use datum::*;
pub use external::*;
pub use input::*;
pub use landmarks::Landmarks;
pub use latitude::Variant;
pub use library::*;
pub use machine::*;
pub use memory::*;
pub use meter::*;
pub use numbers::*;
pub use output::*;
pub use program::*;
pub use signature_map::*;
pub use sizes::{Rule, Size};
pub use sketch::*;
pub use spell::*;
pub use stop::*;
pub use trial::*;
pub use view::*;
