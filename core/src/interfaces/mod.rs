//! Op interfaces, under MLIR's names. Each is a record that an op's definition fills in, with the questions that
//! analyses and passes ask of it. An op without a record gets the answer that is safe for any op.

mod buffer_ops;
mod bufferizable;
mod call;
mod descriptor;
mod destination_style;
mod inlining;
mod markers;
mod region_branch;
mod view_like;

pub use buffer_ops::Observation;
pub use bufferizable::*;
pub use call::Callee;
pub use descriptor::{DescriptorAccess, Field};
pub use inlining::InlinerInterface;
pub use region_branch::{Junction, RegionBranchPoint};
