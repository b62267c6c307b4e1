//! The dialect's types, its one attribute, and which other types C has a name for.

use crate::ir::{
    Attr, AttrKind, DYNAMIC, Dialect, FloatKind, Ir, PropKind, Result, Type, TypeConstraint, TypeKind, ensure,
};
use crate::syntax::{Parser, Printer};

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

pub(super) const C_TYPE: TypeConstraint = TypeConstraint::Where("a type that C has", is_supported);
pub(super) const C_INTEGER: TypeConstraint =
    TypeConstraint::Where("an integer type that C has, or an opaque type", is_integer_like);
pub(super) const C_NUMBER: TypeConstraint =
    TypeConstraint::Where("a number type that C has, or an opaque type", is_number_like);
pub(super) const C_LVALUE: TypeConstraint = TypeConstraint::Where("an lvalue", |ir, ty| held_type(ir, ty).is_some());
pub(super) const C_POINTER: TypeConstraint = TypeConstraint::Where("a pointer", |ir, ty| pointee(ir, ty).is_some());
pub(super) const C_PLACE: TypeConstraint =
    TypeConstraint::Where("an array or an lvalue", |ir, ty| is_array(ir, ty) || held_type(ir, ty).is_some());
pub(super) const C_TYPE_OR_LVALUE: TypeConstraint =
    TypeConstraint::Where("a type that C has, or an lvalue", |ir, ty| {
        is_supported(ir, ty) || held_type(ir, ty).is_some()
    });

pub(super) const INITIALIZER: PropKind = PropKind::Where("`#emitc.opaque` or a value with a type", |ir, attr| {
    opaque_text(ir, attr).is_some() || ir.attr_type(attr).is_some()
});

pub(super) fn define(d: &mut Dialect) {
    let print_inner = |printer: &mut Printer, params: &[Attr]| _ = printer.text("<").attr(params[0]).text(">");
    d.define_type(ARRAY, |parser| parser.in_angles(parse_array), print_array);
    d.define_type(LVALUE, parse_lvalue, print_inner);
    d.define_type(POINTER, parse_pointer, print_inner);
    d.define_type(OPAQUE, parse_opaque, print_inner);
    for name in [SIZE, SIGNED_SIZE, PTR_DIFF] {
        d.define_type(name, |_| Ok(Vec::new()), |_, _| {});
    }
    d.define_attr(OPAQUE, |p| p.in_angles(Parser::string).map(|text| vec![p.ir.string_attr(&text)]), print_inner);
}

impl<'a> CType<'a> {
    pub fn of(ir: &'a Ir, ty: Type) -> Option<CType<'a>> {
        let TypeKind::Dialect { name, params } = ir.type_kind(ty) else { return None };
        Some(match (*name, &params[..]) {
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
        ir.make_type(TypeKind::Dialect { name, params })
    }
}

/// `#emitc.opaque<"text">`. With no text, it leaves a variable without a value.
pub fn opaque_attr(ir: &Ir, text: &str) -> Attr {
    ir.make_attr(AttrKind::Dialect { name: OPAQUE, params: vec![ir.string_attr(text)] })
}

pub fn opaque_text(ir: &Ir, attr: Attr) -> Option<&str> {
    if let AttrKind::Dialect { name: OPAQUE, params } = ir.attr_kind(attr) { ir.as_str(params[0]) } else { None }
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
    matches!(CType::of(ir, ty), Some(CType::Size | CType::SignedSize | CType::PtrDiff))
}

/// A builtin integer type of a width that C has; not `index`.
pub fn is_supported_int(ir: &Ir, ty: Type) -> bool {
    matches!(ir.type_kind(ty), TypeKind::Int(1 | 8 | 16 | 32 | 64, _))
}

pub fn is_supported_float(ir: &Ir, ty: Type) -> bool {
    matches!(ir.float_kind(ty), Some(FloatKind::F16 | FloatKind::BF16 | FloatKind::F32 | FloatKind::F64))
}

/// An integer type that C has, `index`, one of the pointer-wide types, or an opaque type.
pub fn is_integer_like(ir: &Ir, ty: Type) -> bool {
    ty == Type::INDEX || is_supported_int(ir, ty) || is_pointer_wide(ir, ty) || is_opaque(ir, ty)
}

fn is_number_like(ir: &Ir, ty: Type) -> bool {
    is_integer_like(ir, ty) || is_supported_float(ir, ty)
}

/// What an array may hold, and a cast may convert.
pub fn is_scalar(ir: &Ir, ty: Type) -> bool {
    is_number_like(ir, ty) || pointee(ir, ty).is_some()
}

/// A type on which C++ cannot give an operator another meaning.
pub fn is_fundamental(ir: &Ir, ty: Type) -> bool {
    is_scalar(ir, ty) && !is_opaque(ir, ty)
}

/// Whether a value of this type can be written in C or C++.
pub fn is_supported(ir: &Ir, ty: Type) -> bool {
    let is_member = |ty: Type| !is_array(ir, ty) && is_supported(ir, ty);
    match (CType::of(ir, ty), ir.type_kind(ty)) {
        (Some(CType::Pointer(inner) | CType::Array(_, inner)), _) => is_supported(ir, inner),
        (_, TypeKind::Tensor(tensor)) => ir.has_static_shape(ty) && is_member(tensor.element),
        (_, TypeKind::Tuple(members)) => members.iter().copied().all(is_member),
        _ => is_number_like(ir, ty),
    }
}

fn parse_array(parser: &mut Parser) -> Result<Vec<Attr>> {
    let (shape, element) = (parser.dimensions()?, parser.ty()?);
    ensure!(!shape.is_empty() && !shape.contains(&DYNAMIC), "an array needs at least one size, and all must be static");
    ensure!(is_scalar(parser.ir, element), "an array cannot have elements of type {}", element);
    Ok(vec![parser.ir.ints_attr(Type::I64, shape), parser.ir.type_attr(element)])
}

fn print_array(printer: &mut Printer, params: &[Attr]) {
    let shape = printer.ir.as_ints(params[0]).unwrap_or_default();
    printer.text("<").dimensions(shape).attr(params[1]).text(">");
}

fn parse_lvalue(parser: &mut Parser) -> Result<Vec<Attr>> {
    parse_held_type(parser).map(|held| vec![parser.ir.type_attr(held)])
}

/// The `<i32>` of an lvalue.
pub(super) fn parse_held_type(parser: &mut Parser) -> Result<Type> {
    let held = parser.in_angles(Parser::ty)?;
    ensure!(!is_array(parser.ir, held), "an lvalue cannot hold an array, which C cannot assign");
    ensure!(is_supported(parser.ir, held), "an lvalue must hold a type that C has, not {}", held);
    Ok(held)
}

fn parse_pointer(parser: &mut Parser) -> Result<Vec<Attr>> {
    let pointee = parser.in_angles(Parser::ty)?;
    ensure!(held_type(parser.ir, pointee).is_none(), "a pointer points to a value's type, not to an lvalue");
    Ok(vec![parser.ir.type_attr(pointee)])
}

fn parse_opaque(parser: &mut Parser) -> Result<Vec<Attr>> {
    let text = parser.in_angles(Parser::string)?;
    ensure!(!text.is_empty(), "an opaque type needs its text in C");
    ensure!(!text.ends_with('*'), "an opaque type cannot end in `*`: that is written with `!emitc.ptr`");
    Ok(vec![parser.ir.string_attr(&text)])
}
