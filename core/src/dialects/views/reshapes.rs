//! Collapses and expansions, of memrefs or of tensors, that cancel or that one op can stand for.

use std::ops::Range;

use super::reassociation;
use super::regrouping::{self, dynamic_count};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::{arith, memref};
use crate::ir::{Ir, Op, OpSpec, Type, Value, shapes_agree};
use crate::rewrite::{Attempt, Fold, FoldRule, Pattern, Rewriter, decline, require};

/// An op's name in memref, and in tensor.
type Kind = [&'static str; 2];

const COLLAPSE: Kind = ["memref.collapse_shape", "tensor.collapse_shape"];
const EXPAND: Kind = ["memref.expand_shape", "tensor.expand_shape"];
const CAST: Kind = ["memref.cast", "tensor.cast"];

pub const FOLDS: &[FoldRule] = &[
    FoldRule {
        title: "Drop a reshape to the same type",
        explanation: "Each reassociation group has one dimension, so the shape stays as it is.",
        needs: "a source that has the result's type",
        apply: |ir, op| (ir.type_of(ir.operand(op, 0)) == ir.result_type(op)).then(|| ir.operand(op, 0).into()),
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
pub const SKIP_CAST: &str = "Reshape before casting";
pub const SKIP_CAST_WHY: &str = "The cast only forgot static sizes. Reshaping first keeps them in the type, and a cast afterwards gives users the old type.";

pub const COLLAPSES: [Pattern; 2] = [
    Pattern::new("Compose two collapses", COMPOSE_WHY, collapse_of_collapse),
    Pattern::new(COMPOSE, COMPOSE_WHY, collapse_of_expand),
];
pub const EXPANSIONS: [Pattern; 2] = [
    Pattern::new("Compose two expansions", COMPOSE_WHY, expand_of_expand),
    Pattern::new(COMPOSE, COMPOSE_WHY, expand_of_collapse),
];

fn name_for(ir: &Ir, ty: Type, kind: Kind) -> &'static str {
    kind[usize::from(ir.is_tensor(ty))]
}

pub fn collapse(ir: &Ir, source: Value, groups: &[Range<usize>], ty: Type) -> OpSpec<'static> {
    let groups = reassociation::attr(ir, groups);
    OpSpec::new(name_for(ir, ty, COLLAPSE)).operand(source).prop("reassociation", groups).result(ty)
}

pub fn expand(ir: &Ir, source: Value, groups: &[Range<usize>], sizes: &[OpFoldResult], ty: Type) -> OpSpec<'static> {
    let spec = OpSpec { name: name_for(ir, ty, EXPAND), ..collapse(ir, source, groups, ty) };
    index_list::push(ir, spec, "static_output_shape", sizes)
}

/// The sizes that an expansion gives.
pub fn output_shape(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    index_list::of(ir, op, "output_shape", "static_output_shape")
}

fn producer(ir: &Ir, op: Op, kind: Kind) -> Option<Op> {
    // In a graph region or an unreachable block, an op may be its own producer.
    ir.defined_by(ir.operand(op, 0), name_for(ir, ir.result_type(op), kind)).filter(|&producer| producer != op)
}

fn replace_by_cast(rw: &mut Rewriter, op: Op, value: Value) -> Attempt {
    let (from, to) = (rw.type_of(value), rw.result_type(op));
    let tensors = rw.as_tensor(from).zip(rw.as_tensor(to));
    let can_cast =
        tensors.map_or_else(|| memref::can_cast(rw, from, to), |(from, to)| shapes_agree(&from.shape, &to.shape));
    require!(can_cast, "{} cannot be cast to {}", from, to);
    rw.replace_with(op, OpSpec::new(name_for(rw, to, CAST)).operand(value).result(to));
    Ok(())
}

fn cancel(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_collapse = ir.is(op, name_for(ir, ir.result_type(op), COLLAPSE));
    let inverse = producer(ir, op, if is_collapse { EXPAND } else { COLLAPSE })?;
    let original = Some(ir.operand(inverse, 0)).filter(|&original| ir.type_of(original) == ir.result_type(op))?;
    let (shape, groups) = (ir.shape(ir.result_type(op))?, reassociation::of(ir, op));
    // The number of elements settles one unknown size, unless it is zero, but not two.
    let is_settled = |sizes: &[i64]| dynamic_count(sizes) < if sizes.contains(&0) { 1 } else { 2 };
    let is_mirror = || groups == reassociation::of(ir, inverse);
    let settles_each = || is_collapse || groups.iter().all(|group| is_settled(&shape[group.clone()]));
    (is_settled(shape) || is_mirror() && settles_each()).then(|| original.into())
}

/// The reshape of this `kind` that `op` follows, if there is no layout that composing them would have to keep.
fn earlier_reshape(ir: &Ir, op: Op, kind: Kind) -> Attempt<Op> {
    let Some(earlier) = producer(ir, op, kind) else {
        decline!("its source is not a `{}`", name_for(ir, ir.result_type(op), kind))
    };
    let (source, between) = (ir.type_of(ir.operand(earlier, 0)), ir.result_type(earlier));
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
    require!(rw.type_of(rw.operand(earlier, 0)) != rw.result_type(op), "it goes back to the same type");
    let (split, joined) = (reassociation::of(rw, earlier), reassociation::of(rw, op));
    if split.len() > joined.len() {
        return replace_with_collapse(rw, op, earlier, &regrouping::gathered(&split, &joined).ok_or(CROSSED)?);
    }
    let groups = regrouping::gathered(&joined, &split).ok_or(CROSSED)?;
    if split.len() == joined.len() {
        return replace_by_cast(rw, op, rw.operand(earlier, 0));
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
    let from = (rw.shape(rw.type_of(rw.operand(earlier, 0))).unwrap_or_default(), &joined[..]);
    let to = (rw.shape(rw.result_type(op)).unwrap_or_default(), &split[..]);
    require!(from.0.len() != to.0.len(), "it goes back to the same rank");
    if from.0.len() > to.0.len() {
        let groups = regrouping::between(from, to).ok_or(UNCLEAR)?;
        return replace_with_collapse(rw, op, earlier, &groups);
    }
    let groups = regrouping::between(to, from).ok_or(UNCLEAR)?;
    replace_with_expand(rw, op, earlier, &groups, &output_shape(rw, op))
}

fn replace_with_collapse(rw: &mut Rewriter, op: Op, earlier: Op, groups: &[Range<usize>]) -> Attempt {
    rw.replace_with(op, collapse(rw, rw.operand(earlier, 0), groups, rw.result_type(op)));
    Ok(())
}

fn replace_with_expand(
    rw: &mut Rewriter,
    op: Op,
    earlier: Op,
    groups: &[Range<usize>],
    sizes: &[OpFoldResult],
) -> Attempt {
    rw.replace_with(op, expand(rw, rw.operand(earlier, 0), groups, sizes, rw.result_type(op)));
    Ok(())
}
