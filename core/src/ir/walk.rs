//! Visiting nested ops. A walk is a list made up front, so the IR may be edited while going through it.

use super::{Ir, Op};

impl Ir {
    /// The ops directly inside `op`, across its regions and blocks.
    pub fn children(&self, op: Op) -> impl Iterator<Item = Op> {
        self.regions(op).iter().flat_map(|&region| self.blocks(region)).flat_map(|block| self.ops(block))
    }

    /// All ops inside `op`, in the order of the text, for a search that may stop early.
    pub fn descendants(&self, op: Op) -> impl Iterator<Item = Op> {
        let mut levels = vec![self.children(op)];
        std::iter::from_fn(move || {
            loop {
                if let Some(child) = levels.last_mut()?.next() {
                    levels.extend(self.has_regions(child).then(|| self.children(child)));
                    return Some(child);
                }
                levels.pop();
            }
        })
    }

    /// `op` and all inside it, each op before its contents: the order of the text.
    pub fn walk(&self, op: Op) -> Vec<Op> {
        let mut ops = Vec::new();
        self.for_each_op(op, |op| ops.push(op));
        ops
    }

    /// `op` and all inside it, each op after its contents: the order of MLIR's `walk`.
    pub fn walk_post(&self, op: Op) -> Vec<Op> {
        let mut ops = Vec::new();
        self.visit(op, &mut |_| {}, &mut |op| ops.push(op));
        ops
    }

    /// The ops called `name` among [`Ir::walk`].
    pub fn find_all(&self, op: Op, name: &str) -> Vec<Op> {
        let wanted = self.name(name);
        self.find_all_that(op, |op| self.op_kind(op) == wanted)
    }

    /// The ops among [`Ir::walk`] that `is_wanted` picks.
    pub fn find_all_that(&self, op: Op, mut is_wanted: impl FnMut(Op) -> bool) -> Vec<Op> {
        let mut ops = Vec::new();
        self.for_each_op(op, |op| {
            if is_wanted(op) {
                ops.push(op);
            }
        });
        ops
    }

    /// Goes through the ops of [`Ir::walk`] without making a list.
    pub fn for_each_op(&self, op: Op, mut action: impl FnMut(Op)) {
        self.visit(op, &mut action, &mut |_| {});
    }

    /// The op that follows `op` in a [`walk`](Self::walk) of the program.
    pub fn next_in_text(&self, op: Op) -> Option<Op> {
        let next_sibling = |op| {
            let (block, parent) = (self.parent_block(op)?, self.parent_op(op)?);
            let regions = self.regions(parent).iter().skip_while(|&&it| Some(it) != self.block_region(block)).skip(1);
            let blocks = std::iter::successors(self.next_block(block), |&block| self.next_block(block));
            let mut later = blocks.chain(regions.flat_map(|&region| self.blocks(region)));
            self.next_op(op).or_else(|| later.find_map(|block| self.first_op(block)))
        };
        self.children(op).next().or_else(|| self.ancestors(op).find_map(next_sibling))
    }

    /// The op that comes before it there.
    pub fn previous_in_text(&self, op: Op) -> Option<Op> {
        let (block, parent) = (self.parent_block(op)?, self.parent_op(op)?);
        let regions = self.regions(parent).iter().rev().skip_while(|&&it| Some(it) != self.block_region(block)).skip(1);
        let blocks = std::iter::successors(self.previous_block(block), |&block| self.previous_block(block));
        let mut earlier = blocks.chain(regions.flat_map(|&region| self.blocks_backwards(region)));
        let sibling = self.prev_op(op).or_else(|| earlier.find_map(|block| self.last_op(block)));
        Some(sibling.map_or(parent, |sibling| self.last_in_text(sibling)))
    }

    /// The last op of a walk of `op`.
    pub fn last_in_text(&self, op: Op) -> Op {
        let mut blocks = self.regions(op).iter().rev().flat_map(|&region| self.blocks_backwards(region));
        blocks.find_map(|block| self.last_op(block)).map_or(op, |last| self.last_in_text(last))
    }

    /// How many regions lie around the op that is deepest inside `op`.
    pub fn height(&self, op: Op) -> usize {
        let below = |child| if self.has_regions(child) { 1 + self.height(child) } else { 1 };
        self.children(op).map(below).max().unwrap_or(0)
    }

    fn visit(&self, op: Op, enter: &mut impl FnMut(Op), leave: &mut impl FnMut(Op)) {
        enter(op);
        for &region in self.regions(op) {
            for block in self.blocks(region) {
                for child in self.ops(block) {
                    // Most ops have no regions, and need no recursive call.
                    if self.has_regions(child) {
                        self.visit(child, enter, leave);
                    } else {
                        enter(child);
                        leave(child);
                    }
                }
            }
        }
        leave(op);
    }
}
