//! A function's stack buffers end when it returns. Inlined into a loop, they would pile up round after round, so they
//! move to the start of the scope around the loop, or the call stays.

use crate::analysis::Sequence;
use crate::ir::{Ir, Op, Result, msg};
use crate::rewrite::{Attempt, Cursor, Rewriter, decline, require};

/// The op to whose start the stack buffers of `callee` have to move once `call` is inlined, if they do.
pub(super) fn plan(ir: &Ir, call: Op, callee: Op) -> Attempt<Option<Op>> {
    let (buffers, sequence) = (stack_buffers(ir, callee, callee), Sequence::default());
    let is_repeated = |&scope: &Op| !buffers.is_empty() && sequence.repeats_within(ir, call, scope);
    let Some(scope) = ir.stack_scope(call).filter(is_repeated) else { return Ok(None) };
    let mut around = ir.ancestors(call).skip(1).take_while(|&op| op != scope);
    if let Some(parallel) = around.find(|&op| !ir.is_region_branch(op)) {
        decline!(
            "its stack buffers would pile up in the {}, whose rounds may run at once and cannot share them",
            parallel
        );
    }
    for buffer in buffers {
        let is_fixed = ir.operands(buffer).is_empty() && !sequence.repeats_within(ir, buffer, callee);
        require!(is_fixed, "its {} would pile up in the loop around the call, and has no fixed size or number", buffer);
    }
    Ok(Some(scope))
}

/// Moves the stack buffers in `inlined`, the ops that have taken the place of a call, to the start of `scope`.
pub(super) fn hoist(rewriter: &mut Rewriter, inlined: &[Op], scope: Op) -> Result {
    let Some(entry) = rewriter.body(scope) else { return Ok(()) };
    let start = Cursor::start_of(rewriter, entry);
    for buffer in inlined.iter().flat_map(|&op| stack_buffers(rewriter, op, scope)).collect::<Vec<_>>() {
        rewriter.focus(buffer);
        rewriter.move_op(buffer, start);
        rewriter.valid_step("Hoist a stack buffer", |ir| {
            let value = ir.result(buffer);
            msg!("No `return` frees {} now, so the stack would grow in each round. All rounds can share one.", value)
        })?;
    }
    Ok(())
}

/// The stack allocations in `op` that last until `scope` ends.
fn stack_buffers(ir: &Ir, op: Op, scope: Op) -> Vec<Op> {
    ir.find_all_that(op, |inner| ir.allocates_on_stack(inner) && ir.stack_scope(inner) == Some(scope))
}
