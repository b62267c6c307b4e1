//! The definition of a type or an attribute.

use super::defaults::DefaultValue;
use crate::ir::{AttrConstraint, Presence};
use crate::syntax::ParametricDef;

/// Fills in a type or an attribute. Each parameter is an attribute; [`AttrConstraint::TypeAttr`] makes it a type.
pub struct ParametricBuilder<'d>(pub(super) &'d mut ParametricDef);

impl ParametricBuilder<'_> {
    /// Adds a parameter that must be given.
    pub fn param(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.0.param(name, constraint);
        self
    }

    /// Adds a parameter that may be absent.
    pub fn optional_param(&mut self, name: &str, constraint: AttrConstraint) -> &mut Self {
        self.0.param_with(name, constraint, Presence::Optional);
        self
    }

    /// Adds a parameter that has a value when it is left out.
    pub fn default_param(&mut self, name: &str, constraint: AttrConstraint, default: DefaultValue) -> &mut Self {
        let presence = default.into_presence(&constraint);
        self.0.param_with(name, constraint, presence);
        self
    }

    /// Adds a parameter that is a list with commas between its elements, as ODS's `ArrayRefParameter` is.
    pub fn list_param(&mut self, name: &str, element: AttrConstraint) -> &mut Self {
        self.0.list_param(name, element);
        self
    }

    /// Sets what follows the name, as an `assemblyFormat` of ODS. It must spell each parameter once.
    pub fn format(&mut self, format: &str) -> &mut Self {
        self.0.format(format);
        self
    }

    /// Lets a type be the element type of a memref.
    pub fn memref_element(&mut self) -> &mut Self {
        self.0.memref_element();
        self
    }
}
