//! Constraints on types and attributes, as trees of data.
//!
//! Wherever a constraint holds a list of others, all of them must hold, except in `AnyOf` and `NoneOf`.

mod describe;
mod holds;

use super::{EnumDef, FloatKind, Ir, Shared, Signedness, Type, TypeKind};

pub type TypeConstraints = Shared<[TypeConstraint]>;
pub type AttrConstraints = Shared<[AttrConstraint]>;

/// Which types an operand or a result may have.
#[derive(Clone)]
#[allow(dead_code, reason = "some of ODS's constraints are used only by dialects that are defined at run time")]
pub enum TypeConstraint {
    Any,
    /// One of the constants of [`Type`]. No other id means the same in every program.
    Exactly(Type),
    Integer(u32, Signedness),
    Float(FloatKind),
    /// An integer type of any signedness, which `index` is not.
    AnyInteger,
    AnySignlessInteger,
    AnySignedInteger,
    AnyUnsignedInteger,
    AnyFloat,
    Complex,
    Tuple,
    Function,
    Vector,
    RankedTensor,
    UnrankedTensor,
    RankedMemRef,
    UnrankedMemRef,
    /// The dialect's type of this name, such as `emitc.ptr`.
    Dialect(Shared<str>),
    /// A type that no known dialect defines.
    Opaque,
    /// An integer or float type of one of these widths.
    Width(Shared<[u32]>),
    /// A shaped type of one of these ranks.
    Rank(Shared<[usize]>),
    StaticShape,
    StridedLayout,
    /// Constrains the element type of a shaped or complex type, or each member of a tuple.
    Element(TypeConstraints),
    /// Constrains the parameter at this position of a dialect's type.
    Parameter(usize, AttrConstraints),
    AllOf(TypeConstraints),
    AnyOf(TypeConstraints),
    NoneOf(TypeConstraints),
    /// `AllOf`, with the words that complete "must be ..." in an error.
    Described(Shared<str>, TypeConstraints),
}

/// Which attributes a property or a parameter may be. The first constraint of a list also decides how a format spells it.
#[derive(Clone)]
#[allow(dead_code, reason = "some of ODS's constraints are used only by dialects that are defined at run time")]
pub enum AttrConstraint {
    Any,
    Unit,
    Bool,
    /// An integer of one of the constant types of [`Type`].
    Int(Type),
    AnyInteger,
    AnyFloat,
    String,
    /// A string that names a symbol, spelt `@name`.
    SymbolName,
    /// A reference to a symbol of the nearest symbol table.
    SymbolRef,
    TypeAttr,
    AffineMap,
    IntegerSet,
    Array,
    Dictionary,
    Dense,
    Sparse,
    DenseResource,
    /// `array<i64: 1, 2>` with this element type, spelt `[1, 2]`.
    Ints(Type),
    /// `#arith.fastmath<fast>`, spelt `<fast>`.
    Enum(Shared<EnumDef>),
    /// An integer of this type that stands for a value of an enum, spelt as its keyword.
    Keyword(Shared<EnumDef>, Type),
    /// The dialect's attribute of this name, such as `emitc.opaque`.
    Dialect(Shared<str>),
    /// An integer between these two, both included.
    Range(i64, i64),
    PowerOfTwo,
    /// Constrains the type of an attribute that has one, such as the `i32` of `1 : i32`.
    Typed(TypeConstraints),
    /// Constrains the type that a type attribute holds.
    TypeAttrOf(TypeConstraints),
    /// Constrains each element of an array.
    ArrayOf(AttrConstraints),
    AllOf(AttrConstraints),
    AnyOf(AttrConstraints),
    NoneOf(AttrConstraints),
    /// `AllOf`, with the words that complete "must be ..." in an error.
    Described(Shared<str>, AttrConstraints),
}

/// A constant [`TypeConstraint::Described`]. The variants need no prefix inside it.
macro_rules! type_constraint {
    ($description:literal, $($part:expr),+ $(,)?) => {{
        use $crate::ir::TypeConstraint::*;
        Described($crate::ir::Shared::Static($description), $crate::ir::list![$($part),+])
    }};
}

/// A constant [`AttrConstraint::Described`]. The variants need no prefix inside it.
macro_rules! attr_constraint {
    ($description:literal, $($part:expr),+ $(,)?) => {{
        use $crate::ir::AttrConstraint::*;
        Described($crate::ir::Shared::Static($description), $crate::ir::list![$($part),+])
    }};
}
pub(crate) use {attr_constraint, type_constraint};

impl TypeConstraint {
    /// The constraint that says what kind of type this is: itself, or the first of its list.
    pub fn base(&self) -> &TypeConstraint {
        match self {
            TypeConstraint::AllOf(all) | TypeConstraint::Described(_, all) => all.first().map_or(self, Self::base),
            _ => self,
        }
    }

    /// The only type that a constraint on builtin types allows, if there is just one. ODS calls it buildable.
    pub fn buildable_type(&self, ir: &Ir) -> Option<Type> {
        match *self.base() {
            TypeConstraint::Exactly(ty) => Some(ty),
            TypeConstraint::Integer(width, signedness) => Some(ir.make_type(TypeKind::Int(width, signedness))),
            TypeConstraint::Float(kind) => Some(ir.float_type(kind)),
            _ => None,
        }
    }

    /// Whether there is a [`buildable_type`](Self::buildable_type).
    pub fn is_buildable(&self) -> bool {
        matches!(self.base(), TypeConstraint::Exactly(_) | TypeConstraint::Integer(..) | TypeConstraint::Float(_))
    }
}

impl AttrConstraint {
    /// An attribute of a built-in enum.
    pub const fn of_enum(def: &'static EnumDef) -> AttrConstraint {
        AttrConstraint::Enum(Shared::Static(def))
    }

    /// An integer of type `ty` that stands for a value of a built-in enum.
    pub const fn keyword_of(def: &'static EnumDef, ty: Type) -> AttrConstraint {
        AttrConstraint::Keyword(Shared::Static(def), ty)
    }

    /// The constraint that says what kind of attribute this is: itself, or the first of its list.
    pub fn base(&self) -> &AttrConstraint {
        match self {
            AttrConstraint::AllOf(all) | AttrConstraint::Described(_, all) => all.first().map_or(self, Self::base),
            _ => self,
        }
    }

    /// The buildable constraint on the attribute's type, if there is one. A format then leaves that type out.
    pub fn value_type(&self) -> Option<&TypeConstraint> {
        match self {
            AttrConstraint::Typed(all) => all.iter().find(|one| one.is_buildable()),
            AttrConstraint::AllOf(all) | AttrConstraint::Described(_, all) => all.iter().find_map(Self::value_type),
            _ => None,
        }
    }
}
