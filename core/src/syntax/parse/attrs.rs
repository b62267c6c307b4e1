//! Attributes.

use super::Parser;
use crate::ir::{Attr, Result, Type};

impl Parser<'_> {
    pub fn attr(&mut self) -> Result<Attr> {
        self.expect("unit").map(|()| Attr::UNIT)
    }

    /// An attribute whose type is known, so that no `: type` follows it.
    pub fn attr_of_type(&mut self, _ty: Type) -> Result<Attr> {
        self.attr()
    }

    /// `{name = value, flag}`.
    pub fn dictionary(&mut self) -> Result<Attr> {
        self.expect("{")?;
        self.expect("}").map(|()| Attr::EMPTY_DICT)
    }
}
