//! `affine.for`.

use super::algebra::Extremum;
use super::applied::*;
use crate::dialects::constraints::*;
use crate::ir::{
    AffineKind, AffineMap, Arity, AttrConstraint, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Type, Value, ensure,
    error,
};
use crate::rewrite::{Cursor, Rewriter};
use crate::syntax::{Argument, Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    d.op("affine.for", "Counts between affine bounds by a constant step, and may carry values from round to round.")
        .operands(LOWER.operands, INDEX)
        .operands(UPPER.operands, INDEX)
        .operands("inits", ANY)
        .results("results", ANY)
        .prop(LOWER.map, AttrConstraint::AffineMap)
        .prop(UPPER.map, AttrConstraint::AffineMap)
        .prop("step", AttrConstraint::Int(Type::INDEX))
        .region("region", Arity::One)
        .ends_blocks_with("affine.yield")
        .syntax(parse, print)
        .traits(&[Trait::AutomaticAllocationScope])
        .iterates("inits")
        .effects_of_regions()
        // With any other step the loop might never end.
        .speculatable_if(|ir, op| ir.int_prop(op, "step") == Some(1) && ir.are_contents_speculatable(op))
        .verify(verify);
}

/// Makes an empty loop from zero to the symbol `count`, moves the cursor into it, and gives its index.
pub fn enter_loop(rw: &mut Rewriter, count: Value) -> Value {
    let (region, loc) = (rw.new_region(), rw.loc);
    let body = rw.append_block(region, &[Type::INDEX], loc);
    let (upper, operands) = match rw.constant_int(count) {
        Some(count) => (AffineMap::constant(rw, count), Vec::new()),
        None => (AffineMap::symbol_identity(rw), vec![count]),
    };
    let spec =
        OpSpec::new("affine.for").operands(&[]).operands(&operands).region(region).prop("step", rw.index_attr(1));
    rw.insert(
        spec.prop(LOWER.map, rw.affine_map_attr(AffineMap::constant(rw, 0))).prop(UPPER.map, rw.affine_map_attr(upper)),
    );
    let end = rw.move_cursor(Cursor::EndOf(body)).insert(OpSpec::new("affine.yield"));
    rw.cursor = Cursor::Before(end);
    rw.args(body)[0]
}

/// How one of a loop's two bounds is stored and written.
pub(super) struct Bound {
    pub noun: &'static str,
    pub map: &'static str,
    pub operands: &'static str,
    pub extremum: Extremum,
}

pub(super) const LOWER: Bound =
    Bound { noun: "lower bound", map: "lowerBoundMap", operands: "lowerBoundOperands", extremum: Extremum::Max };
pub(super) const UPPER: Bound =
    Bound { noun: "upper bound", map: "upperBoundMap", operands: "upperBoundOperands", extremum: Extremum::Min };

impl Bound {
    pub fn of<'a>(&self, ir: &'a Ir, op: Op) -> Applied<'a> {
        Applied::of_prop(ir, op, self.map, ir.group(op, self.operands))
    }
}

/// The parts of a valid `affine.for`.
#[derive(Clone, Copy)]
pub struct For<'a> {
    /// The loop starts at the largest result.
    pub lower: Applied<'a>,
    /// The loop stops before the smallest result.
    pub upper: Applied<'a>,
    /// Positive.
    pub step: i64,
    pub inits: &'a [Value],
    pub body: Block,
    pub variable: Value,
    /// The body's arguments after the induction variable.
    pub carried: &'a [Value],
}

impl<'a> For<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> For<'a> {
        let body = ir.body(op).expect("a valid loop has a body");
        For {
            lower: LOWER.of(ir, op),
            upper: UPPER.of(ir, op),
            step: ir.int_prop(op, "step").expect("a valid loop has a step"),
            inits: ir.group(op, "inits"),
            body,
            variable: ir.args(body)[0],
            carried: &ir.args(body)[1..],
        }
    }

    /// How often the body runs, if both bounds are constant.
    pub fn trip_count(self, ir: &Ir) -> Option<u64> {
        let (lower, upper) = (self.lower.map.as_constant(ir)?, self.upper.map.as_constant(ir)?);
        Some(upper.max(lower).abs_diff(lower).div_ceil(self.step as u64))
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let mut args = vec![parse_variable(parser)?];
    parser.expect("=")?;
    parse_bound(parser, spec, &LOWER)?;
    parser.expect("to")?;
    parse_bound(parser, spec, &UPPER)?;
    let step = if parser.eat("step") { parser.attr_of_type(Type::INDEX)? } else { parser.ir.index_attr(1) };
    spec.props.push(("step", step));
    if parser.eat("iter_args") {
        let binding =
            |parser: &mut Parser| Ok((parse_variable(parser)?, parser.expect("=").and_then(|()| parser.operand())?));
        let (carried, inits): (Vec<_>, Vec<_>) = parser.delimited("(", ")", binding)?.into_iter().unzip();
        if !parser.at("->") {
            return Err(parser.expected("`->` and the types of the loop-carried values"));
        }
        let types = parser.arrow_types()?;
        spec.push_group(&parser.resolve_each(&inits, &types)?);
        args.extend(carried.into_iter().zip(&types).map(|(arg, &ty)| Argument { ty, ..arg }));
        spec.results.extend(types);
    }
    spec.regions.push(parser.region(&args)?);
    parser.attr_dict(spec)
}

/// `%i`, and its location if one follows.
pub(super) fn parse_variable(parser: &mut Parser) -> Result<Argument> {
    Ok(Argument { name: parser.value_name()?, ty: Type::INDEX, loc: parser.trailing_location()? })
}

fn parse_bound<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>, bound: &Bound) -> Result {
    let (has_keyword, first) = (parser.eat(bound.extremum.keyword()), parser.here());
    let (map, operands) = if parser.at_operand() {
        (AffineMap::symbol_identity(parser.ir), vec![parser.value(Type::INDEX)?])
    } else {
        let attr = parser.attr_of_type(Type::INDEX)?;
        match (parser.ir.as_int(attr), parser.ir.as_affine_map(attr).cloned()) {
            (Some(constant), _) => (AffineMap::constant(parser.ir, constant), Vec::new()),
            (_, Some(map)) => parse_arguments_for(parser, map.dims, map.symbols).map(|operands| (map, operands))?,
            _ => return Err(error!("expected a number, a value or a map, found {}", attr).at(parser.since(first))),
        }
    };
    if map.results.len() > 1 && !has_keyword {
        let unmarked =
            error!("this {} has several results, so `{}` must come before it", bound.noun, bound.extremum.keyword());
        return Err(unmarked.at(parser.since(first)));
    }
    spec.props.push((bound.map, parser.ir.affine_map_attr(map)));
    spec.push_group(&operands);
    Ok(())
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let For { step, inits, variable, carried, .. } = For::of(ir, op);
    print_bound(printer.text(" ").definition(variable).argument_location(variable).text(" = "), op, &LOWER);
    print_bound(printer.text(" to "), op, &UPPER);
    if step != 1 {
        printer.text(" step ").int(step);
    }
    if !inits.is_empty() {
        printer.text(" iter_args(");
        printer
            .list(carried.iter().zip(inits), |printer, (&arg, &init)| printer.definition(arg).text(" = ").value(init));
        printer.text(") -> (").types_of(inits).text(")");
    }
    printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY.terminator(!inits.is_empty()));
    printer.attr_dict(op, &[LOWER.map, UPPER.map, "step"]);
}

/// Only what reads back as the very same map is written as a bare number or value.
fn print_bound(printer: &mut Printer, op: Op, bound: &Bound) {
    let ir = printer.ir;
    let Applied { map, operands } = bound.of(ir, op);
    let only = if let [only] = map.results[..] { Some(ir.affine_kind(only)) } else { None };
    match (only, operands) {
        (Some(AffineKind::Constant(value)), []) => _ = printer.int(value),
        (Some(AffineKind::Symbol(_)), &[symbol]) => _ = printer.value(symbol),
        (Some(_), _) => print_call(printer, prop(ir, op, bound.map), map.dims, operands),
        (None, _) => {
            print_call(printer.text(bound.extremum.keyword()).text(" "), prop(ir, op, bound.map), map.dims, operands)
        }
    }
}

fn verify(ir: &Ir, op: Op) -> Result {
    let args = ir.body(op).map_or(&[][..], |body| ir.args(body));
    let has_variable = args.first().is_some_and(|&variable| ir.type_of(variable) == Type::INDEX);
    ensure!(has_variable, "needs an `index` as the first argument of its body");
    let For { step, inits, carried, .. } = For::of(ir, op);
    ensure!(step > 0, "needs a positive step, but has step {}", step);
    for bound in [LOWER, UPPER] {
        let applied = bound.of(ir, op);
        ensure!(!applied.map.results.is_empty(), "needs at least one result in its {}", bound.noun);
        applied.verify_count(bound.noun)?;
    }
    let results = ir.types_of(ir.results(op));
    for (verb, types) in [("starts from", ir.types_of(inits)), ("carries", ir.types_of(carried))] {
        ensure!(types == results, "{} {}, but returns {}", verb, types, results);
    }
    Ok(())
}
