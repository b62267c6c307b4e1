//! The `affine` dialect: loops, conditions and accesses whose indices are affine functions of values.

mod access;
mod algebra;
mod applied;
mod apply;
mod basis;
mod conditional;
mod dma;
mod for_loop;
mod hoisting;
mod inlining;
mod parallel;
mod scope;
mod semantics;
mod simplify;

pub use access::Access;
pub use algebra::{Formula, apply_folded};
pub use applied::Applied;
pub use apply::apply;
pub use basis::*;
pub use conditional::If;
pub use dma::Dma;
pub use for_loop::{For, enter_loop};
pub use parallel::{Bounds, Parallel};
pub use scope::{is_dimension_only, is_symbol};
pub use simplify::without_outer_loops;

use super::constraints::*;
use crate::ir::{Dialect, Ir, Op, Result, Trait, ensure};

/// The ops whose operands need not be dimensions or symbols.
const TAKE_ANY_INDEX: [&str; 5] =
    ["affine.yield", "affine.min", "affine.max", "affine.linearize_index", "affine.delinearize_index"];

pub(super) fn define(d: &mut Dialect) {
    d.op("affine.yield", "Ends the body of an affine loop or conditional, and hands values to it.")
        .operands("operands", ANY)
        .format("attr-dict ($operands^ `:` type($operands))?")
        .inside(&["affine.for", "affine.if", "affine.parallel"])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure()
        .verify(verify_yield);

    access::define(d);
    apply::define(d);
    basis::define(d);
    conditional::define(d);
    dma::define(d);
    for_loop::define(d);
    parallel::define(d);
    for def in d.ops_mut().filter(|def| !TAKE_ANY_INDEX.contains(&def.name.as_str())) {
        def.verify_cached(scope::verify);
    }
    simplify::define(d);
    hoisting::define(d);
    semantics::define(d);
    inlining::define(d);
}

fn verify_yield(ir: &Ir, op: Op) -> Result {
    let Some(parent) = ir.parent_op(op) else { return Ok(()) };
    let (given, wanted) = (ir.types_of(ir.operands(op)), ir.types_of(ir.results(parent)));
    ensure!(given == wanted, "yields {}, but the {} around it returns {}", given, parent, wanted);
    Ok(())
}
