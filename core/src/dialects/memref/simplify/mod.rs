//! memref's folds and canonicalization patterns.

mod allocs;
mod casts;
mod metadata;
mod reshapes;
mod scopes;
mod subview;
mod tensors;

pub use casts::{SKIP_CASTS, skip_casts};
pub use metadata::known_parts;

use crate::dialects::{arith, memref, views};
use crate::ir::{Dialect, Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, ConstantMaker, Fold, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(arith::materialize));
    allocs::define(d);
    casts::define(d);
    metadata::define(d);
    reshapes::define(d);
    scopes::define(d);
    subview::define(d);
    tensors::define(d);
}

/// The op that makes the first operand of `op`, if it is called `name`.
fn producer(ir: &Ir, op: Op, name: &str) -> Option<Op> {
    // In a graph region or an unreachable block, an op may be its own producer.
    ir.defined_by(ir.operand(op, 0), name).filter(|&producer| producer != op)
}

/// Makes `op` start from `source`.
fn start_from(ir: &mut Ir, op: Op, source: Value) -> Option<Fold> {
    (source != ir.operand(op, 0)).then(|| {
        ir.set_operand(op, 0, source);
        Fold::InPlace
    })
}

/// The first operand of `op`, if that has the type of its result.
fn source_of_same_type(ir: &Ir, op: Op) -> Option<Fold> {
    let source = ir.operand(op, 0);
    (ir.type_of(source) == ir.result_type(op)).then(|| source.into())
}

/// Replaces `op` with an op whose type says more, and a cast back to the old type.
fn sharpen(rw: &mut Rewriter, op: Op, spec: OpSpec) -> Attempt {
    let (new, old) = (spec.results[0], rw.result_type(op));
    require!(memref::can_cast(rw, new, old), "{} could not be cast back to {}", new, old);
    views::replace_and_cast(rw, op, spec, memref::cast);
    Ok(())
}

/// Replaces `op` with `value`, through a cast if their types differ.
fn replace_by_cast(rw: &mut Rewriter, op: Op, value: Value) -> Attempt {
    let (from, to) = (rw.type_of(value), rw.result_type(op));
    if from == to {
        rw.replace_op(op, &[value]);
    } else {
        require!(memref::can_cast(rw, from, to), "{} cannot be cast to {}", from, to);
        rw.replace_with(op, memref::cast(value, to));
    }
    Ok(())
}
