//! Moving expansions up and collapses down, past padding and past each other.

use super::{COLLAPSE, is_available, sole_producer};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{self, Padding, constant_padding, sizes, with_shape};
use crate::dialects::views::reassociation::{self, Groups};
use crate::dialects::views::regrouping::dynamic_count;
use crate::dialects::views::reshapes::{collapse, expand, output_shape};
use crate::ir::{Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

fn producer(ir: &Ir, op: Op, name: &'static str) -> Attempt<Op> {
    let producer = sole_producer(ir, ir.operand(op, 0)).filter(|&producer| ir.is(producer, name));
    Ok(producer.ok_or("its source is not from the op that it could change places with, or has another user")?)
}

/// A `tensor.pad` on the expanded side of a reshape.
struct ExpandedPad {
    old: Op,
    padding: Padding,
    value: Value,
    ty: Type,
}

impl ExpandedPad {
    /// `shape` is that of the expanded side, padded or not.
    fn plan(ir: &Ir, pad: Op, groups: &Groups, shape: &[i64]) -> Attempt<ExpandedPad> {
        let value = constant_padding(ir, pad).filter(|&value| !ir.is_defined_inside(value, pad));
        let (old, none) = (Padding::of(ir, pad), OpFoldResult::Static(0));
        let (mut shape, mut padding) =
            (shape.to_vec(), Padding { low: vec![none; shape.len()], high: vec![none; shape.len()] });
        for (dim, group) in groups.iter().enumerate() {
            if group.len() == 1 {
                (padding.low[group.start], padding.high[group.start]) = (old.low[dim], old.high[dim]);
                shape[group.start] = sizes(ir, ir.result(pad))[dim];
                continue;
            }
            require!([old.low[dim], old.high[dim]] == [none; 2], "dimension {} is both padded and reshaped", dim);
            let size = reassociation::joined_size(&shape[group.clone()]);
            let agree = [ir.operand(pad, 0), ir.result(pad)].iter().all(|&side| sizes(ir, side)[dim] == size);
            require!(agree, "the types do not agree on dimension {}", dim);
        }
        let (value, ty) = (value.ok_or("it does not pad with one value")?, with_shape(ir, ir.result_type(pad), shape));
        Ok(ExpandedPad { old: pad, padding, value, ty })
    }

    fn build(&self, rw: &mut Rewriter, source: Value) -> Value {
        let (region, loc) = (rw.new_region(), rw.loc);
        let body = rw.append_block(region, &vec![Type::INDEX; self.padding.low.len()], loc);
        rw.at(Cursor::EndOf(body), |rw| rw.insert(OpSpec::new("tensor.yield").operand(self.value)));
        rw.insert_value(
            self.padding.spec(rw, source, self.ty).region(region).prop("nofold", rw.prop(self.old, "nofold")),
        )
    }
}

pub(super) fn pad_first(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = producer(rw, op, COLLAPSE)?;
    let (source, groups) = (rw.operand(earlier, 0), reassociation::of(rw, earlier));
    let padded = ExpandedPad::plan(rw, op, &groups, sizes(rw, source))?.build(rw, source);
    rw.replace_with(op, collapse(rw, padded, &groups, rw.result_type(op)));
    Ok(())
}

pub(super) fn expand_before_pad(rw: &mut Rewriter, op: Op) -> Attempt {
    let pad = producer(rw, op, "tensor.pad")?;
    let (source, groups, mut new_sizes) = (rw.operand(pad, 0), reassociation::of(rw, op), output_shape(rw, op));
    require!(
        index_list::statics(&new_sizes) == sizes(rw, rw.result(op)),
        "its type and its sizes differ in what is static"
    );
    let plan = ExpandedPad::plan(rw, pad, &groups, sizes(rw, rw.result(op)))?;
    // The expansion goes right after its source, unless a size that it keeps comes later.
    let early = Cursor::after_definition(rw, source);
    let kept = groups.iter().filter(|group| group.len() > 1).flat_map(|group| &new_sizes[group.clone()]);
    let mut values = kept.filter_map(|size| size.value());
    let are_there = matches!(early, Cursor::Before(next) if values.all(|value| is_available(rw, value, next)));
    let place = if are_there { early } else { Cursor::Before(op) };
    let expanded = rw.at(place, |rw| {
        let unpadded = tensor::all_sizes(rw, source).into_iter().zip(&groups);
        unpadded.filter(|(_, group)| group.len() == 1).for_each(|(size, group)| new_sizes[group.start] = size);
        let ty = with_shape(rw, rw.result_type(op), index_list::statics(&new_sizes));
        rw.insert_value(expand(rw, source, &groups, &new_sizes, ty))
    });
    let padded = plan.build(rw, expanded);
    rw.replace_op(op, &[padded]);
    Ok(())
}

pub(super) fn expand_before_collapse(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = rw.defined_by(rw.operand(op, 0), COLLAPSE).ok_or("its source is not from a collapse")?;
    let (source, joined, split) = (rw.operand(earlier, 0), reassociation::of(rw, earlier), reassociation::of(rw, op));
    let (from, to, wanted) = (sizes(rw, source), sizes(rw, rw.result(op)), output_shape(rw, op));
    require!(!split.is_empty(), "the tensor between them has no dimension");
    require!(index_list::statics(&wanted) == to, "its type and its sizes differ in what is static");
    for (joined, split) in joined.iter().zip(&split) {
        let (from, to) = (&from[joined.clone()], &to[split.clone()]);
        let is_undone = from == to && dynamic_count(from) < if from.contains(&0) && from.len() > 1 { 1 } else { 2 };
        require!(is_undone || (from.len() == 1) != (to.len() == 1), "both reshape one dimension");
    }
    let had = tensor::all_sizes(rw, source);
    let (mut middle, mut splitting, mut joining) = (Vec::new(), Vec::new(), Vec::new());
    for (joined, split) in joined.into_iter().zip(split) {
        let count = joined.len().max(split.len());
        let [own, other] =
            [joined.len(), split.len()].map(|length| if length == count { vec![1; count] } else { vec![count] });
        splitting.extend(own);
        joining.extend(other);
        middle.extend_from_slice(if split.len() == count { &wanted[split] } else { &had[joined] });
    }
    let mut value = source;
    if splitting.len() != middle.len() {
        let ty = with_shape(rw, rw.result_type(op), index_list::statics(&middle));
        value = rw.insert_value(expand(rw, value, &reassociation::from_lengths(splitting), &middle, ty));
    }
    if joining.len() != middle.len() {
        value = rw.insert_value(collapse(rw, value, &reassociation::from_lengths(joining), rw.result_type(op)));
    }
    let value = tensor::cast_to(rw, value, rw.result_type(op));
    rw.replace_op(op, &[value]);
    Ok(())
}
