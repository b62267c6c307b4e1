//! A program and the files beside it in one test, which LLVM's `split-file` takes apart again.

use super::command::{file_flags, lit_command};
use crate::document::File;
use crate::pipeline::Request;

const MARKER: &str = "//--- ";
const PROGRAM: &str = "input.mlir";

pub struct Bundle(Vec<File>);

impl Bundle {
    /// The names become plain ones, which cannot lead out of the test's folder.
    pub fn of(files: &[File]) -> Bundle {
        let is_plain = |letter: char| letter.is_alphanumeric() || matches!(letter, '.' | '_' | '-' | '/');
        let plain = |name: &str| {
            name.replace(|letter| !is_plain(letter), "_").replace("..", "_").trim_start_matches('/').to_owned()
        };
        Bundle(files.iter().map(|file| File { name: plain(&file.name), text: file.text.clone() }).collect())
    }

    /// The RUN line that comes before the others, if one is needed.
    pub fn preparation(&self) -> &'static str {
        if self.0.is_empty() { "" } else { "// RUN: split-file %s %t\n" }
    }

    pub fn command(&self, request: &Request, flags: &str) -> String {
        let command = lit_command(request, flags);
        if self.0.is_empty() {
            return command;
        }
        command.replacen("%s", &format!("%t/{PROGRAM}{}", file_flags(&self.0, "%t/")), 1)
    }

    /// The files, and `program` last. A line of theirs that looks like a marker is indented, so that it is none.
    pub fn text(&self, program: &str) -> String {
        if self.0.is_empty() {
            return program.to_owned();
        }
        let mut text = String::new();
        for (name, part) in self.0.iter().map(|file| (&file.name[..], &file.text[..])).chain([(PROGRAM, program)]) {
            text.extend([MARKER, name, "\n"]);
            for line in part.trim_start_matches('\u{feff}').lines() {
                text.extend([if line.starts_with(MARKER) { " " } else { "" }, line, "\n"]);
            }
        }
        text
    }
}
