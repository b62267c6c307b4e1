//! What a file defines beside its ops: `#alias = ...`, `!alias = ...` and `{-# ... #-}`.

use super::Parser;
use crate::ir::Result;

#[derive(Default)]
pub(super) struct Aliases {}

impl Parser<'_> {
    /// Reads one such definition, if one starts here.
    pub(super) fn file_level_definition(&mut self) -> Result<bool> {
        Ok(false)
    }

    /// Resolves the location aliases that were used before their definition.
    pub(super) fn finish_aliases(&mut self) -> Result {
        Ok(())
    }
}
