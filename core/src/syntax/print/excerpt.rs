//! Printing only some of the ops, at a cost that does not grow with the rest.

use rustc_hash::FxHashMap;

use super::{LineOwner, Printer, RegionStyle};
use crate::ir::{Block, Ir, Op, Region};

/// What stands for a run of ops or blocks that are left out.
const GAP: &str = "// ...";

/// The ops to print, and the blocks that hold them, each list in the order of the text.
pub struct Excerpt {
    blocks: FxHashMap<Region, Vec<Block>>,
    ops: FxHashMap<Block, Vec<Op>>,
}

impl Excerpt {
    /// `wanted` has each op once, and the ops around each. Those that are not in the program are ignored.
    pub fn new(ir: &Ir, wanted: impl Iterator<Item = Op>) -> Excerpt {
        let (mut blocks, mut ops) =
            (FxHashMap::<Region, Vec<Block>>::default(), FxHashMap::<Block, Vec<Op>>::default());
        for (op, block) in wanted.filter(|&op| ir.is_live(op)).filter_map(|op| Some((op, ir.parent_block(op)?))) {
            ops.entry(block).or_default().push(op);
        }
        for (&block, ops) in &mut ops {
            *ops = ir.ops_in_order(block, ops);
            ir.block_region(block).into_iter().for_each(|region| blocks.entry(region).or_default().push(block));
        }
        blocks.iter_mut().for_each(|(&region, blocks)| *blocks = ir.blocks_in_order(region, blocks));
        Excerpt { blocks, ops }
    }

    pub(super) fn blocks(&self, region: Region) -> impl Iterator<Item = Block> {
        self.blocks.get(&region).into_iter().flatten().copied()
    }

    pub(super) fn ops(&self, block: Block) -> impl Iterator<Item = Op> {
        self.ops.get(&block).into_iter().flatten().copied()
    }
}

impl Printer<'_> {
    /// A gap belongs to the first op or block that it stands for, so that it is the same line in two excerpts.
    pub(super) fn blocks_in_excerpt(&mut self, region: Region, style: RegionStyle, excerpt: &Excerpt) {
        let (ir, mut next_block) = (self.ir, self.ir.entry_block(region));
        for block in excerpt.blocks(region) {
            self.gap(next_block.filter(|&next| next != block).map(LineOwner::Block));
            let (hidden, mut next_op) = (self.start_block(block, style), ir.first_op(block));
            for op in excerpt.ops(block) {
                self.gap(next_op.filter(|&next| next != op).map(LineOwner::Op));
                if Some(op) != hidden {
                    self.indented(|printer| printer.text("\n").op(op));
                }
                next_op = ir.next_op(op);
            }
            self.gap(next_op.filter(|_| next_op != hidden).map(LineOwner::Op));
            next_block = ir.next_block(block);
        }
        self.gap(next_block.map(LineOwner::Block));
    }

    fn gap(&mut self, first: Option<LineOwner>) {
        if let Some(first) = first {
            let outer = std::mem::replace(&mut self.owner, first);
            self.indented(|printer| _ = printer.newline().text(GAP));
            self.owner = outer;
        }
    }
}
