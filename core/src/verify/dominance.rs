//! An op may use only values that are defined by the time it runs, and on its side of any isolated op.

use super::local::LocalChecks;
use crate::analysis::Dominance;
use crate::ir::{Entity, Ir, Op, Region, Result, Trait, Value, error, msg};

/// Adds every op to `local`, in the order of the text, and gives those that need a [`check`]. The others, which are most, use only
/// values defined earlier in their block, in one around it, or in the entry block of a region around them.
pub(super) fn walk(ir: &Ir, local: &mut LocalChecks) -> Vec<Op> {
    let mut scopes =
        ScopeWalk { ir, defining_blocks: vec![0; ir.value_count()], depths: vec![OUT_OF_SCOPE], unproven: Vec::new() };
    local.add(ir.root());
    ir.regions(ir.root()).iter().for_each(|&region| scopes.region(region, 1, local));
    scopes.unproven
}

struct ScopeWalk<'a> {
    ir: &'a Ir,
    /// For each value that the walk has passed, the position of its block in `depths`.
    defining_blocks: Vec<u32>,
    /// For each block whose values are in scope, how many isolated ops lie around it, counting the root.
    depths: Vec<u32>,
    unproven: Vec<Op>,
}

/// The depth of a block whose values are out of scope.
const OUT_OF_SCOPE: u32 = 0;

impl ScopeWalk<'_> {
    fn region(&mut self, region: Region, depth: u32, local: &mut LocalChecks) {
        let (ir, entry) = (self.ir, self.depths.len());
        for block in ir.blocks(region) {
            let block_number = self.depths.len();
            self.depths.push(depth);
            self.define(ir.args(block), block_number);
            for op in ir.ops(block) {
                let earlier = self.unproven.len();
                local.add(op);
                if ir
                    .operands(op)
                    .iter()
                    .any(|value| self.depths[self.defining_blocks[value.index()] as usize] != depth)
                {
                    self.unproven.push(op);
                }
                if ir.has_regions(op) {
                    let inside = depth + u32::from(ir.has_trait(op, Trait::IsolatedFromAbove));
                    ir.regions(op).iter().for_each(|&region| self.region(region, inside, local));
                    if inside > depth && self.unproven.len() == earlier {
                        local.settle(op);
                    }
                }
                self.define(ir.results(op), block_number);
            }
            if block_number != entry {
                self.depths[block_number] = OUT_OF_SCOPE;
            }
        }
        self.depths.get_mut(entry).into_iter().for_each(|depth| *depth = OUT_OF_SCOPE);
    }

    fn define(&mut self, values: &[Value], block_number: usize) {
        values.iter().for_each(|value| self.defining_blocks[value.index()] = block_number as u32);
    }
}

pub(super) fn check(ir: &Ir, op: Op, dominance: &Dominance) -> Result {
    let block = ir.parent_block(op);
    for &value in ir.operands(op) {
        let fault = match isolating_op(ir, op, value) {
            Some(isolated) if !ir.is_defined_inside(value, isolated) => {
                error!("uses {}, which is defined outside the isolated {} around it", value, isolated)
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

fn isolating_op(ir: &Ir, user: Op, value: Value) -> Option<Op> {
    let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
    ir.ancestors(user)
        .skip(1)
        .take_while(|&op| Some(op) != owner)
        .find(|&op| ir.has_trait(op, Trait::IsolatedFromAbove))
}
