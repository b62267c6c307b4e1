//! `memref.subview`, and the type that it gives.

use std::iter::zip;

use super::rules::{STRIDED, shape_of, source_and_result, verify_same_element, verify_same_space};
use crate::dialects::views::{self, Slice};
use crate::ir::{Dialect, Ir, Op, Result, Strided, Type, error, static_product, static_sum};

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.subview", "A view of a box of a buffer's elements, perhaps without some dimensions of size 1.")
        .operand("source", STRIDED)
        .slices()
        .result("result", STRIDED)
        .format(
            "$source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, \
             $static_sizes) custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` \
             type($result)",
        )
        .result_name("subview")
        .verify(verify_same_space)
        .verify(verify_same_element)
        .verify(verify_subview)
        .views("source")
        .pure();
}

/// The type of `slice` of a strided `source`, less the dimensions that `dropped` has a `true` for.
pub fn subview_type(ir: &Ir, source: Type, slice: &Slice, dropped: &[bool]) -> Option<Type> {
    let Strided { strides, offset } = sliced_layout(ir, source, slice)?;
    let layout = Strided { strides: views::kept(&strides, dropped), offset };
    Some(ir.memref_like(source, views::kept(&slice.shape(), dropped), Some(layout)))
}

fn sliced_layout(ir: &Ir, source: Type, slice: &Slice) -> Option<Strided> {
    let Strided { mut strides, mut offset } = ir.strided(source)?;
    for (stride, (start, step)) in strides.iter_mut().zip(slice.offsets.iter().zip(&slice.strides)) {
        offset = static_sum(offset, static_product(start.or_dynamic(), *stride));
        *stride = static_product(*stride, step.or_dynamic());
    }
    Some(Strided { strides, offset })
}

/// For each dimension of a subview's source, whether its result lacks it.
///
/// Sizes and strides are matched together. MLIR matches strides alone, and so may drop the wrong dimension.
pub fn dropped_dims(ir: &Ir, op: Op) -> Option<Vec<bool>> {
    let ((source, result), slice) = (source_and_result(ir, op), Slice::of(ir, op));
    let (full, reduced) = (sliced_layout(ir, source, &slice)?, ir.strided(result)?);
    let dims = |shape: &[i64], strides: &[i64]| zip(shape.to_vec(), strides.to_vec()).collect::<Vec<_>>();
    let (all, left) = (dims(&slice.shape(), &full.strides), dims(shape_of(ir, result), &reduced.strides));
    let choose = |all: &[(i64, i64)]| views::dropped_dims(all, &left, |&(size, _)| size == 1);
    // Where several choices fit, MLIR goes by the strides that the unit dimensions have in the source.
    let in_source = |(&(size, stride), before)| (size, if size == 1 { before } else { stride });
    let preferred = choose(&zip(&all, ir.strided(source)?.strides).map(in_source).collect::<Vec<_>>());
    let dropped = preferred.filter(|dropped| views::kept(&all, dropped) == left).or_else(|| choose(&all));
    dropped.filter(|_| full.offset == reduced.offset)
}

fn verify_subview(ir: &Ir, op: Op) -> Result {
    let (source, result) = source_and_result(ir, op);
    let shape = shape_of(ir, source);
    let slice = Slice::verified(ir, op, shape.len(), shape.len())?;
    if dropped_dims(ir, op).is_none() {
        let full = subview_type(ir, source, &slice, &vec![false; shape.len()]).unwrap_or(source);
        return Err(error!("gives {}, or that less some dimensions of size 1, not {}", full, result));
    }
    slice.check_in_bounds(shape)
}
