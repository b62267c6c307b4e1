//! Locations.

use super::Parser;
use crate::ir::{Attr, Result};

impl Parser<'_> {
    /// The `loc(...)` after an op or an argument, if there is one. It may name an alias that is defined later.
    pub fn trailing_location(&mut self) -> Result<Option<Attr>> {
        Ok(None)
    }
}
