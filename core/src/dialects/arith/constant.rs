//! `arith.constant`, and the constant behind a value.

use crate::dialects::ub;
use crate::ir::{
    Attr, AttrConstraint, AttrKind, Dialect, Ir, Op, OpSpec, Result, Trait, Type, TypeConstraint, Value,
    attr_constraint, ensure, list,
};

const VALUE: AttrConstraint = attr_constraint!(
    "an integer, a float or an attribute with elements",
    AnyOf(list![AnyInteger, AnyFloat, Dense, Sparse, DenseResource])
);

pub(super) fn define(d: &mut Dialect) {
    d.op("arith.constant", "An integer, a float, or a vector or tensor of constants.")
        .prop("value", VALUE)
        .result("result", TypeConstraint::Any)
        .same_type(&["value", "result"])
        .traits(&[Trait::ConstantLike])
        .pure()
        .format("attr-dict $value")
        .name_values(name)
        .verify_types(verify);
}

/// The integer that `value` is known to be, in every element if it has several. It is read as signed: `true` is -1.
pub fn splat_int_of(ir: &Ir, value: Value) -> Option<i64> {
    ir.as_int(ir.splat_or_self(ir.constant(value)?))
}

/// The op that gives `attr` as a value of type `ty`, if there is one.
pub fn materialize(ir: &Ir, attr: Attr, ty: Type) -> Option<OpSpec<'static>> {
    if ub::is_poison(ir, attr) {
        return Some(ub::poison(ty));
    }
    let fits = VALUE.holds(ir, attr) && ir.attr_type(attr) == Some(ty) && (ir.is_signless_int(ty) || !ir.is_int(ty));
    fits.then(|| super::constant(ir, attr))
}

fn name(ir: &Ir, op: Op, _: Value) -> Option<String> {
    Some(match (ir.attr_kind(ir.prop(op, "value")?), ir.result_type(op)) {
        (AttrKind::Int(_, value), Type::I1) => (value.to_i64() != Some(0)).to_string(),
        (AttrKind::Int(_, value), Type::INDEX) => format!("c{value}"),
        (AttrKind::Int(_, value), ty) => format!("c{value}_i{}", ir.int_width(ty)?),
        _ => "cst".to_owned(),
    })
}

fn verify(ir: &Ir, op: Op) -> Result {
    let ty = ir.result_type(op);
    ensure!(ir.is_signless_int(ty) || !ir.is_int(ty), "needs a signless integer type, but has {}", ty);
    let is_splat = ir.prop(op, "value").and_then(|value| ir.as_dense(value)).is_some_and(|dense| dense.is_splat());
    let is_scalable = ir.as_vector(ty).is_some_and(|vector| vector.scalable.contains(&true));
    ensure!(is_splat || !is_scalable, "needs one value for all elements, since the length of {} is not known", ty);
    Ok(())
}
