//! What a file has before and after its ops: aliases and resources.

use super::Printer;
use crate::ir::Op;

#[derive(Default)]
pub(super) struct Aliases {}

impl Printer<'_> {
    /// Chooses the aliases for `root`, and prints those that come first.
    ///
    /// MLIR numbers them in the order of a dry run of the printer, in which an op in generic form has its regions
    /// visited first, then its operand types, result types, and attributes and properties together.
    pub(super) fn file_header(&mut self, _root: Op) {}

    pub(super) fn file_footer(&mut self) {}
}
