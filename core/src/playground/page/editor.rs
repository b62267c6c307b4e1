//! What an editor needs: hovers, completion, a pipeline as a list, and what a pasted file offers.

use serde::{Deserialize, Serialize};

use crate::playground::PassTerm;

/// What there is to say about a stretch of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hover {
    /// The offset of the start, in UTF-16 code units.
    pub from: u32,
    /// The offset just past the end.
    pub to: u32,
    /// The thing itself: an op's name, or `%tmp : memref<2x3xf32>`.
    pub code: String,
    /// What the op does, or what the type means, in a sentence or two.
    pub text: String,
}

/// The names that the engine knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Every op, by its full name.
    pub ops: Vec<Term>,
    /// Every pass.
    pub passes: Vec<PassTerm>,
    /// Pipelines that are ready to use.
    pub presets: Vec<Preset>,
}

/// A name, and a line on what it means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// As it is typed.
    pub name: String,
    /// One sentence.
    pub summary: String,
}

/// A pipeline with a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Preset {
    /// What a menu calls it.
    pub name: String,
    /// One sentence.
    pub summary: String,
    /// As [`Request::pipeline`](crate::playground::Request::pipeline).
    pub pipeline: String,
}

/// One pass of a pipeline, as it is written.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PipelinePass {
    /// Its name, which need not be that of a pass.
    pub name: String,
    /// Each option that is given, with its value; that of a bare flag is `true`.
    pub options: Vec<(String, String)>,
    /// The ops that it is nested under, outermost first and without the root.
    pub anchors: Vec<String>,
    /// Whether it is skipped, which the text says with a `!` before its name.
    pub is_off: bool,
}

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

/// A function that the check runs, as the source has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Signature {
    /// Its name, without the `@`.
    pub function: String,
    /// Each argument with its type: `%in: memref<2x3xf32>`.
    pub arguments: Vec<String>,
}
