//! What memref's views and tensor's slices and reshapes have in common.
//!
//! Their index lists are in [`index_list`](super::index_list), and what a view is a view of is in
//! [`aliases`](crate::analysis).

mod constants;
pub mod reassociation;
pub mod regrouping;
pub mod reshapes;
mod slice;

pub use constants::*;
pub use slice::*;
