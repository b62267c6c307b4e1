//! What memref's views and tensor's slices and reshapes have in common.
//!
//! Their index lists are [`mixed`](super::mixed) ones, and what a view is a view of is in
//! [`aliases`](crate::analysis).

pub mod reassociation;
mod slice;

pub use slice::*;
