//! The dialect's types, its one attribute, and which other types C has a name for.

use crate::ir::Shared::Static;
use crate::ir::{
    Attr, AttrConstraint, DYNAMIC, Dialect, FloatKind, Ir, Result, Type, TypeConstraint, attr_constraint, ensure,
    error, list, type_constraint,
};
use crate::syntax::ParamDirective;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CType<'a> {
    Array(&'a [i64], Type),
    /// A place that holds a value of this type.
    LValue(Type),
    Pointer(Type),
    /// Any type, by its text in C.
    Opaque(&'a str),
    Size,
    SignedSize,
    PtrDiff,
}

const ARRAY: &str = "emitc.array";
const LVALUE: &str = "emitc.lvalue";
const POINTER: &str = "emitc.ptr";
const OPAQUE: &str = "emitc.opaque";
const SIZE: &str = "emitc.size_t";
const SIGNED_SIZE: &str = "emitc.ssize_t";
const PTR_DIFF: &str = "emitc.ptrdiff_t";

pub(super) const C_ARRAY: TypeConstraint = type_constraint!("an array", Dialect(Static(ARRAY)));
pub(super) const C_LVALUE: TypeConstraint = type_constraint!("an lvalue", Dialect(Static(LVALUE)));
pub(super) const C_POINTER: TypeConstraint = type_constraint!("a pointer", Dialect(Static(POINTER)));
pub(super) const C_OPAQUE: TypeConstraint = type_constraint!("an opaque type", Dialect(Static(OPAQUE)));
pub(super) const C_PLACE: TypeConstraint = type_constraint!("an array or an lvalue", AnyOf(list![C_ARRAY, C_LVALUE]));

const BUILTIN_INTEGER: TypeConstraint =
    type_constraint!("an integer type that C has", AnyInteger, Width(list![1, 8, 16, 32, 64]));
const FLOAT: TypeConstraint = type_constraint!(
    "a float type that C has",
    AnyOf(list![Float(FloatKind::F32), Float(FloatKind::F64), Float(FloatKind::F16), Float(FloatKind::BF16)])
);
const POINTER_WIDE: TypeConstraint = type_constraint!(
    "an integer as wide as a pointer",
    AnyOf(list![Dialect(Static(SIZE)), Dialect(Static(SIGNED_SIZE)), Dialect(Static(PTR_DIFF))])
);
pub(super) const C_INTEGER: TypeConstraint = type_constraint!(
    "an integer type that C has, or an opaque type",
    AnyOf(list![BUILTIN_INTEGER, Exactly(Type::INDEX), POINTER_WIDE, C_OPAQUE])
);
pub(super) const C_NUMBER: TypeConstraint =
    type_constraint!("a number type that C has, or an opaque type", AnyOf(list![C_INTEGER, FLOAT]));

/// The types that C has. It is a static because it refers to itself.
static SUPPORTED: [TypeConstraint; 1] = {
    use AttrConstraint::TypeAttrOf;
    use TypeConstraint::*;
    [AnyOf(list![
        C_NUMBER,
        AllOf(list![C_POINTER, Parameter(0, list![TypeAttrOf(Static(&SUPPORTED))])]),
        AllOf(list![C_ARRAY, Parameter(1, list![TypeAttrOf(Static(&SUPPORTED))])]),
        AllOf(list![
            AnyOf(list![Tuple, AllOf(list![RankedTensor, StaticShape])]),
            Element(list![NoneOf(list![C_ARRAY]), AllOf(Static(&SUPPORTED))])
        ]),
    ])]
};
pub(super) const C_TYPE: TypeConstraint = type_constraint!("a type that C has", AllOf(Static(&SUPPORTED)));
pub(super) const C_TYPE_OR_LVALUE: TypeConstraint =
    type_constraint!("a type that C has, or an lvalue", AnyOf(list![C_TYPE, C_LVALUE]));

pub(super) const INITIALIZER: AttrConstraint =
    attr_constraint!("`#emitc.opaque` or a value with a type", AnyOf(list![Dialect(Static(OPAQUE)), Typed(list![])]));

/// `2x3x`, the sizes of an array.
static DIMENSIONS: ParamDirective = ParamDirective {
    name: "Dimensions",
    argument_count: 1,
    parse: |parser, args| parser.dimensions().map(|shape| args[0] = parser.ir.ints_attr(Type::I64, shape)),
    print: |printer, args| _ = printer.dimensions(printer.ir.as_ints(args[0]).unwrap_or_default()),
};

pub(super) fn define(d: &mut Dialect) {
    d.type_def(ARRAY)
        .param("shape", AttrConstraint::Ints(Type::I64))
        .param("element", AttrConstraint::TypeAttr)
        .format("`<` custom<Dimensions>($shape) `` $element `>`")
        .directive(&DIMENSIONS)
        .verify(verify_array);
    d.type_def(LVALUE).param("held", AttrConstraint::TypeAttr).format("`<` $held `>`").verify(verify_lvalue);
    d.type_def(POINTER).param("pointee", AttrConstraint::TypeAttr).format("`<` $pointee `>`").verify(verify_pointer);
    d.type_def(OPAQUE).param("text", AttrConstraint::String).format("`<` $text `>`").verify(verify_opaque_type);
    for name in [SIZE, SIGNED_SIZE, PTR_DIFF] {
        d.type_def(name);
    }
    d.attr_def(OPAQUE)
        .param("text", AttrConstraint::String)
        .format("`<` $text `>`")
        .verify(|ir, params| text_of(ir, params).map(drop));
}

impl<'a> CType<'a> {
    pub fn of(ir: &'a Ir, ty: Type) -> Option<CType<'a>> {
        Some(match ir.as_dialect_type(ty)? {
            (ARRAY, &[shape, element]) => CType::Array(ir.as_ints(shape)?, ir.as_type(element)?),
            (LVALUE, &[held]) => CType::LValue(ir.as_type(held)?),
            (POINTER, &[pointee]) => CType::Pointer(ir.as_type(pointee)?),
            (OPAQUE, &[text]) => CType::Opaque(ir.as_str(text)?),
            (SIZE, []) => CType::Size,
            (SIGNED_SIZE, []) => CType::SignedSize,
            (PTR_DIFF, []) => CType::PtrDiff,
            _ => return None,
        })
    }

    pub fn make(self, ir: &Ir) -> Type {
        let (name, params) = match self {
            CType::Array(shape, element) => {
                (ARRAY, vec![ir.ints_attr(Type::I64, shape.to_vec()), ir.type_attr(element)])
            }
            CType::LValue(held) => (LVALUE, vec![ir.type_attr(held)]),
            CType::Pointer(pointee) => (POINTER, vec![ir.type_attr(pointee)]),
            CType::Opaque(text) => (OPAQUE, vec![ir.string_attr(text)]),
            CType::Size => (SIZE, Vec::new()),
            CType::SignedSize => (SIGNED_SIZE, Vec::new()),
            CType::PtrDiff => (PTR_DIFF, Vec::new()),
        };
        ir.dialect_type(name, params)
    }
}

/// `#emitc.opaque<"text">`. With no text, it leaves a variable without a value.
pub fn opaque_attr(ir: &Ir, text: &str) -> Attr {
    ir.dialect_attr(OPAQUE, vec![ir.string_attr(text)])
}

pub fn opaque_text(ir: &Ir, attr: Attr) -> Option<&str> {
    if let Some((OPAQUE, &[text])) = ir.as_dialect_attr(attr) { ir.as_str(text) } else { None }
}

/// What an lvalue holds.
pub fn held_type(ir: &Ir, ty: Type) -> Option<Type> {
    if let Some(CType::LValue(held)) = CType::of(ir, ty) { Some(held) } else { None }
}

pub fn pointee(ir: &Ir, ty: Type) -> Option<Type> {
    if let Some(CType::Pointer(pointee)) = CType::of(ir, ty) { Some(pointee) } else { None }
}

pub fn is_array(ir: &Ir, ty: Type) -> bool {
    matches!(CType::of(ir, ty), Some(CType::Array(..)))
}

pub fn is_opaque(ir: &Ir, ty: Type) -> bool {
    matches!(CType::of(ir, ty), Some(CType::Opaque(_)))
}

/// `size_t`, `ssize_t` or `ptrdiff_t`.
pub fn is_pointer_wide(ir: &Ir, ty: Type) -> bool {
    POINTER_WIDE.holds(ir, ty)
}

/// An integer type that C has, `index`, one of the pointer-wide types, or an opaque type.
pub fn is_integer_like(ir: &Ir, ty: Type) -> bool {
    C_INTEGER.holds(ir, ty)
}

/// What an array may hold, and a cast may convert.
pub fn is_scalar(ir: &Ir, ty: Type) -> bool {
    C_NUMBER.holds(ir, ty) || pointee(ir, ty).is_some()
}

/// A type on which C++ cannot give an operator another meaning.
pub fn is_fundamental(ir: &Ir, ty: Type) -> bool {
    is_scalar(ir, ty) && !is_opaque(ir, ty)
}

/// Whether a value of this type can be written in C or C++.
pub fn is_supported(ir: &Ir, ty: Type) -> bool {
    C_TYPE.holds(ir, ty)
}

fn verify_array(ir: &Ir, params: &[Attr]) -> Result {
    let (shape, element) = (ir.as_ints(params[0]).unwrap_or_default(), ir.as_type(params[1]).unwrap_or(Type::NONE));
    ensure!(!shape.is_empty() && !shape.contains(&DYNAMIC), "an array needs at least one size, and all must be static");
    ensure!(is_scalar(ir, element), "an array cannot have elements of type {}", element);
    Ok(())
}

fn verify_lvalue(ir: &Ir, params: &[Attr]) -> Result {
    let held = ir.as_type(params[0]).unwrap_or(Type::NONE);
    ensure!(!is_array(ir, held), "an lvalue cannot hold an array, which C cannot assign");
    ensure!(is_supported(ir, held), "an lvalue must hold a type that C has, not {}", held);
    Ok(())
}

fn verify_pointer(ir: &Ir, params: &[Attr]) -> Result {
    let is_lvalue = ir.as_type(params[0]).is_some_and(|pointee| C_LVALUE.holds(ir, pointee));
    ensure!(!is_lvalue, "a pointer points to a value's type, not to an lvalue");
    Ok(())
}

fn verify_opaque_type(ir: &Ir, params: &[Attr]) -> Result {
    let text = text_of(ir, params)?;
    ensure!(!text.is_empty(), "an opaque type needs its text in C");
    ensure!(!text.ends_with('*'), "an opaque type cannot end in `*`: that is written with `!emitc.ptr`");
    Ok(())
}

/// The text of an opaque type or attribute.
fn text_of<'a>(ir: &'a Ir, params: &[Attr]) -> Result<&'a str> {
    ir.as_str(params[0]).ok_or_else(|| error!("text in C must be valid UTF-8"))
}
