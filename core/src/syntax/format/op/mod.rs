//! The format of an op, compiled to elements that a parser and a printer both run.

mod ambiguity;
mod compile;
mod elements;
mod inference;
mod read;
mod state;
mod write;

pub use elements::{Directive, DirectiveArg};
pub use state::OpState;

use std::sync::OnceLock;

use super::FormatError;
use crate::ir::{OpDef, OpSpec, Registry, Result, error};
use crate::syntax::{DefinitionError, Parser, Syntax};
use elements::CompiledFormat;

/// It is compiled when it is first needed, so that a program pays for no built-in op that it lacks.
pub(in crate::syntax) struct OpFormat {
    text: String,
    compiled: OnceLock<Result<CompiledFormat, FormatError>>,
}

impl OpFormat {
    pub fn new(text: &str) -> OpFormat {
        OpFormat { text: text.into(), compiled: OnceLock::new() }
    }

    #[inline]
    pub fn compiled(&self, def: &OpDef, syntax: &Syntax, registry: &Registry) -> Result<&CompiledFormat, &FormatError> {
        self.compiled.get_or_init(|| compile::compile(&self.text, def, syntax, registry)).as_ref()
    }

    /// Whether two ops that differ only in the names of their operands are read and printed alike. That is known
    /// once one was.
    #[inline]
    pub fn is_regular(&self) -> bool {
        matches!(self.compiled.get(), Some(Ok(CompiledFormat { is_regular: true, .. })))
    }

    /// Reads what follows the op's name.
    #[inline]
    pub fn parse<'a>(&self, parser: &mut Parser<'a>, syntax: &Syntax, spec: &mut OpSpec<'a>) -> Result {
        match self.compiled(parser.def(), syntax, parser.ir.registry()) {
            Ok(compiled) => read::read(compiled, parser, syntax, spec),
            Err(fault) => Err(error!("{}", DefinitionError::in_format(&parser.def().name, fault).to_string())),
        }
    }
}
