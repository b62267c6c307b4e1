//! What a pasted file holds besides a program: other programs, RUN lines, a crash reproducer's pipeline.

use serde::{Deserialize, Serialize};

use crate::document::{PART_MARKER, Part, parts_of};
use crate::pipeline::pipelines_in;

/// What a pasted test file or crash reproducer holds besides a program.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offers {
    /// The programs in its Markdown blocks and between its `// -----` lines; none unless there are several.
    pub parts: Vec<Part>,
    /// The pipelines that it asks for, each once.
    pub pipelines: Vec<String>,
}

/// The parts and pipelines in `source`.
pub fn offers(source: &str) -> Offers {
    Offers {
        parts: Some(parts_of(source, PART_MARKER)).filter(|parts| parts.len() > 1).unwrap_or_default(),
        pipelines: pipelines_in(source),
    }
}
