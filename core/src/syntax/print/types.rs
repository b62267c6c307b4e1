//! Types.

use super::{Printer, Role};
use crate::ir::Type;

impl Printer<'_> {
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        self.annotated(Role::Type(ty), |printer| _ = printer.text("index"))
    }
}
