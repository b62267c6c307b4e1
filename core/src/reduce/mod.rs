//! Reduces a failing request to a small one that fails in the same way, as `mlir-reduce` does.

mod case;
mod control;
mod failure;
mod ops;
mod shrinker;
mod signatures;
mod site;
mod substitutes;
mod text;

pub use shrinker::Shrinker;
