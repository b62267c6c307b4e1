//! Constraints on types and attributes, as trees of data.
//!
//! Wherever a constraint holds a list of others, all of them must hold, except in `AnyOf` and `NoneOf`.

mod describe;
mod holds;

use std::sync::Arc;

use super::{Attr, EnumDef, FloatKind, Ir, Shared, Signedness, Type, TypeKind};

pub type TypeConstraints = Shared<[TypeConstraint]>;
pub type AttrConstraints = Shared<[AttrConstraint]>;

/// A test of a type or an attribute that was made at run time.
#[derive(Clone)]
pub struct Test<T>(pub(crate) Arc<TestFn<T>>);

type TestFn<T> = dyn Fn(&Ir, T) -> bool + Send + Sync;

/// What makes a type in any program.
#[derive(Clone)]
pub struct TypeMaker(pub(crate) Arc<MakeTypeFn>);

type MakeTypeFn = dyn Fn(&Ir) -> Option<Type> + Send + Sync;

/// Which types an operand or a result may have.
#[derive(Clone)]
#[non_exhaustive]
pub enum TypeConstraint {
    /// Any type.
    Any,
    /// One of the constants of [`Type`]. No other id means the same in every program.
    Exactly(Type),
    /// The integer type of this width and signedness.
    Integer(u32, Signedness),
    /// The float type of this format.
    Float(FloatKind),
    /// An integer type of any signedness, which `index` is not.
    AnyInteger,
    /// `i1`, `i32` and so on.
    AnySignlessInteger,
    /// `si8`, `si32` and so on.
    AnySignedInteger,
    /// `ui8`, `ui32` and so on.
    AnyUnsignedInteger,
    /// A float type of any format.
    AnyFloat,
    /// `complex<...>`.
    Complex,
    /// `tuple<...>`.
    Tuple,
    /// `(...) -> ...`.
    Function,
    /// `vector<...>`.
    Vector,
    /// `tensor<4x?xf32>`.
    RankedTensor,
    /// `tensor<*xf32>`.
    UnrankedTensor,
    /// `memref<4x?xf32>`.
    RankedMemRef,
    /// `memref<*xf32>`.
    UnrankedMemRef,
    /// The dialect's type of this name, such as `emitc.ptr`.
    Dialect(Shared<str>),
    /// A type that no known dialect defines.
    Opaque,
    /// An integer or float type of one of these widths.
    Width(Shared<[u32]>),
    /// A shaped type of one of these ranks.
    Rank(Shared<[usize]>),
    /// A shaped type whose sizes are all known.
    StaticShape,
    /// A ranked memref whose layout has strides.
    StridedLayout,
    /// Constrains the element type of a shaped or complex type, or each member of a tuple.
    Element(TypeConstraints),
    /// Constrains the parameter at this position of a dialect's type.
    Parameter(usize, AttrConstraints),
    /// All of these hold.
    AllOf(TypeConstraints),
    /// At least one of these holds.
    AnyOf(TypeConstraints),
    /// None of these holds.
    NoneOf(TypeConstraints),
    /// `AllOf`, with the words that complete "must be ..." in an error.
    Described(Shared<str>, TypeConstraints),
    /// A predicate of ODS.
    #[doc(hidden)]
    Tested(Test<Type>),
    /// Says which type is meant where none is spelt, as a `builderCall` of ODS does. It holds of any type.
    #[doc(hidden)]
    Made(TypeMaker),
}

/// Which attributes a property or a parameter may be. The first constraint of a list also decides how a format spells it.
#[derive(Clone)]
#[non_exhaustive]
pub enum AttrConstraint {
    /// Any attribute.
    Any,
    /// `unit`, for a flag that is there or not.
    Unit,
    /// `true` or `false`.
    Bool,
    /// An integer of one of the constant types of [`Type`].
    Int(Type),
    /// An integer of any type.
    AnyInteger,
    /// A float of any type.
    AnyFloat,
    /// A string.
    String,
    /// A string that names a symbol, spelt `@name`.
    SymbolName,
    /// A reference to a symbol of the nearest symbol table.
    SymbolRef,
    /// A type.
    TypeAttr,
    /// `affine_map<...>`.
    AffineMap,
    /// `affine_set<...>`.
    IntegerSet,
    /// `[...]`.
    Array,
    /// `{...}`.
    Dictionary,
    /// `dense<...>`.
    Dense,
    /// `sparse<...>`.
    Sparse,
    /// `dense_resource<...>`.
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
    /// An integer that is a power of two.
    PowerOfTwo,
    /// Constrains the type of an attribute that has one, such as the `i32` of `1 : i32`.
    Typed(TypeConstraints),
    /// Constrains the type that a type attribute holds.
    TypeAttrOf(TypeConstraints),
    /// Constrains each element of an array.
    ArrayOf(AttrConstraints),
    /// All of these hold.
    AllOf(AttrConstraints),
    /// At least one of these holds.
    AnyOf(AttrConstraints),
    /// None of these holds.
    NoneOf(AttrConstraints),
    /// `AllOf`, with the words that complete "must be ..." in an error.
    Described(Shared<str>, AttrConstraints),
    /// A predicate of ODS.
    #[doc(hidden)]
    Tested(Test<Attr>),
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
    pub(crate) fn base(&self) -> &TypeConstraint {
        match self {
            TypeConstraint::AllOf(all) | TypeConstraint::Described(_, all) => all.first().map_or(self, Self::base),
            _ => self,
        }
    }

    /// The only type that a constraint on builtin types allows, if there is just one. ODS calls it buildable.
    pub(crate) fn buildable_type(&self, ir: &Ir) -> Option<Type> {
        match *self.base() {
            TypeConstraint::Exactly(ty) => Some(ty),
            TypeConstraint::Integer(width, signedness) => Some(ir.make_type(TypeKind::Int(width, signedness))),
            TypeConstraint::Float(kind) => Some(ir.float_type(kind)),
            TypeConstraint::Made(ref maker) => maker.0(ir),
            _ => None,
        }
    }

    /// Whether there is a [`buildable_type`](Self::buildable_type).
    pub(crate) fn is_buildable(&self) -> bool {
        use TypeConstraint::*;
        matches!(self.base(), Exactly(_) | Integer(..) | Float(_) | Made(_))
    }
}

impl AttrConstraint {
    /// An attribute of a built-in enum.
    pub(crate) const fn of_enum(def: &'static EnumDef) -> AttrConstraint {
        AttrConstraint::Enum(Shared::Static(def))
    }

    /// An integer of type `ty` that stands for a value of a built-in enum.
    pub(crate) const fn keyword_of(def: &'static EnumDef, ty: Type) -> AttrConstraint {
        AttrConstraint::Keyword(Shared::Static(def), ty)
    }

    /// The constraint that says what kind of attribute this is: itself, or the first of its list.
    pub(crate) fn base(&self) -> &AttrConstraint {
        match self {
            AttrConstraint::AllOf(all) | AttrConstraint::Described(_, all) => all.first().map_or(self, Self::base),
            _ => self,
        }
    }

    /// The buildable constraint on the attribute's type, if there is one. A format then leaves that type out.
    pub(crate) fn value_type(&self) -> Option<&TypeConstraint> {
        match self {
            AttrConstraint::Typed(all) => all.iter().find(|one| one.is_buildable()),
            AttrConstraint::AllOf(all) | AttrConstraint::Described(_, all) => all.iter().find_map(Self::value_type),
            _ => None,
        }
    }
}
