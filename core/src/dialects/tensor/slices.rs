//! Ops that read or replace parts of a tensor: boxes, and slices at listed coordinates.

use super::{cast, shape_of, verify_dimension_list, verify_same_elements};
use crate::dialects::constraints::{SIGNLESS_INTEGER_OR_INDEX, TENSOR};
use crate::dialects::views::{self, Slice, Slicing, check_rank_reduced};
use crate::ir::{
    AttrConstraint, Dialect, Ir, Op, OpDef, Result, TensorType, Type, TypeConstraint, TypeKind, ensure, list,
    type_constraint,
};

const COORDINATES: TypeConstraint = type_constraint!(
    "a ranked tensor of signless integers or indices",
    RankedTensor,
    Element(list![SIGNLESS_INTEGER_OR_INDEX])
);

pub(super) fn define(d: &mut Dialect) {
    d.op("tensor.extract_slice", "A box of a tensor's elements, picked by offsets, sizes and strides.")
        .operand("source", TENSOR)
        .slices()
        .result("result", TENSOR)
        .format(
            "$source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, \
             $static_sizes) custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` \
             type($result)",
        )
        .result_name("extracted_slice")
        .verify(|ir, op| verify_slice(ir, op, "source", "result"))
        .folds_slice_constants(Slicing {
            whole: Some("source"),
            part: "result",
            part_type: |ir, op, slice| part_type(ir, op, "result", slice),
            cast,
        })
        .pure();
    insertion(d.op("tensor.insert_slice", "A tensor with a box of its elements replaced."))
        .result("result", TENSOR)
        .destination_style("dest")
        .same_type(&["dest", "result"])
        .result_name("inserted_slice")
        .pure();
    insertion(d.op("tensor.parallel_insert_slice", "One thread's part of a tensor that a parallel loop makes."))
        .verify(verify_in_parallel);

    d.op("tensor.gather", "The slices of a tensor at a list of coordinates.")
        .operand("source", TENSOR)
        .operand("indices", COORDINATES)
        .result("result", TENSOR)
        .prop("gather_dims", AttrConstraint::Ints(Type::I64))
        .optional_prop("unique", AttrConstraint::Unit)
        .format(
            "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? attr-dict `:` \
             functional-type(operands, $result)",
        )
        .result_name("gather")
        .verify(|ir, op| verify_coordinates(ir, op, "gather_dims", "source", "result"))
        .pure();
    d.op("tensor.scatter", "A tensor with its slices at a list of coordinates replaced.")
        .operand("source", TENSOR)
        .operand("dest", TENSOR)
        .operand("indices", COORDINATES)
        .result("result", TENSOR)
        .prop("scatter_dims", AttrConstraint::Ints(Type::I64))
        .optional_prop("unique", AttrConstraint::Unit)
        .format(
            "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique` $unique^)? attr-dict \
             `:` functional-type(operands, $result)",
        )
        .result_name("scatter")
        .verify(verify_scatter)
        .pure();
}

fn insertion(def: &mut OpDef) -> &mut OpDef {
    def.operand("source", TENSOR)
        .operand("dest", TENSOR)
        .slices()
        .format(
            "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets) \
             custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides) \
             attr-dict `:` type($source) `into` type($dest)",
        )
        .verify(|ir, op| verify_slice(ir, op, "dest", "source"))
        .folds_slice_constants(Slicing {
            whole: Some("dest"),
            part: "source",
            part_type: |ir, op, slice| part_type(ir, op, "source", slice),
            cast,
        })
}

/// The type of `part` with the sizes of `slice`, less the dimensions that it drops now.
fn part_type(ir: &Ir, op: Op, part: &str, slice: &Slice) -> Option<Type> {
    let old = ir.as_tensor(ir.get_type(op, part))?;
    let dropped = views::dropped_dims(&Slice::of(ir, op).shape(), &old.shape, |&size| size == 1)?;
    Some(ir.make_type(TypeKind::Tensor(TensorType { shape: views::kept(&slice.shape(), &dropped), ..old.clone() })))
}

fn verify_slice(ir: &Ir, op: Op, whole: &str, part: &str) -> Result {
    let shape = shape_of(ir, op, whole);
    let slice = Slice::verified(ir, op, shape.len(), shape.len())?;
    let full = ir.tensor_type(slice.shape(), ir.element_or_self(ir.get_type(op, whole)));
    check_rank_reduced(ir, &format!("its {part}"), full, ir.get_type(op, part))?;
    slice.check_in_bounds(shape)
}

fn verify_in_parallel(ir: &Ir, op: Op) -> Result {
    let may_combine = |parent| ir.is(parent, "scf.forall.in_parallel") || !ir.def(parent).is_registered();
    ensure!(ir.parent_op(op).is_some_and(may_combine), "must stand directly in `scf.forall.in_parallel`");
    Ok(())
}

fn verify_scatter(ir: &Ir, op: Op) -> Result {
    ensure!(ir.prop(op, "unique").is_some(), "needs `unique`, the promise that no coordinate comes twice");
    verify_coordinates(ir, op, "scatter_dims", "dest", "source")
}

/// `parts` has a slice of `whole` for each row of coordinates. The indexed dimensions have size 1 or are left out.
fn verify_coordinates(ir: &Ir, op: Op, prop: &str, whole: &str, parts: &str) -> Result {
    let (indexed, shape) = (ir.ints_prop(op, prop), shape_of(ir, op, whole));
    ensure!(!indexed.is_empty() && indexed.is_sorted(), "needs one or more `{}`, in increasing order", prop);
    verify_dimension_list(prop, indexed, shape.len())?;
    let rows = shape_of(ir, op, "indices").strip_suffix(&[indexed.len() as i64]);
    ensure!(rows.is_some(), "needs the last size of {} to be {}", ir.get_type(op, "indices"), indexed.len());
    let shape_with = |unit: Option<i64>| -> Vec<i64> {
        let slice =
            shape.iter().zip(0..).filter_map(|(&size, at)| if indexed.contains(&at) { unit } else { Some(size) });
        rows.into_iter().flatten().copied().chain(slice).collect()
    };
    let (given, whole) = (ir.get_type(op, parts), ir.get_type(op, whole));
    verify_same_elements(ir, whole, given)?;
    let [full, reduced] = [Some(1), None].map(|unit| ir.tensor_type(shape_with(unit), ir.element_or_self(whole)));
    let fits = [full, reduced].iter().any(|&ty| ir.shape(ty) == ir.shape(given));
    ensure!(fits, "needs its {} to be {} or {}, but it is {}", parts, full, reduced, given);
    Ok(())
}
