//! `affine.if`.

use super::applied::*;
use crate::dialects::constraints::*;
use crate::ir::{
    Arity, AttrConstraint, Dialect, IntegerSet, Ir, Op, OpSpec, Result, Trait, Value, counted, ensure, error,
};
use crate::syntax::{Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    d.op("affine.if", "Runs its first region if the operands satisfy affine constraints, and otherwise its second.")
        .operands("operands", ANY)
        .results("results", ANY)
        .prop("condition", AttrConstraint::IntegerSet)
        .region("thenRegion", Arity::One)
        .region("elseRegion", Arity::Optional)
        .ends_blocks_with("affine.yield")
        .syntax(parse, print)
        .traits(&[Trait::NoRegionArguments])
        .branches_to_one_region()
        .effects_of_regions()
        .speculatable_if(Ir::are_contents_speculatable)
        .verify(verify);
}

/// The condition of an `affine.if`.
#[derive(Clone, Copy)]
pub struct If<'a> {
    pub set: &'a IntegerSet,
    pub operands: &'a [Value],
}

impl<'a> If<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> If<'a> {
        let set = ir.as_integer_set(prop(ir, op, "condition")).expect("the verifier has checked the property's kind");
        If { set, operands: ir.operands(op) }
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let first = parser.here();
    let attr = parser.attr()?;
    let set = parser.ir.as_integer_set(attr);
    let set = set.ok_or_else(|| error!("expected an affine set, found {}", attr).at(parser.since(first)))?;
    spec.props.push(("condition", attr));
    spec.operands.extend(parse_arguments_for(parser, set.dims, set.symbols)?);
    spec.results.extend(parser.arrow_types()?);
    spec.regions.push(parser.region(&[])?);
    spec.regions.push(if parser.eat("else") { parser.region(&[])? } else { parser.ir.new_region() });
    parser.attr_dict(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (If { set, operands }, regions) = (If::of(ir, op), ir.regions(op));
    let style = RegionStyle::BODY.terminator(!ir.results(op).is_empty());
    print_call(printer.text(" "), prop(ir, op, "condition"), set.dims, operands);
    printer.arrow_types(&ir.types_of(ir.results(op))).text(" ").region(regions[0], style);
    if ir.entry_block(regions[1]).is_some() {
        printer.text(" else ").region(regions[1], style);
    }
    printer.attr_dict(op, &["condition"]);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let If { set, operands } = If::of(ir, op);
    let wanted = counted(set.inputs(), "operand");
    ensure!(set.inputs() == operands.len(), "needs {} for its condition, but has {}", wanted, operands.len());
    let has_else = ir.entry_block(ir.regions(op)[1]).is_some();
    ensure!(has_else || ir.results(op).is_empty(), "has results, and so needs an `else` region");
    Ok(())
}
