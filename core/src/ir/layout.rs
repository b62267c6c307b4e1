//! Where an op sits. Moving one touches only links.

use prefetch_index::prefetch_index;

use super::{Block, Entity, Ir, Op, Region, Trait, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Placement {
    Detached,
    In(Block),
    Erased,
}

impl Ir {
    pub fn parent_block(&self, op: Op) -> Option<Block> {
        match self.op_places[op] {
            Placement::In(block) => Some(block),
            Placement::Detached | Placement::Erased => None,
        }
    }

    pub fn parent_region(&self, op: Op) -> Option<Region> {
        self.block_region(self.parent_block(op)?)
    }

    pub fn parent_op(&self, op: Op) -> Option<Op> {
        self.block_owner(self.parent_block(op)?)
    }

    /// `op`, its parent, and so on outwards.
    pub fn ancestors(&self, op: Op) -> impl Iterator<Item = Op> + Clone {
        std::iter::successors(Some(op), |&op| self.parent_op(op))
    }

    /// The nearest op around `op` that has a trait.
    pub fn enclosing(&self, op: Op, wanted: Trait) -> Option<Op> {
        self.ancestors(op).skip(1).find(|&parent| self.has_trait(parent, wanted))
    }

    /// Only a file that is read without an implicit module may have another root.
    pub fn is_root_a_module(&self) -> bool {
        self.is(self.root(), "builtin.module")
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn contains(&self, outer: Op, inner: Op) -> bool {
        self.ancestors(inner).any(|op| op == outer)
    }

    pub fn is_defined_inside(&self, value: Value, outer: Op) -> bool {
        let owner = self.defining_block(value).and_then(|block| self.block_owner(block));
        owner.is_some_and(|owner| self.contains(outer, owner))
    }

    /// `op`, or the op around it, that sits directly in `region`.
    pub fn ancestor_in(&self, op: Op, region: Region) -> Option<Op> {
        self.ancestors(op).find(|&op| self.parent_region(op) == Some(region))
    }

    pub fn is_erased(&self, op: Op) -> bool {
        self.op_places[op] == Placement::Erased
    }

    /// Whether `op` is part of the program at this point of its history.
    pub fn is_live(&self, op: Op) -> bool {
        self.ancestors(op).last() == self.root
    }

    pub fn ops(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        self.op_lists.iter(block).inspect(|&op| self.prefetch_after(op))
    }

    /// Ops mostly lie in memory in the order of the text. A walk over a large program would wait for each one's rows,
    /// so it asks for later ones ahead of time. Wasm has no way to.
    #[inline(always)]
    fn prefetch_after(&self, op: Op) {
        const ROWS_AHEAD: usize = 40;
        if cfg!(not(target_family = "wasm")) {
            prefetch_index(self.ops.rows(), op.index() + ROWS_AHEAD);
            prefetch_index(self.values.rows(), self.ops[op].results.range().start + ROWS_AHEAD);
        }
    }

    pub fn ops_backwards(&self, block: Block) -> impl Iterator<Item = Op> + Clone {
        self.op_lists.iter_back(block)
    }

    pub fn first_op(&self, block: Block) -> Option<Op> {
        self.op_lists.ends[block].first
    }

    /// The terminator, in a block that has one.
    pub fn last_op(&self, block: Block) -> Option<Op> {
        self.op_lists.ends[block].last
    }

    pub fn next_op(&self, op: Op) -> Option<Op> {
        self.op_lists.links[op].next
    }

    pub fn prev_op(&self, op: Op) -> Option<Op> {
        self.op_lists.links[op].prev
    }

    /// Puts `op`, new or placed elsewhere, into `block`: before `next`, or last.
    pub fn place_op(&mut self, op: Op, block: Block, next: Option<Op>) {
        if next == Some(op) {
            return;
        }
        match self.op_places[op] {
            Placement::Detached => *self.op_places.edit(op) = Placement::In(block),
            _ => self.unlink(op, Placement::In(block)),
        }
        self.nestings += usize::from(self.has_regions(op));
        self.op_lists.insert(block, op, next);
        self.order.insert(block, op, self.op_lists.links[op]);
    }

    /// A number that stays the same as long as no block comes to lie deeper.
    pub fn nestings(&self) -> usize {
        self.nestings
    }

    /// Takes `op` out of its block, with its operands and contents as they are.
    pub fn detach_op(&mut self, op: Op) {
        self.unlink(op, Placement::Detached);
    }

    /// Erases `op` and all inside it. Whatever still uses its results must go, or be redirected, in the same step.
    pub fn erase_op(&mut self, op: Op) {
        match self.has_regions(op) {
            true => self.walk_post(op).into_iter().for_each(|doomed| self.erase_alone(doomed)),
            false => self.erase_alone(op),
        }
    }

    fn erase_alone(&mut self, op: Op) {
        self.operands.release(self.ops[op].operands);
        self.successors.release(self.ops[op].successors);
        self.unlink(op, Placement::Erased);
    }

    fn unlink(&mut self, op: Op, destination: Placement) {
        match std::mem::replace(self.op_places.edit(op), destination) {
            Placement::In(block) => self.op_lists.remove(block, op),
            Placement::Detached => {}
            Placement::Erased => panic!("`{}` is already erased", self.op_name(op)),
        }
    }
}
