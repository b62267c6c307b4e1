//! An MLIR core that records every rewrite inside a pass.

mod ir;
pub mod playground;
mod syntax;
