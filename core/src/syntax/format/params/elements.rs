//! What the format of a type or an attribute is compiled to. A parameter is known by its position.

use crate::ir::{Attr, Result};
use crate::syntax::format::spacing::Spaced;
use crate::syntax::{Parser, Printer};

/// The functions behind `custom<Name>(...)` in the format of a type or an attribute. Both get one attribute for each
/// argument of the call. `parse` fills them in, except for those in `ref(...)`, which it may look at.
pub struct ParamDirective {
    pub name: &'static str,
    pub argument_count: usize,
    pub parse: fn(&mut Parser, &mut [Attr]) -> Result,
    pub print: fn(&mut Printer, &[Attr]),
}

pub(in crate::syntax) struct CompiledParams {
    pub(super) elements: ParamElements,
    /// The format prints nothing or one `<...>`, so it can follow `!dialect.name`. Any other needs `!dialect<name ...>`.
    pub is_pretty: bool,
}

pub(super) type ParamElements = Vec<Spaced<ParamElement>>;

pub(super) enum ParamElement {
    Literal(String),
    /// A white space literal that prints at most its space.
    Blank,
    Newline,
    Param {
        position: usize,
        is_qualified: bool,
    },
    /// All parameters, with commas between them. Optional ones may be left out at the end.
    Params,
    Struct(Vec<usize>),
    Optional {
        /// `then` is printed if any of these is present or, in an inverted group, if none is.
        anchors: Vec<usize>,
        is_inverted: bool,
        then: ParamElements,
        otherwise: ParamElements,
    },
    Custom(&'static ParamDirective, Vec<usize>),
}
