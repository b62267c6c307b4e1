//! Locations.

use super::Printer;
use crate::ir::{Op, Value};

impl Printer<'_> {
    /// ` loc(...)` after an op, if locations are on.
    pub(super) fn trailing_location(&mut self, _op: Op) {}

    /// ` loc(...)` after a block argument, if locations are on.
    pub fn argument_location(&mut self, _arg: Value) -> &mut Self {
        self
    }
}
