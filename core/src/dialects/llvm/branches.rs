//! Branches. Their parts are named as those of `cf` are, so that the two dialects share rules and semantics.

use super::types::VALUE;
use crate::dialects::cf;
use crate::dialects::constraints::I1;
use crate::ir::{AttrConstraint, AttrKind, Dialect, Op, OpSpec, Result, Trait, Type, TypeConstraint, error};
use crate::syntax::{Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    d.op("llvm.br", "Jumps to a block, and passes values to its arguments.")
        .operands("destOperands", VALUE)
        .successor("dest", "destOperands")
        .kept_props("loop_annotation")
        .format(cf::BRANCH_FORMAT)
        .traits(&[Trait::Terminator])
        .pure();
    d.op("llvm.cond_br", "Jumps to the first block if a condition holds, and else to the second.")
        .operand("condition", I1)
        .operands("trueDestOperands", VALUE)
        .operands("falseDestOperands", VALUE)
        .optional_prop("branch_weights", AttrConstraint::Ints(Type::I32))
        .kept_props("loop_annotation")
        .successor("trueDest", "trueDestOperands")
        .successor("falseDest", "falseDestOperands")
        .format(cf::CONDITIONAL_BRANCH_FORMAT)
        .traits(&[Trait::Terminator])
        .pure();
    d.op("llvm.switch", "Jumps to the block of the case that equals an integer, or else to the default.")
        .operand("flag", TypeConstraint::AnySignlessInteger)
        .operands("defaultOperands", VALUE)
        .operands("caseOperands", VALUE)
        .optional_prop("case_values", cf::CASE_VALUES)
        .optional_prop("branch_weights", AttrConstraint::Ints(Type::I32))
        .successor("defaultDestination", "defaultOperands")
        .successors("caseDestinations", "caseOperands", "case_operand_segments")
        .syntax(parse_switch, print_switch)
        .traits(&[Trait::Terminator])
        .pure()
        .verify(cf::verify_switch);
    d.op("llvm.unreachable", "Ends a block that control never leaves.")
        .traits(&[Trait::Terminator])
        .format("attr-dict");
}

/// `%flag : i32, ^default [1: ^one(%a : f32)]`.
fn parse_switch<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (flag, first) = (parser.operand()?, parser.here());
    let ty = parser.colon_type()?;
    if !parser.ir.is_signless_int(ty) {
        return Err(error!("`llvm.switch` needs a signless integer, found {}", ty).at(parser.since(first)));
    }
    let flag = parser.resolve(flag, ty)?;
    parser.expect(",")?;
    let default = cf::parse_destination(parser)?;
    let cases = parser.delimited("[", "]", |parser| {
        let value = cf::parse_case_value(parser, ty)?;
        parser.expect(":")?;
        Ok((value, cf::parse_destination(parser)?))
    })?;
    let cases: Vec<_> = cases.iter().map(|(value, (block, operands))| (*value, (*block, &operands[..]))).collect();
    *spec = OpSpec { name: spec.name, ..cf::switch(parser.ir, flag, (default.0, &default.1), &cases) };
    parser.attr_dict(spec)
}

fn print_switch(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").typed_values(&[ir.operand(op, 0)]).text(", ");
    cf::print_destination(printer, op, 0);
    printer.text(" [");
    for (case, value) in cf::case_values(ir, op).into_iter().enumerate() {
        if let AttrKind::Int(_, value) = ir.attr_kind(value) {
            printer.text(if case > 0 { "," } else { "" }).newline().text("  ").display(value).text(": ");
        }
        cf::print_destination(printer, op, case + 1);
    }
    printer.newline().text("]").attr_dict(op, &["case_values", "case_operand_segments"]);
}
