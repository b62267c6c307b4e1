//! Builders for the ops that rewrites make. Each makes one op at the cursor, and gives its result.

use super::types::*;
use super::{Kind, Punctuation};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::ir::{Attr, Ir, OpSpec, Type, Value};
use crate::rewrite::Rewriter;

/// A position that is all numbers.
pub fn at(position: &[i64]) -> Vec<OpFoldResult> {
    position.iter().copied().map(OpFoldResult::Static).collect()
}

pub fn extract(rw: &mut Rewriter, source: Value, position: &[i64]) -> Value {
    extract_at(rw, source, &at(position))
}

pub fn extract_at(rw: &mut Rewriter, source: Value, position: &[OpFoldResult]) -> Value {
    let spec = OpSpec::new("vector.extract").operand(source).result(part_type(rw, rw.type_of(source), position.len()));
    rw.insert_value(index_list::push(rw, spec, "static_position", position))
}

pub fn insert(rw: &mut Rewriter, part: Value, dest: Value, position: &[i64]) -> Value {
    insert_at(rw, part, dest, &at(position))
}

pub fn insert_at(rw: &mut Rewriter, part: Value, dest: Value, position: &[OpFoldResult]) -> Value {
    let spec = OpSpec::new("vector.insert").operand(part).operand(dest).result(rw.type_of(dest));
    rw.insert_value(index_list::push(rw, spec, "static_position", position))
}

pub fn broadcast(rw: &mut Rewriter, source: Value, ty: Type) -> Value {
    rw.insert_value(OpSpec::new("vector.broadcast").operand(source).result(ty))
}

pub fn shape_cast(rw: &mut Rewriter, source: Value, ty: Type) -> Value {
    rw.insert_value(OpSpec::new("vector.shape_cast").operand(source).result(ty))
}

pub fn transpose(rw: &mut Rewriter, source: Value, permutation: &[i64]) -> Value {
    let ty = rw.type_of(source);
    let spec = OpSpec::new("vector.transpose").operand(source).prop("permutation", ints(rw, permutation));
    rw.insert_value(spec.result(reshaped(rw, ty, &permuted(&dims(rw, ty), permutation))))
}

pub fn shuffle(rw: &mut Rewriter, first: Value, second: Value, mask: &[i64]) -> Value {
    let ty = rw.type_of(first);
    let dims: Vec<Dim> = [(mask.len() as i64, false)].into_iter().chain(dims(rw, ty).into_iter().skip(1)).collect();
    let spec = OpSpec::new("vector.shuffle").operand(first).operand(second).prop("mask", ints(rw, mask));
    rw.insert_value(spec.result(reshaped(rw, ty, &dims)))
}

pub fn from_elements(rw: &mut Rewriter, elements: &[Value], ty: Type) -> Value {
    rw.insert_value(OpSpec::new("vector.from_elements").operands(elements).result(ty))
}

/// `source` has few enough elements to list.
pub fn to_elements(rw: &mut Rewriter, source: Value) -> Vec<Value> {
    let ty = rw.type_of(source);
    let types = vec![rw.element_or_self(ty); lane_count(rw, ty) as usize];
    let op = rw.insert(OpSpec::new("vector.to_elements").operand(source).results(&types));
    rw.results(op).to_vec()
}

pub fn extract_slice(rw: &mut Rewriter, source: Value, offsets: &[i64], sizes: &[i64]) -> Value {
    let (ty, strides) = (rw.type_of(source), vec![1; sizes.len()]);
    let mut dims = dims(rw, ty);
    dims.iter_mut().zip(sizes).for_each(|(dim, &size)| dim.0 = size);
    let spec = OpSpec::new("vector.extract_strided_slice").operand(source).result(reshaped(rw, ty, &dims));
    let props = [("offsets", offsets), ("sizes", sizes), ("strides", &strides)];
    rw.insert_value(props.into_iter().fold(spec, |spec, (name, values)| spec.prop(name, numbers(rw, values))))
}

pub fn insert_slice(rw: &mut Rewriter, part: Value, dest: Value, offsets: &[i64]) -> Value {
    let strides = numbers(rw, &vec![1; shape(rw, rw.type_of(part)).len()]);
    let spec = OpSpec::new("vector.insert_strided_slice").operand(part).operand(dest).result(rw.type_of(dest));
    rw.insert_value(spec.prop("offsets", numbers(rw, offsets)).prop("strides", strides))
}

pub fn create_mask(rw: &mut Rewriter, sizes: &[Value], ty: Type) -> Value {
    rw.insert_value(OpSpec::new("vector.create_mask").operands(sizes).result(ty))
}

/// If one of `sizes` is zero, nothing is set.
pub fn constant_mask(rw: &mut Rewriter, sizes: &[i64], ty: Type) -> Value {
    let sizes = if sizes.contains(&0) { &vec![0; sizes.len()] } else { sizes };
    rw.insert_value(OpSpec::new("vector.constant_mask").prop("mask_dim_sizes", ints(rw, sizes)).result(ty))
}

/// A mask with all its elements set, or none.
pub fn uniform_mask(rw: &mut Rewriter, is_set: bool, ty: Type) -> Value {
    rw.literal(rw.splat_attr(ty, Attr::bool(is_set)))
}

/// Combines two scalars, or two vectors element by element. `kind` applies to their type.
pub fn combine(rw: &mut Rewriter, kind: Kind, left: Value, right: Value) -> Value {
    let name = kind.arith_op(rw, rw.type_of(left)).expect("the kind applies to the type");
    rw.arith(name, left, right)
}

/// Whether [`combine`] can work on values of type `ty`. The ops of `arith` take no `si8` or `ui8`.
pub fn can_combine(ir: &Ir, kind: Kind, ty: Type) -> bool {
    let element = ir.element_or_self(ty);
    kind.arith_op(ir, ty).is_some() && (ir.is_signless_int(element) || !ir.is_int(element))
}

pub fn reduction(ir: &Ir, kind: Kind, vector: Value, acc: Option<Value>) -> OpSpec<'static> {
    let spec = OpSpec::new("vector.reduction").prop("kind", kind.attr(ir)).operand(vector).operands(acc.as_slice());
    spec.result(ir.element_or_self(ir.type_of(vector)))
}

/// MLIR's builders spell out the default, which shows in generic form.
fn plain_access(name: &'static str) -> OpSpec<'static> {
    OpSpec::new(name).prop("nontemporal", Attr::FALSE)
}

pub fn load(base: Value, indices: &[Value], ty: Type) -> OpSpec<'static> {
    plain_access("vector.load").operand(base).operands(indices).result(ty)
}

pub fn store(value: Value, base: Value, indices: &[Value]) -> OpSpec<'static> {
    plain_access("vector.store").operand(value).operand(base).operands(indices)
}

pub fn masked_load(ir: &Ir, base: Value, indices: &[Value], mask: Value, pass_thru: Value) -> OpSpec<'static> {
    let spec = OpSpec::new("vector.maskedload").operand(base).operands(indices).operand(mask).operand(pass_thru);
    spec.result(ir.type_of(pass_thru))
}

pub fn masked_store(base: Value, indices: &[Value], mask: Value, value: Value) -> OpSpec<'static> {
    OpSpec::new("vector.maskedstore").operand(base).operands(indices).operand(mask).operand(value)
}

pub fn print(rw: &mut Rewriter, value: Option<Value>, punctuation: Punctuation) {
    rw.insert(OpSpec::new("vector.print").operands(value.as_slice()).prop("punctuation", punctuation.attr(rw)));
}

/// The `offsets`, `sizes` or `strides` of a strided slice.
pub fn numbers(ir: &Ir, values: &[i64]) -> Attr {
    ir.array_attr(values.iter().map(|&value| ir.int_attr(Type::I64, value)).collect())
}

fn ints(ir: &Ir, values: &[i64]) -> Attr {
    ir.ints_attr(Type::I64, values.to_vec())
}
