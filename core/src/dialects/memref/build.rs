//! Specs of memref ops, for passes and other dialects.

use crate::dialects::views::Slice;
use crate::ir::{Attr, Ir, OpSpec, Type, Value};

type Spec = OpSpec<'static>;

/// `sizes` has a value for each `?` of `ty`.
pub fn alloc(ty: Type, sizes: &[Value]) -> Spec {
    OpSpec::new("memref.alloc").operands(sizes).result(ty)
}

/// `ty` has a static shape.
pub fn alloca(ty: Type) -> Spec {
    OpSpec::new("memref.alloca").result(ty)
}

pub fn dealloc(memref: Value) -> Spec {
    OpSpec::new("memref.dealloc").operand(memref)
}

pub fn dim(memref: Value, index: Value) -> Spec {
    OpSpec::new("memref.dim").operand(memref).operand(index).result(Type::INDEX)
}

pub fn extract_strided_metadata(ir: &Ir, source: Value) -> Spec {
    let ty = ir.type_of(source);
    let numbers = vec![Type::INDEX; 1 + 2 * ir.rank(ty).unwrap_or(0)];
    let base = ir.memref_like(ty, Vec::new(), None);
    OpSpec::new("memref.extract_strided_metadata").operand(source).result(base).results(&numbers)
}

/// MLIR's builders spell out the default, which shows in generic form.
fn access(name: &'static str) -> Spec {
    OpSpec::new(name).prop("nontemporal", Attr::FALSE)
}

pub fn load(ir: &Ir, memref: Value, indices: &[Value]) -> Spec {
    access("memref.load").operand(memref).operands(indices).result(ir.element_or_self(ir.type_of(memref)))
}

pub fn store(value: Value, memref: Value, indices: &[Value]) -> Spec {
    access("memref.store").operand(value).operand(memref).operands(indices)
}

pub fn copy(source: Value, target: Value) -> Spec {
    OpSpec::new("memref.copy").operand(source).operand(target)
}

pub fn cast(source: Value, ty: Type) -> Spec {
    OpSpec::new("memref.cast").operand(source).result(ty)
}

/// [`subview_type`](super::subview_type) gives the type.
pub fn subview(ir: &Ir, source: Value, slice: &Slice, ty: Type) -> Spec {
    slice.add_to(ir, OpSpec::new("memref.subview").operand(source).result(ty))
}

/// The slice has one offset.
pub fn reinterpret_cast(ir: &Ir, source: Value, slice: &Slice, ty: Type) -> Spec {
    slice.add_to(ir, OpSpec::new("memref.reinterpret_cast").operand(source).result(ty))
}

pub fn reshape(source: Value, shape: Value, ty: Type) -> Spec {
    OpSpec::new("memref.reshape").operand(source).operand(shape).result(ty)
}
