//! Dead code that no look at one op can find: unreachable blocks, and values that only feed each other.

use super::Witnesses;
use crate::ir::{Block, EntitySet, Ir, Op, Region, Result, Trait, Value, ValueDef, counted, msg};
use crate::rewrite::Rewriter;

/// The regions inside `scope` that have more than one block, outer ones first.
pub(super) fn branching_regions(ir: &Ir, scope: Op) -> Vec<(Op, Region)> {
    let owners = ir.find_all_that(scope, |op| ir.has_regions(op));
    let regions = owners.into_iter().flat_map(|op| ir.regions(op).iter().map(move |&region| (op, region)));
    regions.filter(|&(_, region)| ir.has_several_blocks(region)).collect()
}

/// Whether [`remove_unneeded`] might find something. Unless values can feed each other in a circle, the last of the
/// unneeded ops has no user at all, and looking for that is much less work.
pub(super) fn may_have_unneeded(ir: &Ir, op: Op, witnesses: &mut Witnesses) -> bool {
    ir.regions(op).iter().any(|&region| {
        let (is_graph, mut ops) = (ir.is_graph_region(region), ir.blocks(region).flat_map(|block| ir.ops(block)));
        ir.has_several_blocks(region)
            || ops.any(|op| {
                is_graph && !ir.results(op).is_empty()
                    || witnesses.is_dead(ir, op)
                    || ir.has_regions(op) && may_have_unneeded(ir, op, witnesses)
            })
    })
}

pub(super) fn remove_unreachable_blocks(rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
    let mut changed = false;
    for (owner, region) in branching_regions(rewriter, scope) {
        let reachable: EntitySet<Block> = rewriter.reverse_post_order(region).into_iter().collect();
        let lost: Vec<Block> = rewriter.blocks(region).filter(|&block| !reachable.contains(block)).collect();
        if !lost.is_empty() && !rewriter.is_erased(owner) {
            rewriter.focus(owner);
            lost.iter().for_each(|&block| rewriter.erase_block(block));
            rewriter.valid_step("Remove unreachable blocks", |_| msg!("No path from the entry leads to {}.", lost))?;
            changed = true;
        }
    }
    Ok(changed)
}

/// Assumes that every op is dead until a side effect or a terminator needs it. Tells whether any op was erased.
pub(super) fn remove_unneeded(rewriter: &mut Rewriter, scope: Op) -> Result<bool> {
    let (mut changed, mut scopes) = (false, vec![scope]);
    while let Some(scope) = scopes.pop() {
        let blocks = own_blocks(rewriter, scope);
        let needed = Needed::among(rewriter, &blocks);
        let ops = || blocks.iter().flat_map(|&block| rewriter.ops(block));
        let dead: Vec<Op> = ops().filter(|&op| !needed.ops.contains(op)).collect();
        let inner: Vec<Op> = ops().filter(|&op| rewriter.has_trait(op, Trait::IsolatedFromAbove)).collect();
        let mut dropped = Vec::new();
        for block in blocks.into_iter().filter(|&block| !rewriter.is_entry_block(block)).collect::<Vec<_>>() {
            dropped.extend(rewriter.retain_args(block, |arg| needed.args.contains(arg)));
        }
        if !dead.is_empty() || !dropped.is_empty() {
            changed |= !dead.is_empty();
            erase_all(rewriter, scope, &dead, dropped)?;
        }
        scopes.extend(inner.into_iter().rev().filter(|&op| !rewriter.is_erased(op)));
    }
    Ok(changed)
}

fn erase_all(rewriter: &mut Rewriter, scope: Op, dead: &[Op], mut values: Vec<Value>) -> Result {
    rewriter.focus(scope);
    for &op in dead {
        values.extend(rewriter.results(op));
        if !rewriter.is_erased(op) {
            rewriter.erase_op(op);
        }
    }
    rewriter.valid_step("Remove unneeded values", |_| match values.len() {
        1..=8 => msg!("No effect, branch or result depends on {}.", values),
        0 => msg!("No effect, branch or result depends on {}.", counted(dead.len(), "op")),
        many => msg!("No effect, branch or result depends on these {} values.", many),
    })
}

/// The blocks inside `scope`, but not those of the isolated ops that it holds.
fn own_blocks(ir: &Ir, scope: Op) -> Vec<Block> {
    let blocks_of = |op| ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
    let (mut blocks, mut visited): (Vec<Block>, _) = (blocks_of(scope).collect(), 0);
    while let Some(&block) = blocks.get(visited) {
        blocks.extend(ir.ops(block).filter(|&op| !ir.has_trait(op, Trait::IsolatedFromAbove)).flat_map(blocks_of));
        visited += 1;
    }
    blocks
}

#[derive(Default)]
struct Needed {
    ops: EntitySet<Op>,
    args: EntitySet<Value>,
    /// Values that are needed, and whose sources are yet to be marked.
    pending: Vec<Value>,
}

impl Needed {
    fn among(ir: &Ir, blocks: &[Block]) -> Needed {
        let mut needed = Needed::default();
        for op in blocks.iter().flat_map(|&block| ir.ops(block)).filter(|&op| !ir.is_removable(op)) {
            needed.add_op(ir, op);
        }
        while let Some(value) = needed.pending.pop() {
            match ir.value_def(value) {
                ValueDef::Result(op, _) => needed.add_op(ir, op),
                ValueDef::Argument(block, position) if needed.args.insert(value) => {
                    let passed = ir.edges_into(block).filter_map(|edge| ir.edge_operands(edge));
                    needed.pending.extend(passed.map(|operands| operands[position as usize]));
                }
                ValueDef::Argument(..) => {}
            }
        }
        needed
    }

    /// What a branch passes on is needed only if the argument that takes it is.
    fn add_op(&mut self, ir: &Ir, op: Op) {
        if !self.ops.insert(op) {
            return;
        }
        let mut own = ir.operands(op).len();
        for (position, &successor) in ir.successors(op).iter().enumerate() {
            match ir.successor_operand_range(op, position) {
                Some(passed) => own = own.min(passed.start),
                None => self.pending.extend(ir.args(successor)),
            }
        }
        self.pending.extend(&ir.operands(op)[..own]);
    }
}
