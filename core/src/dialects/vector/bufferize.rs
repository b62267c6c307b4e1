//! How vector ops on tensors are bufferized: the same op works on the tensor's buffer.

use super::types::{dims, shape};
use super::{Transfer, mask_around, masked_op};
use crate::dialects::memref;
use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, TensorAccess};
use crate::ir::{Dialect, Ir, Op, OpSpec, Use, Value};
use crate::rewrite::{Cursor, Rewriter};

pub(super) fn define(d: &mut Dialect) {
    let read = Bufferizable::new("Read the vector from the buffer", "Its elements are in the tensor's buffer.", read);
    let write = Bufferizable {
        access: |ir, _, op, _| TensorAccess::update(ir.result(op), !overwrites_all(ir, op)),
        buffer_type: |ir, state, result| state.buffer_type(ir, ir.get(ir.owner_of(result), "base")),
        ..Bufferizable::new(
            "Write the vector into the buffer",
            "The result is the destination's buffer after that.",
            write,
        )
    };
    for (name, interface) in [("transfer_read", read), ("gather", read), ("transfer_write", write), ("scatter", write)]
    {
        d.extend(&format!("vector.{name}")).bufferizable(interface);
    }
    d.extend("vector.mask").bufferizable(Bufferizable {
        buffer_type: |ir, state, result| {
            state.buffer_type(ir, yielded(ir, ir.owner_of(result))[ir.value_position(result)])
        },
        repeats: |_, _| false,
        ..Bufferizable::new(
            "Drop an empty mask",
            "It applies to no op, and only hands on what it yields.",
            drop_if_empty,
        )
    });
    d.extend("vector.yield").bufferizable(Bufferizable {
        access: |ir, _, op, position| {
            let mask = ir.parent_op(op).and_then(|mask| ir.results(mask).get(position));
            let passed = mask.map(|&result| TensorAccess::alias(result, BufferRelation::Equivalent));
            TensorAccess { must_be_in_place: true, ..passed.unwrap_or_default() }
        },
        ..Bufferizable::WITH_PARENT
    });
}

fn yielded(ir: &Ir, mask: Op) -> &[Value] {
    ir.children(mask).last().map_or(&[], |end| ir.operands(end))
}

fn overwrites_all(ir: &Ir, op: Op) -> bool {
    ir.is(op, "vector.transfer_write") && mask_around(ir, op).is_none() && {
        let it = Transfer::of(ir, op);
        let covers = |(dim, &size): (usize, &i64)| {
            ir.constant_int(it.indices[dim]) == Some(0) && (0..=it.extent(ir, dim).0).contains(&size)
        };
        let base = ir.type_of(it.base);
        it.mask.is_none()
            && dims(ir, ir.element_or_self(base)).is_empty()
            && shape(ir, base).iter().enumerate().all(covers)
    }
}

/// The use of the tensor, and its buffer. The cursor moves in front of any `vector.mask`, which holds only one op.
fn base_of(rw: &mut Rewriter, state: &BufferizationState, op: Op) -> (Use, Value) {
    rw.cursor = Cursor::Before(mask_around(rw, op).and(rw.parent_op(op)).unwrap_or(op));
    let slot = rw.operand_use(op, rw.is(op, "vector.transfer_write").into());
    (slot, state.buffer(rw, rw.used_value(slot)))
}

/// `buffer`, or a copy of it if `op` counts on from one row into the next and there may be gaps between those. MLIR
/// uses the buffer as it is, and so reaches other elements.
fn without_gaps(rw: &mut Rewriter, state: &BufferizationState, op: Op, buffer: Value) -> Value {
    let ty = rw.type_of(buffer);
    let plain = rw.identity_buffer_type(ty, rw.memory_space(ty));
    let strides = |ty| rw.strided(ty).map(|layout| layout.strides);
    let is_dense = ty == plain || rw.strided(plain).is_some_and(|it| it.is_static()) && strides(ty) == strides(plain);
    let is_indexed = rw.is(op, "vector.gather") || rw.is(op, "vector.scatter");
    if is_dense || !is_indexed || shape(rw, ty).len() < 2 { buffer } else { state.copy_of(rw, buffer, plain) }
}

fn read(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (slot, buffer) = base_of(rw, state, op);
    let buffer = without_gaps(rw, state, op, buffer);
    state.pass(rw, slot, buffer);
}

fn write(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (slot, buffer) = base_of(rw, state, op);
    let written = without_gaps(rw, state, op, buffer);
    state.pass(rw, slot, written);
    let spec = match rw.is(op, "vector.scatter") {
        true => {
            let spec = OpSpec::new("vector.scatter").operand(written).operands(rw.group(op, "offsets"));
            let spec =
                ["indices", "mask", "valueToStore"].iter().fold(spec, |spec, name| spec.operand(rw.get(op, name)));
            spec.prop("alignment", rw.prop(op, "alignment").filter(|_| written == buffer))
        }
        false => Transfer::of(rw, op).spec(rw),
    };
    let (spec, mut root) = (spec.attrs(rw.attrs(op)), op);
    let new = match mask_around(rw, op).zip(rw.parent_op(op)) {
        None => rw.insert(spec),
        Some((mask, around)) => {
            let (region, loc) = (rw.new_region(), rw.loc);
            let block = rw.append_block(region, &[], loc);
            rw.insert(OpSpec::new("vector.mask").operand(mask).region(region).attrs(rw.attrs(around)));
            root = around;
            rw.at(Cursor::EndOf(block), |rw| (rw.insert(spec), rw.insert(OpSpec::new("vector.yield"))).0)
        }
    };
    rw.note_successor(op, new);
    if written != buffer {
        rw.insert(memref::copy(written, buffer));
    }
    state.replace(rw, root, &[buffer]);
}

/// An op inside takes the mask along when it is bufferized.
fn drop_if_empty(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    if masked_op(rw, op).is_none() {
        let values = yielded(rw, op).to_vec().into_iter();
        let values: Vec<Value> =
            values.map(|it| if rw.is_tensor_value(it) { state.buffer(rw, it) } else { it }).collect();
        state.replace(rw, op, &values);
    }
}
