//! Loops and branches.

use rustc_hash::FxHashSet;

use super::types::*;
use super::{EXPRESSION, YIELD};
use crate::dialects::constraints::I1;
use crate::ir::{Arity, Dialect, Ir, Op, OpDef, OpSpec, PropKind, Result, Trait, Type, bail, counted, ensure};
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
        .traits(&[Trait::RunsOneRegionOnce, Trait::NoRegionArguments])
        .format(" $condition $thenRegion{ else $elseRegion} attr-dict");

    statement(d.op("emitc.switch", "C's `switch`, with a `break` after each case."))
        .operand("arg", C_INTEGER)
        .prop("cases", PropKind::Ints(Type::I64))
        .region("defaultRegion", Arity::One)
        .regions("caseRegions", Arity::One)
        .ends_blocks_with(YIELD)
        .traits(&[Trait::RunsOneRegionOnce, Trait::NoRegionArguments])
        .syntax(parse_switch, print_switch)
        .verify(verify_switch);

    statement(d.op(DO, "C's `do ... while`."))
        .region("bodyRegion", Arity::One)
        .region("conditionRegion", Arity::One)
        .traits(&[Trait::NoTerminator, Trait::NoRegionArguments])
        .format(" $bodyRegion while $conditionRegion attr-dict-with-keyword")
        .verify(verify_do);

    d.op(YIELD, "Ends a region, with its value if it has one.")
        .optional_operand("result", C_TYPE)
        .inside(&[DO, EXPRESSION, "emitc.for", "emitc.if", "emitc.switch"])
        .traits(&[Trait::Terminator])
        .pure()
        .format(" attr-dict{ $result : type($result)}")
        .verify(verify_yield);
}

fn statement(def: &mut OpDef) -> &mut OpDef {
    def.default_dialect("emitc").effects_of_regions()
}

fn parse_for(parser: &mut Parser, spec: &mut OpSpec<'static>) -> Result {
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

fn parse_switch(parser: &mut Parser, spec: &mut OpSpec<'static>) -> Result {
    let (operand, ty) = (parser.operand()?, parser.colon_type()?);
    spec.operands.push(parser.resolve(operand, ty)?);
    parser.attr_dict(spec)?;
    ensure!(spec.get_prop("cases").is_none(), "`cases` is given twice");
    let mut cases = Vec::new();
    while parser.eat("case") {
        cases.push(parser.integer()?);
        spec.regions.push(parser.region(&[])?);
    }
    spec.props.push(("cases", parser.ir.ints_attr(Type::I64, cases)));
    parser.expect("default")?;
    spec.regions.insert(0, parser.region(&[])?);
    Ok(())
}

fn print_switch(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (default, regions) = (ir.regions(op)[0], &ir.regions(op)[1..]);
    printer.text(" ").typed_values(ir.operands(op)).attr_dict(op, &["cases"]).text(" ");
    for (&case, &region) in ir.ints_prop(op, "cases").iter().zip(regions) {
        printer.newline().text("case ").int(case).text(" ").region(region, RegionStyle::BODY);
    }
    let style = RegionStyle::BODY.terminator(printer.has_explicit_terminator(default));
    printer.newline().text("default ").region(default, style);
}

fn verify_switch(ir: &Ir, op: Op) -> Result {
    let (cases, regions) = (ir.ints_prop(op, "cases"), ir.regions(op).len() - 1);
    ensure!(
        cases.len() == regions,
        "has {}, but {} for them",
        counted(cases.len(), "case"),
        counted(regions, "region")
    );
    let mut seen = FxHashSet::default();
    match cases.iter().find(|&&case| !seen.insert(case)) {
        Some(&case) => bail!("has the case {} twice", case),
        None => Ok(()),
    }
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
