//! `loop-invariant-code-motion`: computes once, before a loop, what is the same in every round.

use super::{Options, Pass};
use crate::ir::{Ir, Op, Result, Trait, msg};
use crate::rewrite::{Cursor, Rewriter};

pub static PASS: Pass = Pass {
    name: "loop-invariant-code-motion",
    summary: "Moves pure ops that are the same in every round out of their loop.",
    anchor: None,
    options: &[],
    run,
};

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    // Inner loops first, so that an op can leave a whole nest.
    for loop_op in rewriter.walk_post(scope) {
        if !rewriter.has_trait(loop_op, Trait::Loop) {
            continue;
        }
        for op in rewriter.children(loop_op).collect::<Vec<_>>() {
            if is_invariant(rewriter, op, loop_op) {
                rewriter.focus(op);
                rewriter.move_op(op, Cursor::Before(loop_op));
                rewriter.valid_step("Hoist out of a loop", |_| {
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

fn is_invariant(ir: &Ir, op: Op, loop_op: Op) -> bool {
    let varies = |&value| ir.is_defined_inside(value, loop_op) && !ir.is_defined_inside(value, op);
    !ir.has_trait(op, Trait::Terminator)
        && ir.is_hoistable(op)
        && !ir.walk(op).into_iter().flat_map(|inner| ir.operands(inner)).any(varies)
}
