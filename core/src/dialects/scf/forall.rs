//! `scf.forall` and its terminator.

use super::pieces::*;
use crate::dialects::constraints::*;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::ir::{
    Arity, AttrConstraint, AttrKind, Dialect, Ir, Op, OpSpec, Result, Trait, Type, Value, counted, ensure, error, msg,
};
use crate::syntax::{Parser, Printer, RegionStyle};

/// For each list of bounds: what one is called, the operands that are dynamic, and the property that has the rest.
pub(super) const BOUNDS: [(&str, &str, &str); 3] = [
    ("lower bound", "dynamicLowerBound", "staticLowerBound"),
    ("upper bound", "dynamicUpperBound", "staticUpperBound"),
    ("step", "dynamicStep", "staticStep"),
];

pub(super) fn define(d: &mut Dialect) {
    let forall = d.op("scf.forall", "Runs its body for each point of a grid, on threads that share output tensors.");
    for (_, operands, prop) in BOUNDS {
        forall.operands(operands, INDEX).prop(prop, AttrConstraint::Ints(Type::I64));
    }
    forall
        .operands("outputs", TENSOR)
        .results("results", ANY)
        .optional_prop("mapping", AttrConstraint::Array)
        .region("region", Arity::One)
        .syntax(parse, print)
        .traits(&[Trait::AutomaticAllocationScope])
        .loop_like()
        .destination_style("outputs")
        .effects_of_regions()
        .verify(verify);

    d.op("scf.forall.in_parallel", "Ends a `scf.forall`, and holds its insertions into the shared outputs.")
        .region("region", Arity::One)
        .syntax(parse_in_parallel, print_in_parallel)
        .inside(&["scf.forall"])
        .traits(&[Trait::Terminator, Trait::NoTerminator, Trait::GraphRegions])
        .pure()
        .verify_late(|ir, op, _| verify_insertions(ir, op));
}

/// The lower bounds, upper bounds and steps of a valid `scf.forall`.
pub fn forall_bounds(ir: &Ir, op: Op) -> [Vec<OpFoldResult>; 3] {
    BOUNDS.map(|(_, operands, prop)| index_list::of(ir, op, operands, prop))
}

/// The body's induction variables, and its arguments for the shared outputs.
pub fn forall_args(ir: &Ir, op: Op) -> (&[Value], &[Value]) {
    body_args(ir, op).split_at(ir.ints_prop(op, "staticUpperBound").len())
}

/// Adds the bounds, which come first among the operands.
pub(super) fn with_bounds<'a>(ir: &Ir, spec: OpSpec<'a>, bounds: &[Vec<OpFoldResult>; 3]) -> OpSpec<'a> {
    BOUNDS.iter().zip(bounds).fold(spec, |spec, (&(_, _, prop), list)| index_list::push(ir, spec, prop, list))
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let mut args = parse_induction_variables(parser)?;
    let bounds = if parser.eat("in") {
        let upper = parser.delimited("(", ")", Parser::op_fold_result)?;
        [vec![OpFoldResult::Static(0); args.len()], upper, vec![OpFoldResult::Static(1); args.len()]]
    } else {
        let mut after = |word| parser.expect(word).and_then(|()| parser.delimited("(", ")", Parser::op_fold_result));
        [after("=")?, after("to")?, after("step")?]
    };
    *spec = with_bounds(parser.ir, std::mem::take(spec), &bounds);
    let mut outputs = Bindings::default();
    if parser.eat("shared_outs") {
        outputs = Bindings::parse(parser)?;
        spec.results.extend(parser.arrow_types()?);
    }
    let (shared, outputs) = outputs.resolve(parser, &spec.results)?;
    spec.push_group(&outputs);
    args.extend(shared);
    let (region, loc) = (parser.region(&args)?, parser.op_loc());
    let ir = &mut *parser.ir;
    let body = ir.last_block(region).unwrap_or_else(|| ir.append_block(region, &[], loc));
    if !ir.last_op(body).is_some_and(|op| ir.has_trait(op, Trait::Terminator)) {
        let insertions = ir.new_region();
        ir.append_block(insertions, &[], loc);
        let terminator = ir.create_op(&OpSpec::new("scf.forall.in_parallel").region(insertions), loc);
        ir.place_op(terminator, body, None);
    }
    spec.regions.push(region);
    parser.attr_dict(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let ((variables, shared), [lower, upper, step]) = (forall_args(ir, op), forall_bounds(ir, op));
    let all_are = |list: &[OpFoldResult], wanted| list.iter().all(|bound| bound.constant(ir) == Some(wanted));
    print_induction_variables(printer, variables);
    let lists = match all_are(&lower, 0) && all_are(&step, 1) {
        true => vec![(" in (", upper)],
        false => vec![(" = (", lower), (" to (", upper), (" step (", step)],
    };
    for (opening, list) in lists {
        printer.text(opening).list(list, Printer::op_fold_result).text(")");
    }
    print_bindings(printer, " shared_outs", shared, ir.group(op, "outputs"));
    print_result_types(printer, op);
    printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY.terminator(!shared.is_empty()));
    printer.attr_dict(op, &BOUNDS.map(|(_, _, prop)| prop));
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (args, outputs) = (body_args(ir, op), (ir.group(op, "outputs"), "shared output"));
    verify_flow(ir, outputs, (ir.results(op), "result"))?;
    let (variables, shared) = args.split_at(args.len().saturating_sub(outputs.0.len()));
    verify_flow(ir, outputs, (shared, "body argument"))?;
    verify_induction_variables(ir, variables, Type::INDEX)?;
    for (noun, operands, prop) in BOUNDS {
        let (given, wanted) = (ir.ints_prop(op, prop).len(), variables.len());
        ensure!(given == wanted, "has {} for {}", counted(given, noun), counted(wanted, "induction variable"));
        index_list::verify(ir, op, operands, prop, wanted)?;
    }
    if let Some(mapping @ [_, ..]) = ir.prop(op, "mapping").and_then(|attr| ir.as_array(attr)) {
        // A mask picks threads, and maps no dimension.
        let is_mask = |attr| matches!(ir.attr_kind(attr), AttrKind::Opaque(opaque, _) if opaque.text.contains("mask"));
        let mapped = mapping.iter().filter(|&&attr| !is_mask(attr)).count();
        ensure!(mapped == variables.len(), "maps {}, but has {}", counted(mapped, "dimension"), variables.len());
    }
    terminator(ir, ir.regions(op)[0], "scf.forall.in_parallel").map(drop)
}

fn parse_in_parallel<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let (region, loc) = (parser.region(&[])?, parser.op_loc());
    if parser.ir.entry_block(region).is_none() {
        parser.ir.append_block(region, &[], loc);
    }
    spec.regions.push(region);
    parser.attr_dict(spec)
}

fn print_in_parallel(printer: &mut Printer, op: Op) {
    let region = printer.ir.regions(op)[0];
    printer.text(" ").region(region, RegionStyle::BODY).attr_dict(op, &[]);
}

fn verify_insertions(ir: &Ir, op: Op) -> Result {
    let shared = ir.parent_op(op).map_or(&[][..], |forall| forall_args(ir, forall).1);
    for insertion in ir.children(op).filter(|&child| ir.def(child).is_registered()) {
        let fault = if !ir.is(insertion, "tensor.parallel_insert_slice") {
            msg!("may hold only parallel insertions, not {}", insertion)
        } else if !shared.contains(&ir.get(insertion, "dest")) {
            msg!("may insert only into the loop's shared outputs, not into {}", ir.get(insertion, "dest"))
        } else {
            continue;
        };
        return Err(error!("{}", fault).note(ir.loc(insertion), msg!("this is the op")));
    }
    Ok(())
}
