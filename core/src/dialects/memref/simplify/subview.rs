//! Subviews that select everything, or whose types could say more.

use super::casts::before_forgetful_cast;
use super::{producer, replace_by_cast, sharpen, source_of_same_type};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref::rules::{shape_of, source_and_result};
use crate::dialects::memref::{self, dropped_dims, subview_type};
use crate::dialects::views::{Slice, Slicing};
use crate::ir::{AttrKind, Dialect, Ir, Op, Type};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

const DROP_WHOLE: &str = "Drop a subview of everything";

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.subview")
        .fold(
            DROP_WHOLE,
            "It has the static shape and the layout of its source.",
            "a static type that is also its source's",
            same_static_type,
        )
        .fold(
            DROP_WHOLE,
            "It starts at 0, skips nothing, and has the sizes of the subview that it is of.",
            "offsets of 0, strides of 1, and a source that is a subview of the same sizes",
            same_sizes,
        )
        .folds_slice_constants(Slicing { whole: Some("source"), part: "result", part_type, cast: memref::cast })
        .pattern("Slice before casting", "The cast only forgot static sizes or strides. Slicing first keeps them in the type, and a cast afterwards gives users the old type.", skip_cast)
        .pattern(DROP_WHOLE, "It starts at 0, skips nothing, and has the sizes of its source.", drop_whole);
}

fn part_type(ir: &Ir, op: Op, slice: &Slice) -> Option<Type> {
    let ty = subview_type(ir, ir.get_type(op, "source"), slice, &dropped_dims(ir, op)?)?;
    (!slice.strides.contains(&OpFoldResult::Static(0)) && memref::can_cast(ir, ty, ir.result_type(op))).then_some(ty)
}

fn same_static_type(ir: &mut Ir, op: Op) -> Option<Fold> {
    let ty = ir.result_type(op);
    // Behind a map with symbols the view may run backwards, unless its own strides say that it does not.
    let is_map = |layout| matches!(ir.attr_kind(layout), AttrKind::AffineMap(_));
    let runs_forwards = || Slice::of(ir, op).strides.iter().all(|stride| stride.constant(ir) > Some(0));
    let is_same = || {
        ir.strided(ty).is_some_and(|layout| layout.is_static())
            || ir.as_memref(ty).and_then(|memref| memref.layout).is_none_or(is_map) && runs_forwards()
    };
    source_of_same_type(ir, op).filter(|_| ir.has_static_shape(ty) && is_same())
}

fn same_sizes(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (inner, slice) = (producer(ir, op, "memref.subview")?, Slice::of(ir, op));
    source_of_same_type(ir, op).filter(|_| slice.is_leading(ir) && slice.sizes == Slice::of(ir, inner).sizes)
}

fn skip_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = before_forgetful_cast(rw, rw.get(op, "source")).ok_or("its source is not a cast that only forgets")?;
    require!(rw.operands(op).iter().all(|&operand| rw.constant(operand).is_none()), "it still has constant operands");
    let (sharper, slice) = (rw.type_of(source), Slice::of(rw, op));
    require!(slice.check_in_bounds(shape_of(rw, sharper)).is_ok(), "the slice would be out of bounds of {}", sharper);
    let ty = dropped_dims(rw, op).and_then(|dropped| subview_type(rw, sharper, &slice, &dropped));
    sharpen(rw, op, memref::subview(rw, source, &slice, ty.ok_or("no type describes the slice")?))
}

fn drop_whole(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, result) = source_and_result(rw, op);
    require!(rw.rank(source) == rw.rank(result), "it drops dimensions");
    require!(Slice::of(rw, op).covers(rw, shape_of(rw, source)), "it is not known to cover its source");
    replace_by_cast(rw, op, rw.get(op, "source"))
}
