//! The folds and canonicalization patterns of `vector`.

mod accesses;
mod constants;
mod elements;
mod extract;
mod insert;
mod masks;
mod reductions;
mod shapes;
mod slices;
mod transfers;

use super::types::*;
use super::{build, mask_around};
use crate::dialects::arith::simplify::{Folds, Patterns, extend_each};
use crate::ir::{Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Cursor, Fold, Rewriter, require};

/// How far back a rewrite looks. An unrolled op is a long chain, and in a graph region a chain may be a circle.
const LONGEST_CHAIN: usize = 1024;

const IDENTITIES: Folds = &[(
    "extract insert broadcast shape_cast bitcast transpose shuffle extract_strided_slice insert_strided_slice",
    "Drop an op that moves nothing",
    "Each element of its result is the same element of one operand.",
    "a result that is one of its operands, element for element",
    |ir, op| unmoved(ir, op).filter(|&operand| ir.type_of(operand) == ir.result_type(op)).map(Fold::from),
)];

const SPLATS: Patterns = &[(
    "insert transpose shuffle extract_strided_slice insert_strided_slice",
    "Move copies of one scalar",
    "Every element that it can pick is the same scalar, so the result is a broadcast of that.",
    move_splats,
)];

pub(super) fn define(d: &mut Dialect) {
    let folds =
        [IDENTITIES, elements::FOLDS, constants::FOLDS, extract::FOLDS, insert::FOLDS, shapes::FOLDS, slices::FOLDS];
    for &(ops, title, explanation, needs, apply) in folds.into_iter().chain([masks::FOLDS, transfers::FOLDS]).flatten()
    {
        extend_each(d, ops, |def| def.fold(title, explanation, needs, apply));
    }
    let patterns = [SPLATS, masks::PATTERNS, extract::PATTERNS, insert::PATTERNS, elements::PATTERNS, shapes::PATTERNS];
    let more = [slices::PATTERNS, reductions::PATTERNS, accesses::PATTERNS, transfers::PATTERNS];
    for &(ops, title, explanation, apply) in patterns.into_iter().chain(more).flatten() {
        extend_each(d, ops, |def| def.pattern(title, explanation, apply));
    }
}

/// The operand that the result of `op` equals, if the two have one type.
fn unmoved(ir: &Ir, op: Op) -> Option<Value> {
    match ir.op_name(op) {
        "vector.transpose" => shapes::keeps_order(ir, op).then(|| ir.operand(op, 0)),
        "vector.shuffle" => {
            let (mask, length) = (ir.ints_prop(op, "mask"), *shape(ir, ir.get_type(op, "v1")).first()?);
            let side = [0, length].into_iter().position(|start| (start..).zip(mask).all(|(index, &it)| it == index))?;
            Some(ir.operand(op, side))
        }
        "vector.extract" | "vector.insert" if !ir.ints_prop(op, "static_position").is_empty() => None,
        _ => Some(ir.operand(op, 0)),
    }
}

/// The op that makes the first operand of `op`, if it is called `name`.
fn producer(ir: &Ir, op: Op, name: &str) -> Option<Op> {
    // In a graph region or an unreachable block, an op may be its own producer.
    ir.defined_by(ir.operand(op, 0), name).filter(|&producer| producer != op)
}

/// `value`, what the op called `name` that makes it has as its operand `position`, and so on, as those ops.
fn chain<'a>(ir: &'a Ir, value: Value, name: &'a str, position: usize) -> impl Iterator<Item = Op> + 'a {
    let next = move |&op: &Op| ir.defined_by(ir.operand(op, position), name);
    std::iter::successors(ir.defined_by(value, name), next).take(LONGEST_CHAIN)
}

/// Makes `op` start from `source`.
fn start_from(ir: &mut Ir, op: Op, source: Value) -> Option<Fold> {
    (source != ir.operand(op, 0)).then(|| {
        ir.set_operand(op, 0, source);
        Fold::InPlace
    })
}

/// What `value` is a broadcast of. A shape cast that only adds dimensions of size 1 in front counts as one.
fn before_broadcast(ir: &Ir, value: Value) -> Option<Value> {
    let op = ir.defining_op(value)?;
    let source = *ir.operands(op).first()?;
    let adds_units = || dims(ir, ir.type_of(value)).ends_with(&dims(ir, ir.type_of(source)));
    (ir.is(op, "vector.broadcast") || ir.is(op, "vector.shape_cast") && adds_units()).then_some(source)
}

/// The scalar that each element of `value` is a copy of.
fn splat_of(ir: &Ir, value: Value) -> Option<Value> {
    let is_scalar = |&value: &Value| ir.as_vector(ir.type_of(value)).is_none();
    Some(value).filter(is_scalar).or_else(|| before_broadcast(ir, value).filter(is_scalar))
}

fn move_splats(rw: &mut Rewriter, op: Op) -> Attempt {
    let count = if rw.is(op, "vector.insert") { 2 } else { rw.operands(op).len() };
    let scalar = splat_of(rw, rw.operand(op, 0)).ok_or("its first operand is not a broadcast of a scalar")?;
    let is_same = |&operand: &Value| splat_of(rw, operand) == Some(scalar);
    require!(rw.operands(op)[..count].iter().all(is_same), "its operands hold different values");
    replace_by_broadcast(rw, op, scalar)
}

fn replace_by_broadcast(rw: &mut Rewriter, op: Op, source: Value) -> Attempt {
    let new = build::broadcast(rw, source, rw.result_type(op));
    replace(rw, op, new)
}

fn replace_by_shape_cast(rw: &mut Rewriter, op: Op, source: Value) -> Attempt {
    let new = build::shape_cast(rw, source, rw.result_type(op));
    replace(rw, op, new)
}

fn replace(rw: &mut Rewriter, op: Op, value: Value) -> Attempt {
    rw.replace_op(op, &[value]);
    Ok(())
}

/// The op that a rewrite of `op` replaces, which is the `vector.mask` around it if there is one. The cursor moves there.
fn leave_mask(rw: &mut Rewriter, op: Op) -> Op {
    let root = mask_around(rw, op).and(rw.parent_op(op)).unwrap_or(op);
    rw.cursor = Cursor::Before(root);
    root
}
