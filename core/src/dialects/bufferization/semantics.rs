//! What the ops of `bufferization` do that take or give tensors.

use crate::dialects::tensor::{empty, same_sizes};
use crate::exec::{Compiler, Datum, Role, Sort, Storage, listed, require};
use crate::ir::{Dialect, Ir, Op, Value};

pub(super) fn define(d: &mut Dialect) {
    d.extend("bufferization.to_tensor").semantics(to_tensor);
    d.extend("bufferization.to_buffer").semantics(to_buffer);
    d.extend("bufferization.materialize_in_destination").semantics(materialize);
    d.extend("bufferization.alloc_tensor").semantics(|c, op| match *c.ir.group(op, "copy") {
        [copied] => {
            let result = c.result();
            c.own(result, copied);
        }
        _ => empty(c, op),
    });
    // Any later use finds poison in the place of the tensor.
    d.extend("bufferization.dealloc_tensor").semantics(|c, _| {
        let tensor = c.operand(0);
        c.define(tensor, move |machine| machine.view(tensor).map(|_| Datum::UNWRITTEN));
    });
}

/// With `writable`, bufferization may update the tensor within the buffer. A check thus expects nothing of what the buffer
/// holds afterwards, until it is written again.
fn to_tensor(c: &mut Compiler, op: Op) {
    let (ir, buffer, result) = (c.ir, c.get("buffer"), c.result());
    let (shape, sizes) = (c.tensor_shape(ir.result(op)), c.sizes(ir.get(op, "buffer")));
    let is_given_up = ir.prop(op, "writable").is_some() && may_be_updated(ir, ir.result(op));
    c.note_shape(result, &sizes);
    c.define(result, move |machine| {
        let Datum::View(buffer) = machine.get(buffer).clone() else { return Ok(machine.get(buffer).clone()) };
        let tensor = machine.copy_of(&buffer, &shape)?;
        if is_given_up && machine.role == Role::First && buffer.allocation.storage.get() != Storage::ReadOnly {
            machine.fill(&buffer, &Datum::UNWRITTEN)?;
        }
        Ok(tensor.into())
    });
}

/// Whether some op takes `tensor` as a destination, or may hand it on to one that does.
fn may_be_updated(ir: &Ir, tensor: Value) -> bool {
    ir.uses(tensor).any(|slot| {
        let user = ir.user(slot);
        match ir.dps_init_range(user) {
            inits if !inits.is_empty() => inits.contains(&ir.use_position(slot)),
            _ if ir.results(user).is_empty() => true,
            _ => ir.callee(user).is_some() || ir.results(user).iter().any(|&it| ir.is_tensor(ir.type_of(it))),
        }
    })
}

/// A tensor that stands for a buffer gives that buffer back, as it does once the two ops have been folded. Any other gets
/// a buffer of its own, which nobody has to free.
fn to_buffer(c: &mut Compiler, op: Op) {
    let (ir, result) = (c.ir, c.result());
    let Sort::Shaped(shape) = c.sort(ir.result(op)) else { return c.unsupported() };
    let value = ir.get(op, "tensor");
    let uncast = |&value: &Value| Some(ir.operand(ir.defined_by(value, "tensor.cast")?, 0));
    let original = std::iter::successors(Some(value), uncast).take(ir.op_count()).last().unwrap_or(value);
    let source = match ir.defined_by(original, "bufferization.to_tensor") {
        Some(crossing) => c.slot(ir.get(crossing, "buffer")),
        None => c.tensor(value),
    };
    let is_read_only = ir.prop(op, "read_only").is_some();
    c.define(result, move |machine| {
        let view = match machine.get(source) {
            Datum::View(view) if !view.allocation.is_buffer() || !shape.admits(view) => view.clone(),
            same => return Ok(same.clone()),
        };
        let buffer = machine.copy_of(&view, &shape)?;
        buffer.allocation.storage.set(if is_read_only { Storage::ReadOnly } else { Storage::Heap });
        Ok(buffer.into())
    });
}

fn materialize(c: &mut Compiler, op: Op) {
    let [from, to] = ["source", "dest"].map(|name| c.ir.get(op, name));
    let (source, target, sizes) = (c.tensor(from), c.tensor(to), c.sizes(to));
    let rules = same_sizes(&c.sizes(from), &sizes, "its source and its destination");
    c.note_rules(&rules);
    let result = c.results().pop();
    result.iter().for_each(|&result| c.note_shape(result, &sizes));
    c.emit(move |machine| {
        let (tensor, destination) = (machine.held(source)?, machine.held(target)?);
        let (given, wanted) = (&tensor.sizes, &destination.sizes);
        require!(given == wanted, "copies sizes {} to sizes {}", listed(given), listed(wanted));
        let Some(result) = result else { return machine.copy(&tensor, &destination) };
        machine.set(result, Datum::View(tensor));
        Ok(())
    });
}
