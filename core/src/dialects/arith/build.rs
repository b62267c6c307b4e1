//! Builders for the ops that passes make.

use super::family::bool_like;
use super::{ATOMIC_KIND, IntPredicate};
use crate::exec::scalar::Exact;
use crate::ir::{Attr, Ir, OpSpec, Type, Value};

/// `value` must be an attribute with a type.
pub fn constant(ir: &Ir, value: Attr) -> OpSpec<'static> {
    let ty = ir.attr_type(value).expect("a constant has a type");
    OpSpec::new("arith.constant").prop("value", value).result(ty)
}

pub fn constant_index(ir: &Ir, value: i64) -> OpSpec<'static> {
    constant(ir, ir.index_attr(value))
}

/// An integer or index; for a vector or tensor type, that number in every element.
pub fn constant_int(ir: &Ir, ty: Type, value: i64) -> OpSpec<'static> {
    constant(ir, ir.splat_attr(ty, ir.int_attr(ir.element_or_self(ty), value)))
}

/// An op such as `arith.addi`, whose result has the type of its operands.
pub fn binary<'a>(ir: &Ir, name: &'a str, lhs: Value, rhs: Value) -> OpSpec<'a> {
    OpSpec::new(name).operand(lhs).operand(rhs).result(ir.type_of(lhs))
}

pub fn cmpi(ir: &Ir, predicate: IntPredicate, lhs: Value, rhs: Value) -> OpSpec<'static> {
    let result = bool_like(ir, ir.type_of(lhs));
    OpSpec::new("arith.cmpi").prop("predicate", predicate.attr(ir)).operand(lhs).operand(rhs).result(result)
}

pub fn select(ir: &Ir, condition: Value, if_true: Value, if_false: Value) -> OpSpec<'static> {
    OpSpec::new("arith.select").operand(condition).operand(if_true).operand(if_false).result(ir.type_of(if_true))
}

/// An op such as `arith.index_cast`, which gives `value` as another type.
pub fn cast(name: &'static str, value: Value, ty: Type) -> OpSpec<'static> {
    OpSpec::new(name).operand(value).result(ty)
}

/// The number of type `ty` that a reduction of this [`ATOMIC_KIND`] starts from; none for `assign`.
pub fn atomic_identity(ir: &Ir, kind: u32, ty: Type) -> Option<Attr> {
    let float = |value| ir.is_float(ty).then(|| ir.float_attr(ty, value));
    // The formats without infinities have at most eight bits, so their least and greatest numbers are found by trying.
    let extreme = |value, choose: fn(f64, f64) -> f64| {
        let kind = ir.float_kind(ty)?;
        let numbers = || (0..1 << kind.width()).map(|bits| kind.decode(bits));
        float(if kind.has_infinity() { value } else { numbers().reduce(choose)? })
    };
    let nan = || float(f64::NAN).filter(|&nan| ir.as_float(nan).is_some_and(f64::is_nan));
    let int = |value: fn(Exact) -> Exact| {
        let width = ir.int_width(ty)?;
        Some(ir.int_attr(ty, value(Exact::ONE << width.saturating_sub(1)).wrap(width)))
    };
    match ATOMIC_KIND.keyword(kind)? {
        "addf" => float(0.0),
        "mulf" => float(1.0),
        "maximumf" => extreme(f64::NEG_INFINITY, f64::min),
        "minimumf" => extreme(f64::INFINITY, f64::max),
        "maxnumf" => nan().or_else(|| extreme(f64::NEG_INFINITY, f64::min)),
        "minnumf" => nan().or_else(|| extreme(f64::INFINITY, f64::max)),
        "addi" | "ori" | "xori" | "maxu" => int(|_| Exact::ZERO),
        "muli" => int(|_| Exact::ONE),
        "andi" | "minu" => int(|_| -Exact::ONE),
        "maxs" => int(|sign_bit| sign_bit),
        "mins" => int(|sign_bit| sign_bit - Exact::ONE),
        _ => None,
    }
}
