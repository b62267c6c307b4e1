//! Attributes.

use super::{Printer, Role};
use crate::ir::Attr;

impl Printer<'_> {
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.annotated(Role::Attr(attr), |printer| _ = printer.text("unit"))
    }

    /// Where the reader knows the type: no `: type` follows.
    pub fn attr_without_type(&mut self, attr: Attr) -> &mut Self {
        self.attr(attr)
    }
}
