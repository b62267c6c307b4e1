//! A request to run a pipeline, and the summary of how it went.

use serde::{Deserialize, Serialize};

/// A program and the passes to run on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// MLIR text, as the user wrote it.
    pub source: String,
    /// Passes as `cse,add-out-parameter{compat}`, inside `builtin.module(...)` or not, or as command-line flags.
    /// [`READ_DUMP`](crate::playground::READ_DUMP) instead says that the source is a log of IR dumps.
    pub pipeline: String,
}

/// The summary of a run. Its size does not grow with the program or with the number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Errors, warnings and remarks, in the order in which they arose.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the source and the pipeline were accepted, so that there are panes to show. A pass may still have failed.
    pub ran: bool,
    /// The passes that were started, in order.
    pub passes: Vec<PassRun>,
    /// Steps are numbered from 1 to this, across all passes.
    pub step_count: u32,
    /// The first step that is more than a note.
    pub first_change: Option<u32>,
    /// A short hash of the final IR, the same on every platform. Empty unless the pipeline ran.
    pub digest: String,
}

/// One pass of the pipeline, as it ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PassRun {
    /// The name alone: `add-out-parameter`.
    pub name: String,
    /// The options as they stand between a pipeline's braces; often empty.
    pub options: String,
    /// One sentence on what the pass does.
    pub summary: String,
    /// The number that its first step has, or would have had.
    pub first_step: u32,
    /// How many steps it took, notes included.
    pub step_count: u32,
    /// Whether it changed the IR.
    pub changed: bool,
    /// Whether it stopped with an error, which ends the pipeline.
    pub failed: bool,
}

/// A message about the source or the pipeline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How serious it is.
    pub severity: Severity,
    /// What is wrong, without the place or the severity.
    pub message: String,
    /// Where, if it is about one place.
    pub place: Option<Place>,
    /// Other places that explain it, such as an earlier definition.
    pub related: Vec<Related>,
    /// What the user might do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// One that is about no place in particular.
    pub fn new(severity: Severity, message: String) -> Diagnostic {
        Diagnostic { severity, message, place: None, related: Vec::new(), help: None }
    }
}

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The run cannot go on, or its result cannot be trusted.
    Error,
    /// The run went on, but perhaps not as the user meant.
    Warning,
    /// Worth knowing.
    Remark,
}

impl Severity {
    /// `error`, `warning` or `remark`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Remark => "remark",
        }
    }
}

/// A second place that a diagnostic points at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Related {
    /// What is to be seen there.
    pub message: String,
    /// Where, if that is known.
    pub place: Option<Place>,
}

/// A stretch of one of the request's two texts, exactly as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Which text.
    pub input: Input,
    /// The line of the start, from 1.
    pub line: u32,
    /// The column of the start, from 1.
    pub column: u32,
    /// The offset of the start in UTF-16 code units, as editors count.
    pub from: u32,
    /// The offset just past the end, in UTF-16 code units.
    pub to: u32,
}

/// One of the two texts of a [`Request`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// The program.
    Source,
    /// The pipeline.
    Pipeline,
}
