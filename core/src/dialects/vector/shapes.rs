//! The ops that give the elements of vectors another shape or order.

use super::POISON_INDEX;
use super::types::*;
use crate::dialects::arith::family::name_of_group;
use crate::dialects::constraints::ANY;
use crate::exec::listed;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, OpDef, Result, Type, TypeConstraint, ensure};

pub(super) fn define(d: &mut Dialect) {
    cast(d.op("vector.broadcast", "Repeats a scalar or a vector to fill a larger vector."), ANY)
        .verify_types(keeps_element::<1>)
        .verify_types(verify_broadcast);
    cast(d.op("vector.shape_cast", "The same elements in the same order, in another shape."), ANY_VECTOR)
        .verify_types(keeps_element::<1>)
        .verify_types(verify_shape_cast);
    cast(d.op("vector.bitcast", "Reads the bits of each row as elements of another type."), ANY_VECTOR)
        .verify_types(verify_bitcast);

    d.op("vector.transpose", "Puts the dimensions of a vector in another order.")
        .operand("vector", ANY_VECTOR)
        .prop("permutation", AttrConstraint::Ints(Type::I64))
        .result("result", ANY_VECTOR)
        .format("$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)")
        .verify_types(verify_transpose)
        .pure();

    d.op("vector.shuffle", "Picks elements or rows from two vectors by their numbers.")
        .operand("v1", ANY_VECTOR)
        .operand("v2", ANY_VECTOR)
        .prop("mask", AttrConstraint::Ints(Type::I64))
        .result("vector", VECTOR)
        .format("$v1 `,` $v2 $mask attr-dict `:` type($v1) `,` type($v2)")
        .infer_results(|ir, spec| {
            let mask = spec.get_prop("mask").and_then(|mask| ir.as_ints(mask)).unwrap_or_default();
            Ok(vec![shuffled_type(ir, ir.type_of(spec.operands[0]), mask)?])
        })
        .verify_types(verify_shuffle)
        .pure();

    d.op("vector.interleave", "Takes the elements of each row from two vectors in turn.")
        .operand("lhs", ANY_VECTOR)
        .operand("rhs", ANY_VECTOR)
        .result("result", VECTOR)
        .same_type(&["lhs", "rhs"])
        .derive_type("result", "the vector with rows twice as long as those", "lhs", doubled)
        .format("$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)")
        .pure();

    d.op("vector.deinterleave", "Splits each row into its elements at even and at odd indices.")
        .operand("source", VECTOR)
        .result("res1", VECTOR)
        .result("res2", VECTOR)
        .same_type(&["res1", "res2"])
        .format("$source attr-dict `:` type($source) `->` type($res1)")
        .name_values(name_of_group)
        .verify_types(verify_deinterleave)
        .pure();
}

fn cast(def: &mut OpDef, source: TypeConstraint) -> &mut OpDef {
    def.operand("source", source)
        .result("result", ANY_VECTOR)
        .format("$source attr-dict `:` type($source) `to` type($result)")
        .pure()
}

fn sides(ir: &Ir, op: Op) -> (Type, Type) {
    (ir.type_of(ir.operand(op, 0)), ir.result_type(op))
}

fn verify_broadcast(ir: &Ir, op: Op) -> Result {
    let (from, to) = sides(ir, op);
    ensure!(
        can_broadcast(ir, from, to),
        "cannot make {} from {}: it may only add dimensions in front, and stretch those of size 1",
        to,
        from
    );
    Ok(())
}

fn verify_shape_cast(ir: &Ir, op: Op) -> Result {
    let (from, to) = sides(ir, op);
    ensure!(have_equal_counts(ir, from, to), "must keep the number of elements, but casts {} to {}", from, to);
    Ok(())
}

fn verify_bitcast(ir: &Ir, op: Op) -> Result {
    let (from, to) = sides(ir, op);
    let rows = |ty| {
        let mut sizes: Vec<i128> = shape(ir, ty).iter().map(|&size| size.into()).collect();
        let length = sizes.pop();
        (length.is_some(), sizes, length.unwrap_or(1) * i128::from(ir.bit_width(ir.element_or_self(ty)).unwrap_or(64)))
    };
    ensure!(rows(from) == rows(to), "must keep the rows and the bits in each, but casts {} to {}", from, to);
    Ok(())
}

fn verify_transpose(ir: &Ir, op: Op) -> Result {
    let (ty, permutation) = (ir.get_type(op, "vector"), ir.ints_prop(op, "permutation"));
    let mut sorted = permutation.to_vec();
    sorted.sort_unstable();
    let is_permutation = sorted.into_iter().eq(0..shape(ir, ty).len() as i64);
    ensure!(is_permutation, "needs each dimension of {} once, but has {}", ty, listed(permutation));
    check_result(ir, op, reshaped(ir, ty, &permuted(&dims(ir, ty), permutation)))
}

fn shuffled_type(ir: &Ir, first: Type, mask: &[i64]) -> Result<Type> {
    ensure!(!mask.is_empty() && ir.as_vector(first).is_some(), "needs vectors, and at least one number in its mask");
    let inner = dims(ir, first).into_iter().skip(1);
    Ok(reshaped(ir, first, &[(mask.len() as i64, false)].into_iter().chain(inner).collect::<Vec<_>>()))
}

fn verify_shuffle(ir: &Ir, op: Op) -> Result {
    let (first, second, mask) = (ir.get_type(op, "v1"), ir.get_type(op, "v2"), ir.ints_prop(op, "mask"));
    check_fixed(ir, first).and(check_fixed(ir, second)).and(check_element(ir, first, second))?;
    let are_alike = shape(ir, first).get(1..) == shape(ir, second).get(1..);
    ensure!(are_alike, "needs vectors that differ only in their first dimension, but has {} and {}", first, second);
    let length = |ty| shape(ir, ty).first().copied().unwrap_or(1);
    let count = length(first).saturating_add(length(second));
    for &index in mask {
        ensure!((POISON_INDEX..count).contains(&index), "picks number {} of {}", index, count);
    }
    check_result(ir, op, shuffled_type(ir, first, mask)?)
}

fn doubled(ir: &Ir, ty: Type) -> Option<Type> {
    ir.as_vector(ty)?;
    let mut dims = dims(ir, ty);
    let (length, is_scalable) = dims.pop().unwrap_or(UNIT);
    dims.push((length.checked_mul(2)?, is_scalable));
    Some(reshaped(ir, ty, &dims))
}

fn verify_deinterleave(ir: &Ir, op: Op) -> Result {
    let (from, to) = sides(ir, op);
    ensure!(doubled(ir, to) == Some(from), "must halve each row, but splits {} into two {}", from, to);
    Ok(())
}
