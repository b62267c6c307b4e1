//! What the fuzz targets do with their bytes. `core/tests/fuzzed` includes these files, to lint them and replay seeds.

mod bytecode;
mod files;
mod inputs;
mod mutate;
mod tour;

pub use bytecode::bytecode;
pub use files::{pdll, tablegen};
pub use inputs::{dump, link, pipeline, text};
pub use mutate::mutate;
