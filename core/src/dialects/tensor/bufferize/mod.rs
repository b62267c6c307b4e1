//! How tensor ops are bufferized. This file has those that read or write single elements and sizes.

mod makers;
mod reshapes;
mod slices;

pub use slices::copy_into_slice;

use crate::dialects::memref;
use crate::interfaces::{Bufferizable, BufferizationState, TensorAccess};
use crate::ir::{Dialect, Op, OpSpec, Type};
use crate::rewrite::Rewriter;

pub(super) fn define(d: &mut Dialect) {
    makers::define(d);
    reshapes::define(d);
    slices::define(d);

    let (title, explanation) = ("Ask the buffer for its shape", "A buffer has the shape of its tensor.");
    d.extend("tensor.dim").bufferizable(Bufferizable {
        access: |_, _, _, _| TensorAccess::default(),
        ..Bufferizable::new(title, explanation, |rw, state, op| {
            let buffer = state.buffer(rw, rw.operand(op, 0));
            state.replace_with(rw, op, memref::dim(buffer, rw.get(op, "index")));
        })
    });
    d.extend("tensor.rank").bufferizable(Bufferizable {
        access: |_, _, _, _| TensorAccess::default(),
        ..Bufferizable::new(title, explanation, |rw, state, op| {
            let buffer = state.buffer(rw, rw.operand(op, 0));
            state.replace_with(rw, op, OpSpec::new("memref.rank").operand(buffer).result(Type::INDEX));
        })
    });
    let load = Bufferizable::new("Load an element", "The element is in the tensor's buffer.", |rw, state, op| {
        let buffer = state.buffer(rw, rw.operand(op, 0));
        state.replace_with(rw, op, memref::load(rw, buffer, rw.group(op, "indices")));
    });
    d.extend("tensor.extract").bufferizable(load);
    d.extend("tensor.insert").bufferizable(Bufferizable {
        access: |ir, _, op, _| TensorAccess::update(ir.result(op), true),
        buffer_type: |ir, state, result| state.buffer_type(ir, ir.get(ir.owner_of(result), "tensor")),
        ..Bufferizable::new("Store an element", "The result is the destination's buffer after the store.", store)
    });
}

fn store(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let buffer = state.buffer(rw, rw.get(op, "tensor"));
    let new = rw.insert(memref::store(rw.get(op, "value"), buffer, rw.group(op, "indices")));
    rw.note_successor(op, new);
    state.replace(rw, op, &[buffer]);
}
