//! Builders for the ops of `tensor` that rewrites make, and questions about casts.

use super::folded_dim;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::views::Slice;
use crate::ir::{DYNAMIC, Ir, Op, OpParts, OpSpec, Region, TensorType, Type, TypeKind, Value, shapes_agree};
use crate::rewrite::Rewriter;

type Spec = OpSpec<'static>;

pub fn cast(source: Value, ty: Type) -> Spec {
    OpSpec::new("tensor.cast").operand(source).result(ty)
}

pub fn dim(tensor: Value, index: Value) -> Spec {
    OpSpec::new("tensor.dim").operand(tensor).operand(index).result(Type::INDEX)
}

/// It has the element type and the encoding of `like`.
pub fn empty_like(ir: &Ir, like: Type, sizes: &[OpFoldResult]) -> Spec {
    let (shape, values) = index_list::split(sizes);
    OpSpec::new("tensor.empty").operands(&values).result(with_shape(ir, like, shape))
}

pub fn extract(ir: &Ir, tensor: Value, indices: &[Value]) -> Spec {
    OpSpec::new("tensor.extract").operand(tensor).operands(indices).result(ir.element_or_self(ir.type_of(tensor)))
}

pub fn extract_slice(ir: &Ir, source: Value, slice: &Slice, ty: Type) -> Spec {
    slice.add_to(ir, OpSpec::new("tensor.extract_slice").operand(source).result(ty))
}

pub fn insert_slice(ir: &Ir, source: Value, dest: Value, slice: &Slice) -> Spec {
    slice.add_to(ir, OpSpec::new("tensor.insert_slice").operand(source).operand(dest).result(ir.type_of(dest)))
}

/// The sizes of a ranked type; none for any other.
pub fn sizes(ir: &Ir, value: Value) -> &[i64] {
    ir.shape(ir.type_of(value)).unwrap_or_default()
}

/// The tensor type that is `like`, but for its shape.
pub fn with_shape(ir: &Ir, like: Type, shape: Vec<i64>) -> Type {
    let encoding = ir.as_tensor(like).and_then(|tensor| tensor.encoding);
    ir.make_type(TypeKind::Tensor(TensorType { shape, element: ir.element_or_self(like), encoding }))
}

/// Each size that either shape states; `None` if they contradict each other.
pub fn joined_shape(left: &[i64], right: &[i64]) -> Option<Vec<i64>> {
    let known = |(&left, &right): (&i64, &i64)| if left == DYNAMIC { right } else { left };
    shapes_agree(left, right).then(|| left.iter().zip(right).map(known).collect())
}

/// Whether both types are ranked tensors that differ at most in sizes which `sharp` states and `blunt` does not.
pub fn says_as_much(ir: &Ir, sharp: Type, blunt: Type) -> bool {
    ir.as_tensor(sharp).zip(ir.as_tensor(blunt)).is_some_and(|(sharp, blunt)| {
        let has_sizes = joined_shape(&sharp.shape, &blunt.shape).is_some_and(|joined| joined == sharp.shape);
        has_sizes && (sharp.element, sharp.encoding) == (blunt.element, blunt.encoding)
    })
}

/// The source of `value`, if that is a `tensor.cast` which only forgets sizes.
pub fn before_forgetful_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = ir.operand(ir.defined_by(value, "tensor.cast")?, 0);
    (source != value && says_as_much(ir, ir.type_of(source), ir.type_of(value))).then_some(source)
}

/// `value` as the type `ty`, through a cast at the cursor if it has another.
pub fn cast_to(rw: &mut Rewriter, value: Value, ty: Type) -> Value {
    if rw.type_of(value) == ty { value } else { rw.insert_value(cast(value, ty)) }
}

/// One size of a ranked tensor: the number in its type, or what a `tensor.dim` at the cursor folds to.
pub fn size_of(rw: &mut Rewriter, tensor: Value, dimension: usize) -> OpFoldResult {
    match sizes(rw, tensor)[dimension] {
        DYNAMIC => OpFoldResult::Dynamic(folded_dim(rw, tensor, dimension)),
        size => OpFoldResult::Static(size),
    }
}

/// An op at the cursor that is like `op`, and takes over its regions, but has other operands and result types.
pub fn remake(rw: &mut Rewriter, op: Op, operands: &[Value], results: &[Type]) -> Op {
    let regions: Vec<Region> = rw.regions(op).to_vec().into_iter().map(|region| rw.take_region(region)).collect();
    let new = rw.assemble_op(OpParts { operands, results, regions: &regions, ..rw.bare_parts(op) });
    rw.move_op(new, rw.cursor);
    new
}

/// Replaces `op` with `new`, whose results are cast at the cursor where their types differ.
pub fn replace_casting(rw: &mut Rewriter, op: Op, new: Op) {
    let pairs: Vec<(Value, Value)> = rw.results(op).iter().copied().zip(rw.results(new).iter().copied()).collect();
    let values: Vec<Value> = pairs.iter().map(|&(old, new)| cast_to(rw, new, rw.type_of(old))).collect();
    rw.note_successor(op, new);
    for ((old, sharper), value) in pairs.into_iter().zip(values) {
        rw.replace_all_uses(old, value);
        rw.inherit_name(old, sharper);
    }
    rw.erase_op(op);
}
