//! How the ops of `bufferization` that take or give tensors are bufferized.

use super::buffers::erase_if_spent;
use super::{TO_BUFFER, TO_TENSOR, for_dynamic_dims, to_tensor};
use crate::dialects::{memref, tensor};
use crate::interfaces::{
    Bufferizable, BufferizationState, SubsetInsertion, TensorAccess, TensorContents, TensorOrigin,
};
use crate::ir::{Attr, Dialect, Ir, Op, Type, Value, msg};
use crate::rewrite::Rewriter;

pub(super) fn define(d: &mut Dialect) {
    d.extend(TO_TENSOR).bufferizable(Bufferizable {
        origin: |ir, _, tensor| {
            let is_read_only = ir.prop(ir.owner_of(tensor), "writable").is_none();
            TensorOrigin { read_only: is_read_only.then_some("its `to_tensor` lacks `writable`"), ..Default::default() }
        },
        buffer_type: |ir, _, tensor| ir.get_type(ir.owner_of(tensor), "buffer"),
        ..Bufferizable::new("Drop an unused tensor", "Nothing uses the tensor that it reads.", |rw, _, op| {
            erase_if_spent(rw, rw.result(op));
        })
    });
    d.extend(TO_BUFFER).bufferizable(Bufferizable {
        access: |ir, _, op, _| TensorAccess { writes: ir.prop(op, "read_only").is_none(), ..TensorAccess::read() },
        ..Bufferizable::new("Use the buffer itself", "The tensor was read from a buffer.", |rw, state, op| {
            state.fold_crossing(rw, op);
        })
    });
    d.extend("bufferization.alloc_tensor").bufferizable(Bufferizable {
        origin: |ir, _, tensor| match ir.group(ir.owner_of(tensor), "copy") {
            [] => TensorOrigin { contents: TensorContents::Undefined, ..Default::default() },
            _ => TensorOrigin::default(),
        },
        buffer_type: allocated_type,
        result_sizes: Some(|rw, result| match *rw.group(rw.owner_of(result), "copy") {
            [copied] => for_dynamic_dims(rw, rw.type_of(result), |rw, dim| tensor::dim_op(rw, copied, dim)),
            _ => rw.group(rw.owner_of(result), "sizes").to_vec(),
        }),
        ..Bufferizable::new("Allocate a buffer", "The tensor gets a buffer of its own.", allocate)
    });
    d.extend("bufferization.dealloc_tensor").bufferizable(Bufferizable {
        access: |_, _, _, _| TensorAccess::default(),
        ..Bufferizable::new("Free a tensor's buffer", "It becomes a `memref.dealloc`.", |rw, state, op| {
            let buffer = state.buffer(rw, rw.operand(op, 0));
            state.replace_with(rw, op, memref::dealloc(buffer));
        })
    });
    d.extend("bufferization.materialize_in_destination").bufferizable(Bufferizable {
        access: |ir, _, op, position| {
            let access = if position == 0 { TensorAccess::read() } else { TensorAccess::update(ir.result(op), false) };
            TensorAccess { must_be_in_place: true, ..access }
        },
        buffer_type: |ir, state, result| state.buffer_type(ir, ir.get(ir.owner_of(result), "dest")),
        is_elementwise: |_, _, _| true,
        result_sizes: Some(|rw, result| tensor::dynamic_sizes(rw, rw.get(rw.owner_of(result), "dest"))),
        subset: Some(SubsetInsertion { is_same_subset: |ir, op, value| ir.get(op, "dest") == value, extract }),
        ..Bufferizable::new("Copy into the destination", "The op asks for the elements to be there.", materialize)
    });
}

fn allocated_type(ir: &Ir, state: &BufferizationState, result: Value) -> Type {
    let op = ir.owner_of(result);
    match (ir.prop(op, "memory_space"), ir.group(op, "copy")) {
        (None, &[copied]) => state.new_type_beside(ir, result, copied),
        (space, _) => ir.identity_buffer_type(ir.type_of(result), space),
    }
}

fn allocate(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    if !rw.has_used_result(op) {
        rw.explain(|_| msg!("But nothing uses this one, so it goes."));
        return state.replace(rw, op, &[]);
    }
    let ty = allocated_type(rw, state, rw.result(op));
    let buffer = match *rw.group(op, "copy") {
        [copied] => {
            let source = state.buffer(rw, copied);
            let buffer = state.copy_of(rw, source, ty);
            let cause = state.causes.remove(&rw.result(op));
            rw.explain(|_| match cause {
                Some(cause) => msg!("A `memref.copy` fills it, as was decided: {}", cause),
                None => msg!("It starts with the elements of {}, so a `memref.copy` follows.", copied),
            });
            buffer
        }
        _ => {
            let sizes = rw.group(op, "sizes").to_vec();
            state.allocate(rw, ty, &sizes)
        }
    };
    if let Some(last) = rw.prev_op(op) {
        rw.note_successor(op, last);
    }
    state.replace(rw, op, &[buffer]);
}

fn materialize(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let dest = rw.get(op, "dest");
    let target = if rw.is_tensor_value(dest) { state.buffer(rw, dest) } else { dest };
    let source = state.buffer(rw, rw.get(op, "source"));
    let copy = rw.insert(memref::copy(source, target));
    rw.note_successor(op, copy);
    let results = rw.results(op).len();
    state.replace(rw, op, &[target][..results]);
}

/// A buffer can be seen as a tensor only once, so its `restrict` moves to that op.
fn extract(rw: &mut Rewriter, op: Op) -> Option<Value> {
    let dest = rw.get(op, "dest");
    if rw.is_tensor_value(dest) {
        return Some(dest);
    }
    rw.prop(op, "restrict")?;
    let ty = rw.type_of(dest);
    let ty = rw.tensor_type(rw.shape(ty)?.to_vec(), rw.element_or_self(ty));
    rw.set_prop(op, "restrict", None);
    Some(rw.insert_value(to_tensor(dest, ty).prop("restrict", Attr::UNIT).prop("writable", Attr::UNIT)))
}
