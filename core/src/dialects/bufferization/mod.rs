//! The bufferization dialect: where tensors and buffers meet.

mod buffer_types;
mod bufferize;
mod buffers;
mod ownership;
mod semantics;
mod simplify_crossings;

pub use buffer_types::fully_dynamic;
pub use buffers::*;
pub use ownership::{Dealloc, Entry, clone};

use super::constraints::{ANY_MEMREF, ANY_TENSOR, I1, INDEX, SHAPED};
use super::tensor::{verify_dynamic_sizes, verify_same_elements};
use crate::analysis::EffectKind;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, Result, Type, counted, ensure, shapes_agree};

pub(super) fn define(d: &mut Dialect) {
    define_crossings(d);
    define_lifetimes(d);
    ownership::define(d);
    semantics::define(d);
    bufferize::define(d);
    simplify_crossings::define(d);
    d.inlinable();
}

fn define_crossings(d: &mut Dialect) {
    d.op("bufferization.to_tensor", "The contents of a buffer, as a tensor.")
        .operand("buffer", ANY_MEMREF)
        .result("tensor", ANY_TENSOR)
        .optional_prop("restrict", AttrConstraint::Unit)
        .optional_prop("writable", AttrConstraint::Unit)
        .format(
            "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to` type($tensor)",
        )
        .verify(verify_crossing)
        .reads("buffer");
    d.op("bufferization.to_buffer", "The buffer that will hold a tensor.")
        .operand("tensor", ANY_TENSOR)
        .result("buffer", ANY_MEMREF)
        .optional_prop("read_only", AttrConstraint::Unit)
        .format("$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)")
        .verify(verify_crossing)
        .pure();
    d.op(
        "bufferization.materialize_in_destination",
        "Puts a tensor's elements into a given tensor's or buffer's memory.",
    )
    .operand("source", ANY_TENSOR)
    .operand("dest", SHAPED)
    .optional_result("result", ANY_TENSOR)
    .optional_prop("restrict", AttrConstraint::Unit)
    .optional_prop("writable", AttrConstraint::Unit)
    .format(
        "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` functional-type(operands, \
         $result)",
    )
    .destination_style("dest")
    .verify(verify_materialization)
    .effects_with(|ir, op, effects| {
        let dest = ir.get(op, "dest");
        effects.extend(ir.is_memref(ir.type_of(dest)).then(|| EffectKind::Write.on(dest)));
    });
}

fn define_lifetimes(d: &mut Dialect) {
    d.op("bufferization.alloc_tensor", "A tensor that will get a buffer of its own.")
        .operands("sizes", INDEX)
        .optional_operand("copy", ANY_TENSOR)
        .optional_operand("size_hint", INDEX)
        .result("result", ANY_TENSOR)
        .optional_prop("memory_space", AttrConstraint::Any)
        .same_type(&["copy", "result"])
        .format(
            "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
        )
        .verify(verify_allocation);
    d.op("bufferization.dealloc_tensor", "Frees the buffer behind a tensor.")
        .operand("tensor", ANY_TENSOR)
        .format("$tensor attr-dict `:` type($tensor)");
    d.op("bufferization.clone", "A new buffer with the contents of another.")
        .operand("input", ANY_MEMREF)
        .result("output", ANY_MEMREF)
        .format("$input attr-dict `:` type($input) `to` type($output)")
        .reads("input")
        .writes("output")
        .allocates("output");
    d.op("bufferization.dealloc", "Frees each buffer whose condition holds, unless a retained one shares its memory.")
        .operands("memrefs", ANY_MEMREF)
        .operands("conditions", I1)
        .operands("retained", ANY_MEMREF)
        .results("results", I1)
        .format(
            "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)? (`retain` ` ` `(` $retained^ \
             `:` type($retained) `)`)? attr-dict",
        )
        .infer_results(|_, spec| Ok(vec![Type::I1; spec.group_sizes[2] as usize]))
        .frees("memrefs")
        .verify(verify_deallocation);
}

fn verify_crossing(ir: &Ir, op: Op) -> Result {
    let (tensor, buffer) = (ir.get_type(op, "tensor"), ir.get_type(op, "buffer"));
    ensure!(ir.shape(tensor) == ir.shape(buffer), "needs one shape in {} and {}", tensor, buffer);
    verify_same_elements(ir, tensor, buffer)
}

fn verify_materialization(ir: &Ir, op: Op) -> Result {
    let (source, dest) = (ir.get_type(op, "source"), ir.get_type(op, "dest"));
    let is_buffer = ir.is_memref(dest);
    ensure!(is_buffer || ir.is_tensor(dest), "needs a tensor or a memref as its destination, not {}", dest);
    let (wanted, given) = (if is_buffer { vec![] } else { vec![dest] }, ir.types_of(ir.results(op)));
    ensure!(given == wanted, "must return {} for a destination of type {}, but returns {}", wanted, dest, given);
    ensure!(is_buffer || ir.prop(op, "restrict").is_none(), "takes `restrict` only with a memref as its destination");
    ensure!(is_buffer == ir.prop(op, "writable").is_some(), "takes `writable` just when its destination is a memref");
    let shapes = (ir.shape(source), ir.shape(dest));
    let agree = if let (Some(source), Some(dest)) = shapes { shapes_agree(source, dest) } else { shapes.0 == shapes.1 };
    ensure!(agree, "needs one shape in {} and {}", source, dest);
    verify_same_elements(ir, source, dest)
}

fn verify_allocation(ir: &Ir, op: Op) -> Result {
    if ir.group(op, "copy").is_empty() {
        return verify_dynamic_sizes(ir, op);
    }
    ensure!(ir.group(op, "sizes").is_empty(), "takes no sizes beside `copy`, which has them");
    Ok(())
}

fn verify_deallocation(ir: &Ir, op: Op) -> Result {
    let [buffers, conditions, retained, results] =
        ["memrefs", "conditions", "retained", "results"].map(|group| ir.group(op, group).len());
    ensure!(buffers == conditions, "has {} for {}", counted(conditions, "condition"), counted(buffers, "buffer"));
    ensure!(retained == results, "has {} for {}", counted(results, "result"), counted(retained, "retained buffer"));
    Ok(())
}
