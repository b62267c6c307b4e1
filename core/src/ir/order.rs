//! Answers "which comes first?" with one comparison, from ordinals that have gaps.

use std::cell::RefCell;

use super::chain::ListNode;
use super::{Block, Ir, Op, Region, SideTable};

const SPACING: u64 = 1 << 32;
/// An insertion takes at most this much of a gap, so that a long run of them in one place fits.
const INSERTION_STRIDE: u64 = 1 << 12;
const FIRST: u64 = 1 << 62;

/// A cache, outside the journal: a block is numbered when first asked about, and again when a gap runs out.
#[derive(Default)]
pub(super) struct Order(RefCell<Ordinals>);

#[derive(Default)]
struct Ordinals {
    of_op: SideTable<Op, u64>,
    numbered: SideTable<Block, bool>,
}

impl Ir {
    /// Whether `first` comes before `second`, which is in the same block.
    pub fn is_before(&self, first: Op, second: Op) -> bool {
        let block = self.parent_block(first).expect("only placed ops have an order");
        debug_assert_eq!(Some(block), self.parent_block(second));
        let ordinals = &mut *self.order.0.borrow_mut();
        if !std::mem::replace(&mut ordinals.numbered[block], true) {
            for (op, position) in self.ops(block).zip(0..) {
                ordinals.of_op[op] = FIRST + position * SPACING;
            }
        }
        ordinals.of_op[first] < ordinals.of_op[second]
    }

    /// Some different ops of `block`, in its order. Unlike [`is_before`](Self::is_before), this does not number the
    /// block, and so stays quick at each point of a history.
    pub fn ops_in_order(&self, block: Block, ops: &[Op]) -> Vec<Op> {
        self.op_lists.in_order(block, ops)
    }

    /// The same for blocks.
    pub fn blocks_in_order(&self, region: Region, blocks: &[Block]) -> Vec<Block> {
        self.block_lists.in_order(region, blocks)
    }
}

impl Order {
    pub(super) fn forget(&mut self) {
        self.0.get_mut().numbered = SideTable::default();
    }

    pub(super) fn insert(&mut self, block: Block, op: Op, neighbours: ListNode<Op>) {
        let Ordinals { of_op, numbered } = self.0.get_mut();
        if !numbered[block] {
            return;
        }
        let ordinal = match (neighbours.prev.map(|op| of_op[op]), neighbours.next.map(|op| of_op[op])) {
            (None, None) => Some(FIRST),
            (None, Some(next)) => next.checked_sub(SPACING),
            (Some(prev), None) => prev.checked_add(SPACING),
            (Some(prev), Some(next)) => (next - prev > 1).then(|| prev + INSERTION_STRIDE.min((next - prev) / 2)),
        };
        match ordinal {
            Some(ordinal) => of_op[op] = ordinal,
            None => numbered[block] = false,
        }
    }
}
