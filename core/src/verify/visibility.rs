//! An op may use only values that are defined by the time it runs, and on its side of any isolated op.

use crate::analysis::Dominance;
use crate::ir::{Ir, Op, Result, Trait, Value, error, msg};

pub(super) fn check(ir: &Ir, op: Op, dominance: &Dominance) -> Result {
    let block = ir.parent_block(op);
    for &value in ir.operands(op).iter().filter(|&&value| !is_plainly_visible(ir, value, op)) {
        let fault = match isolating_op(ir, op, value) {
            Some(wall) if !ir.is_defined_inside(value, wall) => {
                error!("uses {}, which is defined outside the isolated {} around it", value, wall)
            }
            None if dominance.is_available(ir, value, op) => continue,
            None if block.is_some_and(|block| !dominance.is_reachable(ir, block)) => continue,
            _ => {
                error!("uses {} where it is not sure to be defined: its definition does not dominate this use", value)
            }
        };
        return Err(fault.note(ir.value_loc(value), msg!("{} is defined here", value)));
    }
    Ok(())
}

/// The usual case, which needs no tree: the value is defined earlier in this block, or in one around it.
fn is_plainly_visible(ir: &Ir, value: Value, mut user: Op) -> bool {
    let home = ir.defining_block(value);
    while ir.parent_block(user) != home {
        match ir.parent_op(user) {
            Some(parent) if !ir.has_trait(parent, Trait::Isolated) => user = parent,
            _ => return false,
        }
    }
    ir.defining_op(value).is_none_or(|definition| ir.is_before(definition, user))
}

fn isolating_op(ir: &Ir, user: Op, value: Value) -> Option<Op> {
    let home = ir.defining_block(value).and_then(|block| ir.block_owner(block));
    ir.ancestors(user).skip(1).take_while(|&op| Some(op) != home).find(|&op| ir.has_trait(op, Trait::Isolated))
}
