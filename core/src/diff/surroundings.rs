//! The ops of a long function that one step's panes need: those whose lines it may change, and some around them.

use rustc_hash::FxHashSet;

use super::{Remarks, Subject};
use crate::ir::{Block, Entity, Ir, Op, Touched};
use crate::pipeline::Recording;

/// How many ops are kept on either side of a change. Some of them, such as implicit terminators, make no line.
const CONTEXT: usize = 12;

/// One set for both sides of `step`, so that what is left out is the same on each. It has the ops around each of its ops.
pub fn surroundings(recording: &mut Recording, step: usize, touched: &Touched, remarks: &Remarks) -> FxHashSet<Op> {
    let [(old_types, old_places), (new_types, new_places)] = [step, step + 1].map(|point| {
        let ir = recording.seek(point);
        let places = touched.blocks.iter().map(|&block| (ir.block_region(block), ir.next_block(block)));
        (ir.types_of(&touched.values), Vec::from_iter(places))
    });
    let mut kept = FxHashSet::default();
    for point in [step, step + 1] {
        let ir = &*recording.seek(point);
        let moved_blocks = changed(&touched.blocks, &old_places, &new_places);
        let moved = moved_blocks.flat_map(|block| ir.ops(block)).chain(touched.placed.iter().copied());
        let (mut anchors, mut whole) = (touched.edited.clone(), FxHashSet::default());
        for op in moved.filter(|&op| ir.is_live(op)) {
            if !whole.contains(&op) {
                whole.extend(ir.walk(op));
                anchors.push(op);
            }
        }
        // An op prints the types of its operands, and a label the blocks that branch to it.
        anchors.extend(changed(&touched.values, &old_types, &new_types).flat_map(|value| ir.users(value)));
        let targets = anchors.iter().flat_map(|&op| ir.successors(op)).chain(&touched.blocks);
        anchors.extend(Vec::from_iter(targets.filter_map(|&block| ir.first_op(block))));
        anchors.extend(remarks.mentioned.iter().filter_map(|subject| match *subject {
            Subject::Op(op) => Some(Op::from_index(op as usize)),
            Subject::Block(block) => ir.first_op(Block::from_index(block as usize)),
            Subject::Text(_) => None,
        }));
        for op in anchors.into_iter().filter(|&op| ir.is_live(op)).flat_map(|op| around(ir, op)).chain(whole) {
            kept.extend(ir.ancestors(op));
        }
    }
    kept
}

/// The `items` that have another state before than after.
fn changed<T: Copy, S: PartialEq>(items: &[T], before: &[S], after: &[S]) -> impl Iterator<Item = T> {
    items.iter().zip(before.iter().zip(after)).filter(|(_, (old, new))| old != new).map(|(&item, _)| item)
}

/// The ops near the first line of `op`, and near its last.
fn around(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    let ends = [Some(op), Some(ir.last_in_text(op)).filter(|&last| last != op)];
    ends.into_iter().flatten().flat_map(move |end| {
        let earlier = std::iter::successors(Some(end), |&op| ir.previous_in_text(op));
        let later = std::iter::successors(ir.next_in_text(end), |&op| ir.next_in_text(op));
        earlier.take(CONTEXT + 1).chain(later.take(CONTEXT))
    })
}
