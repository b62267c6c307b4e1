//! Logs of `--mlir-print-ir-after-all` and `-before-all`, from any MLIR tool, shown as if they were a run of ours.
//!
//! A log is cut into dumps, dumps are paired into invocations of passes, each change is laid on the pass that made it,
//! and all are played into one module. None of this parses the IR, so the dialects need not be known.

mod aliases;
mod attribution;
mod excerpt;
mod header;
mod history;
mod invocations;
mod log;
mod matching;
mod module;
mod reader;
mod replay;
mod scan;
mod slabs;
mod subsequence;

pub use excerpt::Excerpt;
pub use log::{has_dump, is_dump_log};
pub use reader::{READ_DUMP, TextLogReader};
pub use replay::{Evidence, Replay, compare_texts};
