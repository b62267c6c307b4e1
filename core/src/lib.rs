//! An MLIR core that records every rewrite inside a pass.

pub mod playground;
