//! What the ops of `cf` do.

use super::case_values;
use crate::exec::scalar::number_of;
use crate::exec::{Action, Compiler, Stop, StopKind, Test};
use crate::ir::{Dialect, Int, Op, msg};

pub(super) fn define(d: &mut Dialect) {
    d.extend("cf.assert").semantics(assert);
    define_branches(d, ["cf.br", "cf.cond_br", "cf.switch"]);
}

/// The semantics of three ops that are like those of `cf`.
pub(in crate::dialects) fn define_branches(d: &mut Dialect, [br, cond_br, switch]: [&str; 3]) {
    d.extend(br).semantics(|c, _| c.branch(0));
    d.extend(cond_br).semantics(|c, _| {
        let condition = c.get("condition");
        c.either(Test::IsTrue(condition), |c| c.branch(0), |c| c.branch(1));
    });
    d.extend(switch).semantics(|c, op| {
        let cases: Option<Vec<Int>> = case_values(c.ir, op).into_iter().map(|case| number_of(c.ir, case)).collect();
        let (Some(cases), flag) = (cases, c.get("flag")) else { return c.unsupported() };
        c.switch(flag, &cases, |c, case| c.branch(case.map_or(0, |case| case + 1)));
    });
}

fn assert(c: &mut Compiler, op: Op) {
    let (condition, message) = (c.get("arg"), c.ir.str_prop(op, "msg").unwrap_or_default());
    let failure = Stop::new(StopKind::Aborted, msg!("fails: {}", message));
    c.emit(move |machine| if machine.is_true(condition)? { Ok(()) } else { Err(failure.clone()) });
    c.describe(|| Action::Assert(condition));
}
