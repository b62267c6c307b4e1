//! Chains of broadcasts, casts, transpositions and shuffles.

use super::{producer, replace, replace_by_broadcast, replace_by_shape_cast, start_from};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::vector::build;
use crate::dialects::vector::types::*;
use crate::ir::{Ir, Op, OpSpec, Type};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[
    (
        "shape_cast bitcast",
        "Compose two casts",
        "One cast can go from the first type to the last.",
        "a source that the same kind of cast gives",
        |ir, op| start_from(ir, op, ir.operand(producer(ir, op, ir.op_name(op))?, 0)),
    ),
    (
        "shape_cast",
        "Skip an idle transposition",
        "The transposition moves only dimensions of size 1, so the elements stay in their order.",
        "a source that such a transposition gives",
        |ir, op| {
            start_from(ir, op, ir.operand(producer(ir, op, "vector.transpose").filter(|&it| keeps_order(ir, it))?, 0))
        },
    ),
    (
        "broadcast",
        "Skip a shape cast",
        "The cast adds or drops only leading dimensions of size 1, and a broadcast adds those itself.",
        "a source that such a shape cast gives",
        skip_shape_cast,
    ),
];

pub(super) const PATTERNS: Patterns = &[
    ("broadcast", "Compose two broadcasts", "One broadcast can go from the first source to the result.", |rw, op| {
        let first = producer(rw, op, "vector.broadcast").ok_or("its source is not a broadcast")?;
        replace_by_broadcast(rw, op, rw.operand(first, 0))
    }),
    (
        "shape_cast",
        "Reshape the source of a broadcast",
        "The broadcast only repeats its source as a whole, so one op can make the new shape from that.",
        reshape_broadcast,
    ),
    (
        "transpose",
        "Reshape instead of transposing",
        "The transposition moves only dimensions of size 1, so the shape cast before it can do that too.",
        |rw, op| {
            let cast = producer(rw, op, "vector.shape_cast").ok_or("its source is not a shape cast")?;
            require!(keeps_order(rw, op), "it changes the order of the elements");
            replace_by_shape_cast(rw, op, rw.operand(cast, 0))
        },
    ),
    ("transpose", "Compose two transpositions", "One permutation does what the two do in turn.", |rw, op| {
        let first = producer(rw, op, "vector.transpose").ok_or("its source is not a transposition")?;
        let permutation = permuted(rw.ints_prop(first, "permutation"), rw.ints_prop(op, "permutation"));
        let new = build::transpose(rw, rw.operand(first, 0), &permutation);
        replace(rw, op, new)
    }),
    (
        "transpose",
        "Broadcast instead of transposing",
        "The transposition moves only dimensions along which the broadcast repeats its source.",
        transpose_broadcast,
    ),
    ("shuffle", "Interleave instead of shuffling", "The mask takes elements from the two vectors in turn.", interleave),
    (
        "shuffle",
        "Broadcast instead of shuffling",
        "It picks the one element of a vector without dimensions.",
        |rw, op| {
            let (rank, mask) = (shape(rw, rw.get_type(op, "v1")).len(), rw.ints_prop(op, "mask"));
            let (0, &[side @ (0 | 1)]) = (rank, mask) else {
                return Err("it does not pick one of two elements".into());
            };
            replace_by_broadcast(rw, op, rw.operand(op, side as usize))
        },
    ),
];

/// Whether a transposition leaves the elements in their row-major order.
pub(super) fn keeps_order(ir: &Ir, transpose: Op) -> bool {
    let dims = dims(ir, ir.get_type(transpose, "vector"));
    ir.ints_prop(transpose, "permutation").iter().filter(|&&dim| dims[dim as usize] != UNIT).is_sorted()
}

fn without_leading_units(ir: &Ir, ty: Type) -> Vec<Dim> {
    dims(ir, ty).into_iter().skip_while(|&dim| dim == UNIT).collect()
}

fn skip_shape_cast(ir: &mut Ir, op: Op) -> Option<Fold> {
    let cast = producer(ir, op, "vector.shape_cast")?;
    let (from, between) = (ir.get_type(cast, "source"), ir.result_type(cast));
    let is_idle = without_leading_units(ir, from) == without_leading_units(ir, between);
    (is_idle && can_broadcast(ir, from, ir.result_type(op))).then(|| start_from(ir, op, ir.operand(cast, 0)))?
}

/// MLIR does this also where the broadcast stretches an inner dimension, which changes the order of the elements.
fn reshape_broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(producer(rw, op, "vector.broadcast").ok_or("its source is not a broadcast")?, 0);
    let (from, to) = (rw.type_of(source), rw.result_type(op));
    if rw.as_vector(from).is_some() && have_equal_counts(rw, from, to) {
        return replace_by_shape_cast(rw, op, source);
    }
    let repeated = without_leading_units(rw, from);
    let is_whole = [rw.get_type(op, "source"), to].iter().all(|&ty| dims(rw, ty).ends_with(&repeated));
    require!(is_whole && can_broadcast(rw, from, to), "{} is not {} repeated as a whole", to, from);
    replace_by_broadcast(rw, op, source)
}

fn transpose_broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(producer(rw, op, "vector.broadcast").ok_or("its source is not a broadcast")?, 0);
    let (dims, permutation) = (dims(rw, rw.type_of(source)), rw.ints_prop(op, "permutation"));
    let first = permutation.len() - dims.len();
    let is_fixed = |dim: usize| permutation[dim] == dim as i64 && permutation[..dim].iter().all(|&it| it < dim as i64);
    let stay = (first..).zip(dims).all(|(position, dim)| dim == UNIT || is_fixed(position));
    require!(stay, "it moves a dimension that the source of the broadcast has");
    replace_by_broadcast(rw, op, source)
}

fn interleave(rw: &mut Rewriter, op: Op) -> Attempt {
    let (ty, mask) = (rw.get_type(op, "v1"), rw.ints_prop(op, "mask"));
    require!(ty == rw.get_type(op, "v2") && shape(rw, ty).len() <= 1, "its operands are not rows of one length");
    let length = lane_count(rw, ty);
    let alternates = (0..length).flat_map(|index| [index, length.saturating_add(index)]).eq(mask.iter().copied());
    require!(alternates, "its mask does not alternate between them");
    let spec = OpSpec::new("vector.interleave").operands(rw.operands(op)).result(rw.result_type(op));
    rw.replace_with(op, spec);
    Ok(())
}
