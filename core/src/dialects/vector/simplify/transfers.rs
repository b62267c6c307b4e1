//! Transfers: what is known of their bounds and masks, and reads and writes of a tensor that undo each other.

use super::masks::uniform;
use super::{chain, replace};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::vector::types::*;
use crate::dialects::vector::{Transfer, build, has_unit_stride, mask_around};
use crate::ir::{DYNAMIC, Ir, Op, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

const WRITE: &str = "vector.transfer_write";

pub(super) const FOLDS: Folds = &[
    (
        "transfer_read",
        "Read what was written",
        "The same box of the tensor was written before, and no write since touches it.",
        "a tensor whose box a write in bounds has set, and no masks",
        read_written,
    ),
    (
        "transfer_write",
        "Write what was read",
        "The vector was read from the same box, so the result is the tensor that it came from.",
        "a vector that was read from the same box of this tensor, or from all of another, and no masks",
        write_read,
    ),
    (
        "transfer_read transfer_write",
        "Mark dimensions as in bounds",
        "Constant indices and sizes show that the box ends inside them.",
        "a dimension with a constant index and size that is not marked yet",
        mark_in_bounds,
    ),
    (
        "transfer_read transfer_write",
        "Drop a full mask",
        "The mask selects every element.",
        "a mask that is known to be all set",
        |ir, op| {
            ir.group(op, "mask").first().filter(|&&mask| uniform(ir, mask) == Some(true))?;
            ir.set_group(op, "mask", &[]);
            Some(Fold::InPlace)
        },
    ),
    (
        "transfer_read transfer_write load store maskedload maskedstore",
        "Skip a cast",
        "A cast changes only the type, and this op can take its base from before the cast.",
        "a base that a cast gives",
        skip_cast,
    ),
];

pub(super) const PATTERNS: Patterns = &[
    (
        "transfer_read",
        "Rearrange what was written",
        "It reads the box that was just written, in another order or more than once.",
        rearrange_written,
    ),
    (
        "transfer_write",
        "Skip an overwritten write",
        "It writes the same box of the tensor again, and nothing has read it.",
        skip_overwritten,
    ),
];

/// The transfer, if it is on a tensor and has no mask of either kind.
fn plain(ir: &Ir, op: Op) -> Option<Transfer> {
    let is_plain = ir.is_tensor(ir.get_type(op, "base")) && ir.group(op, "mask").is_empty();
    (is_plain && mask_around(ir, op).is_none()).then(|| Transfer::of(ir, op))
}

fn is_same_box(one: &Transfer, other: &Transfer) -> bool {
    (one.ty, &one.indices, &one.along) == (other.ty, &other.indices, &other.along)
}

fn are_disjoint(ir: &Ir, one: &Transfer, other: &Transfer) -> bool {
    let ends_before = |first: &Transfer, second: &Transfer, dim: usize| {
        let (extent, is_scalable) = first.extent(ir, dim);
        let starts = ir.constant_int(first.indices[dim]).zip(ir.constant_int(second.indices[dim]));
        !is_scalable && starts.is_some_and(|(first, second)| first.saturating_add(extent) <= second)
    };
    (0..one.indices.len()).any(|dim| ends_before(one, other, dim) || ends_before(other, one, dim))
}

/// The latest write before `transfer` that may touch its box, and the writes after that one.
fn last_touching(ir: &Ir, transfer: &Transfer) -> Option<(Op, Vec<Op>)> {
    let mut later = Vec::new();
    for write in chain(ir, transfer.base, WRITE, 1) {
        if !are_disjoint(ir, transfer, &Transfer::of(ir, write)) {
            return Some((write, later));
        }
        later.push(write);
    }
    None
}

fn read_written(ir: &mut Ir, op: Op) -> Option<Fold> {
    let read = plain(ir, op).filter(|read| !read.may_leave_bounds())?;
    let write = plain(ir, last_touching(ir, &read)?.0)?;
    (is_same_box(&read, &write) && !write.may_leave_bounds()).then(|| write.value.into())
}

/// MLIR does the second kind in spite of masks.
fn write_read(ir: &mut Ir, op: Op) -> Option<Fold> {
    let write = plain(ir, op)?;
    let read =
        plain(ir, ir.defined_by(write.value, "vector.transfer_read")?).filter(|read| is_same_box(read, &write))?;
    let ty = ir.type_of(write.base);
    let is_whole = |dim: usize| write.fits(ir, dim) && write.extent(ir, dim).0 == shape(ir, ty)[dim];
    let copies_all = ir.type_of(read.base) == ty && (0..write.indices.len()).all(is_whole);
    (read.base == write.base || copies_all).then(|| read.base.into())
}

/// MLIR marks a scalable dimension too, though it may be longer than its type shows.
fn mark_in_bounds(ir: &mut Ir, op: Op) -> Option<Fold> {
    let old = Transfer::of(ir, op);
    let fits = |(dim, &is_marked): (&Option<usize>, &bool)| dim.map(|dim| is_marked || old.fits(ir, dim));
    let known: Vec<Option<bool>> = old.along.iter().zip(&old.in_bounds).map(fits).collect();
    // A dimension that repeats is marked once all the others are.
    let all_fit = !known.contains(&Some(false));
    let in_bounds: Vec<bool> =
        known.iter().zip(&old.in_bounds).map(|(known, &was)| known.unwrap_or(was || all_fit)).collect();
    (in_bounds != old.in_bounds).then(|| {
        ir.set_prop(op, "in_bounds", Transfer { in_bounds, ..old }.in_bounds_attr(ir));
        Fold::InPlace
    })
}

fn skip_cast(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (base, position) = (ir.get(op, "base"), ir.group_range(op, "base").start);
    let cast = ir.defined_by(base, "memref.cast").or_else(|| ir.defined_by(base, "tensor.cast"))?;
    let source: Value = ir.operand(cast, 0);
    let (from, to) = (ir.type_of(source), ir.type_of(base));
    let knows_as_much = ir.shape(from)?.iter().zip(shape(ir, to)).all(|(&from, &to)| from != DYNAMIC || to == DYNAMIC);
    let is_usable = match ir.is_tensor(to) {
        true => knows_as_much && !ir.is(op, WRITE),
        false => has_unit_stride(ir, from) || ir.op_name(op).starts_with("vector.transfer"),
    };
    (is_usable && source != base).then(|| {
        ir.set_operand(op, position, source);
        Fold::InPlace
    })
}

fn rearrange_written(rw: &mut Rewriter, op: Op) -> Attempt {
    let read = plain(rw, op).ok_or("it reads a buffer, or has a mask")?;
    let write =
        rw.defined_by(read.base, WRITE).and_then(|write| plain(rw, write)).ok_or("no plain write comes before")?;
    require!(!read.may_leave_bounds() && !write.may_leave_bounds(), "one of the two may leave the bounds");
    let is_same = |dim: usize| read.extent(rw, dim) == write.extent(rw, dim);
    require!(read.indices == write.indices && (0..read.indices.len()).all(is_same), "the two have different boxes");
    let (read_dims, written) = (dims(rw, read.ty), dims(rw, write.ty));
    let is_simple = read_dims.len() == read.along.len() && rw.element_type(read.ty) == rw.element_type(write.ty);
    let in_write = |dim: &Option<usize>| write.along.iter().position(|own| own == dim);
    require!(is_simple && read.along.iter().filter_map(in_write).count() == written.len(), "it drops a dimension");
    // The dimensions that the write lacks come first in the broadcast.
    let added: Vec<usize> = (0..read_dims.len()).filter(|&dim| in_write(&read.along[dim]).is_none()).collect();
    let place =
        |dim: usize| in_write(&read.along[dim]).map_or(added.partition_point(|&it| it < dim), |it| added.len() + it);
    let permutation: Vec<i64> = (0..read_dims.len()).map(|dim| place(dim) as i64).collect();
    let spread: Vec<Dim> = added.iter().map(|&dim| read_dims[dim]).chain(written).collect();
    let repeated = build::broadcast(rw, write.value, reshaped(rw, read.ty, &spread));
    let new = build::transpose(rw, repeated, &permutation);
    replace(rw, op, new)
}

fn skip_overwritten(rw: &mut Rewriter, op: Op) -> Attempt {
    let write = plain(rw, op).ok_or("it writes a buffer, or has a mask")?;
    let (earlier, between) = last_touching(rw, &write).ok_or("no earlier write touches its box")?;
    require!(earlier != op && is_same_box(&write, &Transfer::of(rw, earlier)), "the last such write has another box");
    require!(between.iter().all(|&it| rw.only_use(rw.result(it)).is_some()), "a tensor in between has other uses");
    rw.set_operand(between.last().copied().unwrap_or(op), 1, rw.get(earlier, "base"));
    Ok(())
}
