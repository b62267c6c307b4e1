//! An op may use only values that are defined by the time it runs, and on its side of any isolated op.

use crate::analysis::Dominance;
use crate::ir::{Entity, Ir, Op, Region, Result, Trait, Value, error, msg};

/// The ops with an operand that is not plainly visible: defined earlier in their block, in one around it, or in the
/// entry block of a region around them. It is the usual case, and needs no tree.
pub(super) fn doubtful_ops(ir: &Ir) -> Vec<Op> {
    let mut search = Search { ir, walls: vec![0; ir.value_count()], in_view: Vec::new(), doubtful: Vec::new() };
    search.op(ir.root(), 1);
    search.doubtful
}

struct Search<'a> {
    ir: &'a Ir,
    /// For each value that is in view, one more than the number of isolated ops around it; for the others, zero.
    walls: Vec<u16>,
    in_view: Vec<Value>,
    doubtful: Vec<Op>,
}

impl Search<'_> {
    #[inline]
    fn op(&mut self, op: Op, walls: u16) {
        let ir = self.ir;
        if ir.operands(op).iter().any(|value| self.walls[value.index()] != walls) {
            self.doubtful.push(op);
        }
        if ir.has_regions(op) {
            let inside = walls + u16::from(ir.has_trait(op, Trait::Isolated));
            ir.regions(op).iter().for_each(|&region| self.region(region, inside));
        }
        self.reveal(ir.results(op), walls);
    }

    fn region(&mut self, region: Region, walls: u16) {
        let (ir, outside) = (self.ir, self.in_view.len());
        for block in ir.blocks(region) {
            let earlier = self.in_view.len();
            self.reveal(ir.args(block), walls);
            ir.ops(block).for_each(|op| self.op(op, walls));
            if !ir.is_entry_block(block) {
                self.hide_all_but(earlier);
            }
        }
        self.hide_all_but(outside);
    }

    #[inline]
    fn reveal(&mut self, values: &[Value], walls: u16) {
        for &value in values {
            self.walls[value.index()] = walls;
            self.in_view.push(value);
        }
    }

    fn hide_all_but(&mut self, count: usize) {
        self.in_view.drain(count..).for_each(|value| self.walls[value.index()] = 0);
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
    ir.ancestors(user).skip(1).take_while(|&op| Some(op) != home).find(|&op| ir.has_trait(op, Trait::Isolated))
}
