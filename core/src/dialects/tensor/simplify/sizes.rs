//! Sizes that are known without looking at the tensor, and constant sizes that move into a type.

use super::producer;
use crate::dialects::arith;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{before_forgetful_cast, dim, extract, remake, replace_casting, sizes, with_shape};
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, Dialect, Ir, Op, OpSpec, SEGMENT_SIZES, Type};
use crate::rewrite::{Attempt, Fold, Pattern, Rewriter, decline, require};

/// For an op whose first operands, the group `sizes`, are the dynamic sizes of its result.
pub const MAKE_SIZES_STATIC: Pattern = Pattern::new(
    "Make sizes static",
    "A size that is a constant can be written in the type; a cast keeps the old type.",
    make_static,
);

const REUSE_WHY: &str = "The op that made the tensor was given that size.";
const MEASURE_UNCAST: &str = "A cast changes no size.";

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.empty").patterns(&[MAKE_SIZES_STATIC]);
    d.extend("tensor.generate").patterns(&[MAKE_SIZES_STATIC]);
    d.extend("tensor.rank").fold("Read the rank off the type", "The tensor is ranked.", "a ranked tensor", |ir, op| {
        ir.rank(ir.get_type(op, "tensor")).map(|rank| ir.index_attr(rank as i64).into())
    });
    d.extend("tensor.dim")
        .fold(
            "Read a size off the type",
            "The dimension is static.",
            "a constant dimension, whose size is in the type",
            |ir, op| {
                let size = sizes(ir, ir.operand(op, 0))[dimension(ir, op)?];
                (size != DYNAMIC).then(|| ir.index_attr(size).into())
            },
        )
        .fold(
            "Reuse a size",
            REUSE_WHY,
            "a constant dimension, and a tensor from `tensor.generate` or from a slice that drops no dimension",
            given_size,
        )
        .fold("Skip a cast", MEASURE_UNCAST, "a constant dimension, and a cast that only forgets sizes", |ir, op| {
            ir.set_operand(op, 0, dimension(ir, op).and(before_forgetful_cast(ir, ir.operand(op, 0)))?);
            Some(Fold::InPlace)
        })
        .pattern("Reuse the size of a new tensor", REUSE_WHY, size_of_new)
        .pattern("Measure the buffer", "A tensor has the sizes of the buffer that it was read from.", |rw, op| {
            let buffer = rw.operand(producer(rw, op, "bufferization.to_tensor")?, 0);
            rw.replace_with(
                op,
                OpSpec::new("memref.dim").operand(buffer).operand(rw.operand(op, 1)).result(Type::INDEX),
            );
            Ok(())
        })
        .pattern("Measure before the cast", MEASURE_UNCAST, |rw, op| {
            let source = rw.operand(producer(rw, op, "tensor.cast")?, 0);
            require!(rw.rank(rw.type_of(source)) != Some(0), "the tensor before the cast has no dimension");
            rw.replace_with(op, dim(source, rw.operand(op, 1)));
            Ok(())
        })
        .pattern(
            "Measure the destination",
            "A result has the sizes of the destination that it is a new value of.",
            size_of_update,
        )
        .pattern(
            "Read a size from the shape",
            "A reshape has the sizes that its shape operand holds.",
            size_of_reshape,
        );
}

/// The dimension that a `tensor.dim` asks for, if it is a constant and its tensor is known to have it.
fn dimension(ir: &Ir, op: Op) -> Option<usize> {
    let index = usize::try_from(ir.constant_int(ir.operand(op, 1))?).ok()?;
    (index < sizes(ir, ir.operand(op, 0)).len()).then_some(index)
}

fn stated_sizes(ir: &Ir, op: Op) -> Vec<OpFoldResult> {
    index_list::join(sizes(ir, ir.result(op)), ir.group(op, "sizes"))
}

fn given_size(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (tensor, index) = (ir.operand(op, 0), dimension(ir, op)?);
    let maker = ir.defining_op(tensor)?;
    let given = match ir.op_name(maker) {
        "tensor.generate" => stated_sizes(ir, maker),
        "tensor.extract_slice" => Some(Slice::of(ir, maker).sizes).filter(|it| it.len() == sizes(ir, tensor).len())?,
        _ => return None,
    };
    given[index].value().map(Into::into)
}

fn size_of_new(rw: &mut Rewriter, op: Op) -> Attempt {
    let maker = producer(rw, op, "bufferization.alloc_tensor").or_else(|_| producer(rw, op, "tensor.empty"))?;
    let index = dimension(rw, op).ok_or("its dimension is not a constant")?;
    if !rw.is(maker, "tensor.empty")
        && let &[copied] = rw.group(maker, "copy")
    {
        let index = rw.index(index as i64);
        rw.replace_with(op, dim(copied, index));
        return Ok(());
    }
    let size = stated_sizes(rw, maker)[index].value().ok_or("the size is static")?;
    rw.replace_op(op, &[size]);
    Ok(())
}

fn size_of_update(rw: &mut Rewriter, op: Op) -> Attempt {
    let tensor = rw.operand(op, 0);
    let tied = |update: Op| rw.operands(update)[rw.dps_init_range(update)].get(rw.value_position(tensor)).copied();
    let Some(destination) = rw.defining_op(tensor).and_then(tied).filter(|&destination| destination != tensor) else {
        decline!("its tensor is not the result of an op with destinations")
    };
    rw.set_operand(op, 0, destination);
    Ok(())
}

fn size_of_reshape(rw: &mut Rewriter, op: Op) -> Attempt {
    let shape = rw.operand(producer(rw, op, "tensor.reshape")?, 1);
    let mut size = rw.insert_value(extract(rw, shape, &[rw.operand(op, 1)]));
    if rw.type_of(size) != Type::INDEX {
        size = rw.insert_value(arith::cast("arith.index_cast", size, Type::INDEX));
    }
    rw.replace_op(op, &[size]);
    Ok(())
}

fn make_static(rw: &mut Rewriter, op: Op) -> Attempt {
    let given = rw.group(op, "sizes");
    require!(given.iter().any(|&size| rw.constant_int(size) >= Some(0)), "none of its sizes is a constant");
    let folded: Vec<OpFoldResult> = stated_sizes(rw, op).into_iter().map(|size| size.folded(rw, 0)).collect();
    let (shape, dynamic) = index_list::split(&folded);
    let operands = [&dynamic, &rw.operands(op)[given.len()..]].concat();
    let new = remake(rw, op, &operands, &[with_shape(rw, rw.result_type(op), shape)]);
    if let [_, others @ ..] = rw.ints_prop(op, SEGMENT_SIZES) {
        rw.set_prop(new, SEGMENT_SIZES, rw.ints_attr(Type::I32, [&[dynamic.len() as i64], others].concat()));
    }
    replace_casting(rw, op, new);
    Ok(())
}
