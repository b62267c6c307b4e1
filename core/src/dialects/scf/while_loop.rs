//! `scf.while` and `scf.condition`.

use super::pieces::*;
use crate::dialects::constraints::*;
use crate::interfaces::RegionBranchPoint as Point;
use crate::ir::{Arity, Block, Dialect, Ir, Op, OpSpec, Result, Trait, Value, msg};
use crate::syntax::{Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    d.op("scf.while", "Runs its two regions in turn, for as long as the first one's condition holds.")
        .operands("inits", ANY)
        .results("results", ANY)
        .region("before", Arity::One)
        .region("after", Arity::One)
        .syntax(parse, print)
        .region_branch(&[
            [&[Point::Parent, Point::Region(1)], &[Point::Region(0)]],
            [&[Point::Region(0)], &[Point::Region(1), Point::Parent]],
        ])
        .successor_operands("inits")
        .loop_like()
        .effects_of_regions()
        .verify(verify);

    d.op("scf.condition", "Hands values to the loop's second region if a condition holds, and else to its results.")
        .operand("condition", I1)
        .operands("args", ANY)
        .format("`(` $condition `)` attr-dict ($args^ `:` type($args))?")
        .inside(&["scf.while"])
        .traits(&[Trait::Terminator])
        .successor_operands("args")
        .pure();
}

/// The parts of a valid `scf.while`.
#[derive(Clone, Copy)]
pub struct While {
    pub before: Block,
    pub after: Block,
    /// The `scf.condition` that ends `before`.
    pub test: Op,
    pub condition: Value,
}

impl While {
    pub fn of(ir: &Ir, op: Op) -> While {
        let [before, after] =
            [0, 1].map(|it| ir.entry_block(ir.regions(op)[it]).expect("a valid loop has both blocks"));
        let test = super::end_of(ir, before);
        While { before, after, test, condition: ir.operand(test, 0) }
    }
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let bindings = if parser.at("(") { Bindings::parse(parser)? } else { Bindings::default() };
    parser.expect(":")?;
    let (inputs, results) = parser.signature()?;
    let (args, inits) = bindings.resolve(parser, &inputs)?;
    spec.operands.extend(inits);
    spec.results.extend(results);
    spec.regions.push(parser.region(&args)?);
    parser.expect("do")?;
    spec.regions.push(parser.region(&[])?);
    parser.attr_dict_with_keyword(spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    print_bindings(printer, " ", body_args(ir, op), ir.operands(op));
    printer.text(" : ").functional_type(op).text(" ").region(ir.regions(op)[0], RegionStyle::BODY);
    printer.text(" do ").region(ir.regions(op)[1], RegionStyle::FULL).attr_dict_with_keyword(op, &[]);
}

fn verify(ir: &Ir, op: Op) -> Result {
    let (before, after) = (ir.regions(op)[0], ir.regions(op)[1]);
    let (condition, yield_op) = (terminator(ir, before, "scf.condition")?, terminator(ir, after, "scf.yield")?);
    let before_args = (body_args(ir, op), "loop-carried argument");
    let after_args = (ir.entry_block(after).map_or(&[][..], |block| ir.args(block)), "`do` argument");
    verify_flow(ir, (ir.operands(op), "initial value"), before_args)?;
    for slots in [after_args, (ir.results(op), "result")] {
        verify_flow(ir, (ir.group(condition, "args"), "forwarded value"), slots)
            .map_err(|error| error.note(ir.loc(condition), msg!("forwarded here")))?;
    }
    verify_yield(ir, yield_op, before_args)
}
