//! Tells a log from a program, and reads it into a replay.

use super::Replay;
use super::log::{Log, is_dump_log};
use crate::document::{Diagnostic, Severity};
use crate::ir::limits;
use crate::pipeline::{Outcome, Request, Side};

/// In place of a pipeline, says that a request's source is a log, whatever it looks like.
pub const READ_DUMP: &str = "read-dump";

impl Request {
    /// Whether the source is read as a log of IR dumps: it has two dumps or more and no pass is asked for, or the
    /// pipeline is [`READ_DUMP`](crate::playground::READ_DUMP).
    pub fn is_log(&self) -> bool {
        match self.pipeline.trim() {
            "" => is_dump_log(&self.source),
            pipeline => pipeline == READ_DUMP,
        }
    }
}

/// Takes the text of a log in chunks of any size.
#[derive(Default)]
pub struct TextLogReader {
    log: Log,
    length: usize,
}

impl TextLogReader {
    /// Reads the next piece of text.
    pub fn feed(&mut self, chunk: &str) {
        self.length = self.length.saturating_add(chunk.len());
        if self.length <= limits::INPUT {
            self.log.feed(chunk);
        }
    }

    /// There is no replay if the log is refused.
    pub(crate) fn finish(self) -> (Outcome, Option<Replay>) {
        if self.length > limits::INPUT {
            let message = format!("the log is larger than {} MiB, which is the limit", limits::INPUT >> 20);
            return (Outcome::refused(vec![Diagnostic::new(Severity::Error, message)]), None);
        }
        let (dumps, mut diagnostics) = self.log.end();
        if dumps.is_empty() {
            let help = "run the tool with `--mlir-print-ir-after-all`, and keep its standard error".to_owned();
            let error = Diagnostic::new(Severity::Error, "the log holds no IR dump".to_owned());
            diagnostics.push(Diagnostic { help: Some(help), ..error });
            return (Outcome::refused(diagnostics), None);
        }
        let mut replay = Replay::new(dumps, &diagnostics);
        let result = replay.text(0..replay.headings().count(), Side::After);
        let first_change = replay.headings().position(|(_, _, is_note)| !is_note);
        (Outcome::new(&replay.passes, first_change, &result, diagnostics), Some(replay))
    }
}
