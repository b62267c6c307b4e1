//! tensor's folds and canonicalization patterns.

mod casts;
mod elements;
mod fills;
mod pads;
mod reshapes;
mod sizes;
mod slices;

pub use casts::{CAST_DESTINATION, TAKE_UNCAST_WORDS, take_uncast, uncast_operands};
pub use fills::{FILL_RESHAPED, fill_like};
pub use pads::{Padding, constant_padding};
pub use sizes::MAKE_SIZES_STATIC;

use crate::dialects::arith;
use crate::ir::{Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, ConstantMaker, Fold, decline};

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(arith::materialize));
    // MLIR tries the patterns that linalg adds to an op before the op's own.
    fills::define(d);
    casts::define(d);
    elements::define(d);
    pads::define(d);
    reshapes::define(d);
    sizes::define(d);
    slices::define(d);
}

/// The op that makes the first operand of `op`, if it is called `name`.
fn producer(ir: &Ir, op: Op, name: &'static str) -> Attempt<Op> {
    match ir.defined_by(ir.operand(op, 0), name) {
        // In a graph region or an unreachable block, an op may be its own producer.
        Some(producer) if producer != op => Ok(producer),
        _ => decline!("its source is not a `{}`", name),
    }
}

/// The first operand of `op`, if that has the type of its result.
fn source_of_same_type(ir: &Ir, op: Op) -> Option<Fold> {
    let source = ir.operand(op, 0);
    (ir.type_of(source) == ir.result_type(op)).then(|| source.into())
}

/// For an op that only picks elements of its first operand: the constant that it gives if those are all one.
pub fn splat_of_source(ir: &Ir, op: Op) -> Option<Fold> {
    let (dense, ty) = (ir.as_dense(ir.constant(ir.operand(op, 0))?)?, ir.result_type(op));
    (dense.is_splat() && ir.has_static_shape(ty)).then(|| ir.dense_attr_from(ty, dense.data().clone()).into())
}

/// Whether two values are one, or are equal constants.
pub fn are_equal(ir: &Ir, left: Value, right: Value) -> bool {
    left == right || ir.constant(left).is_some_and(|constant| Some(constant) == ir.constant(right))
}
