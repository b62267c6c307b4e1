//! What can run after what, within one call of a function.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::components::strongly_connected_components;
use crate::ir::{Block, Ir, Op, Trait};

/// Remembers which blocks each block can lead to, so make a new one after editing edges.
#[derive(Default)]
pub struct Sequence {
    components: RefCell<FxHashMap<Block, Component>>,
    searches: RefCell<FxHashMap<Block, Search>>,
}

/// The blocks that a block has been found to lead to, and those of them that are yet to be searched.
type Search = (FxHashSet<Block>, Vec<Block>);

/// A set of blocks that all lead to each other. No edge goes to a component with a higher number.
#[derive(Clone, Copy)]
struct Component {
    number: usize,
    is_cycle: bool,
}

impl Sequence {
    /// Whether `second` might run once `first` has. An op follows itself only in a loop.
    pub fn may_follow(&self, ir: &Ir, first: Op, second: Op) -> bool {
        for around_first in ir.ancestors(first).take_while(|&op| !ir.has_trait(op, Trait::IsolatedFromAbove)) {
            let Some(region) = ir.parent_region(around_first) else { break };
            let Some(around_second) = ir.ancestor_in(second, region) else { continue };
            let runs_once = |op| ir.runs_one_region_once(op) || ir.has_trait(op, Trait::IsolatedFromAbove);
            let (Some(from), Some(to)) = (ir.parent_block(around_first), ir.parent_block(around_second)) else { break };
            let follows_directly = match around_first == around_second {
                true => first != second && ([first, second].contains(&around_first) || !runs_once(around_first)),
                false => from == to && ir.is_before(around_first, around_second),
            };
            if follows_directly || self.leads_to(ir, from, to) || !ir.region_owner(region).is_none_or(runs_once) {
                return true;
            }
        }
        false
    }

    /// Whether `op` may run more than once while control is in a region of `scope`, which is around it.
    pub fn repeats_within(&self, ir: &Ir, op: Op, scope: Op) -> bool {
        ir.ancestors(op).take_while(|&around| around != scope).any(|around| {
            around != op && !ir.runs_one_region_once(around)
                || ir.parent_block(around).is_some_and(|block| self.leads_to(ir, block, block))
        })
    }

    /// Whether a path of one edge or more goes from `from` to `to`, a block of the same region.
    fn leads_to(&self, ir: &Ir, from: Block, to: Block) -> bool {
        if ir.is_entry_block(to) {
            return false;
        }
        let (start, end) = (self.component(ir, from), self.component(ir, to));
        if start.number <= end.number {
            return start.number == end.number && start.is_cycle;
        }
        let mut searches = self.searches.borrow_mut();
        let (reached, pending) = searches.entry(from).or_insert_with(|| (FxHashSet::default(), vec![from]));
        while !reached.contains(&to) {
            let Some(block) = pending.pop() else { return false };
            pending.extend(ir.block_successors(block).iter().filter(|&&next| reached.insert(next)));
        }
        true
    }

    fn component(&self, ir: &Ir, block: Block) -> Component {
        let mut known = self.components.borrow_mut();
        if !known.contains_key(&block) {
            let blocks: Vec<Block> = ir.block_region(block).map_or(vec![block], |region| ir.blocks(region).collect());
            let components = strongly_connected_components(&blocks, |block| ir.block_successors(block));
            for (number, members) in components.into_iter().enumerate() {
                let is_cycle = members.len() > 1 || ir.block_successors(members[0]).contains(&members[0]);
                known.extend(members.into_iter().map(|member| (member, Component { number, is_cycle })));
            }
        }
        known[&block]
    }
}
