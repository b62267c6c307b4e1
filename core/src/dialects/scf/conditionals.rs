//! The ops that run one of their regions at most once: `scf.if`, `scf.index_switch` and `scf.execute_region`.

use super::pieces::*;
use crate::dialects::cases;
use crate::dialects::constraints::*;
use crate::ir::{Arity, Attr, AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Trait, Type, ensure};
use crate::syntax::{Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    d.op("scf.if", "Runs its first region if a condition holds, and else its second.")
        .operand("condition", I1)
        .results("results", ANY)
        .region("thenRegion", Arity::One)
        .region("elseRegion", Arity::Optional)
        .ends_blocks_with("scf.yield")
        .syntax(parse_if, print_if)
        .traits(&[Trait::NoRegionArguments])
        .branches_to_one_region()
        .effects_of_regions()
        .speculatable_if(Ir::are_contents_speculatable)
        .verify(verify_if);

    d.op("scf.index_switch", "Runs the region of the case that equals an index, or else the default.")
        .operand("arg", INDEX)
        .results("results", ANY)
        .cases()
        .ends_blocks_with("scf.yield")
        .syntax(parse_switch, print_switch)
        .effects_of_regions()
        .verify(verify_branches);

    d.op("scf.execute_region", "Runs its region once, which lets several blocks stand where one is allowed.")
        .results("results", ANY)
        .optional_prop("no_inline", AttrConstraint::Unit)
        .region("region", Arity::Many)
        .syntax(parse_execute, print_execute)
        .traits(&[Trait::NoRegionArguments])
        .branches_to_one_region()
        .effects_of_regions()
        .verify(verify_execute);
}

fn parse_if<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.operands.push(parser.value(Type::I1)?);
    spec.results.extend(parser.arrow_types()?);
    spec.regions.push(parser.region(&[])?);
    spec.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.ir.new_region() });
    parser.attr_dict(spec)
}

fn print_if(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (regions, style) = (ir.regions(op), RegionStyle::BODY.terminator(!ir.results(op).is_empty()));
    printer.text(" ").value(ir.operand(op, 0));
    print_result_types(printer, op);
    printer.text(" ").region(regions[0], style);
    if ir.entry_block(regions[1]).is_some() {
        printer.text(" else ").region(regions[1], style);
    }
    printer.attr_dict(op, &[]);
}

fn verify_if(ir: &Ir, op: Op) -> Result {
    let has_else = ir.entry_block(ir.regions(op)[1]).is_some();
    ensure!(has_else || ir.results(op).is_empty(), "has results, so it needs an `else` region to yield them too");
    verify_branches(ir, op)
}

fn verify_branches(ir: &Ir, op: Op) -> Result {
    let mut branches = ir.regions(op).iter().filter(|&&region| ir.entry_block(region).is_some());
    branches.try_for_each(|&region| verify_yield(ir, terminator(ir, region, "scf.yield")?, (ir.results(op), "result")))
}

fn parse_switch<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.operands.push(parser.value(Type::INDEX)?);
    parser.attr_dict(spec)?;
    if parser.eat("->") {
        spec.results.extend(parser.types()?);
    }
    cases::parse(parser, spec, |parser| parser.region_as_written(&[], false))
}

fn print_switch(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").value(ir.operand(op, 0)).attr_dict(op, &["cases"]);
    if let results @ [_, ..] = ir.results(op) {
        printer.text(" -> ").types_of(results);
    }
    cases::print(printer, op);
}

fn parse_execute<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.results.extend(parser.arrow_types()?);
    if parser.eat("no_inline") {
        spec.props.push(("no_inline", Attr::UNIT));
    }
    spec.regions.push(parser.region(&[])?);
    parser.attr_dict(spec)
}

fn print_execute(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.arrow_types(&ir.types_of(ir.results(op)));
    printer.text(if ir.prop(op, "no_inline").is_some() { " no_inline " } else { " " });
    printer.region(ir.regions(op)[0], RegionStyle::BODY).attr_dict(op, &["no_inline"]);
}

fn verify_execute(ir: &Ir, op: Op) -> Result {
    ensure!(ir.body(op).is_some(), "needs at least one block");
    let mut yields =
        ir.blocks(ir.regions(op)[0]).filter_map(|block| ir.last_op(block)).filter(|&it| ir.is(it, "scf.yield"));
    yields.try_for_each(|yield_op| verify_yield(ir, yield_op, (ir.results(op), "result")))
}
