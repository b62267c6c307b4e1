//! Slices, which become subviews.

use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref;
use crate::dialects::tensor::{self, result_sizes};
use crate::dialects::views::{self, Slice};
use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, SubsetInsertion, TensorAccess};
use crate::ir::{Dialect, Ir, Op, Type, Value, msg};
use crate::rewrite::Rewriter;

const SUBSET: SubsetInsertion = SubsetInsertion {
    is_same_subset,
    extract: |rw, op| {
        let spec = tensor::extract_slice(rw, rw.get(op, "dest"), &Slice::of(rw, op), rw.get_type(op, "source"));
        Some(rw.insert_value(spec))
    },
};

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.extract_slice").bufferizable(Bufferizable {
        access: |ir, _, op, _| TensorAccess::alias(ir.result(op), BufferRelation::Unknown),
        buffer_type: |ir, state, result| {
            let op = ir.owner_of(result);
            let shape = ir.shape(ir.type_of(result)).unwrap_or_default();
            part_type(ir, state.strided_type(ir, ir.operand(op, 0)), &Slice::of(ir, op), shape)
        },
        result_sizes: Some(result_sizes::listed),
        ..Bufferizable::new("Take a subview", "A slice is a view of its source's buffer, so nothing moves.", extract)
    });
    let explanation = "The source is copied into a subview of the destination's buffer.";
    d.extend("tensor.insert_slice").bufferizable(Bufferizable {
        access: |ir, _, op, position| match position {
            0 => TensorAccess::read(),
            _ => {
                let is_whole = Slice::of(ir, op).covers(ir, ir.shape(ir.result_type(op)).unwrap_or_default());
                TensorAccess::update(ir.result(op), !is_whole)
            }
        },
        buffer_type: |ir, state, result| state.strided_type(ir, ir.get(ir.owner_of(result), "dest")),
        result_sizes: Some(|rw, result| result_sizes::dynamic_sizes(rw, rw.get(rw.owner_of(result), "dest"))),
        subset: Some(SUBSET),
        ..Bufferizable::new("Copy into a subview", explanation, |rw, state, op| {
            let target = state.strided_buffer(rw, rw.get(op, "dest"));
            copy_into_slice(rw, state, op, target);
        })
    });
    d.extend("tensor.parallel_insert_slice").bufferizable(Bufferizable {
        access: |ir, _, op, position| match position {
            0 => TensorAccess::read(),
            // What no thread inserts into stays as it was. The last insertion stands for that read.
            _ => TensorAccess {
                reads: is_last_insertion(ir, op),
                writes: true,
                must_be_in_place: true,
                ..Default::default()
            },
        },
        subset: Some(SUBSET),
        ..Bufferizable::WITH_PARENT
    });
}

fn is_last_insertion(ir: &Ir, op: Op) -> bool {
    let mut later = std::iter::successors(ir.next_op(op), |&op| ir.next_op(op));
    !later.any(|other| ir.op_kind(other) == ir.op_kind(op) && ir.operand(other, 1) == ir.operand(op, 1))
}

fn extract(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let source = state.strided_buffer(rw, rw.operand(op, 0));
    let (slice, shape) = (Slice::of(rw, op), rw.shape(rw.result_type(op)).unwrap_or_default());
    let ty = part_type(rw, rw.type_of(source), &slice, shape);
    state.replace_with(rw, op, memref::subview(rw, source, &slice, ty));
}

/// Replaces an insertion with a copy at the cursor into `target`, which is the buffer of its destination.
pub fn copy_into_slice(rw: &mut Rewriter, state: &BufferizationState, op: Op, target: Value) {
    let (slice, shape) = (Slice::of(rw, op), rw.shape(rw.get_type(op, "source")).unwrap_or_default().to_vec());
    let part = subview(rw, target, &slice, &shape);
    let source = state.buffer(rw, rw.get(op, "source"));
    let copy = rw.insert(memref::copy(source, part));
    rw.explain(|ir| {
        let is_same = |view: Op| ir.operand(view, 0) == target && Slice::of(ir, view) == slice;
        match ir.defined_by(source, "memref.subview").is_some_and(is_same) {
            true => msg!("{} already is that part, so `cse` and then `canonicalize` will remove the copy.", source),
            false => msg!("Here {} is copied to {}.", source, part),
        }
    });
    rw.note_successor(op, copy);
    let results = rw.results(op).len();
    state.replace(rw, op, &[target][..results]);
}

pub(super) fn subview(rw: &mut Rewriter, buffer: Value, slice: &Slice, shape: &[i64]) -> Value {
    rw.insert_value(memref::subview(rw, buffer, slice, part_type(rw, rw.type_of(buffer), slice, shape)))
}

/// The subview of `whole` that has `shape`. Where there is a choice, the later dimensions of size 1 are dropped.
fn part_type(ir: &Ir, whole: Type, slice: &Slice, shape: &[i64]) -> Type {
    let backwards = |sizes: &[i64]| sizes.iter().rev().copied().collect::<Vec<_>>();
    let dropped = views::dropped_dims(&backwards(&slice.shape()), &backwards(shape), |&size| size == 1);
    let dropped: Vec<bool> = dropped.expect("a verified slice has this shape").into_iter().rev().collect();
    memref::subview_type(ir, whole, slice, &dropped).expect("the buffer has strides")
}

fn is_same_subset(ir: &Ir, op: Op, value: Value) -> bool {
    if ir.operands(op)[..2] == [value, value] {
        let has_unit_strides = Slice::of(ir, op).strides.iter().all(|stride| stride.constant(ir) == Some(1));
        return has_unit_strides && ir.has_static_shape(ir.type_of(value));
    }
    ir.defined_by(value, "tensor.extract_slice").is_some_and(|extraction| {
        let entries = |op| {
            let Slice { offsets, sizes, strides } = Slice::of(ir, op);
            offsets.into_iter().chain(sizes).chain(strides)
        };
        ir.operand(extraction, 0) == ir.get(op, "dest")
            && entries(extraction).zip(entries(op)).all(|(left, right)| are_equal(ir, left, right))
    })
}

fn are_equal(ir: &Ir, left: OpFoldResult, right: OpFoldResult) -> bool {
    let maker = |entry: OpFoldResult| ir.defining_op(entry.value()?);
    let are_twins = |(left, right): (Op, Op)| {
        let key = |op| (ir.op_kind(op), ir.props(op), ir.operands(op), ir.results(op).len());
        left != right
            && key(left) == key(right)
            && ir.results(left).len() == 1
            && !ir.has_regions(left)
            && ir.is_effect_free(left)
    };
    left == right
        || left.constant(ir).is_some_and(|number| right.constant(ir) == Some(number))
        || maker(left).zip(maker(right)).is_some_and(are_twins)
}
