//! `loop-invariant-code-motion`: computes once, before a loop, what is the same in every round.

use super::{Options, Pass};
use crate::ir::{Ir, Op, Result, Trait, Value, msg};
use crate::rewrite::{Attempt, Cursor, Driver, Rewriter, TriedRewrite, decline, require};

pub static PASS: Pass = Pass {
    name: "loop-invariant-code-motion",
    summary: "Moves pure ops that are the same in every round out of their loop.",
    anchor: None,
    options: &[],
    run,
};

const HOIST: &str = "Hoist out of a loop";

#[derive(Clone)]
struct Hoister;

impl Driver for Hoister {
    fn trials(&self, ir: &mut Ir, op: Op) -> Vec<TriedRewrite> {
        let loop_op = ir.parent_op(op).filter(|&parent| ir.is_loop_like(parent));
        let loop_op = loop_op.ok_or("it is not directly in a loop".into());
        vec![TriedRewrite::of(HOIST, loop_op.and_then(|loop_op| check_invariant(ir, op, loop_op)))]
    }
}

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    rewriter.record_driver(&Hoister);
    // Inner loops first, so that an op can leave a whole nest.
    for loop_op in rewriter.walk_post(scope) {
        if !rewriter.is_loop_like(loop_op) {
            continue;
        }
        for op in rewriter.children(loop_op).collect::<Vec<_>>() {
            if check_invariant(rewriter, op, loop_op).is_ok() {
                rewriter.focus(op);
                rewriter.move_op(op, Cursor::Before(loop_op));
                rewriter.valid_step(HOIST, |_| {
                    msg!(
                        "This {} uses nothing that the {} changes, and is safe to run even if the loop does not.",
                        op,
                        loop_op
                    )
                })?;
            }
        }
    }
    Ok(())
}

fn check_invariant(ir: &Ir, op: Op, loop_op: Op) -> Attempt {
    require!(!ir.has_trait(op, Trait::Terminator), "it ends its block");
    require!(ir.is_effect_free(op), "it may have side effects, or read memory");
    require!(ir.is_hoistable(op), "it may be undefined or never end, so it must not run where the loop does not");
    let varies = |&&value: &&Value| ir.is_defined_inside(value, loop_op) && !ir.is_defined_inside(value, op);
    if let Some(&value) = ir.walk(op).into_iter().flat_map(|inner| ir.operands(inner)).find(varies) {
        decline!("it uses {}, which is defined in the {}", value, loop_op);
    }
    Ok(())
}
