//! What a pasted file holds besides a program: other programs, RUN lines, a crash reproducer's pipeline.

use serde::{Deserialize, Serialize};

use crate::document::{PART_MARKER, split_at_marker};
use crate::pipeline::pipelines_in;
use crate::syntax::{TokenKind, tokens_from};

/// What a pasted test file or crash reproducer holds besides a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    /// The programs between its `// -----` lines; none unless there are several.
    pub parts: Vec<Part>,
    /// The pipelines that it asks for, each once.
    pub pipelines: Vec<String>,
}

/// One of the programs of a test file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    /// Its text.
    pub source: String,
    /// The line of the file on which that starts.
    pub line: u32,
    /// The first symbol that it mentions, with its `@`.
    pub symbol: Option<String>,
}

/// The parts and pipelines in `source`.
pub fn offers(source: &str) -> Offers {
    Offers { parts: parts_of(source), pipelines: pipelines_in(source) }
}

fn parts_of(source: &str) -> Vec<Part> {
    let (mut parts, mut line, mut counted) = (Vec::new(), 1, 0);
    for range in split_at_marker(source, PART_MARKER) {
        // The rest of a marker's line is part of the marker, as in the headers of IR dumps.
        let rest_of_marker = source[range.clone()].find('\n').map_or(range.len(), |end| end + 1);
        let start = range.start + if range.start > 0 { rest_of_marker } else { 0 };
        let text = source[start..range.end].trim_start_matches(['\r', '\n']);
        let start = range.end - text.len();
        line += source[std::mem::replace(&mut counted, start)..start].matches('\n').count() as u32;
        let mut tokens = tokens_from(text, 0).peekable();
        if tokens.peek().is_some() {
            let symbol = tokens.find(|token| token.kind == TokenKind::Symbol).map(|token| token.text.to_owned());
            parts.push(Part { source: text.trim_end().to_owned() + "\n", line, symbol });
        }
    }
    if parts.len() > 1 { parts } else { Vec::new() }
}
