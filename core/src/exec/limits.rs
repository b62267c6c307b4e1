//! The caps on one run. Reaching one says nothing about the program, and is reported as that.

/// How many instructions a run may execute. Copying, filling or making a cell counts as one.
pub const FUEL: u64 = 200_000_000;
/// How many bytes a run's buffers and frames may take at one time.
pub const MEMORY: u64 = 128 << 20;
/// How many calls may be in progress.
pub const CALL_DEPTH: usize = 10_000;
/// How deep buffers may lie in the cells of other buffers.
pub const BUFFER_NESTING: u8 = 32;
