//! A run, written out for other places. Whatever the user wrote stays text in each of them.

mod command;
mod lit;
mod markdown;
mod split_file;

pub use command::{reproducer, reproducer_for_tool, reproducer_with};
pub use lit::{lit_test, lit_test_of_log, lit_test_of_pair};
pub use markdown::Report;
