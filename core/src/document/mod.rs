//! The text that a user gives: its parts, the program in each, and diagnostics that point into it.

mod diagnostic;
mod expectations;
mod fences;
mod parts;
mod settings;
mod text;

pub use diagnostic::{Diagnostic, Input, Place, Related, Severity};
pub use expectations::unmet_expectations;
pub use parts::{PART_MARKER, split_at_marker};
pub use settings::ViewSettings;
pub use text::Document;
