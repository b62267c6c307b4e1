//! The `scf` dialect: loops and conditionals whose bodies are regions.

mod bufferize;
mod build;
mod conditionals;
mod for_loop;
mod forall;
mod parallel;
mod patterns;
mod pieces;
mod ranges;
mod semantics;
mod while_loop;

pub use build::*;
pub use for_loop::For;
pub use forall::{forall_args, forall_bounds};
pub use parallel::{Parallel, inline_reductions};
pub use patterns::{DIM_OF_FORALL, drop_empty_else, end_of, spill_blocks};
pub use while_loop::While;

use super::constraints::*;
use crate::ir::{Dialect, Trait};

pub(super) fn define(d: &mut Dialect) {
    d.op("scf.yield", "Ends a region, and hands values to the op around it.")
        .operands("results", ANY)
        .format("attr-dict ($results^ `:` type($results))?")
        .inside(&["scf.execute_region", "scf.for", "scf.if", "scf.index_switch", "scf.while"])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure();

    conditionals::define(d);
    for_loop::define(d);
    forall::define(d);
    parallel::define(d);
    while_loop::define(d);
    ranges::define(d);
    semantics::define(d);
    patterns::define(d);
    bufferize::define(d);
    d.inlinable();
}
