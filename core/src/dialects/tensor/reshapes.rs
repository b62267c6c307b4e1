//! Ops that keep a tensor's elements and change its type: casts, reshapes and concatenation.

use super::{shape_of, verify_dimension_list, verify_result_shape, verify_same_elements};
use crate::dialects::constraints::{ANY_TENSOR, INDEX, SIGNLESS_INTEGER_OR_INDEX, TENSOR};
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST};
use crate::dialects::views::reassociation;
use crate::ir::{
    AttrConstraint, DYNAMIC, Dialect, Ir, Op, OpDef, Result, Type, TypeConstraint, bail, ensure, list, shapes_agree,
    type_constraint,
};

const NUMBERS: TypeConstraint =
    type_constraint!("a tensor of integers or floats", ANY_TENSOR, Element(list![AnyOf(list![AnyInteger, AnyFloat])]));

const SIZE_LIST: TypeConstraint = type_constraint!(
    "a tensor of rank 1 of signless integers or indices",
    RankedTensor,
    Rank(list![1]),
    Element(list![SIGNLESS_INTEGER_OR_INDEX])
);

pub(super) fn define(d: &mut Dialect) {
    cast(d.op("tensor.cast", "The same tensor, with more or less of its shape known."), ANY_TENSOR)
        .cast_like()
        .result_name("cast")
        .verify(|ir, op| verify_same_elements(ir, ir.get_type(op, "source"), ir.result_type(op)));
    cast(d.op("tensor.bitcast", "The same bits, as elements of another type."), NUMBERS).verify(verify_same_width);

    d.op("tensor.reshape", "The same elements, in a shape that another tensor lists.")
        .operand("source", ANY_TENSOR)
        .operand("shape", SIZE_LIST)
        .result("result", ANY_TENSOR)
        .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, $result)")
        .result_name("reshape")
        .verify(verify_reshape)
        .pure();
    regroup(d.op("tensor.collapse_shape", "Joins neighbouring dimensions."))
        .format("$source $reassociation attr-dict `:` type($source) `into` type($result)")
        .result_name("collapsed")
        .verify(|ir, op| reassociation::verified(ir, op, ir.result_type(op), ir.get_type(op, "source")).map(drop));
    regroup(d.op("tensor.expand_shape", "Splits dimensions into several."))
        .operands("output_shape", INDEX)
        .prop("static_output_shape", AttrConstraint::Ints(Type::I64))
        .directive(&DYNAMIC_INDEX_LIST)
        .format(
            "$source $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape) \
             attr-dict `:` type($source) `into` type($result)",
        )
        .result_name("expanded")
        .verify(verify_expansion);

    d.op("tensor.concat", "Joins tensors end to end along one dimension.")
        .operands("inputs", TENSOR)
        .result("result", TENSOR)
        .prop("dim", AttrConstraint::Int(Type::I64))
        .format("`dim` `(` $dim `)` $inputs attr-dict `:` functional-type($inputs, $result)")
        .result_name("concat")
        .verify(verify_concat)
        .pure();
}

fn cast(def: &mut OpDef, constraint: TypeConstraint) -> &mut OpDef {
    def.operand("source", constraint.clone())
        .result("result", constraint)
        .format("$source attr-dict `:` type($source) `to` type($result)")
        .verify(verify_agreeing_shapes)
        .pure()
}

fn regroup(def: &mut OpDef) -> &mut OpDef {
    def.operand("source", TENSOR)
        .result("result", TENSOR)
        .prop("reassociation", reassociation::KIND)
        .verify(|ir, op| verify_same_elements(ir, ir.get_type(op, "source"), ir.result_type(op)))
        .pure()
}

fn verify_agreeing_shapes(ir: &Ir, op: Op) -> Result {
    let (from, to) = (ir.get_type(op, "source"), ir.result_type(op));
    let agree = ir.shape(from).zip(ir.shape(to)).is_none_or(|(from, to)| shapes_agree(from, to));
    ensure!(agree, "cannot make {} of {}: their shapes differ", to, from);
    Ok(())
}

fn verify_same_width(ir: &Ir, op: Op) -> Result {
    let [from, to] = ["source", "result"].map(|group| ir.element_or_self(ir.get_type(op, group)));
    ensure!(ir.bit_width(from) == ir.bit_width(to), "needs elements of one width, but has {} and {}", from, to);
    Ok(())
}

fn verify_reshape(ir: &Ir, op: Op) -> Result {
    let (from, to, listed) = (ir.get_type(op, "source"), ir.result_type(op), ir.get_type(op, "shape"));
    verify_same_elements(ir, from, to)?;
    let counts = ir.element_count(from).zip(ir.element_count(to));
    ensure!(counts.is_none_or(|(from, to)| from == to), "needs as many elements in {} as in {}", to, from);
    let lists_all = ir.rank(to).is_none_or(|rank| shape_of(ir, op, "shape") == [rank as i64]);
    ensure!(lists_all, "needs a size for each dimension of {}, but lists them in {}", to, listed);
    Ok(())
}

fn verify_expansion(ir: &Ir, op: Op) -> Result {
    index_list::verify(ir, op, "output_shape", "static_output_shape", shape_of(ir, op, "result").len())?;
    reassociation::verified(ir, op, ir.get_type(op, "source"), ir.result_type(op)).map(drop)
}

fn verify_concat(ir: &Ir, op: Op) -> Result {
    let shape = concatenated_shape(ir, op)?;
    verify_result_shape(ir, op, shape, ir.result_type(op), |wanted, given| shapes_agree(&[wanted], &[given]))
}

/// The sizes of a concatenation, as far as the types of its inputs state them.
pub(super) fn concatenated_shape(ir: &Ir, op: Op) -> Result<Vec<i64>> {
    let (result, joined) = (ir.result_type(op), ir.int_prop(op, "dim").unwrap_or_default());
    let mut shape = vec![DYNAMIC; shape_of(ir, op, "result").len()];
    ensure!(!ir.operands(op).is_empty(), "needs a tensor to start from");
    verify_dimension_list("dim", &[joined], shape.len())?;
    shape[joined as usize] = 0;
    for input in ir.types_of(ir.operands(op)) {
        verify_same_elements(ir, input, result)?;
        let sizes = ir.shape(input).unwrap_or_default();
        ensure!(sizes.len() == shape.len(), "needs one rank in {} and {}", input, result);
        for ((size, &more), dimension) in shape.iter_mut().zip(sizes).zip(0..) {
            *size = match (*size, more) {
                (DYNAMIC, _) | (_, DYNAMIC) if dimension == joined => DYNAMIC,
                (DYNAMIC, known) | (known, DYNAMIC) => known,
                (size, _) if dimension == joined => size.saturating_add(more),
                (size, _) if size == more => size,
                (size, _) => {
                    bail!("has sizes {} and {} in dimension {}, which it does not join", size, more, dimension)
                }
            };
        }
    }
    Ok(shape)
}
