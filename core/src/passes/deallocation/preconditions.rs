//! What deallocation cannot follow. All of it is found before the first edit.

use super::ownership::functions_with_buffers;
use crate::analysis::{Buffers, EffectKind, Subject};
use crate::ir::{Ir, Op, Result, Symbols, Trait, Value, error, msg};

/// The pipeline starts by expanding this op.
const REALLOC: &str = "memref.realloc";

pub fn check(ir: &Ir, function: Op) -> Result {
    check_all_but(ir, function, "")
}

pub fn check_pipeline(ir: &Ir, scope: Op) -> Result {
    functions_with_buffers(ir, scope).into_iter().try_for_each(|function| check_all_but(ir, function, REALLOC))
}

fn check_all_but(ir: &Ir, function: Op, exempt: &str) -> Result {
    let mut has_shifted_views = false;
    for op in ir.descendants(function).filter(|&op| !ir.is(op, exempt) && !ir.is_callable(op)) {
        check_op(ir, op).map_err(|error| error.at(ir.loc(op)))?;
        has_shifted_views |= ir.shifts_base(op);
    }
    if has_shifted_views { check_shifted_views(ir, function) } else { Ok(()) }
}

fn check_op(ir: &Ir, op: Op) -> Result {
    if (0..ir.successors(op).len()).any(|successor| ir.successor_operands(op, successor).is_none()) {
        return Err(error!(
            "cannot pass ownership along this {}, which does not say what it passes to its successors",
            op
        ));
    }
    let entries = ir.regions(op).iter().filter_map(|&region| ir.entry_block(region));
    let region_takes_buffers = entries.flat_map(|entry| ir.args(entry)).any(|&arg| ir.is_buffer(arg));
    let gives_buffers = ir.results(op).iter().any(|&result| ir.is_buffer(result));
    let (is_terminator, takes_buffers) = (ir.has_trait(op, Trait::Terminator), ir.takes_buffers(op));

    if is_terminator && ir.successors(op).is_empty() {
        let is_followed = |parent| ir.is_callable(parent) || ir.is_region_branch(parent);
        if takes_buffers && !(ir.is_region_branch_terminator(op) && ir.parent_op(op).is_some_and(is_followed)) {
            return Err(error!("cannot tell who owns the buffer that this {} gives to the op around it", op));
        }
        let is_from_block = |&value: &Value| ir.is_buffer(value) && ir.defining_block(value) == ir.parent_block(op);
        if let Some(&buffer) = ir.descendants(op).flat_map(|inner| ir.operands(inner)).find(|it| is_from_block(it)) {
            return Err(error!("cannot free {} before this {}, which ends its block and still uses it", buffer, op));
        }
        return Ok(());
    }
    if ir.has_regions(op) && !ir.is_region_branch(op) && (region_takes_buffers || gives_buffers) {
        return Err(error!("cannot follow buffers through the regions of this {}, which is no region branch", op));
    }
    if ir.callee(op).is_some() || !takes_buffers && !gives_buffers {
        return Ok(());
    }
    let Some(effects) = ir.own_effects(op) else {
        let help = msg!("lower it first, or define its dialect with the op's memory effects");
        return Err(error!("cannot tell whether this {} allocates, frees or keeps a buffer", op).help(help));
    };
    if effects.iter().any(|effect| effect.kind == EffectKind::Free) && ir.freed_buffer(op).is_none() {
        let pass = if ir.is(op, REALLOC) { "expand-realloc" } else { "bufferization-lower-deallocations" };
        return Err(error!("cannot take over the freeing that this {} does", op).help(msg!("run `{}` first", pass)));
    }
    Ok(())
}

/// Buffers that only the run can tell apart are compared by address, and such a view has not its allocation's.
fn check_shifted_views(ir: &Ir, function: Op) -> Result {
    let buffers = Buffers::of(ir, function, &Symbols::default(), &|_| None);
    let merged = buffers.flows().iter().filter(|&&(_, target)| ir.view_source(target).is_none()).map(|flow| flow.0);
    let returned_together = ir.returns(function).into_iter().flat_map(|op| {
        let returned: Vec<Value> = ir.operands(op).iter().copied().filter(|&it| ir.is_buffer(it)).collect();
        if returned.len() > 1 { returned } else { Vec::new() }
    });
    for subject in merged.chain(returned_together.map(Subject::Value)) {
        let Subject::Value(buffer) = subject else { continue };
        let is_on_heap = |made: Value| ir.defining_op(made).is_some_and(|op| !ir.allocates_on_stack(op));
        if let Some(view) = ir.view_chain(buffer).filter_map(|it| ir.defining_op(it)).find(|&op| ir.shifts_base(op))
            && let Some(allocation) =
                buffers.origins(buffer).iter().filter_map(|it| it.made()).find(|&it| is_on_heap(it))
        {
            let fault =
                error!("cannot tell at run time that {} is a part of {}, whose address differs", buffer, allocation);
            let help =
                msg!("pass {} through branches, selects and results, and make the view where it is used", allocation);
            return Err(fault.at(ir.loc(view)).help(help));
        }
    }
    Ok(())
}
