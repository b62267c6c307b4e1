//! Which buffers each block needs from the blocks before it and around it.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Ir, Op, Region, Value};

/// Whether `terminator` has several successors, and no one condition that tells which is taken.
pub fn is_switch(ir: &Ir, terminator: Op) -> bool {
    ir.successors(terminator).len() > 1 && !ir.is_conditional_branch(terminator)
}

/// For each block, the buffers of other blocks of `region` that it or a later one uses: block arguments by position, and
/// then results in the order of the text. The successors of a switch all get the same, so that each frees what it has
/// no use for.
pub fn live_in(ir: &Ir, region: Region) -> FxHashMap<Block, Vec<Value>> {
    let mut live = FxHashMap::<Block, Vec<Value>>::default();
    if !ir.has_several_blocks(region) {
        return live;
    }
    let mut values: Vec<Value> = ir.blocks(region).flat_map(|block| ir.args(block)).copied().collect();
    values.sort_by_key(|&arg| ir.value_position(arg));
    values.extend(ir.blocks(region).flat_map(|block| ir.ops(block)).flat_map(|op| ir.results(op)));
    for buffer in values.into_iter().filter(|&value| ir.is_buffer(value)) {
        let users = ir.users(buffer).filter_map(|user| ir.parent_block(ir.ancestor_in(user, region)?));
        let mut pending: Vec<Block> = users.collect();
        while let Some(block) = pending.pop() {
            let list = live.entry(block).or_default();
            if Some(block) == ir.defining_block(buffer) || list.last() == Some(&buffer) {
                continue;
            }
            list.push(buffer);
            for branch in ir.edges_into(block).map(|edge| ir.edge_source(edge)) {
                pending.extend(ir.parent_block(branch));
                pending.extend(ir.successors(branch).iter().take_while(|_| is_switch(ir, branch)));
            }
        }
    }
    live
}

/// The buffers that `block` uses from outside the op that it belongs to.
pub fn captured(ir: &Ir, block: Block) -> Vec<Value> {
    let Some(owner) = ir.block_owner(block).filter(|&owner| !ir.is_callable(owner)) else { return Vec::new() };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    let mut note = |op| {
        let is_new = |&value: &Value| ir.is_buffer(value) && seen.insert(value) && !ir.is_defined_inside(value, owner);
        found.extend(ir.operands(op).iter().copied().filter(is_new));
    };
    for op in ir.ops(block) {
        note(op);
        if ir.has_regions(op) {
            ir.descendants(op).for_each(&mut note);
        }
    }
    found
}
