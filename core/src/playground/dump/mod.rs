//! Logs of `--mlir-print-ir-after-all` and `-before-all`, from any MLIR tool, shown as if they were a run of ours.
//!
//! A log is cut into dumps, dumps are paired into runs, and runs are played into one module. None of this parses the
//! IR, so the dialects need not be known.

mod aliases;
mod encoding;
mod log;
mod matching;
mod module;
mod outline;
mod replay;
mod runs;
mod slabs;

pub use log::is_dump_log;
pub(super) use replay::Replay;

use super::session::Story;
use super::{Diagnostic, Session, Severity};
use crate::ir::limits;

/// In place of a pipeline, says that a request's source is a log.
pub const READ_DUMP: &str = "read-dump";

/// Takes a log in chunks of any size, so that a front end can show progress and need not hold all of it.
#[derive(Default)]
pub struct LogReader {
    decoder: encoding::Decoder,
    log: log::Log,
    length: usize,
}

impl LogReader {
    /// Reads the next bytes, of UTF-8 or UTF-16. What is neither is replaced.
    pub fn feed(&mut self, chunk: &[u8]) {
        self.length = self.length.saturating_add(chunk.len());
        if self.length <= limits::INPUT {
            self.decoder.feed(chunk, |text| self.log.feed(text));
        }
    }

    /// The log as a session, with a step for each dump.
    pub fn finish(self) -> Session {
        if self.length > limits::INPUT {
            let message = format!("the log is larger than {} MiB, which is the limit", limits::INPUT >> 20);
            return Session::new(Story::Refused, vec![Diagnostic::new(Severity::Error, message)]);
        }
        let (dumps, mut diagnostics) = self.log.end();
        if dumps.is_empty() {
            let help = "run the tool with `--mlir-print-ir-after-all`, and keep its standard error".to_owned();
            let error = Diagnostic::new(Severity::Error, "the log holds no IR dump".to_owned());
            diagnostics.push(Diagnostic { help: Some(help), ..error });
            return Session::new(Story::Refused, diagnostics);
        }
        let replay = Replay::new(dumps, &diagnostics);
        Session::new(Story::Dumped(replay), diagnostics)
    }
}
