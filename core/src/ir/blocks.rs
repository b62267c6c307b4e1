//! Blocks, their arguments, and the regions that hold them.

use super::{Block, Ir, Loc, Name, Op, Region, RowRange, Type, Value, ValueDef};

#[derive(Clone, Copy)]
pub(super) struct BlockRow {
    region: Option<Region>,
    args: RowRange,
    renamed: Option<Name>,
}

impl Ir {
    /// A region that belongs to no op yet: give it to an [`OpSpec`](super::OpSpec).
    pub fn new_region(&mut self) -> Region {
        self.block_lists.add_owner();
        self.region_owners.push(None)
    }

    /// A block that is in no region yet.
    pub fn new_block(&mut self) -> Block {
        self.block_lists.add_item();
        self.op_lists.add_owner();
        self.successors.lists.add_owner();
        self.blocks.push(BlockRow { region: None, args: RowRange::default(), renamed: None })
    }

    /// A new last block of `region`, with arguments of these types.
    pub fn append_block(&mut self, region: Region, arg_types: &[Type], loc: Loc) -> Block {
        let block = self.new_block();
        self.place_block(block, region, None);
        for &ty in arg_types {
            self.add_arg(block, ty, loc);
        }
        block
    }

    pub fn region_owner(&self, region: Region) -> Option<Op> {
        self.region_owners[region]
    }

    pub fn block_region(&self, block: Block) -> Option<Region> {
        self.blocks[block].region
    }

    pub fn block_owner(&self, block: Block) -> Option<Op> {
        self.region_owner(self.block_region(block)?)
    }

    pub fn blocks(&self, region: Region) -> impl Iterator<Item = Block> + Clone {
        self.block_lists.iter(region)
    }

    pub fn blocks_backwards(&self, region: Region) -> impl Iterator<Item = Block> + Clone {
        self.block_lists.iter_back(region)
    }

    pub fn entry_block(&self, region: Region) -> Option<Block> {
        self.block_lists.ends[region].first
    }

    pub fn last_block(&self, region: Region) -> Option<Block> {
        self.block_lists.ends[region].last
    }

    pub fn only_block(&self, region: Region) -> Option<Block> {
        self.entry_block(region).filter(|&block| self.next_block(block).is_none())
    }

    pub fn has_several_blocks(&self, region: Region) -> bool {
        self.entry_block(region) != self.last_block(region)
    }

    pub fn next_block(&self, block: Block) -> Option<Block> {
        self.block_lists.links[block].next
    }

    pub fn previous_block(&self, block: Block) -> Option<Block> {
        self.block_lists.links[block].prev
    }

    pub fn is_entry_block(&self, block: Block) -> bool {
        self.previous_block(block).is_none()
    }

    /// The entry block of the op's first region.
    pub fn body(&self, op: Op) -> Option<Block> {
        self.entry_block(*self.regions(op).first()?)
    }

    /// Which argument of the [`body`](Self::body) of `op` `value` is, if it is one.
    pub fn argument_position(&self, op: Op, value: Value) -> Option<usize> {
        let is_argument = self.defining_op(value).is_none() && self.defining_block(value) == self.body(op);
        is_argument.then(|| self.value_position(value))
    }

    /// Where control may go from the end of `block`.
    pub fn block_successors(&self, block: Block) -> &[Block] {
        self.last_op(block).map_or(&[], |terminator| self.successors(terminator))
    }

    pub fn block_name(&self, block: Block) -> Option<Name> {
        self.blocks[block].renamed.or(self.block_names[block])
    }

    /// Gives `block` another name from this point of the history on.
    pub fn rename_block(&mut self, block: Block, name: Name) {
        self.blocks.edit(block).renamed = Some(name);
    }

    pub fn set_block_name(&mut self, block: Block, name: Name) {
        self.block_names[block] = Some(name);
    }

    /// How many blocks were ever made: the next one gets this index.
    pub fn block_count(&self) -> usize {
        self.blocks.rows().len()
    }

    pub fn args(&self, block: Block) -> &[Value] {
        self.value_pool.get(self.blocks[block].args)
    }

    pub fn add_arg(&mut self, block: Block, ty: Type, loc: Loc) -> Value {
        let arg = self.new_value(ValueDef::Argument(block, self.args(block).len() as u32), ty, loc);
        self.blocks.edit(block).args = self.value_pool.push(self.blocks[block].args, arg);
        arg
    }

    /// Makes `args` the block's arguments: drops, reorders or adopts from another block, and each keeps its identity.
    pub fn set_args(&mut self, block: Block, args: &[Value]) {
        for (&arg, position) in args.iter().zip(0..) {
            if self.value_def(arg) != ValueDef::Argument(block, position) {
                self.values.edit(arg).def = ValueDef::Argument(block, position);
            }
        }
        self.blocks.edit(block).args = self.value_pool.store(args);
    }

    /// Puts `block`, new or placed elsewhere, into `region`: before `next`, or last.
    pub fn place_block(&mut self, block: Block, region: Region, next: Option<Block>) {
        self.unlink_block(block, Some(region));
        self.nestings += 1;
        self.block_lists.insert(region, block, next);
    }

    pub fn place_block_before(&mut self, block: Block, next: Block) {
        self.place_block(
            block,
            self.block_region(next).expect("only a placed block has a place before it"),
            Some(next),
        );
    }

    /// Moves every block of `from` into `to`: before `next`, or last.
    pub fn move_blocks(&mut self, from: Region, to: Region, next: Option<Block>) {
        while let Some(block) = self.entry_block(from) {
            self.place_block(block, to, next);
        }
    }

    /// Moves `first` and the ops after it into a new block, which follows theirs.
    pub fn split_block(&mut self, first: Op) -> Block {
        let head = self.parent_block(first).expect("only a placed op can start a block");
        let region = self.block_region(head).expect("only a placed block can be split");
        let tail = self.new_block();
        self.place_block(tail, region, self.next_block(head));
        let mut cursor = Some(first);
        while let Some(op) = cursor {
            cursor = self.next_op(op);
            self.place_op(op, tail, None);
        }
        tail
    }

    /// Erases `block` and its ops. Edges into it must go in the same step.
    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = self.last_op(block) {
            self.erase_op(op);
        }
        self.unlink_block(block, None);
    }

    fn unlink_block(&mut self, block: Block, destination: Option<Region>) {
        if let Some(region) = std::mem::replace(&mut self.blocks.edit(block).region, destination) {
            self.block_lists.remove(region, block);
        }
    }
}
