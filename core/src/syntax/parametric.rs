//! How a dialect spells the types and attributes that it defines.
//!
//! Each is a name and a list of attributes, its parameters; see [`TypeKind::Dialect`](crate::ir::TypeKind::Dialect).
//! An enum needs none of this: listing it in [`Dialect::enums`] is enough.

use super::{Parser, Printer};
use crate::ir::{Attr, Dialect, Registry, Result, dialect_of};

/// Reads and checks what follows the name, brackets and all. An error without a place gets the whole text's.
pub type ParseParams = fn(&mut Parser) -> Result<Vec<Attr>>;
/// Prints what follows the name.
pub type PrintParams = fn(&mut Printer, &[Attr]);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sigil {
    Type,
    Attr,
}

pub(super) struct Parametric {
    pub(super) sigil: Sigil,
    pub(super) name: &'static str,
    pub(super) parse: ParseParams,
    pub(super) print: PrintParams,
}

impl Dialect {
    /// Defines a type such as `emitc.ptr`.
    pub fn define_type(&mut self, name: &'static str, parse: ParseParams, print: PrintParams) {
        self.add(Parametric { sigil: Sigil::Type, name, parse, print });
    }

    /// Defines an attribute such as `ub.poison`.
    pub fn define_attr(&mut self, name: &'static str, parse: ParseParams, print: PrintParams) {
        self.add(Parametric { sigil: Sigil::Attr, name, parse, print });
    }
}

impl Sigil {
    pub(super) fn text(self) -> &'static str {
        if self == Sigil::Type { "!" } else { "#" }
    }

    pub(super) fn noun(self) -> &'static str {
        if self == Sigil::Type { "type" } else { "attribute" }
    }
}

impl Parametric {
    pub(super) fn find(registry: &'static Registry, sigil: Sigil, name: &str) -> Option<&'static Parametric> {
        registry.dialect(dialect_of(name))?.records::<Parametric>().find(|it| it.sigil == sigil && it.name == name)
    }
}
