//! Strided slices of what other ops have made.

use super::{chain, producer, replace, replace_by_broadcast, replace_by_shape_cast};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::vector::types::*;
use crate::dialects::vector::{build, numbers_of};
use crate::ir::{Ir, Op};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[(
    "extract_strided_slice",
    "Slice what was inserted",
    "The box lies inside one that was inserted, and no later insertion touches it.",
    "a source that an insertion gives which covers the box",
    slice_inserted,
)];

pub(super) const PATTERNS: Patterns = &[
    (
        "extract_strided_slice",
        "Slice before broadcasting",
        "Only the dimensions that the source of the broadcast has need to be cut.",
        slice_broadcast,
    ),
    ("extract_strided_slice", "Extract a whole part", "The box is all that lies at one position.", extract_whole_part),
    ("insert_strided_slice", "Put a slice back", "The box is inserted where it was taken from.", put_back),
];

/// The offsets of a slice, with one for each dimension.
pub(super) fn all_offsets(ir: &Ir, op: Op) -> Vec<i64> {
    let mut offsets = numbers_of(ir, op, "offsets");
    offsets.resize(shape(ir, ir.result_type(op)).len(), 0);
    offsets
}

fn slice_inserted(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (offsets, sizes, given) =
        (all_offsets(ir, op), shape(ir, ir.result_type(op)), numbers_of(ir, op, "offsets").len());
    let mut covering = None;
    for insert in chain(ir, ir.operand(op, 0), "vector.insert_strided_slice", 1) {
        let part = Some(shape(ir, ir.get_type(insert, "valueToStore"))).filter(|part| part.len() == sizes.len())?;
        let within: Vec<i64> = offsets.iter().zip(all_offsets(ir, insert)).map(|(own, start)| own - start).collect();
        if (0..sizes.len()).all(|dim| within[dim] < part[dim] && within[dim] + sizes[dim] > 0) {
            let is_inside = (0..sizes.len()).all(|dim| within[dim] >= 0 && within[dim] + sizes[dim] <= part[dim]);
            covering = is_inside.then(|| (ir.operand(insert, 0), within));
            break;
        }
    }
    let (source, within) = covering?;
    ir.set_operand(op, 0, source);
    ir.set_prop(op, "offsets", build::numbers(ir, &within[..given]));
    Some(Fold::InPlace)
}

fn slice_broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let mut source = rw.operand(producer(rw, op, "vector.broadcast").ok_or("its source is not a broadcast")?, 0);
    let (from, to) = (rw.type_of(source), rw.result_type(op));
    if !can_broadcast(rw, from, to) {
        let (old, first) = (shape(rw, from), shape(rw, to).len() - shape(rw, from).len());
        let wanted = all_offsets(rw, op).into_iter().zip(shape(rw, to)).skip(first).zip(old);
        let (offsets, sizes): (Vec<i64>, Vec<i64>) =
            wanted.map(|((offset, &size), &old)| if old == 1 { (0, 1) } else { (offset, size) }).unzip();
        source = build::extract_slice(rw, source, &offsets, &sizes);
    }
    replace_by_broadcast(rw, op, source)
}

fn extract_whole_part(rw: &mut Rewriter, op: Op) -> Attempt {
    let (ty, offsets, sizes) = (rw.get_type(op, "source"), numbers_of(rw, op, "offsets"), numbers_of(rw, op, "sizes"));
    let whole = shape(rw, ty);
    let mut depth = 1 + (0..sizes.len()).rfind(|&dim| sizes[dim] != whole[dim]).ok_or("it takes everything")?;
    let is_part = depth < whole.len() && sizes[..depth].iter().all(|&size| size == 1);
    require!(is_part && !is_scalable(rw, ty), "the box is not one part of a fixed vector");
    while depth + 1 < sizes.len() && sizes[depth] == 1 {
        depth += 1;
    }
    let part = build::extract(rw, rw.operand(op, 0), &offsets[..depth]);
    replace_by_shape_cast(rw, op, part)
}

fn put_back(rw: &mut Rewriter, op: Op) -> Attempt {
    let (slice, dest) =
        (producer(rw, op, "vector.extract_strided_slice").ok_or("it inserts no slice")?, rw.get(op, "dest"));
    require!(
        rw.operand(slice, 0) == dest && all_offsets(rw, slice) == all_offsets(rw, op),
        "the slice is from elsewhere"
    );
    replace(rw, op, dest)
}
