//! Loops and branches.

use super::types::*;
use super::{EXPRESSION, YIELD};
use crate::dialects::cases;
use crate::dialects::constraints::I1;
use crate::ir::{Arity, Dialect, Ir, Op, OpDef, OpSpec, Result, Trait, Type, bail, ensure};
use crate::syntax::{Argument, Parser, Printer, RegionStyle};

const DO: &str = "emitc.do";

pub(super) fn define(d: &mut Dialect) {
    statement(d.op("emitc.for", "C's `for` over a range."))
        .operand("lowerBound", C_INTEGER)
        .operand("upperBound", C_INTEGER)
        .operand("step", C_INTEGER)
        .same_type(&["lowerBound", "upperBound", "step"])
        .region("region", Arity::One)
        .ends_blocks_with(YIELD)
        .syntax(parse_for, print_for)
        .verify(verify_for);

    statement(d.op("emitc.if", "C's `if`, with or without `else`."))
        .operand("condition", I1)
        .region("thenRegion", Arity::One)
        .region("elseRegion", Arity::Optional)
        .ends_blocks_with(YIELD)
        .traits(&[Trait::NoRegionArguments])
        .branches_to_one_region()
        .format("$condition $thenRegion (`else` $elseRegion^)? attr-dict");

    statement(d.op("emitc.switch", "C's `switch`, with a `break` after each case."))
        .operand("arg", C_INTEGER)
        .cases()
        .ends_blocks_with(YIELD)
        .syntax(parse_switch, print_switch);

    statement(d.op(DO, "C's `do ... while`."))
        .region("bodyRegion", Arity::One)
        .region("conditionRegion", Arity::One)
        .traits(&[Trait::NoTerminator, Trait::NoRegionArguments])
        .format("$bodyRegion `while` $conditionRegion attr-dict-with-keyword")
        .verify(verify_do);

    d.op(YIELD, "Ends a region, with its value if it has one.")
        .optional_operand("result", C_TYPE)
        .inside(&[DO, EXPRESSION, "emitc.for", "emitc.if", "emitc.switch"])
        .traits(&[Trait::Terminator])
        .pure()
        .format("attr-dict ($result^ `:` type($result))?")
        .verify(verify_yield);
}

fn statement(def: &mut OpDef) -> &mut OpDef {
    def.default_dialect("emitc").effects_of_regions()
}

fn parse_for<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let variable = parser.value_name()?;
    let mut bounds = Vec::new();
    for word in ["=", "to", "step"] {
        parser.expect(word)?;
        bounds.push(parser.operand()?);
    }
    let ty = if parser.eat(":") { parser.ty()? } else { Type::INDEX };
    spec.operands.extend(parser.resolve_all(&bounds, ty)?);
    spec.regions.push(parser.region(&[Argument::new(variable, ty)])?);
    parser.attr_dict(spec)
}

fn print_for(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let Some(&[variable]) = ir.body(op).map(|body| ir.args(body)) else { return };
    printer.text(" ").definition(variable);
    for (word, &bound) in [" = ", " to ", " step "].into_iter().zip(ir.operands(op)) {
        printer.text(word).value(bound);
    }
    if ir.type_of(variable) != Type::INDEX {
        printer.text("  : ").type_of(variable);
    }
    let region = ir.regions(op)[0];
    let style = RegionStyle::BODY.terminator(printer.has_explicit_terminator(region));
    printer.text(" ").region(region, style).attr_dict(op, &[]);
}

fn verify_for(ir: &Ir, op: Op) -> Result {
    let (args, bounds) = (ir.body(op).map(|body| ir.types_of(ir.args(body))), ir.get_type(op, "step"));
    let args = args.unwrap_or_default();
    ensure!(args == [bounds], "needs its block to take one {}, as its bounds are, but it takes {}", bounds, args);
    Ok(())
}

fn parse_switch<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (operand, ty) = (parser.operand()?, parser.colon_type()?);
    spec.operands.push(parser.resolve(operand, ty)?);
    parser.attr_dict(spec)?;
    cases::parse(parser, spec, |parser| parser.region(&[]))
}

fn print_switch(printer: &mut Printer, op: Op) {
    let operands = printer.ir.operands(op);
    cases::print(printer.text(" ").typed_values(operands).attr_dict(op, &["cases"]), op);
}

fn verify_do(ir: &Ir, op: Op) -> Result {
    let ops_of = |position: usize| ir.blocks(ir.regions(op)[position]).flat_map(|block| ir.ops(block));
    if let Some(last) = ops_of(0).last().filter(|&last| ir.has_trait(last, Trait::Terminator)) {
        bail!("has a body that ends with {}, but it takes no terminator", last);
    }
    let condition: Vec<Op> = ops_of(1).collect();
    let is_well_formed = matches!(condition[..], [test, last]
        if ir.is(test, EXPRESSION) && ir.is(last, YIELD) && ir.operands(last) == ir.results(test));
    ensure!(is_well_formed, "needs as its condition one `emitc.expression`, and then a `yield` of its result");
    let ty = ir.result_type(condition[0]);
    ensure!(ty == Type::I1, "needs a condition of type `i1`, not {}", ty);
    Ok(())
}

/// An expression and a `do` check their own.
fn verify_yield(ir: &Ir, op: Op) -> Result {
    let Some(parent) = ir.parent_op(op).filter(|&it| !ir.is(it, DO) && !ir.is(it, EXPRESSION)) else { return Ok(()) };
    ensure!(ir.operands(op).is_empty(), "gives a value, but {} has no result", parent);
    Ok(())
}
