//! Taking elements out of vectors and putting them in.

use super::types::*;
use crate::dialects::constraints::{ANY, INDEX};
use crate::dialects::index_list::{self, DYNAMIC_INDEX_LIST, OpFoldResult};
use crate::ir::{
    AttrConstraint, DYNAMIC, Dialect, Ir, Op, OpDef, OpSpec, Result, Type, TypeConstraint, counted, ensure, limits,
    list, type_constraint,
};

/// The index that stands for poison, in a position or in the mask of a shuffle.
pub const POISON_INDEX: i64 = -1;

const INDEX_ROW: TypeConstraint =
    type_constraint!("a vector of `index` with one dimension", ROW, Element(list![INDEX]));

pub(super) fn define(d: &mut Dialect) {
    positioned(
        d.op("vector.extract", "The element or the smaller vector at a position.").operand("source", ANY_VECTOR),
    )
    .result("result", ANY)
    .format(
        "$source `` custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` type($result) \
             `from` type($source)",
    )
    .verify_types(verify_extract);

    let insert = d.op("vector.insert", "A vector with the element or the smaller vector at a position replaced.");
    positioned(insert.operand("valueToStore", ANY).operand("dest", ANY_VECTOR))
        .result("result", ANY_VECTOR)
        .same_type(&["dest", "result"])
        .format(
            "$valueToStore `,` $dest custom<DynamicIndexList>($dynamic_position, $static_position) attr-dict `:` \
             type($valueToStore) `into` type($dest)",
        )
        .verify_types(verify_insert);

    d.op("vector.from_elements", "A vector of the given elements, in row-major order.")
        .operands("elements", ANY)
        .result("dest", ANY_VECTOR)
        .derive_type("elements", "the element type", "dest", Ir::element_type)
        .format("$elements attr-dict `:` type($dest)")
        .verify_types(|ir, op| verify_elements(ir, op, "dest").and_then(|()| check_fixed(ir, ir.result_type(op))))
        .pure();

    d.op("vector.to_elements", "All the elements of a vector, in row-major order.")
        .operand("source", ANY_VECTOR)
        .results("elements", ANY)
        .format("$source attr-dict `:` type($source)")
        .infer_results(infer_elements)
        .verify_types(|ir, op| verify_elements(ir, op, "source"))
        .pure();

    d.op("vector.scalable.extract", "The part of a scalable vector that starts at an index.")
        .operand("source", ROW)
        .prop("pos", AttrConstraint::Int(Type::I64))
        .result("result", ROW)
        .format("$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)")
        .verify_types(|ir, op| verify_scalable(ir, op, "result", "source"))
        .pure();

    d.op("vector.scalable.insert", "A scalable vector with the part that starts at an index replaced.")
        .operand("valueToStore", ROW)
        .operand("dest", ROW)
        .prop("pos", AttrConstraint::Int(Type::I64))
        .result("result", ROW)
        .same_type(&["dest", "result"])
        .format("$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)")
        .verify_types(|ir, op| verify_scalable(ir, op, "valueToStore", "dest"))
        .pure();

    d.op("vector.step", "The vector 0, 1, 2 and so on.")
        .result("result", INDEX_ROW)
        .format("attr-dict `:` type($result)")
        .pure();

    d.op("vector.vscale", "How many times longer a scalable dimension is than its type says.")
        .result("res", INDEX)
        .format("attr-dict")
        .result_name("vscale")
        .pure();
}

fn positioned(def: &mut OpDef) -> &mut OpDef {
    def.operands("dynamic_position", INDEX)
        .prop("static_position", AttrConstraint::Ints(Type::I64))
        .directive(&DYNAMIC_INDEX_LIST)
        .verify_types(keeps_element::<1>)
        .pure()
}

/// The position of a `vector.extract` or a `vector.insert`.
pub fn position_of(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    index_list::of(ir, op, "dynamic_position", "static_position")
}

/// Checks the op's position in `whole`, and gives the type of what lies there.
fn verified_part(ir: &Ir, op: Op, whole: Type) -> Result<Type> {
    let (position, sizes) = (ir.ints_prop(op, "static_position"), shape(ir, whole));
    index_list::verify(ir, op, "dynamic_position", "static_position", position.len())?;
    ensure!(position.len() <= sizes.len(), "has a position of {} in {}", counted(position.len(), "number"), whole);
    for (&index, &size) in position.iter().zip(sizes) {
        let is_valid = index == DYNAMIC || (POISON_INDEX..size).contains(&index);
        ensure!(is_valid, "has the index {} in a dimension of size {}", index, size);
    }
    Ok(part_type(ir, whole, position.len()))
}

fn verify_extract(ir: &Ir, op: Op) -> Result {
    let (source, result) = (ir.get_type(op, "source"), ir.result_type(op));
    let part = verified_part(ir, op, source)?;
    // MLIR lets a vector of one element stand for the element.
    let is_wrapped_element = ir.as_vector(part).is_none() && dims(ir, result) == [UNIT];
    if is_wrapped_element { Ok(()) } else { check_result(ir, op, part) }
}

fn verify_insert(ir: &Ir, op: Op) -> Result {
    let (stored, part) = (ir.get_type(op, "valueToStore"), verified_part(ir, op, ir.result_type(op))?);
    ensure!(stored == part, "needs {} for this position, but has {}", part, stored);
    Ok(())
}

fn infer_elements(ir: &Ir, spec: &OpSpec) -> Result<Vec<Type>> {
    let ty = ir.type_of(spec.operands[0]);
    let count = lane_count(ir, ty);
    ensure!(count <= limits::UNROLLED, "{} has more than {} elements, which is the limit", ty, limits::UNROLLED);
    Ok(vec![ir.element_or_self(ty); count as usize])
}

fn verify_elements(ir: &Ir, op: Op, vector: &str) -> Result {
    let (ty, elements) = (ir.get_type(op, vector), ir.group(op, "elements"));
    let (wanted, element) = (lane_count(ir, ty), ir.element_or_self(ty));
    ensure!(elements.len() as i64 == wanted, "has {}, but {} has {}", counted(elements.len(), "element"), ty, wanted);
    ensure!(elements.iter().all(|&it| ir.type_of(it) == element), "needs elements of type {}", element);
    Ok(())
}

fn verify_scalable(ir: &Ir, op: Op, part: &str, whole: &str) -> Result {
    let (part, whole, start) = (ir.get_type(op, part), ir.get_type(op, whole), ir.int_prop(op, "pos").unwrap_or(0));
    ensure!(is_scalable(ir, whole), "needs a scalable vector, but has {}", whole);
    let length = lane_count(ir, part);
    ensure!(start % length == 0, "needs a position that is a multiple of {}, but has {}", length, start);
    check_element(ir, part, whole)
}
