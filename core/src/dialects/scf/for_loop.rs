//! `scf.for`.

use super::pieces::*;
use crate::dialects::constraints::*;
use crate::ir::{Arity, Attr, AttrConstraint, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Type, Value, ensure};
use crate::syntax::{Argument, Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    d.op("scf.for", "Counts from a lower bound up to an upper one, and may carry values from each round to the next.")
        .operand("lowerBound", SIGNLESS_INTEGER_OR_INDEX)
        .operand("upperBound", SIGNLESS_INTEGER_OR_INDEX)
        .operand("step", SIGNLESS_INTEGER_OR_INDEX)
        .operands("initArgs", ANY)
        .results("results", ANY)
        .optional_prop("unsignedCmp", AttrConstraint::Unit)
        .same_type(&["lowerBound", "upperBound", "step"])
        .region("region", Arity::One)
        .ends_blocks_with("scf.yield")
        .syntax(parse, print)
        .traits(&[Trait::AutomaticAllocationScope])
        .iterates("initArgs")
        .effects_of_regions()
        // With any other step the loop might never end.
        .speculatable_if(|ir, op| ir.constant_int(ir.get(op, "step")) == Some(1) && ir.are_contents_speculatable(op))
        .verify(verify);
}

/// The parts of a valid `scf.for`.
#[derive(Clone, Copy)]
pub struct For<'a> {
    pub lower: Value,
    pub upper: Value,
    pub step: Value,
    pub inits: &'a [Value],
    pub is_unsigned: bool,
    pub body: Block,
    pub variable: Value,
    /// The body's arguments after the induction variable.
    pub carried: &'a [Value],
}

impl<'a> For<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> For<'a> {
        let (operands, body) = (ir.operands(op), ir.body(op).expect("a valid loop has a body"));
        For {
            lower: operands[0],
            upper: operands[1],
            step: operands[2],
            inits: &operands[3..],
            is_unsigned: ir.prop(op, "unsignedCmp").is_some(),
            body,
            variable: ir.args(body)[0],
            carried: &ir.args(body)[1..],
        }
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    if parser.eat("unsigned") {
        spec.props.push(("unsignedCmp", Attr::UNIT));
    }
    let variable = parser.value_name()?;
    let mut after = |word| parser.expect(word).and_then(|()| parser.operand());
    let bounds = [after("=")?, after("to")?, after("step")?];
    let mut bindings = Bindings::default();
    if parser.eat("iter_args") {
        bindings = Bindings::parse(parser)?;
        if !parser.at("->") {
            return Err(parser.expected("`->` and the types of the loop-carried values"));
        }
        spec.results.extend(parser.arrow_types()?);
    }
    let ty = if parser.at(":") { parser.colon_type()? } else { Type::INDEX };
    for bound in bounds {
        spec.operands.push(parser.resolve(bound, ty)?);
    }
    let (mut args, inits) = bindings.resolve(parser, &spec.results)?;
    spec.operands.extend(inits);
    args.insert(0, Argument::new(variable, ty));
    spec.regions.push(parser.region(&args)?);
    parser.attr_dict(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let For { lower, upper, step, inits, is_unsigned, variable, carried, .. } = For::of(ir, op);
    printer.text(if is_unsigned { " unsigned " } else { " " }).definition(variable);
    printer.text(" = ").value(lower).text(" to ").value(upper).text(" step ").value(step);
    print_bindings(printer, " iter_args", carried, inits);
    print_result_types(printer, op);
    if ir.type_of(variable) != Type::INDEX {
        printer.text("  : ").type_of(variable);
    }
    printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY.terminator(!inits.is_empty()));
    printer.attr_dict(op, &["unsignedCmp"]);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (operands, args, results) = (ir.operands(op), body_args(ir, op), (ir.results(op), "result"));
    ensure!(!args.is_empty(), "needs an induction variable as the first argument of its body");
    verify_induction_variables(ir, &args[..1], ir.type_of(operands[2]))?;
    verify_flow(ir, (&operands[3..], "initial value"), results)?;
    verify_flow(ir, (&args[1..], "loop-carried argument"), results)?;
    verify_yield(ir, terminator(ir, ir.regions(op)[0], "scf.yield")?, results)
}
