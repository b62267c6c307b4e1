//! How a batch reports while it runs.

use crate::document::Diagnostic;

/// Hears what a batch has to say on the way.
pub trait Listener {
    /// A message, with the text that its places are in. A place in a file is in that of [`Batch::files`](super::Batch::files).
    fn diagnostic(&mut self, diagnostic: &Diagnostic, source: &str);
    /// The IR before or after a pass, with its header.
    fn dump(&mut self, text: &str);
    /// Reading, a pass or printing begins, and the phase before it has ended. The names are those of `--mlir-timing`.
    fn phase(&mut self, _name: &str) {}
}
