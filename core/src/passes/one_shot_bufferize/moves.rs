//! Which ops have to move if one is to stand earlier in its block.

use crate::ir::{Ir, Op, Trait};

/// The most ops that move for the sake of one.
const MOST_MOVED: usize = 64;

/// `ops`, which follow `place` in its block, and the ops in between that they need, in order. `None` if one of those
/// has a side effect or needs `place` itself.
pub(super) fn movable_before(ir: &Ir, mut ops: Vec<Op>, place: Op) -> Option<Vec<Op>> {
    let is_later = |op: Op| ir.parent_block(op) == ir.parent_block(place) && !ir.is_before(op, place);
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        let is_free = op != place && is_later(op) && ir.is_effect_free(op) && !ir.has_trait(op, Trait::Terminator);
        if !is_free || ops.len() > MOST_MOVED {
            return None;
        }
        for needed in ir.walk(op).into_iter().flat_map(|op| ir.operands(op)).filter_map(|&value| ir.defining_op(value))
        {
            if is_later(needed) && !ops.contains(&needed) {
                ops.push(needed);
            }
        }
        next += 1;
    }
    ops.sort_by(|&left, &right| ir.is_before(right, left).cmp(&ir.is_before(left, right)));
    ops.dedup();
    Some(ops)
}
