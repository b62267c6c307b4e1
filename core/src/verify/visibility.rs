//! An op may use only values that are defined by the time it runs, and on its side of any isolated op.

use crate::analysis::Dominance;
use crate::ir::{Entity, Ir, Op, Region, Result, Trait, Value, error, msg};

/// Visits every op, in the order of the text, and gives those that need a [`check`]. The others, which are most, use only
/// values defined earlier in their block, in one around it, or in the entry block of a region around them.
pub(super) fn walk(ir: &Ir, visit: &mut impl FnMut(Op)) -> Vec<Op> {
    let mut search = Search { ir, homes: vec![0; ir.value_count()], walls: vec![CLOSED], doubtful: Vec::new() };
    visit(ir.root());
    ir.regions(ir.root()).iter().for_each(|&region| search.region(region, 1, visit));
    search.doubtful
}

struct Search<'a> {
    ir: &'a Ir,
    /// For each value that the search has passed, the position of its block in `walls`.
    homes: Vec<u32>,
    /// For each block whose values are in view, how many isolated ops lie around it, with the root.
    walls: Vec<u32>,
    doubtful: Vec<Op>,
}

/// In place of a count of walls: the block's values are out of view.
const CLOSED: u32 = 0;

impl Search<'_> {
    fn region(&mut self, region: Region, walls: u32, visit: &mut impl FnMut(Op)) {
        let (ir, entry) = (self.ir, self.walls.len());
        for block in ir.blocks(region) {
            let home = self.walls.len();
            self.walls.push(walls);
            self.define(ir.args(block), home);
            for op in ir.ops(block) {
                visit(op);
                if ir.operands(op).iter().any(|value| self.walls[self.homes[value.index()] as usize] != walls) {
                    self.doubtful.push(op);
                }
                if ir.has_regions(op) {
                    let inside = walls + u32::from(ir.has_trait(op, Trait::IsolatedFromAbove));
                    ir.regions(op).iter().for_each(|&region| self.region(region, inside, visit));
                }
                self.define(ir.results(op), home);
            }
            if home != entry {
                self.walls[home] = CLOSED;
            }
        }
        self.walls.get_mut(entry).into_iter().for_each(|walls| *walls = CLOSED);
    }

    fn define(&mut self, values: &[Value], home: usize) {
        values.iter().for_each(|value| self.homes[value.index()] = home as u32);
    }
}

pub(super) fn check(ir: &Ir, op: Op, dominance: &Dominance) -> Result {
    let block = ir.parent_block(op);
    for &value in ir.operands(op) {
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

fn isolating_op(ir: &Ir, user: Op, value: Value) -> Option<Op> {
    let home = ir.defining_block(value).and_then(|block| ir.block_owner(block));
    ir.ancestors(user).skip(1).take_while(|&op| Some(op) != home).find(|&op| ir.has_trait(op, Trait::IsolatedFromAbove))
}
