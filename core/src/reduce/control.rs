//! Moves that take away control flow: branches, blocks and their arguments, and the ops around regions.

use super::site::{Site, without};
use super::substitutes::give_away_uses;
use crate::analysis::Dominance;
use crate::dialects::cf;
use crate::ir::{Block, Ir, Op, Region, Trait};

fn sites(ir: &Ir, count: impl Fn(Op) -> usize) -> Vec<Site> {
    ir.walk(ir.root()).into_iter().flat_map(|op| (0..count(op)).rev().map(move |position| (op, position))).collect()
}

pub fn branches(ir: &Ir) -> Vec<Site> {
    sites(ir, |op| ir.successors(op).len())
}

/// Makes one successor the only one, and drops the blocks that can no longer be reached.
pub fn take_branch(ir: &mut Ir, (op, position): Site) {
    let (Some(block), Some(operands)) = (ir.parent_block(op), ir.successor_operands(op, position)) else { return };
    let spec = cf::br((ir.successors(op)[position], operands));
    let branch = ir.create_op(&spec, ir.loc(op));
    ir.erase_op(op);
    ir.place_op(branch, block, None);
    ir.block_region(block).into_iter().for_each(|region| drop_unreachable(ir, region));
}

fn drop_unreachable(ir: &mut Ir, region: Region) {
    let dominance = Dominance::default();
    let lost: Vec<Block> = ir.blocks(region).filter(|&block| !dominance.is_reachable(ir, block)).collect();
    lost.into_iter().for_each(|block| ir.erase_block(block));
}

pub fn blocks_to_merge(ir: &Ir) -> Vec<Site> {
    sites(ir, |op| usize::from(matches!(*ir.successors(op), [only] if ir.predecessors(only).count() == 1)))
}

pub fn merge_block(ir: &mut Ir, (branch, _): Site) {
    let (target, operands) = (ir.successors(branch)[0], ir.successor_operands(branch, 0).map(<[_]>::to_vec));
    let Some(operands) = operands.filter(|_| ir.parent_block(branch) != Some(target)) else { return };
    for (arg, operand) in ir.args(target).to_vec().into_iter().zip(operands).filter(|(arg, operand)| arg != operand) {
        ir.replace_all_uses(arg, operand);
    }
    move_before(ir, ir.ops(target).collect(), branch);
    ir.erase_op(branch);
    ir.erase_block(target);
}

pub fn regions(ir: &Ir) -> Vec<Site> {
    sites(ir, |op| if ir.has_trait(op, Trait::IsolatedFromAbove) { 0 } else { ir.regions(op).len() })
}

/// Runs a region of one block just once, in the place of its op.
pub fn unwrap_region(ir: &mut Ir, (op, position): Site) {
    let Some(block) = ir.only_block(ir.regions(op)[position]) else { return };
    let (args, mut ops) = (ir.args(block).to_vec(), ir.ops(block).collect::<Vec<_>>());
    if !give_away_uses(ir, op, &args) {
        return;
    }
    let terminator = ops.pop_if(|last| ir.has_trait(*last, Trait::Terminator));
    move_before(ir, ops, op);
    let (results, yielded) = (ir.results(op).to_vec(), terminator.map_or(Vec::new(), |it| ir.operands(it).to_vec()));
    if ir.types_of(&results) == ir.types_of(&yielded) {
        results.iter().zip(yielded).for_each(|(&result, value)| ir.replace_all_uses(result, value));
    }
    if give_away_uses(ir, op, &results) {
        ir.erase_op(op);
    }
}

fn move_before(ir: &mut Ir, ops: Vec<Op>, next: Op) {
    let Some(block) = ir.parent_block(next) else { return };
    ops.into_iter().for_each(|op| ir.place_op(op, block, Some(next)));
}

/// The block arguments without uses. Each site names its block by the terminator.
pub fn unused_block_arguments(ir: &Ir) -> Vec<Site> {
    let ended = |op| ir.parent_block(op).filter(|&block| ir.last_op(block) == Some(op) && !ir.is_entry_block(block));
    let mut all = sites(ir, |op| ended(op).map_or(0, |block| ir.args(block).len()));
    all.retain(|&(op, position)| ended(op).is_some_and(|block| !ir.is_used(ir.args(block)[position])));
    all
}

pub fn remove_block_argument(ir: &mut Ir, (terminator, position): Site) {
    let Some(block) = ir.parent_block(terminator) else { return };
    let edges = ir.edges_into(block).map(|edge| (ir.edge_source(edge), ir.edge_position(edge)));
    for (branch, successor) in edges.collect::<Vec<_>>() {
        if let Some(operands) = ir.successor_operands(branch, successor) {
            ir.set_successor_operands(branch, successor, &without(operands, position));
        }
    }
    ir.set_args(block, &without(ir.args(block), position));
}
