//! `cf.switch`.

use super::Target;
use crate::dialects::constraints::*;
use crate::ir::{
    Attr, AttrConstraint, AttrKind, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Type, TypeConstraint, TypeKind,
    Value, VectorType, attr_constraint, counted, ensure, error, list, type_constraint,
};
use crate::syntax::{Parser, Printer};

const INTEGERS: TypeConstraint = type_constraint!("made of integers", Element(list![AnyOf(list![AnyInteger, INDEX])]));
pub(in crate::dialects) const CASE_VALUES: AttrConstraint =
    attr_constraint!("dense integers", Dense, Typed(list![INTEGERS]));

pub(super) fn define(d: &mut Dialect) {
    d.op("cf.switch", "Jumps to the block of the case that equals an integer, or else to the default.")
        .operand("flag", INTEGER)
        .operands("defaultOperands", ANY)
        .operands("caseOperands", ANY)
        .optional_prop("case_values", CASE_VALUES)
        .successor("defaultDestination", "defaultOperands")
        .successors("caseDestinations", "caseOperands", "case_operand_segments")
        .syntax(parse, print)
        .custom_form_if(cases_fit_64_bits)
        .traits(&[Trait::Terminator])
        .pure()
        .verify(verify);
}

/// A `cf.switch` whose case values are integer attributes of the flag's type.
pub fn switch<'a>(ir: &Ir, flag: Value, default: Target, cases: &[(Attr, Target)]) -> OpSpec<'a> {
    let operands: Vec<Value> = cases.iter().flat_map(|(_, target)| target.1).copied().collect();
    let sizes = cases.iter().map(|(_, target)| target.1.len() as i64).collect();
    let values = (!cases.is_empty()).then(|| {
        let vector = VectorType { shape: vec![cases.len() as i64], scalable: vec![false], element: ir.type_of(flag) };
        ir.dense_attr(ir.make_type(TypeKind::Vector(vector)), cases.iter().map(|case| case.0))
    });
    let mut spec = OpSpec::new("cf.switch").operand(flag).operands(default.1).operands(&operands).successor(default.0);
    spec.successors.extend(cases.iter().map(|(_, target)| target.0));
    spec.prop("case_values", values).prop("case_operand_segments", ir.ints_attr(Type::I32, sizes))
}

/// The value of each case. Case `n` leads to successor `n + 1`.
pub fn case_values(ir: &Ir, op: Op) -> Vec<Attr> {
    let Some(dense) = ir.prop(op, "case_values").and_then(|attr| ir.as_dense(attr)) else { return Vec::new() };
    (0..ir.successors(op).len() - 1).map(|case| dense.element(ir, case)).collect()
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let flag = parser.operand()?;
    let first = parser.here();
    let ty = parser.colon_type()?;
    if !parser.ir.is_int(ty) {
        return Err(error!("`cf.switch` needs an integer, found {}", ty).at(parser.since(first)));
    }
    let flag = parser.resolve(flag, ty)?;
    [",", "[", "default"].iter().try_for_each(|word| parser.expect(word))?;
    let default = parse_target(parser)?;
    let mut cases = Vec::new();
    while parser.eat(",") {
        cases.push((parse_case_value(parser, ty)?, parse_target(parser)?));
    }
    parser.expect("]")?;
    let cases: Vec<_> = cases.iter().map(|(value, (block, operands))| (*value, (*block, &operands[..]))).collect();
    *spec = OpSpec { name: spec.name, ..switch(parser.ir, flag, (default.0, &default.1), &cases) };
    parser.attr_dict(spec)
}

/// A case may be written as either reading of the type's bits, whatever its signedness.
pub(in crate::dialects) fn parse_case_value(parser: &mut Parser, ty: Type) -> Result<Attr> {
    if !parser.at_integer() {
        return Err(parser.expected("a case value"));
    }
    let signless = parser.ir.int_type(parser.ir.int_width(ty).unwrap_or(64));
    let bits = parser.attr_of_type(signless)?;
    Ok(match parser.ir.attr_kind(bits) {
        AttrKind::Int(_, value) => parser.ir.int_attr(ty, value.clone()),
        _ => bits,
    })
}

/// MLIR reads each case of the custom form as a signed 64-bit number.
fn cases_fit_64_bits(ir: &Ir, op: Op) -> bool {
    case_values(ir, op).into_iter().all(|value| ir.as_int(value).is_some())
}

/// `: ^block(%a : i32)`.
fn parse_target(parser: &mut Parser) -> Result<(Block, Vec<Value>)> {
    parser.expect(":")?;
    parse_destination(parser)
}

/// `^block(%a : i32)`.
pub(in crate::dialects) fn parse_destination(parser: &mut Parser) -> Result<(Block, Vec<Value>)> {
    let block = parser.successor()?;
    if !parser.eat("(") {
        return Ok((block, Vec::new()));
    }
    let operands = parser.typed_values()?;
    parser.expect(")")?;
    Ok((block, operands))
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let flag = ir.get(op, "flag");
    let width = ir.int_width(ir.type_of(flag)).unwrap_or(64);
    printer.text(" ").typed_values(&[flag]).text(", [").newline().text("  default");
    print_target(printer, op, 0);
    for (case, value) in case_values(ir, op).into_iter().enumerate() {
        if let AttrKind::Int(_, value) = ir.attr_kind(value) {
            // MLIR prints a case as unsigned, but from 64 bits on it can only read the signed number.
            printer.text(",").newline().text("  ").display(if width < 64 {
                value.unsigned(width)
            } else {
                value.clone()
            });
        }
        print_target(printer, op, case + 1);
    }
    if ir.prop(op, "case_values").is_some() {
        printer.newline();
    }
    printer.text("]").attr_dict(op, &["case_values", "case_operand_segments"]);
}

fn print_target(printer: &mut Printer, op: Op, successor: usize) {
    print_destination(printer.text(": "), op, successor);
}

pub(in crate::dialects) fn print_destination(printer: &mut Printer, op: Op, successor: usize) {
    let ir = printer.ir;
    printer.successor(ir.successors(op)[successor]);
    if let Some(operands @ [_, ..]) = ir.successor_operands(op, successor) {
        printer.text("(").typed_values(operands).text(")");
    }
}

pub(in crate::dialects) fn verify(ir: &Ir, op: Op) -> Result {
    let (flag, cases) = (ir.get_type(op, "flag"), ir.successors(op).len() - 1);
    let ty = ir.prop(op, "case_values").and_then(|values| ir.attr_type(values));
    let element = ty.map_or(flag, |ty| ir.element_or_self(ty));
    ensure!(element == flag, "compares a flag of type {} with cases of type {}", flag, element);
    let values = ty.and_then(|ty| ir.element_count(ty)).unwrap_or(0);
    ensure!(values == cases as i64, "has {} for {}", counted(values as usize, "case value"), counted(cases, "case"));
    Ok(())
}
