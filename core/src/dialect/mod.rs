//! Dialects of your own, defined at run time. Their ops, types and attributes are read, verified and printed like those
//! that are built in, and the passes treat them as their traits and effects say.
//!
//! A [`Dialect`] is filled in with the parts that ODS has, and added to a [`DialectRegistry`], which checks it.
//! [`Session::run_in`](crate::playground::Session::run_in) and
//! [`Batch::dialects`](crate::playground::Batch::dialects) take the registry. Nothing is global.
//!
//! ```
//! use backview::dialect::{Arity, Dialect, DialectRegistry, Trait, TypeConstraint};
//! use backview::playground::{Request, Session};
//!
//! let mut dialect = Dialect::new("mirror");
//! dialect
//!     .op("mirror.flip", "Reverses the bits of an integer.")
//!     .operand("input", Arity::One, TypeConstraint::AnySignlessInteger)
//!     .result("output", Arity::One, TypeConstraint::AnySignlessInteger)
//!     .all_types_match(&["input", "output"])
//!     .traits(&[Trait::Involution])
//!     .pure()
//!     .format("$input attr-dict `:` type($input)");
//! let dialects = DialectRegistry::default().with(dialect)?;
//!
//! let source = "func.func @f(%a: i8) -> i8 { %b = mirror.flip %a : i8 %c = mirror.flip %b : i8 return %c : i8 }";
//! let request = Request { source: source.into(), pipeline: "canonicalize".into() };
//! let session = Session::run_in(&request, &dialects, &[]);
//! assert_eq!(session.step(1).unwrap().title, "Cancel a pair");
//! # Ok::<(), backview::dialect::DefinitionError>(())
//! ```

mod defaults;
mod op;
mod parametric;
mod region_types;

pub use defaults::DefaultValue;
pub use op::OpBuilder;
pub use parametric::ParametricBuilder;

pub use crate::ir::{Arity, AttrConstraint, FloatKind, Shared, Signedness, Trait, Type, TypeConstraint};
pub use crate::syntax::DefinitionError;

use crate::ir::{self, EnumDef};

/// The dialects that a program may use. The default has those that are built in. A clone is cheap.
#[derive(Clone)]
pub struct DialectRegistry(pub(crate) ir::Registry);

impl Default for DialectRegistry {
    fn default() -> Self {
        DialectRegistry(crate::dialects::registry().clone())
    }
}

impl DialectRegistry {
    /// These dialects and one more, or the first fault in its names, traits, defaults or formats.
    pub fn with(&self, dialect: Dialect) -> Result<DialectRegistry, DefinitionError> {
        match dialect.fault {
            Some(fault) => Err(fault),
            None => self.0.with_dialect(dialect.definitions).map(DialectRegistry),
        }
    }
}

/// A dialect that is being defined. The name of each op, type and attribute is given in full, as `toy.add`.
pub struct Dialect {
    definitions: ir::Dialect,
    /// The first mistake that an [`OpBuilder`] met.
    fault: Option<DefinitionError>,
}

impl Dialect {
    /// An empty dialect. `name` is one word without a dot.
    pub fn new(name: &str) -> Dialect {
        Dialect { definitions: ir::Dialect::new(name), fault: None }
    }

    /// Keeps the ops, types and attributes that the dialect does not define as they are written, and does not refuse them.
    pub fn allow_unknown(&mut self) -> &mut Self {
        self.definitions.is_partial = true;
        self
    }

    /// Starts an op. `summary` is one sentence.
    pub fn op(&mut self, name: &str, summary: &str) -> OpBuilder<'_> {
        OpBuilder { def: self.definitions.op(name, summary), fault: &mut self.fault }
    }

    /// Starts a type, as ODS's `TypeDef` does. [`TypeConstraint::Dialect`] asks for it.
    pub fn type_def(&mut self, name: &str) -> ParametricBuilder<'_> {
        ParametricBuilder(self.definitions.type_def(name))
    }

    /// Starts an attribute, as ODS's `AttrDef` does. [`AttrConstraint::Dialect`] asks for it.
    pub fn attr_def(&mut self, name: &str) -> ParametricBuilder<'_> {
        ParametricBuilder(self.definitions.attr_def(name))
    }

    /// Defines an attribute such as `#toy.order<last>` that holds one of `cases`, and gives the constraint that asks for it.
    pub fn enum_attr(&mut self, name: &str, cases: &[(&str, u32)]) -> AttrConstraint {
        self.add_enum(owned_enum(name, None, cases))
    }

    /// The same for a set of flags, which are printed with `separator` between them: `,` or `|`, with or without spaces.
    /// A case that covers several flags comes before those flags.
    pub fn bit_enum_attr(&mut self, name: &str, separator: &str, cases: &[(&str, u32)]) -> AttrConstraint {
        self.add_enum(owned_enum(name, Some(separator), cases))
    }

    fn add_enum(&mut self, def: Shared<EnumDef>) -> AttrConstraint {
        self.definitions.enums.push(def.clone());
        AttrConstraint::Enum(def)
    }
}

impl AttrConstraint {
    /// An integer of type `ty` that a format spells as one of `cases`, as ODS's `I64EnumAttr` is.
    pub fn int_enum(ty: Type, cases: &[(&str, u32)]) -> AttrConstraint {
        AttrConstraint::Keyword(owned_enum("", None, cases), ty)
    }
}

fn owned_enum(name: &str, separator: Option<&str>, cases: &[(&str, u32)]) -> Shared<EnumDef> {
    let cases = cases.iter().map(|&(keyword, value)| (keyword.into(), value)).collect();
    EnumDef::owned(name.into(), separator.map(Into::into), cases)
}
