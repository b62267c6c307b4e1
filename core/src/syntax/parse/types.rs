//! Types.

use super::Parser;
use crate::ir::{Result, Type};

impl Parser<'_> {
    /// Whether a type starts here.
    pub fn at_type(&self) -> bool {
        self.at("index")
    }

    pub fn ty(&mut self) -> Result<Type> {
        self.expect("index").map(|()| Type::INDEX)
    }
}
