//! The tensor dialect: making, reading, slicing and reshaping values of tensor type.

mod bufferize;
mod build;
mod elements;
mod reshapes;
mod result_sizes;
mod semantics;
mod semantics_slices;
mod simplify;
mod slices;

pub use bufferize::copy_into_slice;
pub use build::*;
pub use result_sizes::{all_sizes, dim_op, dynamic_sizes, folded_dim};
pub(super) use semantics::{empty, same_sizes};
pub use simplify::*;

use crate::ir::{DYNAMIC, Dialect, Ir, Op, Result, Type, Value, counted, ensure};
use crate::rewrite::{Attempt, Rewriter};
use reshapes::concatenated_shape;

/// An op's record: how to make one of its results have a type that states more sizes. That gives the new result.
pub struct SharpensResult(pub fn(&mut Rewriter, Value, Type) -> Attempt<Value>);

pub(super) fn define(d: &mut Dialect) {
    elements::define(d);
    reshapes::define(d);
    slices::define(d);
    semantics::define(d);
    semantics_slices::define(d);
    bufferize::define(d);
    simplify::define(d);
    d.inlinable();
}

/// The sizes of the one value of a group; none if it is unranked.
pub(super) fn shape_of<'a>(ir: &'a Ir, op: Op, group: &str) -> &'a [i64] {
    ir.shape(ir.get_type(op, group)).unwrap_or_default()
}

/// Checks that the property `name` lists different dimensions of something that has `rank` of them.
pub(super) fn verify_dimension_list(name: &str, dimensions: &[i64], rank: usize) -> Result {
    let mut is_listed = vec![false; rank];
    for &dimension in dimensions {
        ensure!((0..rank as i64).contains(&dimension), "has {} in `{}`, but the rank is {}", dimension, name, rank);
        ensure!(!std::mem::replace(&mut is_listed[dimension as usize], true), "has {} twice in `{}`", dimension, name);
    }
    Ok(())
}

pub(super) fn verify_same_elements(ir: &Ir, left: Type, right: Type) -> Result {
    ensure!(ir.element_type(left) == ir.element_type(right), "needs one element type in {} and {}", left, right);
    Ok(())
}

/// Checks that the group `sizes` has an operand for each `?` of the result.
pub(super) fn verify_dynamic_sizes(ir: &Ir, op: Op) -> Result {
    let wanted = shape_of(ir, op, "result").iter().filter(|&&size| size == DYNAMIC).count();
    let given = ir.group(op, "sizes").len();
    ensure!(given == wanted, "needs {} for {}, but has {}", counted(wanted, "size"), ir.result_type(op), given);
    Ok(())
}

/// Checks that the result has the elements of `like`, and sizes that each `fits` the one `wanted`.
fn verify_result_shape(ir: &Ir, op: Op, wanted: Vec<i64>, like: Type, fits: impl Fn(i64, i64) -> bool) -> Result {
    let (given, shape) = (ir.result_type(op), shape_of(ir, op, "result"));
    verify_same_elements(ir, like, given)?;
    let is_right = wanted.len() == shape.len() && wanted.iter().zip(shape).all(|(&wanted, &given)| fits(wanted, given));
    // No type has a negative size, though padding can ask for one.
    ensure!(wanted.iter().all(|&size| size >= 0 || size == DYNAMIC), "would give a tensor of negative size");
    ensure!(is_right, "gives {}, not {}", ir.tensor_type(wanted, ir.element_or_self(like)), given);
    Ok(())
}
