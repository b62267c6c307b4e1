//! Where each element of a result comes from, for the ops that only move elements. Running and folding both read this.

use super::types::*;
use super::{POISON_INDEX, numbers_of};
use crate::exec::Dims;
use crate::ir::{Dialect, Ir, Op};

/// Gives for the number of an element, in row-major order, the operand that it comes from and its number there. `None`
/// stands for poison.
pub(super) type LaneMap = Box<dyn Fn(i64) -> Option<(usize, i64)>>;

/// The record of an op that only moves elements: the map of its result at a position.
pub(super) struct Moves(pub fn(&Ir, Op, usize) -> LaneMap);

const MOVES: [(&str, Moves); 13] = [
    ("vector.extract", Moves(|ir, op, _| extracted(start_of(ir.ints_prop(op, "static_position"), &sizes(ir, op, 0))))),
    ("vector.insert", Moves(insert)),
    ("vector.from_elements", Moves(|_, _, _| Box::new(|lane| Some((lane as usize, 0))))),
    ("vector.scalable.extract", Moves(|ir, op, _| extracted(scalable_start(ir, op, "result", "source")))),
    ("vector.scalable.insert", Moves(scalable_insert)),
    ("vector.broadcast", Moves(broadcast)),
    ("vector.shape_cast", Moves(|_, _, _| extracted(Some(0)))),
    ("vector.transpose", Moves(transpose)),
    ("vector.shuffle", Moves(shuffle)),
    ("vector.interleave", Moves(|_, _, _| Box::new(|lane| Some((lane as usize % 2, lane / 2))))),
    ("vector.deinterleave", Moves(|_, _, result| Box::new(move |lane| Some((0, 2 * lane + result as i64))))),
    ("vector.extract_strided_slice", Moves(extract_slice)),
    ("vector.insert_strided_slice", Moves(insert_slice)),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, moves) in MOVES {
        d.extend(name).with(moves);
    }
}

/// The map of the op's first result. A position must be static.
pub(super) fn lane_map(ir: &Ir, op: Op) -> Option<LaneMap> {
    ir.record::<Moves>(op).map(|moves| moves.0(ir, op, 0))
}

fn sizes(ir: &Ir, op: Op, operand: usize) -> Dims {
    shape(ir, ir.type_of(ir.operand(op, operand))).into()
}

fn result_sizes(ir: &Ir, op: Op) -> Dims {
    shape(ir, ir.result_type(op)).into()
}

/// The number of the first element at `position`, unless that is out of bounds.
pub(super) fn start_of(position: &[i64], sizes: &[i64]) -> Option<i64> {
    position.iter().zip(sizes).all(|(index, &size)| (0..size).contains(index)).then(|| ordinal(position, sizes))
}

/// The elements of the first operand from `start` on.
pub(super) fn extracted(start: Option<i64>) -> LaneMap {
    Box::new(move |lane| Some((0, start?.wrapping_add(lane))))
}

/// The elements of the second operand, with the `count` of the first from `start` on.
pub(super) fn inserted(start: Option<i64>, count: i64) -> LaneMap {
    Box::new(move |lane| Some(if (0..count).contains(&(lane - start?)) { (0, lane - start?) } else { (1, lane) }))
}

fn insert(ir: &Ir, op: Op, _: usize) -> LaneMap {
    inserted(start_of(ir.ints_prop(op, "static_position"), &sizes(ir, op, 1)), product(&sizes(ir, op, 0)))
}

fn scalable_start(ir: &Ir, op: Op, part: &str, whole: &str) -> Option<i64> {
    let [part, whole] = [part, whole].map(|name| lane_count(ir, ir.get_type(op, name)));
    ir.int_prop(op, "pos").filter(|start| (0..=whole - part).contains(start))
}

fn scalable_insert(ir: &Ir, op: Op, _: usize) -> LaneMap {
    inserted(scalable_start(ir, op, "valueToStore", "dest"), product(&sizes(ir, op, 0)))
}

fn broadcast(ir: &Ir, op: Op, _: usize) -> LaneMap {
    let (from, to) = (sizes(ir, op, 0), result_sizes(ir, op));
    Box::new(move |lane| {
        let indices = coordinates(lane, &to[to.len() - from.len()..]);
        let indices: Dims = indices.iter().zip(&from).map(|(&index, &size)| index.min(size - 1)).collect();
        Some((0, ordinal(&indices, &from)))
    })
}

fn transpose(ir: &Ir, op: Op, _: usize) -> LaneMap {
    let (from, to) = (sizes(ir, op, 0), result_sizes(ir, op));
    let strides: Dims = ir.ints_prop(op, "permutation").iter().map(|&dim| product(&from[dim as usize + 1..])).collect();
    Box::new(move |lane| {
        Some((0, coordinates(lane, &to).iter().zip(&strides).map(|(index, stride)| index * stride).sum()))
    })
}

fn shuffle(ir: &Ir, op: Op, _: usize) -> LaneMap {
    let (mask, first) = (ir.ints_prop(op, "mask").to_vec(), sizes(ir, op, 0).first().copied().unwrap_or(1));
    let row = product(&result_sizes(ir, op)[1..]);
    Box::new(move |lane| {
        let picked = Some(mask[(lane / row) as usize]).filter(|&picked| picked != POISON_INDEX)?;
        let (operand, index) = if picked < first { (0, picked) } else { (1, picked - first) };
        Some((operand, index.wrapping_mul(row).wrapping_add(lane % row)))
    })
}

fn extract_slice(ir: &Ir, op: Op, _: usize) -> LaneMap {
    let (from, to) = (sizes(ir, op, 0), result_sizes(ir, op));
    let start = ordinal(&numbers_of(ir, op, "offsets"), &from);
    Box::new(move |lane| Some((0, start.wrapping_add(ordinal(&coordinates(lane, &to), &from)))))
}

fn insert_slice(ir: &Ir, op: Op, _: usize) -> LaneMap {
    let (mut part, whole, offsets) = (sizes(ir, op, 0), sizes(ir, op, 1), numbers_of(ir, op, "offsets"));
    part.insert_many(0, vec![1; whole.len() - part.len()]);
    Box::new(move |lane| {
        let within: Dims =
            coordinates(lane, &whole).iter().zip(&offsets).map(|(index, offset)| index - offset).collect();
        Some(start_of(&within, &part).map_or((1, lane), |inner| (0, inner)))
    })
}
