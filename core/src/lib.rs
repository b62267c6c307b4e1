//! An MLIR core that records every rewrite inside a pass.

mod analysis;
mod dialects;
mod emit;
mod exec;
mod ir;
mod passes;
pub mod playground;
mod rewrite;
mod syntax;
#[cfg(test)]
mod tests;
mod verify;
