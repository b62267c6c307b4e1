//! Reading a buffer that only stands for a tensor.

use crate::ir::{Dialect, Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, Rewriter, require};

/// A buffer with more users than this is not searched for one that writes it.
const MOST_USERS: usize = 256;

pub(super) fn define(d: &mut Dialect) {
    d.extend("memref.dim").pattern(
        "Measure the tensor",
        "A buffer has the sizes of the tensor that it was made from.",
        |rw, op| ask_tensor(rw, op, "tensor.dim"),
    );
    d.extend("memref.load").pattern(
        "Read the tensor",
        "Nothing writes the buffer, so it holds the elements of the tensor that it was made from.",
        |rw, op| {
            require!(is_never_written(rw, rw.operand(op, 0), crossing(rw, op)?), "the buffer may be written");
            ask_tensor(rw, op, "tensor.extract")
        },
    );
}

fn crossing(ir: &Ir, op: Op) -> Attempt<Op> {
    Ok(ir
        .defined_by(ir.operand(op, 0), "bufferization.to_buffer")
        .ok_or("its buffer is not from a `bufferization.to_buffer`")?)
}

fn is_never_written(ir: &Ir, buffer: Value, crossing: Op) -> bool {
    let only_reads = |(count, user): (usize, Op)| {
        count < MOST_USERS
            && matches!(ir.op_name(user), "memref.load" | "memref.dim" | "affine.load" | "bufferization.to_tensor")
    };
    // The buffer of a tensor that was read from a buffer is that one, which has users of its own.
    let is_its_own = ir.defined_by(ir.operand(crossing, 0), "bufferization.to_tensor").is_none();
    is_its_own && (ir.prop(crossing, "read_only").is_some() || ir.users(buffer).enumerate().all(only_reads))
}

fn ask_tensor(rw: &mut Rewriter, op: Op, name: &str) -> Attempt {
    let tensor = rw.operand(crossing(rw, op)?, 0);
    rw.replace_with(op, OpSpec::new(name).operand(tensor).operands(&rw.operands(op)[1..]).result(rw.result_type(op)));
    Ok(())
}
