//! Named sequences of script ops, and the op that runs one from another.

use super::{CREATE_EXPRESSION, HANDLE};
use crate::dialects::function_like::{ARG_ATTRS, resolve_function, verify_call_types, verify_return};
use crate::ir::{AttrConstraint, Dialect, EnumDef, Ir, Op, Result, Symbols, Trait, Type, Use, ensure, error, msg};

pub const NAMED_SEQUENCE: &str = "transform.named_sequence";
pub const YIELD: &str = "transform.yield";
pub const INCLUDE: &str = "transform.include";

/// The attribute of a module that holds named sequences.
pub const HOLDS_SEQUENCES: &str = "transform.with_named_sequence";
const CONSUMED: &str = "transform.consumed";
const READ_ONLY: &str = "transform.readonly";

static FAILURES: EnumDef = EnumDef::new("transform.failures", &[("propagate", 1), ("suppress", 2)]);

pub(super) fn define(d: &mut Dialect) {
    d.op(NAMED_SEQUENCE, "A script, or a part of one. The interpreter starts at `@__transform_main`.")
        .function_like()
        .optional_prop("sym_visibility", AttrConstraint::String)
        .verify(verify_place)
        .verify_late(verify_arguments);

    d.op(YIELD, "Ends a sequence, with the handles that it gives.")
        .operands("operands", HANDLE)
        .format("$operands attr-dict (`:` type($operands)^)?")
        .traits(&[Trait::Terminator])
        .verify(|ir, op| match ir.parent_op(op) {
            Some(parent) if ir.is(parent, NAMED_SEQUENCE) => verify_return(ir, op),
            _ => Ok(()),
        });

    d.op(INCLUDE, "Runs a named sequence, and either stops at its silenceable failures or suppresses them.")
        .operands("operands", HANDLE)
        .results("results", HANDLE)
        .prop("target", AttrConstraint::Any)
        .prop("failure_propagation_mode", AttrConstraint::keyword_of(&FAILURES, Type::I32))
        .signature_attrs()
        .format(
            "$target `failures` `(` $failure_propagation_mode `)` `(` $operands `)` attr-dict `:` \
             functional-type($operands, $results)",
        )
        .verify_late(verify_include);
}

pub fn suppresses_failures(ir: &Ir, include: Op) -> bool {
    ir.int_prop(include, "failure_propagation_mode") == FAILURES.value("suppress").map(i64::from)
}

pub fn included(ir: &Ir, include: Op, symbols: &Symbols) -> Result<Op> {
    resolve_function(ir, include, "target", NAMED_SEQUENCE, symbols)
}

fn is_marked(ir: &Ir, sequence: Op, argument: usize, mark: &str) -> bool {
    ir.lookup(ir.signature_attrs(sequence, ARG_ATTRS, argument), mark).is_some()
}

/// Whether the op of `slot` uses up the handle that it is given there.
pub fn consumes(ir: &Ir, slot: Use, symbols: &Symbols) -> bool {
    let user = ir.user(slot);
    let is_consumed = |sequence| is_marked(ir, sequence, ir.use_position(slot), CONSUMED);
    ir.is(user, CREATE_EXPRESSION) || ir.is(user, INCLUDE) && included(ir, user, symbols).is_ok_and(is_consumed)
}

fn verify_place(ir: &Ir, op: Op) -> Result {
    let table = ir.enclosing(op, Trait::SymbolTable);
    let is_marked = table.is_some_and(|table| ir.attr(table, HOLDS_SEQUENCES).is_some());
    ensure!(is_marked, "must be in a `module attributes {}`", format!("{{{HOLDS_SEQUENCES}}}"));
    ensure!(ir.blocks(ir.regions(op)[0]).nth(1).is_none(), "can have only one block");
    let last = ir.body(op).and_then(|body| ir.last_op(body));
    ensure!(last.is_none_or(|last| ir.is(last, YIELD)), "must end with `{}`", YIELD);
    Ok(())
}

fn verify_arguments(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    if ir.body(op).is_none() {
        check_all_marked(ir, op)?;
    }
    for position in (0..ir.signature(op).inputs.len()).filter(|&position| is_marked(ir, op, position, READ_ONLY)) {
        ensure!(!is_marked(ir, op, position, CONSUMED), "marks argument {} both read-only and consumed", position);
        let mut uses = ir.body(op).into_iter().flat_map(|body| ir.uses(ir.args(body)[position]));
        if let Some(slot) = uses.find(|&slot| consumes(ir, slot, symbols)) {
            let fault = error!("marks {} read-only, but consumes it", ir.used_value(slot));
            return Err(fault.note(ir.loc(ir.user(slot)), msg!("it is consumed here")));
        }
    }
    Ok(())
}

fn check_all_marked(ir: &Ir, sequence: Op) -> Result {
    for position in 0..ir.signature(sequence).inputs.len() {
        let (is_said, name) = (
            [CONSUMED, READ_ONLY].iter().any(|mark| is_marked(ir, sequence, position, mark)),
            ir.symbol_name(sequence).unwrap_or_default(),
        );
        ensure!(is_said, "needs argument {} of `@{}` to be marked `{}` or `{}`", position, name, READ_ONLY, CONSUMED);
    }
    Ok(())
}

fn verify_include(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let sequence = included(ir, op, symbols)?;
    verify_call_types(ir, op, ir.operands(op), ir.signature(sequence))?;
    check_all_marked(ir, sequence)
}
