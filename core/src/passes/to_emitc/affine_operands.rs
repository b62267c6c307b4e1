//! What must stay as it is for the affine ops around it to remain valid.
//!
//! Their bounds and subscripts must be affine. The result of a cast is that only at the top of an affine scope,
//! which `emitc.func` is not.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Ir, Op, Trait, Type, Value, dialect_of};

/// Each op that cannot be converted, with an affine op that relies on it.
pub(super) fn pinned_ops(ir: &Ir, scope: Op) -> FxHashMap<Op, Op> {
    let (mut pinned, mut followed) = (FxHashMap::default(), FxHashSet::default());
    for user in ir.walk(scope) {
        let mut pending = affine_operands(ir, user).to_vec();
        while let Some(value) = pending.pop() {
            if ir.type_of(value) != Type::INDEX || !followed.insert(value) {
                continue;
            }
            let (definition, owner) =
                (ir.defining_op(value), ir.defining_block(value).and_then(|it| ir.block_owner(it)));
            let is_at_top = owner.is_some_and(|owner| ir.has_trait(owner, Trait::AffineScope));
            if !definition.or(owner).is_some_and(|op| is_affine(ir, op)) {
                pinned.extend(ir.enclosing(user, Trait::AffineScope).map(|function| (function, user)));
                pinned.extend(definition.filter(|_| !is_at_top).map(|op| (op, user)));
            }
            if let Some(op) = definition.filter(|&op| !is_at_top || is_affine(ir, op)) {
                pending.extend_from_slice(ir.operands(op));
            }
        }
    }
    pinned
}

fn is_affine(ir: &Ir, op: Op) -> bool {
    dialect_of(ir.op_name(op)) == "affine"
}

/// The operands among which the indices must be affine.
fn affine_operands(ir: &Ir, op: Op) -> &[Value] {
    let operands = ir.operands(op);
    match ir.op_name(op) {
        "affine.store" | "affine.vector_store" => &operands[1..],
        "affine.for" => &operands[..operands.len() - ir.results(op).len()],
        "affine.load" | "affine.vector_load" | "affine.prefetch" | "affine.if" | "affine.parallel" => operands,
        "affine.dma_start" | "affine.dma_wait" => operands,
        _ => &[],
    }
}
