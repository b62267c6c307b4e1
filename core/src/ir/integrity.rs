//! Checks the IR's own bookkeeping in tests: recounts every use and follows every link from both ends.

use super::chain::Chains;
use super::uses::References;
use super::{Entity, Ir, Op, RowRange, SideTable, ValueDef};

impl Ir {
    /// Panics unless all links agree, and everything that the program refers to is part of it.
    pub fn assert_intact(&self) {
        let ops = self.walk(self.root());
        let mut defined = SideTable::default();
        for &op in &ops {
            for (&result, position) in self.results(op).iter().zip(0..) {
                assert_eq!(self.value_def(result), ValueDef::Result(op, position));
                defined[result] = true;
            }
            for &region in self.regions(op) {
                assert_eq!(self.region_owner(region), Some(op));
                assert_linked(&self.block_lists, region);
                for block in self.blocks(region) {
                    assert_eq!(self.block_region(block), Some(region));
                    assert_linked(&self.op_lists, block);
                    for (&arg, position) in self.args(block).iter().zip(0..) {
                        assert_eq!(self.value_def(arg), ValueDef::Argument(block, position));
                        defined[arg] = true;
                    }
                    for child in self.ops(block) {
                        assert_eq!(self.parent_block(child), Some(block));
                        assert!(self.next_op(child).is_none_or(|next| self.is_before(child, next)));
                    }
                }
            }
        }
        for &op in &ops {
            assert!(self.operands(op).iter().all(|&value| defined[value]), "{} uses an erased value", self.op_name(op));
        }
        assert_counted(&self.operands, ops.iter().map(|&op| (op, self.ops[op].operands)));
        assert_counted(&self.successors, ops.iter().map(|&op| (op, self.ops[op].successors)));
    }
}

fn assert_linked<Owner: Entity, Item: Entity>(chains: &Chains<Owner, Item>, owner: Owner) {
    let backwards: Vec<Item> = chains.iter_back(owner).collect();
    assert!(chains.iter(owner).eq(backwards.into_iter().rev()), "a list differs when read backwards");
}

/// Each target lists exactly the slots of live ops that point at it.
fn assert_counted<Slot: Entity + Ord, Target: Entity>(
    references: &References<Slot, Target>,
    slots_of_live_ops: impl Iterator<Item = (Op, RowRange)>,
) {
    let mut expected = SideTable::<Target, Vec<Slot>>::default();
    for (op, slots) in slots_of_live_ops {
        for slot in slots.ids::<Slot>() {
            assert_eq!(references.owners[slot.index()], op);
            expected[references.targets[slot]].push(slot);
        }
    }
    for target in (0..references.lists.ends.rows().len()).map(Target::from_index) {
        assert_linked(&references.lists, target);
        let mut listed: Vec<Slot> = references.lists.iter(target).collect();
        listed.sort();
        expected[target].sort();
        assert!(listed == expected[target], "a use list is out of step with the operands");
    }
}
