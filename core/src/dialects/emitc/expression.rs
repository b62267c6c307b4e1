//! `emitc.expression`: C operators that are written as one expression.

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::*;
use super::{Operator, YIELD};
use crate::ir::{
    Arity, Attr, AttrConstraint, Dialect, Ir, Op, OpSpec, Region, Result, Trait, Value, ValueDef, bail, counted,
    ensure, error, msg,
};
use crate::syntax::{Argument, FormerOp, FormerOps, Parser, Printer, RegionStyle, TokenKind};

pub const EXPRESSION: &str = "emitc.expression";
pub const NO_INLINE: &str = "do_not_inline";

pub(super) fn define(d: &mut Dialect) {
    d.add(FormerOps { parse: None, upgrade: capture_outer_values });
    d.op(EXPRESSION, "A tree of C operators, written as one expression.")
        .operands("defs", C_TYPE_OR_LVALUE)
        .result("result", C_TYPE)
        .optional_prop(NO_INLINE, AttrConstraint::Unit)
        .region("region", Arity::One)
        .ends_blocks_with(YIELD)
        .traits(&[Trait::IsolatedFromAbove])
        .default_dialect("emitc")
        .syntax(parse, print)
        .verify(verify_contents)
        .verify_late(|ir, op, _| verify_tree(ir, op));
}

/// In earlier releases, an expression had no operands, and used the values around it.
fn capture_outer_values<'a>(parser: &mut Parser<'a>, _: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let (&[], &[region]) = (&spec.operands[..], &spec.regions[..]) else { return Ok(false) };
    spec.operands.extend(capture(parser.ir, region));
    Ok(!spec.operands.is_empty())
}

/// The ops of an expression, less its `yield`.
pub fn operators(ir: &Ir, expression: Op) -> impl Iterator<Item = Op> {
    ir.children(expression).filter(|&op| !ir.is(op, YIELD))
}

/// What a verified expression yields.
pub fn root_value(ir: &Ir, expression: Op) -> Value {
    let terminator = ir.body(expression).and_then(|body| ir.last_op(body));
    ir.operand(terminator.expect("a verified expression ends with a yield"), 0)
}

/// What an argument of an expression stands for; any other value as it is.
pub fn captured_value(ir: &Ir, value: Value) -> Value {
    let ValueDef::Argument(block, position) = ir.value_def(value) else { return value };
    let expression = ir.block_owner(block).filter(|&op| ir.is(op, EXPRESSION));
    expression.map_or(value, |expression| ir.operand(expression, position as usize))
}

pub fn is_in_expression(ir: &Ir, op: Op) -> bool {
    ir.parent_op(op).is_some_and(|parent| ir.is(parent, EXPRESSION))
}

/// Why it matters when, and how often, an operator is evaluated; it completes "it ...".
pub fn side_effect(ir: &Ir, op: Op) -> Option<&'static str> {
    let is_overloadable = |values: &[Value]| values.iter().any(|&value| !is_fundamental(ir, ir.type_of(value)));
    match ir.op_name(op) {
        "emitc.call" | "emitc.call_opaque" => Some("calls a function"),
        "emitc.load" => Some("reads a variable"),
        "emitc.apply" => (ir.str_prop(op, "applicableOperator") == Some("*")).then_some("dereferences a pointer"),
        "emitc.constant" => is_overloadable(ir.results(op)).then_some("makes a value of an opaque type"),
        "emitc.address_of" | "emitc.cast" | "emitc.conditional" => None,
        _ => is_overloadable(ir.operands(op)).then_some("applies an operator that C++ may have overloaded"),
    }
}

/// How often each operator of a verified expression is written out.
pub fn repetitions(ir: &Ir, expression: Op) -> FxHashMap<Op, u32> {
    let mut counts: FxHashMap<Op, u32> = FxHashMap::default();
    for op in ir.body(expression).into_iter().flat_map(|body| ir.ops_backwards(body)) {
        let times = counts.get(&op).copied().unwrap_or(1);
        for inner in ir.operands(op).iter().filter_map(|&operand| ir.defining_op(operand)) {
            let count = counts.entry(inner).or_default();
            *count = count.saturating_add(times);
        }
    }
    counts
}

/// Gives the one block of `region` an argument for each outer value that it uses, and returns those values.
pub(super) fn capture(ir: &mut Ir, region: Region) -> Vec<Value> {
    let Some(body) = ir.only_block(region).filter(|&body| ir.args(body).is_empty()) else { return Vec::new() };
    let (mut captured, mut args) = (Vec::new(), FxHashMap::default());
    for op in ir.ops(body).collect::<Vec<_>>() {
        for (position, value) in ir.operands(op).to_vec().into_iter().enumerate() {
            if ir.defining_block(value) != Some(body) {
                let arg = *args.entry(value).or_insert_with(|| {
                    captured.push(value);
                    ir.add_arg(body, ir.type_of(value), ir.value_loc(value))
                });
                ir.set_operand(op, position, arg);
            }
        }
    }
    captured
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let operands = parser.operands()?;
    if parser.eat("noinline") || parser.eat(NO_INLINE) {
        spec.props.push((NO_INLINE, Attr::UNIT));
    }
    parser.attr_dict(spec)?;
    if parser.eat("noinline") && spec.get_prop(NO_INLINE).is_none() {
        spec.props.push((NO_INLINE, Attr::UNIT));
    }
    parser.expect(":")?;
    // Before MLIR 22, the body used outer values directly.
    if operands.is_empty() && !parser.at("(") {
        spec.results.push(parser.ty()?);
        parser.note_former_syntax();
        spec.regions.push(parser.region_as_written(&[], false)?);
        spec.push_group(&capture(parser.ir, spec.regions[0]));
        return Ok(());
    }
    let (inputs, results) = parser.signature()?;
    spec.results.extend(results);
    let mut values = parser.resolve_each(&operands, &inputs)?;
    let mut args = Vec::new();
    if parser.peek_second().kind != TokenKind::Block {
        // MLIR 22 prints a value that is used twice as two operands with one name.
        let mut seen = FxHashSet::default();
        let named = values.into_iter().zip(operands.iter().zip(inputs)).filter(|(value, _)| seen.insert(*value));
        (values, args) = named.map(|(value, (&name, ty))| (value, Argument::new(name, ty))).unzip();
    }
    spec.push_group(&values);
    spec.regions.push(parser.region_as_written(&args, true)?);
    Ok(())
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").values(ir.operands(op));
    if ir.prop(op, NO_INLINE).is_some() {
        printer.text(if ir.operands(op).is_empty() { "noinline" } else { " noinline" });
    }
    printer.attr_dict(op, &[NO_INLINE]).text(" : ").functional_type(op).text(" ");
    for (&arg, &operand) in ir.body(op).iter().flat_map(|&body| ir.args(body)).zip(ir.operands(op)) {
        printer.shadow(arg, operand);
    }
    printer.region(ir.regions(op)[0], RegionStyle::BODY);
}

fn verify_contents(ir: &Ir, op: Op) -> Result {
    let Some(body) = ir.body(op) else { return Ok(()) };
    let (args, operands) = (ir.types_of(ir.args(body)), ir.types_of(ir.operands(op)));
    ensure!(args == operands, "captures {}, but its block takes {}", operands, args);
    for inner in operators(ir, op) {
        let fault = match ir.results(inner) {
            _ if ir.record::<Operator>(inner).is_none() => error!("holds {}, which is no operator of C", inner),
            &[result] if ir.is_used(result) => continue,
            [_] => error!("holds {}, whose result nothing uses", inner),
            results => error!("holds {}, which has {} and not one", inner, counted(results.len(), "result")),
        };
        return Err(fault.note(ir.loc(inner), msg!("it stands here")));
    }
    let Some(&[root]) = ir.last_op(body).map(|last| ir.operands(last)) else { bail!("must yield a value") };
    let is_computed = ir.defining_op(root).is_some_and(|inner| ir.parent_op(inner) == Some(op));
    ensure!(is_computed, "must yield the result of one of its operators, which {} is not", root);
    ensure!(ir.type_of(root) == ir.result_type(op), "gives {}, but yields {}", ir.result_type(op), ir.type_of(root));
    Ok(())
}

fn verify_tree(ir: &Ir, op: Op) -> Result {
    let counts = repetitions(ir, op);
    let mut repeated = operators(ir, op).filter(|inner| counts.get(inner) > Some(&1));
    match repeated.find_map(|inner| Some((inner, side_effect(ir, inner)?))) {
        Some((inner, effect)) => Err(error!("would evaluate its {} more than once, and that {}", inner, effect)
            .note(ir.loc(inner), msg!("it stands here"))),
        None => Ok(()),
    }
}
