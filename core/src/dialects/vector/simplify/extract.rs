//! `vector.extract` looks through the op that made its source.

use super::constants::set_position;
use super::{before_broadcast, chain, producer, replace, replace_by_broadcast, replace_by_shape_cast};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{POISON_INDEX, build, numbers_of, position_of};
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[
    (
        "extract",
        "Compose two extractions",
        "The two positions, one after the other, lead to the same part.",
        "static positions, and a source that a `vector.extract` gives",
        |ir, op| redirect(ir, op, through_extract(ir, op)?),
    ),
    (
        "extract",
        "Look past insertions",
        "The part lies either inside what was inserted, or where the insertion changed nothing.",
        "static positions, and a source that insertions give which cover all of the part or none of it",
        |ir, op| redirect(ir, op, through_inserts(ir, op).or_else(|| through_inserted_slices(ir, op))?),
    ),
    (
        "extract",
        "Look past a broadcast",
        "A broadcast only repeats its source, so the part is there too.",
        "a source that a broadcast gives, which has not stretched the part",
        through_broadcast,
    ),
    (
        "extract",
        "Look past a rearrangement",
        "The op before only moved the part, so it can be taken from where it was.",
        "a static position, and a transposition, shuffle, shape cast or slice that moves the part as a whole",
        |ir, op| redirect(ir, op, before_rearrangement(ir, op)?),
    ),
];

pub(super) const PATTERNS: Patterns = &[
    (
        "extract",
        "Broadcast only the part",
        "Each part of this size is the same broadcast of the source.",
        narrow_broadcast,
    ),
    ("extract", "Reshape in one step", "The part holds all the elements of what was reshaped.", reshape_directly),
];

/// A vector, and a position in it.
type Place = (Value, Vec<i64>);

/// The position of an extraction or an insertion, if it is all numbers and the part has the type that lies there.
pub(super) fn static_position(ir: &Ir, op: Op) -> Option<&[i64]> {
    let position = ir.ints_prop(op, "static_position");
    (position.iter().all(|&index| index > POISON_INDEX) && is_regular(ir, op)).then_some(position)
}

/// Whether `op` is anything but an extraction that gives an element as a vector of one.
fn is_regular(ir: &Ir, op: Op) -> bool {
    let rank = |value| shape(ir, ir.type_of(value)).len();
    let depth = ir.ints_prop(op, "static_position").len();
    !ir.is(op, "vector.extract") || rank(ir.result(op)) + depth == rank(ir.operand(op, 0))
}

fn redirect(ir: &mut Ir, op: Op, (source, position): Place) -> Option<Fold> {
    redirect_to(ir, op, source, &build::at(&position))
}

fn redirect_to(ir: &mut Ir, op: Op, source: Value, position: &[OpFoldResult]) -> Option<Fold> {
    if ir.type_of(source) == ir.result_type(op) {
        return Some(source.into());
    }
    if source == ir.operand(op, 0) || part_type(ir, ir.type_of(source), position.len()) != ir.result_type(op) {
        return None;
    }
    ir.set_operand(op, 0, source);
    Some(set_position(ir, op, position))
}

fn through_extract(ir: &Ir, op: Op) -> Option<Place> {
    let outer = producer(ir, op, "vector.extract")?;
    Some((ir.operand(outer, 0), [static_position(ir, outer)?, static_position(ir, op)?].concat()))
}

fn through_inserts(ir: &Ir, op: Op) -> Option<Place> {
    let (wanted, mut source) = (static_position(ir, op)?, None);
    for insert in chain(ir, ir.operand(op, 0), "vector.insert", 1) {
        let Some(written) = static_position(ir, insert) else { break };
        if let Some(rest) = wanted.strip_prefix(written) {
            return Some((ir.operand(insert, 0), rest.to_vec()));
        }
        if written.starts_with(wanted) {
            return None;
        }
        source = Some(ir.operand(insert, 1));
    }
    Some((source?, wanted.to_vec()))
}

fn through_inserted_slices(ir: &Ir, op: Op) -> Option<Place> {
    let (wanted, whole) = (static_position(ir, op)?, dims(ir, ir.get_type(op, "source")));
    for insert in chain(ir, ir.operand(op, 0), "vector.insert_strided_slice", 1) {
        let (offsets, part) = (numbers_of(ir, insert, "offsets"), dims(ir, ir.get_type(insert, "valueToStore")));
        let missing = whole.len() - part.len();
        let size = |dim: usize| dim.checked_sub(missing).map_or(1, |own| part[own].0);
        let within: Vec<i64> = wanted.iter().zip(&offsets).map(|(index, offset)| index - offset).collect();
        if within.iter().enumerate().all(|(dim, index)| (0..size(dim)).contains(index)) {
            return part.ends_with(&whole[wanted.len()..]).then(|| (ir.operand(insert, 0), within[missing..].to_vec()));
        }
    }
    None
}

fn through_broadcast(ir: &mut Ir, op: Op) -> Option<Fold> {
    let source = before_broadcast(ir, ir.operand(op, 0)).filter(|_| is_regular(ir, op))?;
    let (position, dims) = (position_of(ir, op), dims(ir, ir.type_of(source)));
    let depth = dims.len().checked_sub(shape(ir, ir.result_type(op)).len())?;
    let index = |(&index, &dim): (&OpFoldResult, &Dim)| if dim == UNIT { OpFoldResult::Static(0) } else { index };
    let position: Vec<OpFoldResult> = position[position.len() - depth..].iter().zip(&dims).map(index).collect();
    redirect_to(ir, op, source, &position)
}

fn before_rearrangement(ir: &Ir, op: Op) -> Option<Place> {
    let (position, mover) = (static_position(ir, op)?, ir.defining_op(ir.operand(op, 0))?);
    let (source, depth) = (*ir.operands(mover).first()?, position.len());
    let (from, to) = (ir.type_of(source), ir.get_type(op, "source"));
    match ir.op_name(mover) {
        "vector.transpose" => {
            let (outer, inner) = ir.ints_prop(mover, "permutation").split_at(depth);
            let mut before = vec![0; depth];
            inner.iter().copied().eq(depth as i64..shape(ir, to).len() as i64).then_some(())?;
            outer.iter().zip(position).for_each(|(&dim, &index)| before[dim as usize] = index);
            Some((source, before))
        }
        "vector.shuffle" => {
            let (&[length], &[index]) = (shape(ir, from), position) else { return None };
            let picked = ir.ints_prop(mover, "mask")[index as usize];
            Some(if picked < length { (source, vec![picked]) } else { (ir.operand(mover, 1), vec![picked - length]) })
        }
        "vector.shape_cast" => {
            let (old, new) = (dims(ir, from), dims(ir, to));
            let outer = old.strip_suffix(&new[depth..]).filter(|outer| outer.iter().all(|dim| !dim.1))?;
            let number = ordinal(position, &shape(ir, to)[..depth]);
            (number >= 0).then(|| (source, coordinates(number, &shape(ir, from)[..outer.len()]).to_vec()))
        }
        "vector.extract_strided_slice" => {
            let offsets = numbers_of(ir, mover, "offsets").into_iter().chain(std::iter::repeat(0));
            Some((source, position.iter().zip(offsets).map(|(index, offset)| index + offset).collect()))
        }
        _ => None,
    }
}

fn narrow_broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty) =
        (before_broadcast(rw, rw.operand(op, 0)).ok_or("its source is not a broadcast")?, rw.result_type(op));
    let fits = rw.as_vector(ty).is_some() && is_regular(rw, op) && can_broadcast(rw, rw.type_of(source), ty);
    require!(fits, "{} cannot be broadcast to {}", rw.type_of(source), ty);
    replace_by_broadcast(rw, op, source)
}

fn reshape_directly(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(producer(rw, op, "vector.shape_cast").ok_or("its source is not a shape cast")?, 0);
    let ty = rw.result_type(op);
    require!(
        rw.as_vector(ty).is_some() && have_equal_counts(rw, rw.type_of(source), ty),
        "it takes only some elements"
    );
    if rw.type_of(source) == ty { replace(rw, op, source) } else { replace_by_shape_cast(rw, op, source) }
}
