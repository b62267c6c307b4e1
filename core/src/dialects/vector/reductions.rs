//! The ops that combine the elements of one vector.

use super::kinds::{COMBINING_KIND, verify_kind};
use super::masks::Maskable;
use super::types::*;
use crate::dialects::arith::family::name_of_group;
use crate::dialects::constraints::ANY;
use crate::exec::listed;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, Result, Type, TypeConstraint, ensure, list, type_constraint};

const AT_MOST_A_ROW: TypeConstraint =
    type_constraint!("a vector with at most one dimension", Vector, Rank(list![0, 1]));

pub(super) fn define(d: &mut Dialect) {
    d.op("vector.reduction", "Combines all the elements of a vector into one.")
        .prop("kind", COMBINING_KIND)
        .operand("vector", AT_MOST_A_ROW)
        .optional_operand("acc", ANY)
        .result("dest", ANY)
        .same_type(&["dest", "acc"])
        .fast_math()
        .format(
            "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($vector) `into` type($dest)",
        )
        .verify_types(|ir, op| check_result(ir, op, ir.element_or_self(ir.get_type(op, "vector"))))
        .verify_types(verify_kind)
        .with(Maskable(|ir, op| dims(ir, ir.get_type(op, "vector"))))
        .pure();

    d.op("vector.multi_reduction", "Combines the elements of a vector along some of its dimensions.")
        .prop("kind", COMBINING_KIND)
        .operand("source", VECTOR)
        .operand("acc", ANY)
        .prop("reduction_dims", AttrConstraint::Ints(Type::I64))
        .result("dest", ANY)
        .same_type(&["dest", "acc"])
        .format("$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)")
        .verify_types(verify_multi_reduction)
        .with(Maskable(|ir, op| dims(ir, ir.get_type(op, "source"))))
        .pure();

    d.op("vector.scan", "The running totals of a vector along one dimension, and the last of them.")
        .prop("kind", COMBINING_KIND)
        .operand("source", VECTOR)
        .operand("initial_value", ANY_VECTOR)
        .prop("reduction_dim", AttrConstraint::Int(Type::I64))
        .prop("inclusive", AttrConstraint::Bool)
        .result("dest", VECTOR)
        .result("accumulated_value", ANY_VECTOR)
        .same_type(&["source", "dest"])
        .same_type(&["initial_value", "accumulated_value"])
        .format("$kind `,` $source `,` $initial_value attr-dict `:` type($source) `,` type($initial_value)")
        .name_values(name_of_group)
        .verify_types(verify_scan)
        .verify_types(verify_kind)
        .pure();
}

/// The dimensions of `ty` that are not `reduced`.
fn kept_dims(ir: &Ir, ty: Type, reduced: &[i64]) -> Result<Vec<Dim>> {
    let dims = dims(ir, ty);
    let exist = reduced.iter().all(|dim| (0..dims.len() as i64).contains(dim));
    ensure!(exist, "reduces the dimensions {}, not all of which {} has", listed(reduced), ty);
    Ok((0..).zip(dims).filter(|(position, _)| !reduced.contains(position)).map(|(_, dim)| dim).collect())
}

fn verify_multi_reduction(ir: &Ir, op: Op) -> Result {
    let ty = ir.get_type(op, "source");
    check_result(ir, op, reshaped_or_scalar(ir, ty, &kept_dims(ir, ty, ir.ints_prop(op, "reduction_dims"))?))
}

fn verify_scan(ir: &Ir, op: Op) -> Result {
    let (ty, initial) = (ir.get_type(op, "source"), ir.get_type(op, "initial_value"));
    let wanted = reshaped(ir, ty, &kept_dims(ir, ty, ir.int_prop(op, "reduction_dim").as_slice())?);
    ensure!(shape(ir, initial) == shape(ir, wanted), "needs an initial value of type {}, but has {}", wanted, initial);
    check_element(ir, ty, initial)
}
