//! Which values get no variable, but are written where they are used.

use crate::dialects::emitc::{EXPRESSION, NO_INLINE, Operator, is_array, obstacle_between, operators, side_effect};
use crate::ir::{Ir, Op, Use, Value, limits};

/// The ops whose result is only a way to say something: `a[i]`, `a.m`, a global's name.
const PLACES: [&str; 7] = [
    "emitc.dereference",
    "emitc.get_field",
    "emitc.get_global",
    "emitc.literal",
    "emitc.member",
    "emitc.member_of_ptr",
    "emitc.subscript",
];

pub(super) fn is_place(ir: &Ir, op: Op) -> bool {
    PLACES.contains(&ir.op_name(op))
}

/// Whether `op`, which stands among statements, writes none of its own.
pub(super) fn is_inlined(ir: &Ir, op: Op) -> bool {
    is_place(ir, op) || ir.is(op, EXPRESSION) && is_inlined_expression(ir, op)
}

fn is_inlined_expression(ir: &Ir, expression: Op) -> bool {
    let Some(slot) = ir.only_use(ir.result(expression)) else { return false };
    let user = ir.user(slot);
    // To join operators is the business of `form-expressions`.
    let is_operand = is_place(ir, user) || ir.is(user, EXPRESSION) || ir.record::<Operator>(user).is_some();
    if is_operand || ir.prop(expression, NO_INLINE).is_some() {
        return false;
    }
    let effectful: Vec<Op> = operators(ir, expression).filter(|&op| side_effect(ir, op).is_some()).collect();
    match effectful.iter().all(|&op| ir.is(op, "emitc.call")) {
        true if effectful.is_empty() => true,
        true => obstacle_between(ir, expression, user).is_none() && is_evaluated_once(ir, slot),
        false => ir.next_op(expression) == Some(user) && is_all_that_is_evaluated(ir, slot),
    }
}

/// Whether the user evaluates this operand once, and before it does anything else.
fn is_evaluated_once(ir: &Ir, slot: Use) -> bool {
    let user = ir.user(slot);
    match ir.op_name(user) {
        "emitc.for" | "cf.cond_br" => ir.use_position(slot) == 0,
        "emitc.assign" => !reads_pointer(ir, ir.get(user, "var")),
        _ => ir.successors(user).is_empty(),
    }
}

fn is_all_that_is_evaluated(ir: &Ir, slot: Use) -> bool {
    let user = ir.user(slot);
    match ir.op_name(user) {
        "emitc.if" | "emitc.switch" | "emitc.return" => true,
        "emitc.assign" => ir.defined_by(ir.get(user, "var"), "emitc.variable").is_some(),
        _ => false,
    }
}

/// The ops by which `place` is reached, from the last back to the first.
pub(super) fn path_to(ir: &Ir, place: Value) -> impl Iterator<Item = Op> {
    let step = move |value: Value| ir.defining_op(value).filter(|&op| is_place(ir, op));
    std::iter::successors(step(place), move |&op| step(*ir.operands(op).first()?)).take(limits::C_DEPTH)
}

/// The array of several dimensions of which `place` is the first element, written as `a[0][0]`.
pub(super) fn array_that_starts_at(ir: &Ir, place: Value) -> Option<Value> {
    let subscript = ir.defined_by(place, "emitc.subscript")?;
    let (array, indices) = (ir.operand(subscript, 0), ir.group(subscript, "indices"));
    let is_zero =
        |&index: &Value| ir.defined_by(index, "emitc.literal").and_then(|it| ir.str_prop(it, "value")) == Some("0");
    (is_array(ir, ir.type_of(array)) && indices.len() > 1 && indices.iter().all(is_zero)).then_some(array)
}

fn reads_pointer(ir: &Ir, place: Value) -> bool {
    path_to(ir, place).any(|op| ir.is(op, "emitc.member_of_ptr"))
}
