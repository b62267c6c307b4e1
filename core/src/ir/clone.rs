//! Deep copies, with values and successor blocks remapped.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Block, Ir, Op, OpParts, Region, Value};

/// What stands for each value and block in a copy. Anything not listed stands for itself.
#[derive(Default)]
pub struct Mapping {
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Mapping {
    pub fn map_block(&mut self, original: Block, copy: Block) {
        self.blocks.insert(original, copy);
    }

    pub fn value(&self, original: Value) -> Value {
        self.values.get(&original).copied().unwrap_or(original)
    }

    pub fn block(&self, original: Block) -> Block {
        self.blocks.get(&original).copied().unwrap_or(original)
    }
}

impl Ir {
    /// A copy of `region` that belongs to no op yet. `mapping` learns the copies.
    pub fn clone_region(&mut self, region: Region, mapping: &mut Mapping) -> Region {
        let mut copies = Vec::new();
        let copy = self.copy_region(region, mapping, &mut copies);
        self.connect_copies(&copies, mapping);
        copy
    }

    /// Sets the operands of the copies. That is done last, because a use may stand before its definition.
    fn connect_copies(&mut self, copies: &[(Op, Op)], mapping: &Mapping) {
        for &(original, copy) in copies {
            let operands: SmallVec<[Value; 4]> = self.operands(original).iter().map(|&v| mapping.value(v)).collect();
            self.set_operands(copy, &operands);
        }
    }

    fn copy_op(&mut self, op: Op, mapping: &mut Mapping, copies: &mut Vec<(Op, Op)>) -> Op {
        let mut regions = self.regions(op).to_vec();
        for region in &mut regions {
            *region = self.copy_region(*region, mapping, copies);
        }
        let successors: Vec<Block> = self.successors(op).iter().map(|&block| mapping.block(block)).collect();
        let row = self.ops[op];
        let copy = self.assemble_op(OpParts {
            name: row.name,
            operands: &[],
            results: &self.types_of(self.results(op)),
            successors: &successors,
            regions: &regions,
            props: row.props,
            attrs: row.attrs,
            loc: row.loc,
            origin: Some(op),
        });
        for position in 0..self.results(op).len() {
            self.adopt(self.results(op)[position], self.results(copy)[position], mapping);
        }
        copies.push((op, copy));
        copy
    }

    fn copy_region(&mut self, region: Region, mapping: &mut Mapping, copies: &mut Vec<(Op, Op)>) -> Region {
        let region_copy = self.new_region();
        let blocks: Vec<Block> = self.blocks(region).collect();
        for &block in &blocks {
            let copy = self.new_block();
            self.place_block(copy, region_copy, None);
            mapping.map_block(block, copy);
            for arg in self.args(block).to_vec() {
                let arg_copy = self.add_arg(copy, self.type_of(arg), self.value_loc(arg));
                self.adopt(arg, arg_copy, mapping);
            }
        }
        for block in blocks {
            for op in self.ops(block).collect::<Vec<_>>() {
                let copy = self.copy_op(op, mapping, copies);
                self.place_op(copy, mapping.block(block), None);
            }
        }
        region_copy
    }

    fn adopt(&mut self, original: Value, copy: Value, mapping: &mut Mapping) {
        mapping.values.insert(original, copy);
        self.value_names[copy] = self.value_name(original);
    }
}
