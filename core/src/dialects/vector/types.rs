//! Constraints on vector types, and arithmetic on their shapes.

use crate::dialects::constraints::I1;
use crate::exec::Dims;
use crate::ir::{Ir, Op, Result, Type, TypeConstraint, TypeKind, VectorType, ensure, list, type_constraint};

pub(super) const ANY_VECTOR: TypeConstraint = TypeConstraint::Vector;
pub(super) const VECTOR: TypeConstraint =
    type_constraint!("a vector with at least one dimension", Vector, NoneOf(list![Rank(list![0])]));
pub(super) const ROW: TypeConstraint = type_constraint!("a vector with one dimension", Vector, Rank(list![1]));
pub(super) const ANY_MASK: TypeConstraint = type_constraint!("a vector of `i1`", Vector, Element(list![I1]));
pub(super) const MASK: TypeConstraint =
    type_constraint!("a vector of `i1` with at least one dimension", VECTOR, Element(list![I1]));

/// The size of a dimension, and whether it is scalable.
pub type Dim = (i64, bool);

/// A fixed dimension of size 1.
pub const UNIT: Dim = (1, false);

/// The dimensions of a vector. A scalar has none.
pub fn dims(ir: &Ir, ty: Type) -> Vec<Dim> {
    let pairs = |vector: &VectorType| vector.shape.iter().copied().zip(vector.scalable.iter().copied()).collect();
    ir.as_vector(ty).map(pairs).unwrap_or_default()
}

/// The sizes of a shaped type. A scalar has none.
pub fn shape(ir: &Ir, ty: Type) -> &[i64] {
    ir.shape(ty).unwrap_or_default()
}

pub fn vector_of(ir: &Ir, dims: &[Dim], element: Type) -> Type {
    let (shape, scalable) = dims.iter().copied().unzip();
    ir.make_type(TypeKind::Vector(VectorType { shape, scalable, element }))
}

/// A vector of the elements of `like` with other dimensions.
pub fn reshaped(ir: &Ir, like: Type, dims: &[Dim]) -> Type {
    vector_of(ir, dims, ir.element_or_self(like))
}

/// The same, but a scalar if there are no dimensions.
pub fn reshaped_or_scalar(ir: &Ir, like: Type, dims: &[Dim]) -> Type {
    if dims.is_empty() { ir.element_or_self(like) } else { reshaped(ir, like, dims) }
}

/// The type of what lies at a position of `depth` indices in a vector.
pub fn part_type(ir: &Ir, ty: Type, depth: usize) -> Type {
    reshaped_or_scalar(ir, ty, dims(ir, ty).get(depth..).unwrap_or_default())
}

pub fn is_scalable(ir: &Ir, ty: Type) -> bool {
    ir.as_vector(ty).is_some_and(|vector| vector.scalable.contains(&true))
}

/// How many elements there are in `shape`, or the largest `i64`.
pub fn product(shape: &[i64]) -> i64 {
    shape.iter().fold(1, |count, &size| count.saturating_mul(size))
}

/// How many elements a value has where `vscale` is 1. A scalar has one.
pub fn lane_count(ir: &Ir, ty: Type) -> i64 {
    product(shape(ir, ty))
}

/// Whether two types have equally many elements, whatever `vscale` is.
pub fn have_equal_counts(ir: &Ir, left: Type, right: Type) -> bool {
    let count = |ty| (lane_count(ir, ty), dims(ir, ty).iter().filter(|dim| dim.1).count());
    count(left) == count(right)
}

/// Whether `vector.broadcast` can make the vector `to` from `from`, which has the same element type.
pub fn can_broadcast(ir: &Ir, from: Type, to: Type) -> bool {
    let (from, to) = (dims(ir, from), dims(ir, to));
    from.len() <= to.len() && from.iter().rev().zip(to.iter().rev()).all(|(&from, &to)| from == to || from == UNIT)
}

/// The indices of the element that is number `ordinal` in row-major order.
pub fn coordinates(mut ordinal: i64, shape: &[i64]) -> Dims {
    let mut indices = Dims::from_slice(shape);
    for index in indices.iter_mut().rev() {
        (*index, ordinal) = (ordinal % *index, ordinal / *index);
    }
    indices
}

/// The number in row-major order of the first element whose indices start with `indices`.
pub fn ordinal(indices: &[i64], shape: &[i64]) -> i64 {
    let index = |dim: usize| indices.get(dim).copied().unwrap_or(0);
    (0..shape.len()).fold(0i64, |ordinal, dim| ordinal.wrapping_mul(shape[dim]).wrapping_add(index(dim)))
}

pub fn permuted<T: Copy>(items: &[T], permutation: &[i64]) -> Vec<T> {
    permutation.iter().map(|&from| items[from as usize]).collect()
}

/// Checks that the first `OPERANDS` operands have the element type of the result.
pub(super) fn keeps_element<const OPERANDS: usize>(ir: &Ir, op: Op) -> Result {
    let mut types = ir.operands(op).iter().take(OPERANDS).map(|&operand| ir.type_of(operand));
    types.try_for_each(|ty| check_element(ir, ty, ir.result_type(op)))
}

pub(super) fn check_element(ir: &Ir, one: Type, other: Type) -> Result {
    let element = |ty| ir.as_vector(ty).map_or(ty, |vector| vector.element);
    ensure!(element(one) == element(other), "needs one element type, but has {} and {}", one, other);
    Ok(())
}

pub(super) fn check_result(ir: &Ir, op: Op, wanted: Type) -> Result {
    ensure!(ir.result_type(op) == wanted, "must give {}, but gives {}", wanted, ir.result_type(op));
    Ok(())
}

pub(super) fn check_fixed(ir: &Ir, ty: Type) -> Result {
    ensure!(!is_scalable(ir, ty), "needs a vector of fixed size, but {} is scalable", ty);
    Ok(())
}
