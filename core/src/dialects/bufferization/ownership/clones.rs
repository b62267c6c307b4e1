//! The fold and the canonicalization pattern of `bufferization.clone`.

use smallvec::SmallVec;

use crate::analysis::EffectKind;
use crate::dialects::memref::{self, SKIP_CASTS};
use crate::ir::{Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter, decline, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("bufferization.clone").folds(&[SKIP_CASTS]).pattern(
        "Use the original for its clone",
        "One of the two is freed before either is written, so one buffer can do for both.",
        merge_with_original,
    );
}

/// The one op that does nothing but free `buffer`, if there is any.
fn free_of(ir: &Ir, buffer: Value) -> Attempt<Option<Op>> {
    let frees = |&user: &Op| ir.own_effects(user).is_some_and(|it| it.contains(&EffectKind::Free.on(buffer)));
    match ir.users(buffer).filter(frees).collect::<SmallVec<[Op; 2]>>()[..] {
        [] => Ok(None),
        [only] if ir.freed_buffer(only).is_some() => Ok(Some(only)),
        _ => decline!("{} is not freed by one plain `memref.dealloc`", buffer),
    }
}

fn merge_with_original(rw: &mut Rewriter, op: Op) -> Attempt {
    let (input, output) = (rw.operand(op, 0), rw.result(op));
    let (from, to) = (rw.type_of(input), rw.type_of(output));
    require!(from == to || memref::can_cast(rw, from, to), "{} cannot be cast to {}", from, to);
    let frees = [free_of(rw, output)?, free_of(rw, rw.view_root(input))?];
    let [of_clone, of_original] = frees.map(|free| free.and_then(|it| rw.parent_block(it)));
    require!(
        of_clone.is_none() || of_clone != of_original,
        "both are freed in one block, so either may outlive the other"
    );
    let is_here = |&free: &Op| rw.parent_block(free) == rw.parent_block(op) && rw.is_before(op, free);
    let redundant = frees.into_iter().flatten().find(is_here).ok_or("neither is freed later in this block")?;

    let between = std::iter::successors(rw.next_op(op), |&it| rw.next_op(it)).take_while(|&it| it != redundant);
    if let Some(obstacle) = between.flat_map(|it| rw.walk(it)).find(|&it| may_change(rw, it, [input, output])) {
        decline!("{} may write or free one of the two while both are needed", obstacle);
    }
    let merged = if from == to { input } else { rw.insert_value(memref::cast(input, to)) };
    rw.replace_op(op, &[merged]);
    rw.erase_op(redundant);
    Ok(())
}

/// Whether `op` frees any memory, or may write one of `buffers`.
fn may_change(ir: &Ir, op: Op, buffers: [Value; 2]) -> bool {
    let is_apart = |target: Value, buffer: Value| {
        let roots = [target, buffer].map(|it| ir.view_root(it));
        roots[0] != roots[1] && roots.iter().all(|&root| ir.is_allocation(root))
    };
    let Some(effects) = ir.own_effects(op) else { return ir.callee(op).is_some() || ir.takes_buffers(op) };
    effects.iter().any(|effect| match (effect.kind, effect.target) {
        (EffectKind::Write, Some(target)) => !buffers.iter().all(|&buffer| is_apart(target, buffer)),
        (kind, _) => kind == EffectKind::Free,
    })
}
