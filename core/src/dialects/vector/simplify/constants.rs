//! Ops on constants and on poison.

use crate::dialects::arith::simplify::Folds;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::ub;
use crate::dialects::vector::lanes::lane_map;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{POISON_INDEX, position_of};
use crate::exec::recast;
use crate::exec::scalar::{Format, number_attr, number_of};
use crate::ir::{Attr, DenseData, Ir, Op, Type, Value, bytes_for, read_int};
use crate::rewrite::Fold;

/// How many elements a constant may have that an insertion copies while the old one is still needed, as in MLIR.
const LARGEST_COPY: i64 = 256;

pub(super) const FOLDS: Folds = &[
    (
        "extract insert",
        "Make a position static",
        "An index that is a constant can stand in the op itself.",
        "an index that is a constant within its dimension",
        make_static,
    ),
    (
        "extract insert",
        "Use a poison index",
        "The index -1 stands for poison, and so does the result.",
        "-1 in its position",
        |ir, op| ir.ints_prop(op, "static_position").contains(&POISON_INDEX).then(|| ub::poison_attr(ir).into()),
    ),
    (
        "extract broadcast shape_cast transpose shuffle from_elements",
        "Spread poison",
        "Every element that it can pick is poison.",
        "`ub.poison` for all its elements",
        |ir, op| sources(ir, op).iter().all(|&it| is_poison(ir, it)).then(|| ub::poison_attr(ir).into()),
    ),
    (
        "extract insert broadcast shape_cast transpose shuffle from_elements extract_strided_slice insert_strided_slice",
        "Move constant elements",
        "All the elements that it moves are constants.",
        "constant operands, and for a broadcast or a transposition one value in all elements",
        |ir, op| move_constants(ir, op).map(Fold::from),
    ),
    (
        "bitcast",
        "Join constant bits",
        "Each new element is made of the bits of several equal ones.",
        "a constant with one value in all elements, and wider elements in the result",
        join_bits,
    ),
];

/// The operands that elements come from.
fn sources(ir: &Ir, op: Op) -> &[Value] {
    let operands = ir.operands(op);
    if ir.def(op).prop_def("static_position").is_some() {
        &operands[..ir.def(op).leading_single_operands()]
    } else {
        operands
    }
}

fn is_poison(ir: &Ir, value: Value) -> bool {
    ir.constant(value).is_some_and(|constant| ub::is_poison(ir, constant))
}

fn make_static(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (old, whole) = (position_of(ir, op), ir.type_of(*sources(ir, op).last()?));
    let fold = |(&index, &size): (&OpFoldResult, &i64)| {
        index.constant(ir).filter(|index| (POISON_INDEX..size).contains(index)).map_or(index, OpFoldResult::Static)
    };
    let new: Vec<OpFoldResult> = old.iter().zip(shape(ir, whole)).map(fold).collect();
    (new != old).then(|| set_position(ir, op, &new))
}

pub(super) fn set_position(ir: &mut Ir, op: Op, position: &[OpFoldResult]) -> Fold {
    let (statics, values) = index_list::split(position);
    ir.set_group(op, "dynamic_position", &values);
    ir.set_prop(op, "static_position", ir.ints_attr(Type::I64, statics));
    Fold::InPlace
}

fn move_constants(ir: &Ir, op: Op) -> Option<Attr> {
    let (ty, operands, name) = (ir.result_type(op), sources(ir, op), ir.op_name(op));
    let (element, count) = (ir.element_or_self(ty), lane_count(ir, ty));
    let is_numeric = |&attr: &Attr| ir.as_dense(attr).is_some() || number_of(ir, attr).is_some();
    let given: Vec<Attr> = operands.iter().map(|&operand| ir.constant(operand)).collect::<Option<_>>()?;
    // Where a shuffle gives poison, any element will do. MLIR takes the first.
    let first = given.iter().copied().find(is_numeric)?;
    if !given.iter().all(|attr| is_numeric(attr) || name == "vector.shuffle" && ub::is_poison(ir, *attr)) {
        return None;
    }
    let (width, splat) = (ir.bit_width(element)?, ir.splat_or_self(first));
    if ir.as_dense(splat).is_none() && given.iter().all(|&attr| ir.splat_or_self(attr) == splat) {
        return Some(ir.splat_attr(ty, splat));
    }
    let is_wanted = match name {
        "vector.broadcast" | "vector.transpose" => false,
        "vector.shuffle" => shape(ir, ir.type_of(operands[0])).len() == 1,
        "vector.insert" | "vector.insert_strided_slice" => count <= LARGEST_COPY || ir.only_use(operands[1]).is_some(),
        _ => true,
    };
    let is_static = operands.len() == ir.operands(op).len() && !is_scalable(ir, ty);
    if !is_wanted || !is_static || !ir.reserve_folded(usize::try_from(count).ok()?.saturating_mul(bytes_for(width))) {
        return None;
    }
    let (map, mut data) = (lane_map(ir, op)?, DenseData::new(ir, element));
    let at = |attr: Attr, lane: i64| match ir.as_dense(attr) {
        Some(dense) => Some(read_int(dense.raw(lane as usize), width)),
        None => number_of(ir, attr),
    };
    let number = |lane| map(lane).and_then(|(operand, lane)| at(given[operand], lane)).or_else(|| at(first, 0));
    if ir.as_vector(ty).is_none() {
        return Some(number_attr(ir, ty, number(0)?));
    }
    for lane in 0..count {
        data.push_int(&number(lane)?, width);
    }
    Some(ir.dense_attr_from(ty, data))
}

fn join_bits(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (splat, ty) = (ir.as_dense(ir.constant(ir.operand(op, 0))?)?.splat(ir)?, ir.result_type(op));
    let (old, new) = (ir.attr_type(splat)?, ir.element_or_self(ty));
    let (from, to, number) = (Format::of(ir, old)?.width, Format::of(ir, new)?.width, number_of(ir, splat)?);
    let is_wanted = ir.is_int(old) && ir.is_int(new) || ir.is_float(old) && ir.is_float(new);
    if !is_wanted || from >= to || !to.is_multiple_of(from) {
        return None;
    }
    let joined = recast(0, from, to, &|_| Ok(number.clone())).ok()?;
    Some(ir.splat_attr(ty, number_attr(ir, new, joined)).into())
}
