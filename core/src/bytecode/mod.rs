//! MLIR's bytecode. Versions 0 to 6 are read, and version 6 is written.
//!
//! A file is a list of sections. Strings, op names, attributes, types and properties each stand once in a table, and
//! the ops refer to them by number. Only the builtin dialect's own encodings are known. Other attributes and types are
//! stored as text, unless their dialect has an encoding too, and then they cannot be read.

mod codes;
mod properties;
mod read;
mod write;

pub use read::read;
pub use write::write;

const MAGIC: &[u8] = b"ML\xEFR";

/// Whether a file that starts with these bytes is MLIR bytecode.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
