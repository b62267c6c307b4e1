//! Files that hold several programs: tests with markers between them, and Markdown with a block for each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::markdown::{FencedBlock, mlir_blocks};
use crate::syntax::{Source, TokenKind, tokens_from};

/// What stands between the programs of a test file.
pub const PART_MARKER: &str = "// -----";

/// One of the programs of a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Its text.
    pub source: String,
    /// The line of the file on which that starts.
    pub line: u32,
    /// The first symbol that it mentions, with its `@`.
    pub symbol: Option<String>,
}

/// Whether `text` has a fenced block, and so is not a program as a whole.
pub fn is_markdown(text: &str) -> bool {
    !mlir_blocks(text).is_empty()
}

/// All of `text` or, of Markdown, the first MLIR block.
pub fn first_program(text: &str) -> Range<usize> {
    mlir_blocks(text).first().map_or(0..text.len(), |block| block.contents.clone())
}

/// The parts of `text` that are more than comments. An empty `marker` cuts nothing.
pub fn parts_of(text: &str, marker: &str) -> Vec<Part> {
    every_part(text, marker).into_iter().filter(Part::has_program).collect()
}

impl Part {
    /// Whether it is more than comments.
    pub fn has_program(&self) -> bool {
        tokens_from(&self.source, 0).next().is_some()
    }
}

/// The parts of `text`, with those that are only comments, for which `mlir-opt` prints an empty module.
pub fn every_part(text: &str, marker: &str) -> Vec<Part> {
    let lines = Source::new("", text);
    let parts = part_ranges(text, &mlir_blocks(text), marker).into_iter().map(|range| {
        let mut part = &text[range.clone()];
        // The rest of a marker's line is part of the marker, as in the headers of IR dumps.
        if !marker.is_empty() && text[..range.start].ends_with(marker) {
            part = part.split_once(['\r', '\n']).unwrap_or_default().1;
        }
        part = part.trim_start_matches(['\r', '\n']);
        Part {
            source: part.trim_end().to_owned() + "\n",
            line: lines.line_and_column((range.end - part.len()) as u32).0,
            symbol: tokens_from(part, 0)
                .find(|token| token.kind == TokenKind::Symbol)
                .map(|token| token.text.to_owned()),
        }
    });
    parts.collect()
}

/// The contents of `blocks`, or else all of `text`, cut at each `marker`. As in MLIR, a marker counts wherever it stands.
pub(super) fn part_ranges(text: &str, blocks: &[FencedBlock], marker: &str) -> Vec<Range<usize>> {
    let stretches = blocks.iter().map(|block| block.contents.clone()).chain(blocks.is_empty().then_some(0..text.len()));
    let cut = |Range { start: first, end: last }| {
        let found = (!marker.is_empty()).then(|| memchr::memmem::find_iter(&text.as_bytes()[first..last], marker));
        let (ends, mut start) = (found.into_iter().flatten().map(move |at| first + at).chain([last]), first);
        ends.map(move |end| std::mem::replace(&mut start, end + marker.len())..end)
    };
    stretches.flat_map(cut).collect()
}
