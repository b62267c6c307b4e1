//! What can run after what, within one call of a function.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Block, Ir, Op, Trait};

/// Remembers which blocks each block can lead to, so make a new one after editing edges.
#[derive(Default)]
pub struct Sequence(RefCell<FxHashMap<Block, FxHashSet<Block>>>);

impl Sequence {
    /// Whether `second` might run once `first` has. An op follows itself only in a loop.
    pub fn may_follow(&self, ir: &Ir, first: Op, second: Op) -> bool {
        for around_first in ir.ancestors(first).take_while(|&op| !ir.has_trait(op, Trait::IsolatedFromAbove)) {
            let Some(region) = ir.parent_region(around_first) else { break };
            let Some(around_second) = ir.ancestor_in(second, region) else { continue };
            let runs_once =
                |op| ir.has_trait(op, Trait::RunsOneRegionOnce) || ir.has_trait(op, Trait::IsolatedFromAbove);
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

    /// Whether a path of one edge or more goes from `from` to `to`.
    fn leads_to(&self, ir: &Ir, from: Block, to: Block) -> bool {
        let search = || {
            let (mut reached, mut pending) = (FxHashSet::default(), vec![from]);
            while let Some(block) = pending.pop() {
                pending.extend(ir.block_successors(block).iter().filter(|&&next| reached.insert(next)));
            }
            reached
        };
        !ir.is_entry_block(to) && self.0.borrow_mut().entry(from).or_insert_with(search).contains(&to)
    }
}
