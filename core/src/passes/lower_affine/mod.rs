//! `lower-affine`: affine ops become `scf`, `memref` and `arith` ops.

mod accesses;
mod control;
mod expressions;
mod indices;

use super::{Options, Pass};
use crate::dialects::affine;
use crate::ir::{Op, Result};
use crate::rewrite::{Conversion, ConversionTarget, Pattern, PatternSet, Rewriter};

pub static PASS: Pass = Pass {
    name: "lower-affine",
    summary: "Turns affine loops, conditions, accesses and maps into scf, memref and arith ops.",
    anchor: None,
    options: &[],
    run,
};

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        &["affine.for"],
        Pattern::new("Lower a loop", "Its bounds and its step become values, for an `scf.for`.", control::lower_for),
    ),
    (
        &["affine.parallel"],
        Pattern::new(
            "Lower a parallel loop",
            "Its bounds and steps become values, and each reduction a region of `scf.reduce`.",
            control::lower_parallel,
        ),
    ),
    (
        &["affine.if"],
        Pattern::new(
            "Lower a conditional",
            "Each constraint of its set becomes a comparison with zero, and an `scf.if` tests that all hold.",
            control::lower_if,
        ),
    ),
    (
        &["affine.apply"],
        Pattern::new(
            "Expand a map",
            "Each operator of the map becomes arithmetic on `index`.",
            expressions::lower_choice,
        ),
    ),
    (
        &["affine.min", "affine.max"],
        Pattern::new(
            "Expand a choice",
            "Each result of the map is computed, and they are compared in turn.",
            expressions::lower_choice,
        ),
    ),
    (
        &["affine.load", "affine.store", "affine.prefetch"],
        Pattern::new(
            "Lower an access",
            "Its indices are computed first, so that the `memref` op can take them as values.",
            accesses::lower_access,
        ),
    ),
    (
        &["affine.vector_load", "affine.vector_store"],
        Pattern::new(
            "Lower a vector access",
            "Its indices are computed first, so that the `vector` op can take them as values.",
            accesses::lower_access,
        ),
    ),
    (
        &["affine.dma_start", "affine.dma_wait"],
        Pattern::new(
            "Lower a transfer",
            "The indices into each buffer are computed first, so that the `memref` op can take them as values.",
            accesses::lower_dma,
        ),
    ),
    (
        &["affine.delinearize_index"],
        Pattern::new(
            "Split an index by division",
            "A coordinate is what the next larger stride leaves over, divided by its own.",
            indices::lower_delinearize,
        ),
    ),
    (
        &["affine.linearize_index"],
        Pattern::new(
            "Join an index by multiplication",
            "Each coordinate is scaled by its stride. Those that vary least are added first, so that they can be hoisted.",
            indices::lower_linearize,
        ),
    ),
];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    // An op of any other dialect is folded, as it is in MLIR.
    let target = ConversionTarget::default().legal(&["arith", "memref", "scf"]);
    let target = PATTERNS.iter().fold(target, |target, row| target.illegal(row.0));
    // The driver goes from users to what they use, so the ops that are left keep valid dimensions and symbols.
    Conversion { adapt_fold: affine::without_outer_loops, ..Conversion::new(target, PatternSet::of(PATTERNS)) }
        .run(rewriter, scope)
}
