//! Reshapes and transposes that cancel, or that one op can stand for.

use super::casts::before_forgetful_cast;
use super::{producer, sharpen, source_of_same_type};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::rules::shape_of;
use crate::dialects::memref::{self, collapsed_type, expanded_type, output_shape, permutation};
use crate::dialects::views::reassociation;
use crate::dialects::views::reshapes::{COLLAPSES, EXPANSIONS, FOLDS, SKIP_CAST, SKIP_CAST_WHY};
use crate::ir::{AffineMap, DYNAMIC, Dialect, Ir, Op, OpSpec};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.collapse_shape").folds(FOLDS).patterns(&COLLAPSES).pattern(
        SKIP_CAST,
        SKIP_CAST_WHY,
        collapse_of_cast,
    );
    d.extend("memref.expand_shape").folds(FOLDS).patterns(&EXPANSIONS).pattern(
        SKIP_CAST,
        SKIP_CAST_WHY,
        expand_of_cast,
    );
    d.extend("memref.transpose")
        .fold(
            "Drop an idle transpose",
            "It leaves each dimension where it is.",
            "the identity as its permutation",
            idle_transpose,
        )
        .fold(
            "Compose two transposes",
            "One permutation does what the two did.",
            "a source that a `memref.transpose` gives",
            compose_transposes,
        );
}

fn collapse_of_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = before_forgetful_cast(rw, rw.get(op, "src")).ok_or("its source is not a cast that only forgets")?;
    let groups = reassociation::of(rw, op);
    let ty = collapsed_type(rw, rw.type_of(source), &groups).ok_or("the groups are not contiguous before the cast")?;
    reshape_uncast(rw, op, memref::collapse_shape(rw, source, &groups, ty))
}

fn expand_of_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = before_forgetful_cast(rw, rw.get(op, "src")).ok_or("its source is not a cast that only forgets")?;
    let (sharper, groups) = (rw.type_of(source), reassociation::of(rw, op));
    let sizes: Vec<OpFoldResult> = output_shape(rw, op).into_iter().map(|size| size.folded(rw, 0)).collect();
    let shape = index_list::statics(&sizes);
    let fits = shape.iter().all(|&size| size >= 0 || size == DYNAMIC)
        && reassociation::collapsed_shape(&shape, &groups) == shape_of(rw, sharper);
    require!(fits, "its sizes do not multiply to those of {}", sharper);
    let ty = expanded_type(rw, sharper, &groups, shape).ok_or("the source has no strides")?;
    reshape_uncast(rw, op, memref::expand_shape(rw, source, &groups, &sizes, ty))
}

/// Puts `spec` in the place of `op`, which itself stays if only its source would change.
fn reshape_uncast(rw: &mut Rewriter, op: Op, spec: OpSpec) -> Attempt {
    if spec.results[0] != rw.result_type(op) {
        return sharpen(rw, op, spec);
    }
    rw.set_operand(op, 0, spec.operands[0]);
    Ok(())
}

fn idle_transpose(ir: &mut Ir, op: Op) -> Option<Fold> {
    source_of_same_type(ir, op).filter(|_| permutation(ir, op).is_some_and(|order| order.is_sorted()))
}

fn compose_transposes(ir: &mut Ir, op: Op) -> Option<Fold> {
    let earlier = producer(ir, op, "memref.transpose")?;
    let (first, second) = (permutation(ir, earlier)?, permutation(ir, op)?);
    let map = AffineMap::projection(ir, first.len() as u32, second.into_iter().map(|dim| first[dim as usize]));
    ir.set_operand(op, 0, ir.operand(earlier, 0));
    ir.set_prop(op, "permutation", ir.affine_map_attr(map));
    Some(Fold::InPlace)
}
