//! Tensors and buffers that are turned into each other and back.

use super::buffer_types::always_casts;
use super::for_dynamic_dims;
use crate::dialects::tensor::{self, MAKE_SIZES_STATIC, joined_shape, sizes};
use crate::dialects::{memref, views};
use crate::ir::{Dialect, Ir, MemRefType, Op, OpSpec, TypeKind, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

const CANCEL: &str = "Cancel a round trip";

pub(super) fn define(d: &mut Dialect) {
    d.extend("bufferization.alloc_tensor").patterns(&[MAKE_SIZES_STATIC]);
    d.extend("bufferization.materialize_in_destination").pattern(
        tensor::TAKE_UNCAST_WORDS.0,
        tensor::TAKE_UNCAST_WORDS.1,
        |rw, op| {
            let operands = tensor::uncast_operands(rw, op)?;
            require!(
                joined_shape(sizes(rw, operands[0]), sizes(rw, operands[1])).is_some(),
                "the sizes before the casts contradict each other"
            );
            tensor::take_uncast(rw, op).map(drop)
        },
    );
    d.extend("bufferization.to_tensor").fold(
        CANCEL,
        "Nothing can have written the buffer since it was made from that tensor.",
        "a buffer from a `bufferization.to_buffer` just before it",
        |ir, op| {
            let earlier =
                ir.defined_by(ir.operand(op, 0), "bufferization.to_buffer").filter(|&it| ir.next_op(it) == Some(op))?;
            with_result_type(ir, op, ir.operand(earlier, 0))
        },
    );
    d.extend("bufferization.to_buffer")
        .fold(CANCEL, "The tensor only stands for that buffer.", "a tensor from a `bufferization.to_tensor` of the same type of buffer", |ir, op| {
            with_result_type(ir, op, buffer_behind(ir, op)?)
        })
        .pattern("Cast the buffer", "The cast changes no element, so the buffer can be made first and cast afterwards.", cast_afterwards)
        .pattern("Convert the buffer", "The tensor only stands for a buffer of another type: a cast gives this type if the layout is sure to fit, and otherwise a copy.", convert_buffer);
}

fn with_result_type(ir: &Ir, op: Op, value: Value) -> Option<Fold> {
    (ir.type_of(value) == ir.result_type(op)).then(|| value.into())
}

fn buffer_behind(ir: &Ir, op: Op) -> Option<Value> {
    Some(ir.operand(ir.defined_by(ir.operand(op, 0), "bufferization.to_tensor")?, 0))
}

fn cast_afterwards(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(rw.defined_by(rw.operand(op, 0), "tensor.cast").ok_or("its tensor is not a cast")?, 0);
    let (shape, old) =
        (rw.shape(rw.type_of(source)).ok_or("the tensor before the cast is unranked")?.to_vec(), rw.result_type(op));
    let (element, space, layout) =
        (rw.element_or_self(old), rw.memory_space(old), rw.as_memref(old).and_then(|it| it.layout));
    let ty = rw.make_type(TypeKind::MemRef(MemRefType { shape, element, layout, space }));
    require!(memref::can_cast(rw, ty, old), "{} could not be cast back to {}", ty, old);
    let spec =
        OpSpec::new("bufferization.to_buffer").operand(source).prop("read_only", rw.prop(op, "read_only")).result(ty);
    views::replace_and_cast(rw, op, spec, memref::cast);
    Ok(())
}

fn convert_buffer(rw: &mut Rewriter, op: Op) -> Attempt {
    let buffer = buffer_behind(rw, op).ok_or("its tensor is not from a `bufferization.to_tensor`")?;
    let (from, to) = (rw.type_of(buffer), rw.result_type(op));
    if always_casts(rw, from, to) {
        rw.replace_with(op, memref::cast(buffer, to));
        return Ok(());
    }
    let has_layout =
        rw.as_memref(to).is_some_and(|it| it.layout.is_none() || rw.strided(to).is_some_and(|it| it.is_static()));
    require!(has_layout, "no buffer of the type {} can be allocated", to);
    let dynamic = for_dynamic_dims(rw, to, |rw, dim| {
        let index = rw.index(dim as i64);
        rw.insert_value(memref::dim(buffer, index))
    });
    let copy = rw.insert_value(memref::alloc(to, &dynamic));
    rw.insert(memref::copy(buffer, copy));
    rw.replace_op(op, &[copy]);
    Ok(())
}
