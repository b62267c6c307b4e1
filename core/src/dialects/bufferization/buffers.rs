//! What an op calls to bufferize itself: getting the buffer of a tensor, and standing a buffer in for one.
//!
//! Where a bufferized op meets one that is not, a `to_tensor` or a `to_buffer` stands between them. Each goes as soon
//! as both sides are bufferized, so the program is valid, and means the same, after every step.

use super::buffer_types::{always_casts, with_strides};
use crate::dialects::memref;
use crate::interfaces::BufferizationState;
use crate::ir::{Attr, DYNAMIC, Ir, Op, OpSpec, Type, Use, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

pub const TO_TENSOR: &str = "bufferization.to_tensor";
pub const TO_BUFFER: &str = "bufferization.to_buffer";

impl BufferizationState {
    /// The buffer of `tensor`.
    pub fn buffer(&self, rw: &mut Rewriter, tensor: Value) -> Value {
        buffer_behind(rw, tensor).unwrap_or_else(|| {
            let (place, ty) = (Cursor::after_definition(rw, tensor), self.buffer_type(rw, tensor));
            rw.at(place, |rw| to_buffer(rw, tensor, ty))
        })
    }

    /// The same, or a copy if its layout has no strides.
    pub fn strided_buffer(&self, rw: &mut Rewriter, tensor: Value) -> Value {
        let buffer = self.buffer(rw, tensor);
        self.cast_or_copy(rw, buffer, with_strides(rw, rw.type_of(buffer)))
    }

    /// The elements of `tensor` in a buffer of the type `ty`, which is not for its definition to choose.
    pub fn buffer_as(&self, rw: &mut Rewriter, tensor: Value, ty: Type) -> Value {
        match buffer_behind(rw, tensor) {
            Some(buffer) => self.cast_or_copy(rw, buffer, ty),
            None => to_buffer(rw, tensor, ty),
        }
    }

    /// Erases `op`. `values` has a buffer for each of its tensor results, and a replacement for each other.
    pub fn replace(&self, rw: &mut Rewriter, op: Op, values: &[Value]) {
        for (position, &value) in values.iter().enumerate() {
            let result = rw.results(op)[position];
            if !rw.is_tensor_value(result) {
                rw.replace_all_uses(result, value);
                rw.inherit_name(result, value);
            } else {
                self.stand_in(rw, result, value, Cursor::after(rw, op));
            }
        }
        rw.erase_op(op);
        // An erased op still tells its operands.
        (0..rw.operands(op).len()).for_each(|position| erase_if_spent(rw, rw.operand(op, position)));
    }

    /// Gives the uses of `old`, a tensor that is about to go, to `buffer`, with a `to_tensor` at `place`.
    pub fn stand_in(&self, rw: &mut Rewriter, old: Value, buffer: Value, place: Cursor) {
        if rw.is_used(old) {
            let tensor = rw.at(place, |rw| rw.insert_value(to_tensor(buffer, rw.type_of(old))));
            rw.replace_all_uses(old, tensor);
            rw.inherit_name(old, tensor);
            self.fold_crossings(rw, tensor);
        }
    }

    /// Replaces `op` with a new op at the cursor that has the same results, but buffers for tensors.
    pub fn replace_with(&self, rw: &mut Rewriter, op: Op, spec: OpSpec) -> Op {
        let new = rw.insert(spec);
        rw.note_successor(op, new);
        let results = rw.results(new).to_vec();
        self.replace(rw, op, &results);
        new
    }

    /// Gives an operand a buffer in place of its tensor.
    pub fn pass(&self, rw: &mut Rewriter, slot: Use, buffer: Value) {
        let tensor = rw.used_value(slot);
        rw.set_use(slot, buffer);
        erase_if_spent(rw, tensor);
    }

    /// Makes a result or a block argument that was a tensor into a buffer of the type `ty`.
    pub fn retype(&self, rw: &mut Rewriter, value: Value, ty: Type) {
        let tensor_type = rw.type_of(value);
        rw.set_type(value, ty);
        let slots: Vec<Use> = rw.uses(value).collect();
        if slots.is_empty() {
            return;
        }
        let tensor = rw.at(Cursor::after_definition(rw, value), |rw| {
            let shaped =
                rw.buffer_type_with(tensor_type, rw.as_memref(ty).and_then(|it| it.layout), rw.memory_space(ty));
            let shaped =
                if rw.rank(ty).is_some() { shaped } else { super::fully_dynamic(rw, shaped, rw.memory_space(ty)) };
            // A function's result may know more or less of its shape than the tensor did.
            let buffer =
                if rw.shape(ty) == rw.shape(shaped) { value } else { rw.insert_value(memref::cast(value, shaped)) };
            rw.insert_value(to_tensor(buffer, tensor_type))
        });
        rw.name_value(tensor, |ir| derived_name(ir, value, "tensor"));
        slots.into_iter().for_each(|slot| rw.set_use(slot, tensor));
        self.fold_crossings(rw, tensor);
    }

    /// `buffer` as the type `ty`, by a cast if that cannot fail, and else by a copy.
    pub fn cast_or_copy(&self, rw: &mut Rewriter, buffer: Value, ty: Type) -> Value {
        let given = rw.type_of(buffer);
        if given == ty {
            return buffer;
        }
        if always_casts(rw, given, ty) {
            return rw.insert_value(memref::cast(buffer, ty));
        }
        if rw.rank(given).is_none() {
            return rw.insert_value(OpSpec::new("memref.memory_space_cast").operand(buffer).result(ty));
        }
        let plain = rw.identity_buffer_type(given, rw.memory_space(ty));
        // Nothing tells how to allocate a layout that is partly dynamic, so whoever wrote it is taken at their word.
        if !always_casts(rw, plain, ty)
            && rw.strided(ty).is_some_and(|it| !it.is_static())
            && memref::can_cast(rw, given, ty)
        {
            return rw.insert_value(memref::cast(buffer, ty));
        }
        rw.explain(|_| {
            msg!("{} is copied, since it is a {} where a {} is needed, which no cast ensures.", buffer, given, ty)
        });
        let fresh = if always_casts(rw, plain, ty) { plain } else { ty };
        let copy = self.copy_of(rw, buffer, fresh);
        if fresh == ty { copy } else { rw.insert_value(memref::cast(copy, ty)) }
    }

    /// A new buffer of the type `ty`, with the elements of `buffer`.
    pub fn copy_of(&self, rw: &mut Rewriter, buffer: Value, ty: Type) -> Value {
        let sizes = for_dynamic_dims(rw, ty, |rw, dim| {
            let index = rw.index(dim as i64);
            rw.insert_value(memref::dim(buffer, index))
        });
        let copy = self.allocate(rw, ty, &sizes);
        rw.insert(memref::copy(buffer, copy));
        copy
    }

    /// `sizes` has a value for each `?` of `ty`.
    pub fn allocate(&self, rw: &mut Rewriter, ty: Type, sizes: &[Value]) -> Value {
        rw.insert_value(memref::alloc(ty, sizes).prop("alignment", self.alignment_attr(rw)))
    }

    pub fn alignment_attr(&self, ir: &Ir) -> Option<Attr> {
        (self.alignment != 0).then(|| ir.int_attr(Type::I64, self.alignment))
    }

    /// Replaces a `to_buffer` with the buffer that its tensor was read from, if there is one.
    pub(super) fn fold_crossing(&self, rw: &mut Rewriter, op: Op) {
        let (tensor, result) = (rw.operand(op, 0), rw.result(op));
        let Some(buffer) = buffer_behind(rw, tensor).filter(|&buffer| buffer != result) else { return };
        let value = rw.at(Cursor::Before(op), |rw| self.cast_or_copy(rw, buffer, rw.type_of(result)));
        rw.replace_all_uses(result, value);
        rw.erase_op(op);
        erase_if_spent(rw, tensor);
    }

    fn fold_crossings(&self, rw: &mut Rewriter, tensor: Value) {
        for op in rw.users(tensor).filter(|&user| rw.is(user, TO_BUFFER)).collect::<Vec<_>>() {
            self.fold_crossing(rw, op);
        }
    }
}

/// The buffer that `tensor` stands for, if its definition has been bufferized.
pub fn buffer_behind(ir: &Ir, tensor: Value) -> Option<Value> {
    ir.defined_by(tensor, TO_TENSOR).map(|op| ir.operand(op, 0))
}

pub fn to_tensor(buffer: Value, ty: Type) -> OpSpec<'static> {
    OpSpec::new(TO_TENSOR).operand(buffer).result(ty)
}

/// A `to_buffer` at the cursor.
pub fn to_buffer(rw: &mut Rewriter, tensor: Value, ty: Type) -> Value {
    let buffer = rw.insert_value(OpSpec::new(TO_BUFFER).operand(tensor).result(ty));
    rw.name_value(buffer, |ir| derived_name(ir, tensor, "buffer"));
    buffer
}

/// A tensor that will get a buffer of its own, with the elements of `tensor`.
pub fn copy_tensor(rw: &mut Rewriter, tensor: Value) -> Value {
    let spec = OpSpec::new("bufferization.alloc_tensor").operands(&[]).operand(tensor).result(rw.type_of(tensor));
    let copy = rw.insert_value(spec);
    rw.name_value(copy, |ir| derived_name(ir, tensor, "copy"));
    copy
}

/// A tensor that will get a buffer of its own. `sizes` has a value for each `?` of `ty`.
pub fn alloc_tensor(ty: Type, sizes: &[Value]) -> OpSpec<'static> {
    OpSpec::new("bufferization.alloc_tensor").operands(sizes).result(ty)
}

/// What `size` makes for each dimension of `ty` that is dynamic.
pub fn for_dynamic_dims<T>(rw: &mut Rewriter, ty: Type, mut size: impl FnMut(&mut Rewriter, usize) -> T) -> Vec<T> {
    let shape = rw.shape(ty).unwrap_or_default();
    let dims: Vec<usize> = (0..shape.len()).filter(|&dim| shape[dim] == DYNAMIC).collect();
    dims.into_iter().map(|dim| size(rw, dim)).collect()
}

/// `t_copy` for `%t`, and `copy` for `%3`.
fn derived_name(ir: &Ir, value: Value, role: &str) -> String {
    let name = ir.value_name(value).map(|name| ir.text(name));
    name.filter(|name| !name.starts_with(|first: char| first.is_ascii_digit()))
        .map_or_else(|| role.to_owned(), |name| format!("{name}_{role}"))
}

pub(super) fn erase_if_spent(rw: &mut Rewriter, tensor: Value) {
    if !rw.is_used(tensor)
        && let Some(op) = rw.defined_by(tensor, TO_TENSOR).filter(|&op| !rw.is_erased(op))
    {
        rw.erase_op(op);
    }
}
