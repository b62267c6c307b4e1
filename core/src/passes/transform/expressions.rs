//! `transform.expression.create` and `transform.expression.match.root`.

use rustc_hash::FxHashSet;

use super::Failure;
use super::script::describe;
use crate::dialects::emitc::{self, EXPRESSION};
use crate::ir::{Ir, Message, Op, error, msg};
use crate::rewrite::Rewriter;

/// Wraps all of `targets` or, if one cannot be wrapped, none.
pub(super) fn create(rw: &mut Rewriter, op: Op, targets: &[Op]) -> Result<Vec<Op>, Failure> {
    if let Some(&target) = targets.iter().find(|&&target| !emitc::can_wrap(rw, target)) {
        let why = match emitc::is_in_expression(rw, target) {
            true => msg!("it is inside one already"),
            false if rw.operands(target).iter().any(|&it| rw.defining_op(it) == Some(target)) => {
                msg!("it uses its own result")
            }
            false => msg!("it is no C operator with one result"),
        };
        return Err(failure(rw, target, msg!("{} cannot be wrapped in an expression: {}", target, why)));
    }
    let mut seen = FxHashSet::default();
    if let Some(&twice) = targets.iter().find(|&&target| !seen.insert(target)) {
        return Err(error!("the handle that is consumed stands for one {} twice", twice)
            .note(rw.loc(twice), msg!("that op is here"))
            .into());
    }
    rw.step("Create expressions", |ir| msg!("{} wraps {}.", op, describe(ir, targets)));
    let wrap = |&target: &Op| {
        let expression = emitc::wrap_in_expression(rw, target);
        rw.valid_step("Wrap an operator", |_| msg!("The script asks for {} to be an expression.", target))?;
        Ok(expression)
    };
    targets.iter().map(wrap).collect()
}

/// Adds the roots among `targets` to `roots`, and fails if there is any other.
pub(super) fn match_roots(rw: &mut Rewriter, op: Op, targets: &[Op], roots: &mut Vec<Op>) -> Result<(), Failure> {
    let mut first_failure = None;
    for &target in targets {
        match check_root(rw, target) {
            Ok(()) => roots.push(target),
            Err(why) => _ = first_failure.get_or_insert((target, why)),
        }
    }
    rw.step("Match roots", |ir| msg!("{} passes on {}.", op, describe(ir, roots)));
    first_failure.map_or(Ok(()), |(target, why)| Err(failure(rw, target, msg!("{} is no root: {}", target, why))))
}

fn check_root(ir: &Ir, op: Op) -> Result<(), Message> {
    let &[result] = ir.results(op) else { return Err(msg!("it does not have one result")) };
    let slot = ir.only_use(result).ok_or_else(|| msg!("{} does not have exactly one use", result))?;
    let user = ir.user(slot);
    let body = ir.body(user).filter(|_| ir.is(user, EXPRESSION) && user != op);
    let body = body.ok_or_else(|| msg!("{} is used by {}, not by another expression", result, user))?;
    if ir.only_use(ir.args(body)[ir.use_position(slot)]).is_none() {
        return Err(msg!("the expression that captures {} does not use it exactly once", result));
    }
    match emitc::obstacle_between(ir, op, user).filter(|_| !emitc::is_inert(ir, op)) {
        Some(obstacle) if obstacle == user => Err(msg!("it has side effects, and its user may run more or less often")),
        Some(obstacle) => Err(msg!("its side effects cannot move past those of {}", obstacle)),
        None => Ok(()),
    }
}

fn failure(ir: &Ir, target: Op, message: Message) -> Failure {
    Failure::Silenceable(error!("{}", message).note(ir.loc(target), msg!("that op is here")))
}
