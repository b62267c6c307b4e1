//! `affine.apply`, `affine.min` and `affine.max`: a map's results as a value.

use super::applied::*;
use crate::dialects::constraints::*;
use crate::ir::{AffineMap, AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Result, Type, Value, ensure};
use crate::syntax::{ParseFn, Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    let apply = d.op("affine.apply", "Computes the one result of an affine map.");
    of_map(apply, "mapOperands", parse_apply).verify(verify_apply);
    for (name, summary) in [
        ("affine.min", "Gives the smallest result of an affine map."),
        ("affine.max", "Gives the largest result of an affine map."),
    ] {
        of_map(d.op(name, summary), "operands", parse_extremum).verify(verify_extremum);
    }
}

fn of_map<'a>(def: &'a mut OpDef, operands: &'static str, parse: ParseFn) -> &'a mut OpDef {
    def.operands(operands, INDEX)
        .result("result", INDEX)
        .prop("map", AttrConstraint::AffineMap)
        .syntax(parse, print)
        .pure()
}

/// An `affine.apply` exactly as given.
pub fn apply(ir: &Ir, map: AffineMap, operands: &[Value]) -> OpSpec<'static> {
    OpSpec::new("affine.apply").operands(operands).prop("map", ir.affine_map_attr(map)).result(Type::INDEX)
}

fn parse_apply<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (map, dims, symbols) = parse_map(parser)?;
    spec.props.push(("map", map));
    spec.operands.extend(parse_arguments_for(parser, dims, symbols)?);
    spec.results.push(Type::INDEX);
    parser.attr_dict(spec)
}

/// Unlike `affine.apply`, these do not mind on which side of the brackets an operand is written.
fn parse_extremum<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.props.push(("map", parse_map(parser)?.0));
    spec.operands.extend(parse_arguments(parser)?.1);
    spec.results.push(Type::INDEX);
    parser.attr_dict(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let Applied { map, operands } = Applied::of(printer.ir, op);
    let attr = prop(printer.ir, op, "map");
    print_call(printer.text(" "), attr, map.dims, operands);
    printer.attr_dict(op, &["map"]);
}

fn verify_apply(ir: &Ir, op: Op) -> Result {
    let applied = Applied::of(ir, op);
    applied.verify_count("map")?;
    ensure!(applied.map.results.len() == 1, "needs a map with one result, not {}", applied.map.results.len());
    Ok(())
}

fn verify_extremum(ir: &Ir, op: Op) -> Result {
    let applied = Applied::of(ir, op);
    ensure!(!applied.map.results.is_empty(), "needs a map with at least one result");
    applied.verify_count("map")
}
