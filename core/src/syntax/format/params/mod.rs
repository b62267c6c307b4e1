//! The format of a type or an attribute, which spells its parameters.

mod compile;
mod elements;
mod read;
mod write;

pub use elements::ParamDirective;

use std::sync::OnceLock;

use super::FormatError;
use crate::syntax::ParametricDef;
use elements::CompiledParams;

/// It is compiled when it is first needed.
pub(in crate::syntax) struct ParamsFormat {
    text: String,
    compiled: OnceLock<Result<CompiledParams, FormatError>>,
}

impl ParamsFormat {
    pub fn new(text: &str) -> ParamsFormat {
        ParamsFormat { text: text.into(), compiled: OnceLock::new() }
    }
}

impl ParametricDef {
    pub(in crate::syntax) fn compiled(&self) -> Result<&CompiledParams, &FormatError> {
        self.format.compiled.get_or_init(|| compile::compile(&self.format.text, self)).as_ref()
    }
}
