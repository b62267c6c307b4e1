//! Reshapes and concatenations that are idle, or that can be given sharper types.

use super::elements::KEEP_SPLAT;
use super::{producer, source_of_same_type};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{
    before_forgetful_cast, cast, cast_to, concatenated_shape, remake, replace_casting, says_as_much, sizes, with_shape,
};
use crate::dialects::views::{self, reassociation, reshapes};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, Fold, FoldRule, Pattern, Rewriter, require};

const RESHAPE_CONSTANT: FoldRule = FoldRule {
    title: "Reshape a constant",
    explanation: "A constant can have the new shape itself.",
    needs: "a source that is a dense constant, and static sizes",
    apply: |ir, op| {
        let (dense, ty) = (ir.as_dense(ir.constant(ir.operand(op, 0))?)?, ir.result_type(op));
        let fits = ir.element_count(ty).is_some() && ir.element_count(ty) == ir.element_count(dense.ty);
        fits.then(|| ir.dense_attr_from(ty, dense.data().clone()).into())
    },
};

const MAKE_RESHAPED: Pattern = Pattern::new(
    "Make a tensor in its final shape",
    "The op that lists or repeats the elements can give them the new shape at once.",
    make_reshaped,
);

pub(super) fn define(d: &mut Dialect) {
    for (name, compositions) in
        [("tensor.collapse_shape", &reshapes::COLLAPSES), ("tensor.expand_shape", &reshapes::EXPANSIONS)]
    {
        d.extend(name)
            .folds(&reshapes::FOLDS[..1])
            .folds(&[RESHAPE_CONSTANT])
            .folds(&reshapes::FOLDS[1..])
            .patterns(compositions);
    }
    d.extend("tensor.collapse_shape").patterns(&[MAKE_RESHAPED]).pattern(
        reshapes::SKIP_CAST,
        reshapes::SKIP_CAST_WHY,
        collapse_of_cast,
    );
    d.extend("tensor.expand_shape")
        .pattern(reshapes::SKIP_CAST, reshapes::SKIP_CAST_WHY, expand_of_cast)
        .patterns(&[MAKE_RESHAPED]);
    d.extend("tensor.reshape")
        .folds(&[KEEP_SPLAT])
        .fold(
            "Compose two reshapes",
            "A reshape keeps the elements in order, whatever shape they had.",
            "a source that a `tensor.reshape` gives",
            |ir, op| {
                let source = ir.operand(producer(ir, op, "tensor.reshape").ok()?, 0);
                let counts = ir.element_count(ir.type_of(source)).zip(ir.element_count(ir.result_type(op)));
                counts.is_none_or(|(from, to)| from == to).then(|| {
                    ir.set_operand(op, 0, source);
                    Fold::InPlace
                })
            },
        )
        .fold(
            "Drop a reshape to the same sizes",
            "The source has those sizes already.",
            "a shape that lists the sizes of its source",
            idle_reshape,
        );
    d.extend("tensor.concat")
        .fold(
            "Drop a concatenation of one",
            "There is nothing to join.",
            "one input, of the result's type",
            |ir, op| source_of_same_type(ir, op).filter(|_| ir.operands(op).len() == 1),
        )
        .pattern("Cast the only input", "There is nothing to join, so only the type changes.", |rw, op| {
            require!(rw.operands(op).len() == 1, "it has several inputs");
            rw.replace_with(op, cast(rw.operand(op, 0), rw.result_type(op)));
            Ok(())
        })
        .pattern(
            "Share sizes between inputs",
            "All inputs have the same size in each dimension that is not joined.",
            sharpen_inputs,
        )
        .pattern(
            "Give a concatenation static sizes",
            "The sizes of the inputs settle those of the result; a cast keeps the old type.",
            sharpen_result,
        );
}

fn make_reshaped(rw: &mut Rewriter, op: Op) -> Attempt {
    let maker = producer(rw, op, "tensor.splat").or_else(|_| producer(rw, op, "tensor.from_elements"))?;
    let are_static = [maker, op].iter().all(|&it| rw.has_static_shape(rw.result_type(it)));
    require!(are_static, "a size is dynamic");
    let def = rw.shared_def(maker);
    rw.replace_with(op, OpSpec::new(&def.name).operands(rw.operands(maker)).result(rw.result_type(op)));
    Ok(())
}

fn uncast_source(ir: &Ir, op: Op) -> Attempt<Value> {
    Ok(before_forgetful_cast(ir, ir.operand(op, 0)).ok_or("its source is not a cast that only forgets sizes")?)
}

fn collapse_of_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, groups) = (uncast_source(rw, op)?, reassociation::of(rw, op));
    let ty = with_shape(rw, rw.result_type(op), reassociation::collapsed_shape(sizes(rw, source), &groups));
    if ty == rw.result_type(op) {
        rw.set_operand(op, 0, source);
    } else {
        views::replace_and_cast(rw, op, reshapes::collapse(rw, source, &groups, ty), cast);
    }
    Ok(())
}

fn expand_of_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let (sharper, groups, old) = (uncast_source(rw, op)?, reassociation::of(rw, op), reshapes::output_shape(rw, op));
    let mut new = old.clone();
    for (group, _) in groups.iter().zip(sizes(rw, sharper)).filter(|(_, size)| **size != DYNAMIC) {
        new[group.clone()].iter_mut().for_each(|size| *size = size.folded(rw, 0));
    }
    require!(new != old, "no part of a static dimension is a constant operand");
    let shape = index_list::statics(&new);
    let from = with_shape(rw, rw.type_of(sharper), reassociation::collapsed_shape(&shape, &groups));
    require!(says_as_much(rw, rw.type_of(sharper), from), "its sizes do not multiply to those of {}", sharper);
    let to = with_shape(rw, rw.result_type(op), shape);
    require!(says_as_much(rw, to, rw.result_type(op)), "its sizes are not those of its type");
    let source = rw.insert_value(cast(rw.operand(op, 0), from));
    views::replace_and_cast(rw, op, reshapes::expand(rw, source, &groups, &new, to), cast);
    Ok(())
}

fn idle_reshape(ir: &mut Ir, op: Op) -> Option<Fold> {
    let source = ir.operand(op, 0);
    let shape = ir.shape(ir.type_of(source))?;
    let is_own_size = |(dim, &size): (usize, &Value)| match ir.defined_by(size, "tensor.dim") {
        Some(asked) => ir.operand(asked, 0) == source && ir.constant_int(ir.operand(asked, 1)) == Some(dim as i64),
        None => OpFoldResult::Dynamic(size).folded(ir, 0) == OpFoldResult::Static(shape[dim]),
    };
    let lists_own =
        |list: Op| ir.operands(list).len() == shape.len() && ir.operands(list).iter().enumerate().all(is_own_size);
    let is_idle = shape.len() <= 1 || ir.defined_by(ir.operand(op, 1), "tensor.from_elements").is_some_and(lists_own);
    source_of_same_type(ir, op).filter(|_| is_idle)
}

fn sharpen_inputs(rw: &mut Rewriter, op: Op) -> Attempt {
    let mut shape = concatenated_shape(rw, op).map_err(|_| "its inputs do not fit")?;
    let (joined, mut is_changed) = (rw.int_prop(op, "dim").unwrap_or_default() as usize, false);
    for (position, input) in rw.operands(op).to_vec().into_iter().enumerate() {
        shape[joined] = sizes(rw, input)[joined];
        if shape != sizes(rw, input) {
            let sharper = cast_to(rw, input, with_shape(rw, rw.type_of(input), shape.clone()));
            rw.set_operand(op, position, sharper);
            is_changed = true;
        }
    }
    require!(is_changed, "no input's type lacks a size that another's has");
    Ok(())
}

fn sharpen_result(rw: &mut Rewriter, op: Op) -> Attempt {
    let shape = concatenated_shape(rw, op).map_err(|_| "its inputs do not fit")?;
    let ty = with_shape(rw, rw.result_type(op), shape);
    require!(!says_as_much(rw, rw.result_type(op), ty), "its type has every size that follows from its inputs");
    let inputs = rw.operands(op).to_vec();
    let new = remake(rw, op, &inputs, &[ty]);
    replace_casting(rw, op, new);
    Ok(())
}
