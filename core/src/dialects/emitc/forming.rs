//! Wrapping an operator in an expression, and folding one expression into another.

use rustc_hash::FxHashMap;

use super::{EXPRESSION, NO_INLINE, Operator, is_in_expression, operators, repetitions, root_value, side_effect};
use crate::ir::{Ir, Op, Value, limits};
use crate::rewrite::{Attempt, Cursor, Pattern, PatternSet, Rewriter, decline, require};

const FOLD: Pattern = Pattern::new(
    "Fold an expression into its user",
    "An expression that this one captures has no other use, and evaluating it here changes nothing.",
    fold_first_operand,
);

/// Adds the patterns of `form-expressions`.
pub fn expression_patterns(set: PatternSet) -> PatternSet {
    set.with(&[EXPRESSION], FOLD)
}

/// Whether [`wrap_in_expression`] takes `op`.
pub fn can_wrap(ir: &Ir, op: Op) -> bool {
    let has_fit_result = matches!(ir.results(op), [result] if !ir.operands(op).contains(result));
    ir.record::<Operator>(op).is_some() && has_fit_result && !is_in_expression(ir, op)
}

/// Moves `op` into a new expression, which it returns. The caller ends the step.
pub fn wrap_in_expression(rewriter: &mut Rewriter, op: Op) -> Op {
    rewriter.focus(op);
    let (result, after, loc) = (rewriter.result(op), Cursor::after(rewriter, op), rewriter.loc(op));
    let region = rewriter.new_region();
    let body = rewriter.append_block(region, &[], loc);
    rewriter.move_op(op, Cursor::EndOf(body));
    let mut captured = Vec::new();
    for (position, value) in rewriter.operands(op).to_vec().into_iter().enumerate() {
        let arg = match captured.iter().position(|&earlier| earlier == value) {
            Some(earlier) => rewriter.args(body)[earlier],
            None => rewriter.add_arg(body, rewriter.type_of(*captured.push_mut(value)), rewriter.value_loc(value)),
        };
        rewriter.set_operand(op, position, arg);
    }
    let spec = super::expression(&captured, rewriter.type_of(result), region);
    let expression = rewriter.move_cursor(after).insert(spec);
    let outer = rewriter.result(expression);
    rewriter.replace_all_uses(result, outer);
    rewriter.inherit_name(result, outer);
    rewriter.at(Cursor::EndOf(body), |rewriter| rewriter.insert(super::yield_op(Some(result))));
    expression
}

/// The expression that `inner` can be folded into, or why there is none.
pub fn fold_target(ir: &Ir, inner: Op) -> Attempt<Op> {
    require!(ir.is(inner, EXPRESSION), "{} is not an expression", inner);
    let result = ir.result(inner);
    let Some(slot) = ir.only_use(result) else { decline!("{} does not have exactly one use", result) };
    let user = ir.user(slot);
    require!(ir.is(user, EXPRESSION) && user != inner, "{} is used by {}, not by another expression", result, user);
    require!(ir.prop(inner, NO_INLINE).is_none(), "{} is marked `noinline`", result);
    let Some(body) = ir.body(user) else { decline!("its user has no body") };
    let arg = ir.args(body)[ir.use_position(slot)];
    require!(ir.is_used(arg), "its user captures {}, but does not use it", result);
    // As in MLIR, only an expression that has already taken in another may come to repeat a part.
    let is_single = operators(ir, user).nth(1).is_none();
    require!(!is_single || ir.only_use(arg).is_some(), "{} would be written out twice", result);
    check_size(ir, inner, user, arg)?;
    for (op, effect) in operators(ir, inner).filter_map(|op| Some((op, side_effect(ir, op)?))) {
        require!(ir.is(op, "emitc.call"), "{} {}, so it stays where it is", result, effect);
    }
    if operators(ir, inner).any(|op| ir.is(op, "emitc.call")) {
        check_call_moves(ir, inner, user, arg)?;
    }
    Ok(user)
}

/// The first op that keeps something with side effects from moving down from `from` to just before `to`.
/// `to` itself is that op if it stands in another block, where it may run more or less often.
pub fn obstacle_between(ir: &Ir, from: Op, to: Op) -> Option<Op> {
    let later = std::iter::successors(ir.next_op(from), |&op| ir.next_op(op)).take(limits::EXPRESSION_SIZE as usize);
    later.into_iter().find(|&op| op == to || !is_inert(ir, op)).map_or(Some(to), |op| (op != to).then_some(op))
}

/// Whether it neither reads nor changes anything that a call could.
pub fn is_inert(ir: &Ir, op: Op) -> bool {
    match ir.op_name(op) {
        EXPRESSION => operators(ir, op).all(|inner| side_effect(ir, inner).is_none()),
        "emitc.subscript" | "emitc.dereference" | "emitc.member" | "emitc.variable" => true,
        _ if ir.record::<Operator>(op).is_some() => side_effect(ir, op).is_none(),
        _ => ir.is_effect_free(op),
    }
}

/// C leaves open in which order it evaluates operands, and skips some operands altogether.
fn check_call_moves(ir: &Ir, inner: Op, user: Op, arg: Value) -> Attempt {
    let result = ir.result(inner);
    match obstacle_between(ir, inner, user) {
        Some(op) if op == user => decline!("{} calls a function, and is used too far away to move there", result),
        Some(op) => decline!("{} calls a function, which cannot move past the side effects of {}", result, op),
        None => {}
    }
    let (mut path, mut value) = (Vec::new(), arg);
    while value != root_value(ir, user) {
        let Some(slot) = ir.only_use(value) else { decline!("{} calls a function, which would run twice", result) };
        let op = *path.push_mut(ir.user(slot));
        let may_skip = matches!(ir.op_name(op), "emitc.conditional" | "emitc.logical_and" | "emitc.logical_or");
        require!(!may_skip || ir.use_position(slot) == 0, "{} calls a function, which {} might skip", result, op);
        require!(ir.prop(op, "args").is_none(), "{} calls a function, and `args` may repeat or drop it", result);
        value = ir.result(op);
    }
    match operators(ir, user).filter(|op| !path.contains(op)).find_map(|op| side_effect(ir, op)) {
        Some(effect) => decline!("{} calls a function and its user {}, in an order that C leaves open", result, effect),
        None => Ok(()),
    }
}

fn check_size(ir: &Ir, inner: Op, user: Op, arg: Value) -> Attempt {
    let outer = repetitions(ir, user);
    let total = |counts: &FxHashMap<Op, u32>| counts.values().map(|&count| u64::from(count)).sum::<u64>();
    let copies: u64 = ir.users(arg).map(|op| u64::from(outer.get(&op).copied().unwrap_or(1))).sum();
    let size = total(&outer).saturating_add(total(&repetitions(ir, inner)).saturating_mul(copies));
    let limit = limits::EXPRESSION_SIZE;
    require!(size <= limit.into(), "with {}, its user would have more than {} operators", ir.result(inner), limit);
    Ok(())
}

/// The expressions whose results `user` captures, in order.
pub fn captured_expressions(ir: &Ir, user: Op) -> impl Iterator<Item = Op> {
    ir.operands(user).iter().filter_map(|&operand| ir.defined_by(operand, EXPRESSION))
}

fn fold_first_operand(rewriter: &mut Rewriter, user: Op) -> Attempt {
    let mut refusal = None;
    let mut can_fold = |&inner: &Op| fold_target(rewriter, inner).map_err(|why| _ = refusal.get_or_insert(why)).is_ok();
    let Some(inner) = captured_expressions(rewriter, user).find(&mut can_fold) else {
        return Err(refusal.unwrap_or("it captures no other expression".into()));
    };
    fold_expression(rewriter, inner, user);
    Ok(())
}

/// Moves the operators of `inner` to the start of `user`, which [`fold_target`] gave. The caller ends the step.
pub fn fold_expression(rewriter: &mut Rewriter, inner: Op, user: Op) {
    let (Some(inner_body), Some(body)) = (rewriter.body(inner), rewriter.body(user)) else { return };
    let (result, root) = (rewriter.result(inner), root_value(rewriter, inner));
    let pairs = |op, block| rewriter.operands(op).to_vec().into_iter().zip(rewriter.args(block).to_vec());
    let (own, taken_in) = (pairs(user, body), pairs(inner, inner_body));
    let mut arg_of = FxHashMap::from_iter([(result, root)]);
    let (mut operands, mut args) = (Vec::new(), Vec::new());
    for (operand, old) in own.chain(taken_in) {
        let arg = *arg_of.entry(operand).or_insert_with(|| {
            let (ty, loc) = (rewriter.type_of(old), rewriter.value_loc(old));
            operands.push(operand);
            let is_own = rewriter.defining_block(old) == Some(body);
            *args.push_mut(if is_own { old } else { rewriter.add_arg(body, ty, loc) })
        });
        // Moving each use keeps the arguments' names out of the step's reason.
        let uses: Vec<_> = rewriter.uses(old).filter(|_| old != arg).collect();
        uses.into_iter().for_each(|slot| rewriter.set_use(slot, arg));
    }
    let start = Cursor::start_of(rewriter, body);
    operators(rewriter, inner).collect::<Vec<_>>().into_iter().for_each(|op| rewriter.move_op(op, start));
    rewriter.set_args(body, &args);
    rewriter.set_operands(user, &operands);
    rewriter.erase_op(inner);
}
