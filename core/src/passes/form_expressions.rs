//! `form-expressions`: gathers C operators into expressions, so that the C has fewer variables.

use super::{Options, Pass};
use crate::dialects::emitc::{
    EXPRESSION, can_wrap, captured_expressions, expression_patterns, fold_target, wrap_in_expression,
};
use crate::ir::{Op, Result, msg};
use crate::rewrite::{Greedy, PatternSet, Rewriter};

pub static PASS: Pass = Pass {
    name: "form-expressions",
    summary: "Wraps each C operator in an expression, and folds those with one use into their users.",
    anchor: None,
    options: &[],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    for op in rewriter.walk_post(scope) {
        if can_wrap(rewriter, op) {
            wrap_in_expression(rewriter, op);
            rewriter.valid_step("Wrap an operator", |_| msg!("{} is an operator of C, so it is an expression.", op))?;
        }
    }
    Greedy::new(expression_patterns(PatternSet::default())).run(rewriter, scope)?;
    if rewriter.is_recording() {
        explain_what_stays(rewriter, scope);
    }
    Ok(())
}

/// A note for each expression that has one use, in another expression, and was still not folded.
fn explain_what_stays(rewriter: &mut Rewriter, scope: Op) {
    for user in rewriter.find_all(scope, EXPRESSION) {
        for inner in captured_expressions(rewriter, user).collect::<Vec<_>>() {
            if rewriter.only_use(rewriter.result(inner)).is_some()
                && let Err(declined) = fold_target(rewriter, inner)
            {
                rewriter.focus(inner);
                rewriter.step("Keep an expression apart", |_| msg!("{}.", declined.reason()));
            }
        }
    }
}
