//! Reading and replacing the members of structs and arrays, and the elements of vectors.

use super::types::{AGGREGATE, VALUE, VECTOR, as_array_type, is_pointer, member_type, struct_members};
use super::{EXTRACT_VALUE, INSERT_VALUE};
use crate::dialects::constraints::ANY;
use crate::interfaces::{DescriptorAccess, Field};
use crate::ir::{
    AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Type, TypeConstraint, TypeKind, VectorType, ensure, error, limits,
};
use crate::syntax::{Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    d.op(EXTRACT_VALUE, "A member of a struct or an array.")
        .operand("container", AGGREGATE)
        .prop("position", AttrConstraint::Ints(Type::I64))
        .result("res", ANY)
        .syntax(parse_access, print_access)
        .verify_types(verify_access)
        .accesses_descriptor(descriptor_access)
        .pure();
    d.op(INSERT_VALUE, "A struct or an array with one member replaced.")
        .operand("container", AGGREGATE)
        .operand("value", VALUE)
        .prop("position", AttrConstraint::Ints(Type::I64))
        .result("res", AGGREGATE)
        .same_type(&["container", "res"])
        .syntax(parse_access, print_access)
        .verify_types(verify_access)
        .accesses_descriptor(descriptor_access)
        .pure();
    d.op("llvm.extractelement", "An element of a vector.")
        .operand("vector", VECTOR)
        .operand("position", TypeConstraint::AnySignlessInteger)
        .result("res", ANY)
        .derive_type("res", "the element type", "vector", Ir::element_type)
        .format("$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
        .pure();
    d.op("llvm.insertelement", "A vector with one element replaced.")
        .operand("vector", VECTOR)
        .operand("value", ANY)
        .operand("position", TypeConstraint::AnySignlessInteger)
        .result("res", VECTOR)
        .same_type(&["vector", "res"])
        .derive_type("value", "the element type", "vector", Ir::element_type)
        .format("$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
        .pure();
    d.op("llvm.shufflevector", "A vector of elements that a mask picks from two others. A -1 picks poison.")
        .operand("v1", VECTOR)
        .operand("v2", VECTOR)
        .prop("mask", AttrConstraint::Ints(Type::I32))
        .result("res", VECTOR)
        .same_type(&["v1", "v2"])
        .syntax(parse_shuffle, print_shuffle)
        .verify_types(verify_shuffle)
        .pure();
}

/// Nothing marks a struct as a descriptor, so any that has the members of one counts as one.
fn descriptor_access(ir: &Ir, op: Op) -> Option<DescriptorAccess> {
    let (descriptor, is_pointer) = (*ir.operands(op).first()?, |ty| is_pointer(ir, ty));
    let rank = match struct_members(ir, ir.type_of(descriptor))?[..] {
        [Type::I64, ranked] if is_pointer(ranked) => None,
        [allocated, aligned, index, ref numbers @ ..]
            if is_pointer(allocated) && aligned == allocated && ir.is_int(index) =>
        {
            match *numbers {
                [] => Some(0),
                [sizes, strides] if sizes == strides => {
                    Some(usize::try_from(as_array_type(ir, sizes).filter(|array| array.1 == index)?.0).ok()?)
                }
                _ => return None,
            }
        }
        _ => return None,
    };
    if rank.is_some_and(|rank| rank as u64 > limits::MEMBERS) {
        return None;
    }
    let field = match *ir.ints_prop(op, "position") {
        [3, dim] => Some(Field::Size(dim as usize)),
        [4, dim] => Some(Field::Stride(dim as usize)),
        [position] => Field::all(rank.map(|_| 0)).get(position as usize).copied(),
        _ => return None,
    };
    Some(DescriptorAccess { descriptor, rank, field, inserted: ir.operands(op).get(1).copied() })
}

fn member_or_error(ir: &Ir, container: Type, position: &[i64]) -> Result<Type> {
    let member = member_type(ir, container, position).filter(|_| !position.is_empty());
    member.ok_or_else(|| error!("finds no member at `{}` in {}", format!("{position:?}"), container))
}

/// `%container[3, 0] : type`, which for an insertion comes after `%value,`.
fn parse_access<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let value = (spec.name == INSERT_VALUE).then(|| parser.operand()).transpose()?;
    value.map_or(Ok(()), |_| parser.expect(","))?;
    let (container, first) = (parser.operand()?, parser.here());
    let position = parser.delimited("[", "]", Parser::integer)?;
    let span = parser.since(first);
    parser.attr_dict(spec)?;
    let ty = parser.colon_type()?;
    let member = member_type(parser.ir, ty, &position).filter(|_| !position.is_empty());
    let member = member.ok_or_else(|| error!("{} has no member at this position", ty).at(span))?;
    spec.props.push(("position", parser.ir.ints_attr(Type::I64, position)));
    spec.operands.push(parser.resolve(container, ty)?);
    spec.operands.extend(value.map(|value| parser.resolve(value, member)).transpose()?);
    spec.results.push(if value.is_some() { ty } else { member });
    Ok(())
}

fn print_access(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    if let &[_, value] = ir.operands(op) {
        printer.text(" ").value(value).text(",");
    }
    let container = ir.operand(op, 0);
    printer.text(" ").value(container).text("[").list(ir.ints_prop(op, "position").iter().copied(), Printer::int);
    // MLIR leaves a space at the end of the line.
    printer.text("]").optional_dictionary(ir.entries(ir.attrs(op))).text(" : ").type_of(container).text(" ");
}

fn verify_access(ir: &Ir, op: Op) -> Result {
    let member = member_or_error(ir, ir.get_type(op, "container"), ir.ints_prop(op, "position"))?;
    let given = ir.operands(op).get(1).map_or(ir.result_type(op), |&value| ir.type_of(value));
    ensure!(given == member, "has {} for a member of type {}", given, member);
    Ok(())
}

/// The vector with one element of `source` for each entry of a mask.
fn shuffled_type(ir: &Ir, source: Type, length: usize) -> Option<Type> {
    let source = ir.as_vector(source).filter(|vector| vector.shape.len() == 1 && length > 0)?;
    Some(ir.make_type(TypeKind::Vector(VectorType { shape: vec![length as i64], ..source.clone() })))
}

/// `%a, %b [0, 4] : vector<4xf32>`.
fn parse_shuffle<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let operands = parser.operands()?;
    let mask = parser.stripped_attr(&AttrConstraint::Ints(Type::I32))?;
    spec.props.push(("mask", mask));
    parser.attr_dict(spec)?;
    let ty = parser.colon_type()?;
    let result = shuffled_type(parser.ir, ty, parser.ir.as_ints(mask).map_or(0, <[i64]>::len));
    spec.results.push(result.ok_or_else(|| error!("a shuffle needs a mask, and vectors with one dimension"))?);
    spec.operands.extend(parser.resolve_all(&operands, ty)?);
    Ok(())
}

fn print_shuffle(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").values(ir.operands(op)).text(" [").list(ir.ints_prop(op, "mask").iter().copied(), Printer::int);
    printer.text("]").attr_dict(op, &["mask"]).text(" : ").type_of(ir.operand(op, 0)).text(" ");
}

fn verify_shuffle(ir: &Ir, op: Op) -> Result {
    let (source, mask) = (ir.get_type(op, "v1"), ir.ints_prop(op, "mask"));
    let result = ir.result_type(op);
    ensure!(shuffled_type(ir, source, mask.len()) == Some(result), "has a mask that does not give {}", result);
    let count = ir.element_count(source).unwrap_or(0).saturating_mul(2);
    match mask.iter().find(|index| !(-1..count).contains(index)) {
        Some(&index) => Err(error!("picks element {}, but its operands have {} together", index, count)),
        None => Ok(()),
    }
}
