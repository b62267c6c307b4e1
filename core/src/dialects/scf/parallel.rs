//! `scf.parallel` and its reductions.

use super::pieces::*;
use crate::dialects::constraints::*;
use crate::ir::{Arity, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Type, Value, bail, counted, ensure, error, msg};
use crate::rewrite::{Cursor, Rewriter};
use crate::syntax::{Parser, Printer, RegionStyle};

/// Each group of bounds, after the word that introduces it.
const BOUNDS: [(&str, &str); 3] = [("=", "lowerBound"), ("to", "upperBound"), ("step", "step")];

pub(super) fn define(d: &mut Dialect) {
    d.op("scf.parallel", "Runs its body for each point of a grid, in any order, and may reduce over them.")
        .operands("lowerBound", INDEX)
        .operands("upperBound", INDEX)
        .operands("step", INDEX)
        .operands("initVals", ANY)
        .results("results", ANY)
        .region("region", Arity::One)
        .ends_blocks_with("scf.reduce")
        .syntax(parse, print)
        .traits(&[Trait::AutomaticAllocationScope])
        .loop_like()
        .effects_of_regions()
        .verify(verify);

    d.op("scf.reduce", "Ends a parallel body, with a region for each value that says how two of them combine.")
        .operands("operands", ANY)
        .regions("reductions", Arity::One)
        .format("(`(` $operands^ `:` type($operands) `)`)? $reductions attr-dict")
        .inside(&["scf.parallel"])
        .traits(&[Trait::Terminator])
        .effects_of_regions()
        .verify(verify_reduce);

    d.op("scf.reduce.return", "Yields the combination of a reduction's two arguments.")
        .operand("result", ANY)
        .format("$result attr-dict `:` type($result)")
        .inside(&["scf.reduce"])
        .traits(&[Trait::Terminator])
        .pure()
        .verify(verify_return);
}

/// The parts of a valid `scf.parallel`.
pub struct Parallel {
    /// The lower bounds, the upper bounds and the steps.
    pub bounds: [Vec<Value>; 3],
    pub inits: Vec<Value>,
    pub body: Block,
    pub variables: Vec<Value>,
}

impl Parallel {
    pub fn of(ir: &Ir, op: Op) -> Parallel {
        let body = ir.body(op).expect("a valid loop has a body");
        let bounds = BOUNDS.map(|(_, group)| ir.group(op, group).to_vec());
        Parallel { bounds, inits: ir.group(op, "initVals").to_vec(), body, variables: ir.args(body).to_vec() }
    }
}

/// Replaces an `scf.reduce` with the ops that combine each of its values with an accumulator, and gives the outcomes.
pub fn inline_reductions(rewriter: &mut Rewriter, reduce: Op, accumulators: &[Value]) -> Vec<Value> {
    let blocks: Vec<Block> = rewriter.regions(reduce).iter().flat_map(|&region| rewriter.blocks(region)).collect();
    let mut outcomes = Vec::new();
    for (lane, block) in blocks.into_iter().enumerate() {
        let end = super::end_of(rewriter, block);
        rewriter.inline_block(block, Cursor::Before(reduce), &[accumulators[lane], rewriter.operand(reduce, lane)]);
        outcomes.push(rewriter.operand(end, 0));
        rewriter.erase_op(end);
    }
    rewriter.erase_op(reduce);
    outcomes
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let variables = parse_induction_variables(parser)?;
    for (word, _) in BOUNDS {
        parser.expect(word)?;
        let first = parser.here();
        let bounds = parser.delimited("(", ")", |parser| parser.value(Type::INDEX))?;
        if bounds.len() != variables.len() {
            let wanted = counted(variables.len(), "value");
            let mismatch = error!("expected {}, one for each induction variable, found {}", wanted, bounds.len());
            return Err(mismatch.at(parser.since(first)));
        }
        spec.push_group(&bounds);
    }
    let inits = if parser.eat("init") { parser.delimited("(", ")", Parser::operand)? } else { Vec::new() };
    spec.results.extend(parser.arrow_types()?);
    let inits = parser.resolve_each(&inits, &spec.results)?;
    spec.push_group(&inits);
    spec.regions.push(parser.region(&variables)?);
    parser.attr_dict(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    print_induction_variables(printer, body_args(ir, op));
    for (word, group) in BOUNDS {
        printer.text(" ").text(word).text(" (").values(ir.group(op, group)).text(")");
    }
    if let inits @ [_, ..] = ir.group(op, "initVals") {
        printer.text(" init (").values(inits).text(")");
    }
    printer.arrow_types(&ir.types_of(ir.results(op)));
    printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY).attr_dict(op, &[]);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (variables, results) = (body_args(ir, op), (ir.results(op), "result"));
    ensure!(!ir.group(op, "step").is_empty(), "needs at least one dimension");
    for (_, group) in BOUNDS {
        let (given, wanted) = (ir.group(op, group).len(), variables.len());
        ensure!(
            given == wanted,
            "has {} in `{}` for {}",
            counted(given, "value"),
            group,
            counted(wanted, "induction variable")
        );
    }
    if let Some(step) = ir.group(op, "step").iter().filter_map(|&step| ir.constant_int(step)).find(|&step| step <= 0) {
        bail!("needs positive steps, but one is {}", step);
    }
    verify_induction_variables(ir, variables, Type::INDEX)?;
    verify_flow(ir, (ir.group(op, "initVals"), "initial value"), results)?;
    let reduce = terminator(ir, ir.regions(op)[0], "scf.reduce")?;
    verify_flow(ir, (ir.operands(reduce), "reduced value"), results)
        .map_err(|error| error.note(ir.loc(reduce), msg!("reduced here")))
}

fn verify_reduce(ir: &Ir, op: Op) -> Result {
    let (operands, regions) = (ir.operands(op), ir.regions(op));
    let (given, wanted) = (counted(regions.len(), "region"), counted(operands.len(), "operand"));
    ensure!(operands.len() == regions.len(), "has {} for {}", given, wanted);
    for (position, (&operand, &region)) in operands.iter().zip(regions).enumerate() {
        let ty = ir.type_of(operand);
        let args = ir.entry_block(region).map_or(Vec::new(), |block| ir.types_of(ir.args(block)));
        ensure!(args == [ty, ty], "needs two arguments of type {} in region #{}, which takes {}", ty, position, args);
        terminator(ir, region, "scf.reduce.return")?;
    }
    Ok(())
}

fn verify_return(ir: &Ir, op: Op) -> Result {
    let given = ir.get_type(op, "result");
    let wanted = ir.parent_block(op).and_then(|block| ir.args(block).first()).map_or(given, |&arg| ir.type_of(arg));
    ensure!(given == wanted, "returns {} from a reduction of {}", given, wanted);
    Ok(())
}
