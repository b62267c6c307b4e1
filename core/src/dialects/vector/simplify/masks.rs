//! Masks that are known, and masks that are cut or reordered after they are made.

use super::slices::all_offsets;
use super::{leave_mask, replace};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::vector::masks::box_dims;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{build, masked_op, numbers_of, position_of};
use crate::ir::{Attr, Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) const FOLDS: Folds = &[(
    "constant_mask",
    "Make a uniform mask a constant",
    "The box is all of the mask, or empty.",
    "a box that is all of the mask, or empty",
    |ir, op| uniform(ir, ir.result(op)).map(|is_set| ir.splat_attr(ir.result_type(op), Attr::bool(is_set)).into()),
)];

pub(super) const PATTERNS: Patterns = &[
    ("create_mask", "Make a mask constant", "Constants tell how much of each dimension is set.", make_constant),
    (
        "extract",
        "Make only the part of a mask",
        "The position lies inside the box of the mask or outside it, so the part is a smaller mask or empty.",
        extract_from_mask,
    ),
    (
        "extract_strided_slice",
        "Make only the slice of a mask",
        "The slice is a mask whose box ends sooner by the offsets.",
        slice_mask,
    ),
    ("transpose", "Make a mask transposed", "The sizes of its box are put in the new order.", |rw, op| {
        let sizes = permuted(&box_of(rw, op)?, rw.ints_prop(op, "permutation"));
        remake(rw, op, &sizes)
    }),
    (
        "shape_cast",
        "Make a mask without its unit dimensions",
        "The cast drops last dimensions of size 1, in which the mask is set.",
        drop_unit_dims,
    ),
    ("mask", "Drop an idle mask", "The mask is all set, or there is no op to apply it to.", unmask),
];

/// Whether all of a mask is known to be set, or none of it.
pub(super) fn uniform(ir: &Ir, mask: Value) -> Option<bool> {
    let op = ir.defining_op(mask)?;
    match ir.op_name(op) {
        "vector.constant_mask" => {
            let (sizes, dims) = (ir.ints_prop(op, "mask_dim_sizes"), box_dims(ir, ir.type_of(mask)));
            if sizes.contains(&0) {
                Some(false)
            } else {
                sizes.iter().eq(dims.iter().map(|dim| &dim.0)).then_some(true)
            }
        }
        "vector.create_mask" => {
            ir.operands(op).iter().filter_map(|&size| ir.constant_int(size)).any(|size| size <= 0).then_some(false)
        }
        _ => Some(ir.as_dense(ir.constant(mask)?)?.splat(ir)? == Attr::TRUE),
    }
}

/// The sizes of the box that is set in the first operand of `op`. They are all numbers, or all values.
fn box_of(ir: &Ir, op: Op) -> Attempt<Vec<OpFoldResult>> {
    let source = ir.operand(op, 0);
    let maker = ir.defining_op(source).filter(|_| !shape(ir, ir.type_of(source)).is_empty());
    match maker.map(|maker| (maker, ir.op_name(maker))) {
        Some((maker, "vector.constant_mask")) => Ok(build::at(ir.ints_prop(maker, "mask_dim_sizes"))),
        Some((maker, "vector.create_mask")) => {
            Ok(ir.operands(maker).iter().copied().map(OpFoldResult::Dynamic).collect())
        }
        _ => Err("its source is not a mask that has just been made".into()),
    }
}

fn remake(rw: &mut Rewriter, op: Op, sizes: &[OpFoldResult]) -> Attempt {
    let ((numbers, values), ty) = (index_list::split(sizes), rw.result_type(op));
    let new =
        if values.is_empty() { build::constant_mask(rw, &numbers, ty) } else { build::create_mask(rw, &values, ty) };
    replace(rw, op, new)
}

/// The `n` of a value that is `n * vscale`.
fn vscale_multiple(ir: &Ir, value: Value) -> Option<i64> {
    let is_vscale = |value| ir.defined_by(value, "vector.vscale").is_some();
    let Some(product) = ir.defined_by(value, "arith.muli") else { return is_vscale(value).then_some(1) };
    let side = (0..2).find(|&side| is_vscale(ir.operand(product, side)))?;
    // A larger factor could overflow.
    ir.constant_int(ir.operand(product, 1 - side)).filter(|&factor| factor <= i64::from(i32::MAX))
}

fn make_constant(rw: &mut Rewriter, op: Op) -> Attempt {
    let known = |(&size, (length, is_scalable)): (&Value, Dim)| match rw.constant_int(size) {
        Some(size) if is_scalable => (size < 0).then_some(0),
        Some(size) => Some(size.clamp(0, length)),
        None => vscale_multiple(rw, size).filter(|&factor| factor >= length).map(|_| length),
    };
    let sizes: Option<Vec<i64>> = rw.operands(op).iter().zip(box_dims(rw, rw.result_type(op))).map(known).collect();
    remake(rw, op, &build::at(&sizes.ok_or("it is not known how much of each dimension is set")?))
}

fn extract_from_mask(rw: &mut Rewriter, op: Op) -> Attempt {
    let (sizes, position, ty) = (box_of(rw, op)?, position_of(rw, op), rw.result_type(op));
    require!(sizes[0].value().is_some() && position.len() < sizes.len(), "the mask is constant, or the part a scalar");
    // For each index: whether it is inside the box, if that is known.
    let is_inside = |((index, size), dim): ((&OpFoldResult, &OpFoldResult), Dim)| match (index, size.constant(rw)?) {
        (OpFoldResult::Static(index), size) => Some(*index < size),
        (_, size) if size <= 0 => Some(false),
        (_, size) => (size >= dim.0 && !dim.1).then_some(true),
    };
    let known: Vec<Option<bool>> =
        position.iter().zip(&sizes).zip(dims(rw, rw.get_type(op, "source"))).map(is_inside).collect();
    if known.contains(&Some(false)) || uniform(rw, rw.operand(op, 0)) == Some(false) {
        let empty = build::uniform_mask(rw, false, ty);
        return replace(rw, op, empty);
    }
    require!(!known.contains(&None), "it is not known whether the position lies in the box");
    remake(rw, op, &sizes[position.len()..])
}

fn slice_mask(rw: &mut Rewriter, op: Op) -> Attempt {
    let (mut sizes, offsets, lengths) = (box_of(rw, op)?, all_offsets(rw, op), shape(rw, rw.result_type(op)).to_vec());
    for dim in 0..numbers_of(rw, op, "offsets").len() {
        sizes[dim] = match sizes[dim] {
            OpFoldResult::Static(size) => OpFoldResult::Static((size - offsets[dim]).clamp(0, lengths[dim])),
            OpFoldResult::Dynamic(size) if offsets[dim] == 0 => OpFoldResult::Dynamic(size),
            OpFoldResult::Dynamic(size) => {
                // A size near the least index would wrap round without the maximum.
                let offset = rw.index(offsets[dim]);
                let size = rw.arith("arith.maxsi", size, offset);
                OpFoldResult::Dynamic(rw.arith("arith.subi", size, offset))
            }
        };
    }
    remake(rw, op, &sizes)
}

fn drop_unit_dims(rw: &mut Rewriter, op: Op) -> Attempt {
    let (sizes, kept) = (box_of(rw, op)?, dims(rw, rw.result_type(op)));
    let is_dropping = !kept.is_empty() && dims(rw, rw.get_type(op, "source")).starts_with(&kept);
    require!(is_dropping, "it does more than drop the last dimensions");
    require!(sizes[kept.len()..].iter().all(|size| size.constant(rw) == Some(1)), "they are not known to be set");
    remake(rw, op, &sizes[..kept.len()])
}

fn unmask(rw: &mut Rewriter, op: Op) -> Attempt {
    let (mask, inner) = (rw.operand(op, 0), masked_op(rw, op));
    let mut results = rw.children(op).last().map(|end| rw.operands(end).to_vec()).unwrap_or_default();
    if let Some(inner) = inner {
        require!(uniform(rw, mask) == Some(true), "its mask is not known to be all set");
        leave_mask(rw, inner);
        rw.move_op(inner, rw.cursor);
    } else if let Some(&passthru) = rw.group(op, "passthru").first() {
        require!(
            dims(rw, rw.type_of(passthru)) == dims(rw, rw.type_of(mask)),
            "its mask has not the shape of its result"
        );
        results[0] = rw.choose(mask, results[0], passthru);
    }
    rw.replace_op(op, &results);
    Ok(())
}
