//! Diagnostics as a front end gets them, with their places in the text that the user gave.

use serde::{Deserialize, Serialize};

use crate::ir;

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

    /// The message and the help, as one line.
    pub(crate) fn sentence(self) -> String {
        self.help.into_iter().fold(self.message, |message, help| format!("{message}; {help}"))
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

impl From<ir::Severity> for Severity {
    fn from(severity: ir::Severity) -> Severity {
        match severity {
            ir::Severity::Error => Severity::Error,
            ir::Severity::Warning => Severity::Warning,
            ir::Severity::Remark => Severity::Remark,
        }
    }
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

/// A stretch of one of the request's two texts or of a file beside them, exactly as it was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Which text, unless it is a `file`.
    pub input: Input,
    /// The index of the file, as [`Files::file`](crate::playground::Files::file) takes it. The given ones come first.
    #[serde(default)]
    pub file: Option<u32>,
    /// The line of the start, from 1.
    pub line: u32,
    /// The column of the start, from 1.
    pub column: u32,
    /// The offset of the start in UTF-16 code units, as editors count.
    pub from: u32,
    /// The offset just past the end, in UTF-16 code units.
    pub to: u32,
}

/// One of the two texts of a [`Request`](crate::playground::Request).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Input {
    /// The program.
    Source,
    /// The pipeline.
    Pipeline,
}
