//! Scopes of stack buffers that are not needed, and buffers that can be made further out.

use crate::ir::{Dialect, Ir, Op, Trait};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.alloca_scope")
        .pattern(
            "Inline an allocation scope",
            "It makes no stack buffer, or the scope around it ends straight after it.",
            inline_scope,
        )
        .pattern(
            "Hoist stack buffers",
            "Their sizes are known outside the scope, and the enclosing scope ends right after it, so they are freed at the same point.",
            hoist_buffers,
        );
}

/// Whether something directly in the scope of `op` may make a stack buffer.
fn may_allocate_inside(ir: &Ir, op: Op) -> bool {
    ir.children(op).any(|child| {
        ir.allocates_on_stack(child)
            || ir.own_effects(child).is_none()
            || !ir.frees_stack(child) && may_allocate_inside(ir, child)
    })
}

/// Whether only a terminator follows `op` in its region.
fn ends_region(ir: &Ir, op: Op) -> bool {
    let is_terminator = |next| ir.next_op(next).is_none() && ir.might_have_trait(next, Trait::Terminator);
    ir.next_op(op).is_some_and(is_terminator) && ir.parent_region(op).and_then(|region| ir.only_block(region)).is_some()
}

fn is_directly_in_scope(ir: &Ir, op: Op) -> bool {
    ir.parent_op(op).is_some_and(|parent| ir.has_trait(parent, Trait::AutomaticAllocationScope))
}

/// Whether the op around `op` frees the stack buffers that are made beside `op`. A loop does not.
fn is_freed_by_parent(ir: &Ir, op: Op) -> bool {
    ir.parent_op(op).is_some_and(|parent| ir.frees_stack(parent))
}

fn inline_scope(rw: &mut Rewriter, op: Op) -> Attempt {
    let is_redundant = is_freed_by_parent(rw, op) && ends_region(rw, op) || !may_allocate_inside(rw, op);
    require!(is_redundant, "it may make a stack buffer, which would then live longer");
    let body = rw.body(op).ok_or("it has no body")?;
    let terminator = rw.last_op(body).ok_or("its body is empty")?;
    let results = rw.operands(terminator).to_vec();
    rw.inline_block(body, Cursor::Before(op), &[]);
    rw.replace_op(op, &results);
    rw.erase_op(terminator);
    Ok(())
}

fn hoist_buffers(rw: &mut Rewriter, op: Op) -> Attempt {
    let outermost = rw.ancestors(op).find(|&around| is_directly_in_scope(rw, around)).ok_or("no scope is around it")?;
    require!(outermost != op, "it is directly in a scope already");
    require!(is_freed_by_parent(rw, outermost), "the buffers would pile up in the loop around it");
    let ends_with_it = |around| ends_region(rw, around) && !rw.has_trait(around, Trait::IsolatedFromAbove);
    let is_last = rw.ancestors(op).take_while(|&around| around != outermost).chain([outermost]).all(ends_with_it);
    require!(is_last, "more runs after it, so the buffers would live longer");
    let mut buffers = rw.find_all(op, "memref.alloca");
    buffers.retain(|&alloca| rw.operands(alloca).iter().all(|&size| !rw.is_defined_inside(size, outermost)));
    require!(!buffers.is_empty(), "it makes no stack buffer whose sizes are known outside {}", outermost);
    buffers.into_iter().for_each(|alloca| rw.move_op(alloca, Cursor::Before(outermost)));
    Ok(())
}
