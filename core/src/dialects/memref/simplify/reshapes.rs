//! Reshapes and transposes that cancel, or that one op can stand for.

use std::ops::Range;

use super::casts::before_forgetful_cast;
use super::{producer, replace_by_cast, sharpen, source_of_same_type};
use crate::dialects::arith;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::memref::rules::{shape_of, source_and_result};
use crate::dialects::memref::{self, collapsed_type, expanded_type, output_shape, permutation};
use crate::dialects::views::reassociation;
use crate::dialects::views::regrouping::{self, dynamic_count};
use crate::ir::{AffineMap, DYNAMIC, Dialect, Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, Fold, FoldRule, Rewriter, decline, require};

const COLLAPSE: &str = "memref.collapse_shape";
const EXPAND: &str = "memref.expand_shape";

const FOLDS: &[FoldRule] = &[
    FoldRule {
        title: "Drop a reshape to the same type",
        explanation: "Each reassociation group has one dimension, so the shape stays as it is.",
        needs: "a source that has the result's type",
        apply: |ir, op| source_of_same_type(ir, op),
    },
    FoldRule {
        title: "Cancel two reshapes",
        explanation: "The second reshape gives back the shape that the first one started from.",
        needs: "a source that the opposite reshape gives, from the result's type",
        apply: cancel,
    },
];

const COMPOSE: &str = "Compose two reshapes";
const COMPOSE_WHY: &str = "Both keep the elements in their order, and one reshape can go from end to end.";
const SKIP_CAST: &str = "Reshape before casting";
const SKIP_CAST_WHY: &str = "The cast only forgot static sizes. Reshaping first keeps them in the type, and a cast afterwards gives users the old type.";

pub(super) fn define(d: &mut Dialect) {
    d.extend(COLLAPSE)
        .folds(FOLDS)
        .pattern("Compose two collapses", COMPOSE_WHY, collapse_of_collapse)
        .pattern(COMPOSE, COMPOSE_WHY, collapse_of_expand)
        .pattern(SKIP_CAST, SKIP_CAST_WHY, collapse_of_cast);
    d.extend(EXPAND)
        .folds(FOLDS)
        .pattern("Compose two expansions", COMPOSE_WHY, expand_of_expand)
        .pattern(COMPOSE, COMPOSE_WHY, expand_of_collapse)
        .pattern(SKIP_CAST, SKIP_CAST_WHY, expand_of_cast);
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

fn cancel(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_collapse = ir.is(op, COLLAPSE);
    let inverse = producer(ir, op, if is_collapse { EXPAND } else { COLLAPSE })?;
    let original = Some(ir.operand(inverse, 0)).filter(|&original| ir.type_of(original) == ir.result_type(op))?;
    let (shape, groups) = (shape_of(ir, ir.result_type(op)), reassociation::of(ir, op));
    // The number of elements settles one unknown size, unless it is zero, but not two.
    let is_settled = |sizes: &[i64]| dynamic_count(sizes) < if sizes.contains(&0) { 1 } else { 2 };
    let is_mirror = || groups == reassociation::of(ir, inverse);
    let settles_each = || is_collapse || groups.iter().all(|group| is_settled(&shape[group.clone()]));
    (is_settled(shape) || is_mirror() && settles_each()).then(|| original.into())
}

/// The reshape called `name` that `op` follows, if there is no layout that composing them would have to keep.
fn earlier_reshape(ir: &Ir, op: Op, name: &'static str) -> Attempt<Op> {
    let Some(earlier) = producer(ir, op, name) else { decline!("its source is not a `{}`", name) };
    let (source, between) = source_and_result(ir, earlier);
    require!(ir.has_identity_layout(source) && ir.has_identity_layout(between), "{} has a layout", source);
    Ok(earlier)
}

fn collapse_of_collapse(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = earlier_reshape(rw, op, COLLAPSE)?;
    let groups = regrouping::nested(&reassociation::of(rw, earlier), &reassociation::of(rw, op));
    replace_with_collapse(rw, op, earlier, &groups)
}

fn expand_of_expand(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = earlier_reshape(rw, op, EXPAND)?;
    let groups = regrouping::nested(&reassociation::of(rw, op), &reassociation::of(rw, earlier));
    replace_with_expand(rw, op, earlier, &groups, &output_shape(rw, op))
}

fn collapse_of_expand(rw: &mut Rewriter, op: Op) -> Attempt {
    const CROSSED: &str = "a group of one reshape cuts through a group of the other";
    let earlier = earlier_reshape(rw, op, EXPAND)?;
    require!(rw.get_type(earlier, "src") != rw.result_type(op), "it goes back to the same type");
    let (split, joined) = (reassociation::of(rw, earlier), reassociation::of(rw, op));
    if split.len() > joined.len() {
        return replace_with_collapse(rw, op, earlier, &regrouping::gathered(&split, &joined).ok_or(CROSSED)?);
    }
    let groups = regrouping::gathered(&joined, &split).ok_or(CROSSED)?;
    if split.len() == joined.len() {
        return replace_by_cast(rw, op, rw.get(earlier, "src"));
    }
    let sizes = output_shape(rw, earlier);
    let factors: Option<Vec<_>> = joined.iter().map(|group| factorize(rw, &sizes[group.clone()])).collect();
    let factors = factors.ok_or("a size would be negative, or too large")?;
    let sizes: Vec<OpFoldResult> = factors.into_iter().map(|(known, unknown)| multiply(rw, known, unknown)).collect();
    replace_with_expand(rw, op, earlier, &groups, &sizes)
}

/// The product of the constant sizes, and the others.
fn factorize(ir: &Ir, sizes: &[OpFoldResult]) -> Option<(i64, Vec<Value>)> {
    let known = sizes.iter().filter_map(|size| size.constant(ir)).try_fold(1, i64::checked_mul)?;
    let unknown = sizes.iter().filter(|size| size.constant(ir).is_none()).filter_map(|size| size.value());
    (known >= 0).then(|| (known, unknown.collect()))
}

fn multiply(rw: &mut Rewriter, known: i64, unknown: Vec<Value>) -> OpFoldResult {
    let times = |rw: &mut Rewriter, left, right| rw.insert_value(arith::binary(rw, "arith.muli", left, right));
    match unknown.into_iter().reduce(|left, right| times(rw, left, right)) {
        None => OpFoldResult::Static(known),
        Some(product) if known == 1 => OpFoldResult::Dynamic(product),
        Some(product) => {
            let known = rw.index(known);
            OpFoldResult::Dynamic(times(rw, product, known))
        }
    }
}

fn expand_of_collapse(rw: &mut Rewriter, op: Op) -> Attempt {
    const UNCLEAR: &str = "the sizes do not show that one reshape would do";
    let earlier = earlier_reshape(rw, op, COLLAPSE)?;
    let (joined, split) = (reassociation::of(rw, earlier), reassociation::of(rw, op));
    let from = (shape_of(rw, rw.get_type(earlier, "src")), &joined[..]);
    let to = (shape_of(rw, rw.result_type(op)), &split[..]);
    require!(from.0.len() != to.0.len(), "it goes back to the same rank");
    if from.0.len() > to.0.len() {
        let groups = regrouping::between(from, to).ok_or(UNCLEAR)?;
        return replace_with_collapse(rw, op, earlier, &groups);
    }
    let groups = regrouping::between(to, from).ok_or(UNCLEAR)?;
    replace_with_expand(rw, op, earlier, &groups, &output_shape(rw, op))
}

fn replace_with_collapse(rw: &mut Rewriter, op: Op, earlier: Op, groups: &[Range<usize>]) -> Attempt {
    rw.replace_with(op, memref::collapse_shape(rw, rw.get(earlier, "src"), groups, rw.result_type(op)));
    Ok(())
}

fn replace_with_expand(
    rw: &mut Rewriter,
    op: Op,
    earlier: Op,
    groups: &[Range<usize>],
    sizes: &[OpFoldResult],
) -> Attempt {
    rw.replace_with(op, memref::expand_shape(rw, rw.get(earlier, "src"), groups, sizes, rw.result_type(op)));
    Ok(())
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
