//! `affine.linearize_index` and `affine.delinearize_index`: between one index and its digits in a mixed radix.

use super::applied::prop;
use crate::dialects::constraints::*;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::ir::{
    Attr, AttrConstraint, DYNAMIC, Dialect, Ir, Op, OpSpec, Presence, Result, Type, Value, attr_constraint, counted,
    ensure, list,
};
use crate::syntax::{Parser, Printer};

const FLAG: AttrConstraint = attr_constraint!("a flag", AnyOf(list![Unit, Bool]));

pub(super) fn define(d: &mut Dialect) {
    d.op("affine.delinearize_index", "Splits an index into its coordinates in a box of given sizes.")
        .operand("linear_index", INDEX)
        .operands("dynamic_basis", INDEX)
        .results("multi_index", INDEX)
        .prop("static_basis", AttrConstraint::Ints(Type::I64))
        .syntax(parse_delinearize, print_delinearize)
        .pure()
        .verify(verify_basis)
        .verify(verify_divisors);
    d.op("affine.linearize_index", "Joins coordinates in a box of given sizes into one index.")
        .operands("multi_index", INDEX)
        .operands("dynamic_basis", INDEX)
        .result("linear_index", INDEX)
        .prop("static_basis", AttrConstraint::Ints(Type::I64))
        .prop_with("disjoint", FLAG, Presence::with_default(|_| Attr::FALSE))
        .native_property("disjoint")
        .syntax(parse_linearize, print_linearize)
        .pure()
        .verify(verify_basis);
}

/// The sizes as they are written. The outermost coordinate may have none, since no computation needs it.
pub fn basis_of(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    index_list::of(ir, op, "dynamic_basis", "static_basis")
}

/// The size of each coordinate but the outermost.
pub fn inner_basis_of(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    let mut basis = basis_of(ir, op);
    basis.split_off((basis.len() + 1 - ir.group(op, "multi_index").len()).min(basis.len()))
}

/// Whether the op promises that each coordinate lies within its size.
pub fn is_disjoint(ir: &Ir, linearize: Op) -> bool {
    prop(ir, linearize, "disjoint") != Attr::FALSE
}

pub fn linearize_index(ir: &Ir, indices: &[Value], basis: &[OpFoldResult], is_disjoint: bool) -> OpSpec<'static> {
    let spec = OpSpec::new("affine.linearize_index").operands(indices).result(Type::INDEX);
    index_list::push(ir, spec, "static_basis", basis).prop("disjoint", is_disjoint.then_some(Attr::UNIT))
}

/// `count` is the number of results: that of the sizes, or one more.
pub fn delinearize_index(ir: &Ir, index: Value, basis: &[OpFoldResult], count: usize) -> OpSpec<'static> {
    let spec = OpSpec::new("affine.delinearize_index").operand(index).results(&vec![Type::INDEX; count]);
    index_list::push(ir, spec, "static_basis", basis)
}

fn parse_delinearize<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.push_group(&[parser.value(Type::INDEX)?]);
    parse_basis(parser, spec, "into")
}

fn parse_linearize<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.props.extend(parser.eat("disjoint").then_some(("disjoint", Attr::UNIT)));
    spec.push_group(&parser.delimited("[", "]", |parser| parser.value(Type::INDEX))?);
    parse_basis(parser, spec, "by")
}

/// `word (4, %n) {...} : types`.
fn parse_basis<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>, word: &str) -> Result {
    parser.expect(word)?;
    let basis = parser.delimited("(", ")", Parser::op_fold_result)?;
    *spec = index_list::push(parser.ir, std::mem::take(spec), "static_basis", &basis);
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    spec.results.extend(parser.types()?);
    Ok(())
}

fn print_delinearize(printer: &mut Printer, op: Op) {
    let index = printer.ir.operand(op, 0);
    print_basis(printer.text(" ").value(index).text(" into"), op);
}

fn print_linearize(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(if is_disjoint(ir, op) { " disjoint [" } else { " [" }).values(ir.group(op, "multi_index"));
    print_basis(printer.text("] by"), op);
}

fn print_basis(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" (").list(basis_of(ir, op), Printer::op_fold_result).text(")");
    printer.optional_dictionary(ir.entries(ir.attrs(op))).text(" : ").types_of(ir.results(op));
}

fn verify_basis(ir: &Ir, op: Op) -> Result {
    let (sizes, coordinates) = (ir.ints_prop(op, "static_basis").len(), ir.group(op, "multi_index").len());
    ensure!(
        coordinates == sizes || coordinates == sizes + 1,
        "has {} for {}, but only the first coordinate may lack a size",
        counted(sizes, "size"),
        counted(coordinates, "coordinate")
    );
    index_list::verify(ir, op, "dynamic_basis", "static_basis", sizes)
}

fn verify_divisors(ir: &Ir, op: Op) -> Result {
    for &size in ir.ints_prop(op, "static_basis") {
        ensure!(size > 0 || size == DYNAMIC, "needs positive sizes, not {}", size);
    }
    Ok(())
}
