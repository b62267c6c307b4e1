//! Ops that make a tensor from scalars, or read and replace single elements and sizes.

use super::{shape_of, verify_dynamic_sizes, verify_result_shape};
use crate::dialects::constraints::{ANY, ANY_TENSOR, INDEX, TENSOR};
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST};
use crate::ir::{Arity, AttrConstraint, DYNAMIC, Dialect, Ir, Op, Result, Trait, Type, counted, ensure};

const ELEMENT: &str = "the element type";

pub(super) fn define(d: &mut Dialect) {
    define_makers(d);
    define_generators(d);
    define_accessors(d);
}

fn define_makers(d: &mut Dialect) {
    d.op("tensor.empty", "A tensor of the given sizes, whose elements are unspecified.")
        .operands("sizes", INDEX)
        .result("result", TENSOR)
        .format("`(` $sizes `)` attr-dict `:` type($result)")
        .verify(verify_dynamic_sizes)
        .pure();
    d.op("tensor.splat", "A tensor with one value in every element.")
        .operand("value", ANY)
        .operands("sizes", INDEX)
        .result("result", TENSOR)
        .derive_type("value", ELEMENT, "result", Ir::element_type)
        .format("$value (`[` $sizes^ `]`)? attr-dict `:` type($result)")
        .result_name("splat")
        .verify(verify_dynamic_sizes)
        .pure();
    d.op("tensor.from_elements", "A tensor of the operands, in row-major order.")
        .operands("elements", ANY)
        .result("result", TENSOR)
        .derive_type("elements", ELEMENT, "result", Ir::element_type)
        .format("$elements attr-dict `:` type($result)")
        .result_name("from_elements")
        .verify(verify_element_count)
        .pure();
}

fn define_generators(d: &mut Dialect) {
    d.op("tensor.generate", "A tensor whose body computes each element from its indices.")
        .operands("sizes", INDEX)
        .result("result", TENSOR)
        .region("body", Arity::One)
        .ends_blocks_with("tensor.yield")
        .format("$sizes $body attr-dict `:` type($result)")
        .result_name("generated")
        .verify(verify_dynamic_sizes)
        .verify(verify_index_arguments)
        .effects_of_regions();
    d.op("tensor.pad", "Widens a tensor at both ends of each dimension, with elements that its body computes.")
        .operand("source", TENSOR)
        .operands("low", INDEX)
        .operands("high", INDEX)
        .result("result", TENSOR)
        .prop("static_low", AttrConstraint::Ints(Type::I64))
        .prop("static_high", AttrConstraint::Ints(Type::I64))
        .optional_prop("nofold", AttrConstraint::Unit)
        .region("body", Arity::One)
        .ends_blocks_with("tensor.yield")
        .directive(&DYNAMIC_INDEX_LIST)
        .format(
            "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low) `high` `` \
             custom<DynamicIndexList>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)",
        )
        .result_name("padded")
        .tileable()
        .verify(verify_padded_shape)
        .verify(verify_index_arguments)
        .pure();
    d.op("tensor.yield", "Gives the element that a body has computed.")
        .operand("value", ANY)
        .inside(&["tensor.generate", "tensor.pad"])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .format("$value attr-dict `:` type($value)")
        .verify(verify_yield)
        .pure();
}

fn define_accessors(d: &mut Dialect) {
    d.op("tensor.extract", "One element of a tensor.")
        .operand("tensor", TENSOR)
        .operands("indices", INDEX)
        .result("result", ANY)
        .derive_type("result", ELEMENT, "tensor", Ir::element_type)
        .format("$tensor `[` $indices `]` attr-dict `:` type($tensor)")
        .result_name("extracted")
        .verify(verify_index_count)
        .pure();
    d.op("tensor.insert", "A tensor with one element replaced.")
        .operand("value", ANY)
        .operand("tensor", TENSOR)
        .operands("indices", INDEX)
        .result("result", TENSOR)
        .same_type(&["tensor", "result"])
        .derive_type("value", ELEMENT, "tensor", Ir::element_type)
        .format("$value `into` $tensor `[` $indices `]` attr-dict `:` type($tensor)")
        .result_name("inserted")
        .destination_style("tensor")
        .verify(verify_index_count)
        .pure();
    d.op("tensor.dim", "The size of one dimension of a tensor.")
        .operand("tensor", ANY_TENSOR)
        .operand("index", INDEX)
        .result("result", INDEX)
        .format("attr-dict $tensor `,` $index `:` type($tensor)")
        .result_name("dim")
        .patterns(&[crate::dialects::scf::DIM_OF_FORALL])
        .verify(verify_has_dimensions)
        .pure()
        .speculatable_if(|ir, op| {
            let rank = shape_of(ir, op, "tensor").len() as i64;
            ir.constant_int(ir.get(op, "index")).is_some_and(|index| (0..rank).contains(&index))
        });
    d.op("tensor.rank", "How many dimensions a tensor has.")
        .operand("tensor", ANY_TENSOR)
        .result("result", INDEX)
        .format("$tensor attr-dict `:` type($tensor)")
        .result_name("rank")
        .pure();
}

fn verify_element_count(ir: &Ir, op: Op) -> Result {
    let (ty, given) = (ir.result_type(op), ir.operands(op).len());
    ensure!(ir.element_count(ty) == Some(given as i64), "cannot make {} of {}", ty, counted(given, "element"));
    Ok(())
}

fn verify_index_arguments(ir: &Ir, op: Op) -> Result {
    let given = ir.body(op).map(|body| ir.types_of(ir.args(body))).unwrap_or_default();
    let rank = shape_of(ir, op, "result").len();
    ensure!(given == vec![Type::INDEX; rank], "needs a body with {}, not {}", counted(rank, "`index` argument"), given);
    Ok(())
}

fn verify_padded_shape(ir: &Ir, op: Op) -> Result {
    let mut shape = shape_of(ir, op, "source").to_vec();
    for (group, prop) in [("low", "static_low"), ("high", "static_high")] {
        index_list::verify(ir, op, group, prop, shape.len())?;
        for (size, &padding) in shape.iter_mut().zip(ir.ints_prop(op, prop)) {
            *size = if *size == DYNAMIC || padding == DYNAMIC { DYNAMIC } else { size.saturating_add(padding) };
        }
    }
    verify_result_shape(ir, op, shape, ir.get_type(op, "source"), |wanted, given| wanted == given || wanted == DYNAMIC)
}

fn verify_yield(ir: &Ir, op: Op) -> Result {
    let (given, made) = (ir.get_type(op, "value"), ir.parent_op(op).map(|parent| ir.result_type(parent)));
    let made = made.unwrap_or(given);
    ensure!(given == ir.element_or_self(made), "gives a value of type {} as an element of {}", given, made);
    Ok(())
}

fn verify_index_count(ir: &Ir, op: Op) -> Result {
    let (ty, rank, given) =
        (ir.get_type(op, "tensor"), shape_of(ir, op, "tensor").len(), ir.group(op, "indices").len());
    ensure!(
        given == rank,
        "needs an index for each of the {} of {}, but has {}",
        counted(rank, "dimension"),
        ty,
        given
    );
    Ok(())
}

fn verify_has_dimensions(ir: &Ir, op: Op) -> Result {
    let ty = ir.get_type(op, "tensor");
    ensure!(ir.rank(ty) != Some(0), "asks for a dimension of {}, which has none", ty);
    Ok(())
}
