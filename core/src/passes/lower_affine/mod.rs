//! `lower-affine`: affine ops become `scf`, `memref` and `arith` ops.

mod accesses;
mod control;
mod expressions;
mod indices;

use super::{Options, Pass};
use crate::dialects::affine;
use crate::ir::{Op, Result, Trait, dialect_of};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "lower-affine",
    summary: "Turns affine loops, conditions, accesses and maps into scf, memref and arith ops.",
    anchor: None,
    options: &[],
    run,
};

/// The ops that it is for, the title of its steps, their reason, and the rewrite.
type Lowering = (&'static [&'static str], &'static str, &'static str, fn(&mut Rewriter, Op) -> Result);

const LOWERINGS: [Lowering; 10] = [
    (&["affine.for"], "Lower a loop", "Its bounds and its step become values, for an `scf.for`.", control::lower_for),
    (
        &["affine.parallel"],
        "Lower a parallel loop",
        "Its bounds and steps become values, and each reduction a region of `scf.reduce`.",
        control::lower_parallel,
    ),
    (&["affine.if"], "Lower a conditional", "Each constraint becomes a comparison with zero.", control::lower_if),
    (
        &["affine.apply"],
        "Expand a map",
        "Each operator of the map becomes arithmetic on `index`.",
        expressions::lower_choice,
    ),
    (
        &["affine.min", "affine.max"],
        "Expand a choice",
        "Each result of the map is computed, and they are compared in turn.",
        expressions::lower_choice,
    ),
    (
        &["affine.load", "affine.store", "affine.prefetch"],
        "Lower an access",
        "Its indices are computed first, so that the `memref` op can take them as values.",
        accesses::lower_access,
    ),
    (
        &["affine.vector_load", "affine.vector_store"],
        "Lower a vector access",
        "Its indices are computed first, so that the `vector` op can take them as values.",
        accesses::lower_access,
    ),
    (
        &["affine.dma_start", "affine.dma_wait"],
        "Lower a transfer",
        "The indices into each buffer are computed first, so that the `memref` op can take them as values.",
        accesses::lower_dma,
    ),
    (
        &["affine.delinearize_index"],
        "Split an index by division",
        "A coordinate is what the next larger stride leaves over, divided by its own.",
        indices::lower_delinearize,
    ),
    (
        &["affine.linearize_index"],
        "Join an index by multiplication",
        "Each coordinate is scaled by its stride. Those that vary least are added first, so that they can be hoisted.",
        indices::lower_linearize,
    ),
];

/// The dialects that it lowers to. MLIR tries to fold every op of any other, and so does this.
const TARGETS: [&str; 3] = ["arith", "memref", "scf"];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    // Users go before what they use, and bodies before their loops. So each op still sees its operands as they were
    // written, and those that are left keep valid dimensions and symbols.
    for op in rewriter.walk(scope).into_iter().skip(1).rev() {
        if TARGETS.contains(&dialect_of(rewriter.op_name(op))) || rewriter.has_trait(op, Trait::ConstantLike) {
            continue;
        }
        rewriter.focus(op);
        rewriter.fold_in_steps(op, affine::without_outer_loops)?;
        let lowering = LOWERINGS.iter().find(|lowering| lowering.0.contains(&rewriter.op_name(op)));
        if let Some(&(_, title, reason, lower)) = lowering.filter(|_| !rewriter.is_erased(op)) {
            let loc = rewriter.loc(op);
            lower(rewriter, op).map_err(|error| error.at(loc))?;
            rewriter.valid_step(title, |_| reason.into())?;
        }
    }
    Ok(())
}
