//! The text that a user gives: its parts, the program in each, and diagnostics that point into it.

mod bytecode;
mod decode;
mod diagnostic;
mod expectations;
mod file;
mod files;
mod markdown;
mod parts;
mod settings;
mod text;

pub use bytecode::{bytecode_to_text, text_to_bytecode};
pub use decode::{ChunkDecoder, accept_text, encoding_label, read_text};
pub use diagnostic::{Diagnostic, Input, Place, Related, Severity};
pub use expectations::unmet_expectations;
pub use file::{File, FileKind};
pub use files::Files;
pub use parts::{PART_MARKER, Part, every_part, first_program, is_markdown, parts_of};
pub use settings::ViewSettings;
pub use text::Document;
