//! `convert-scf-to-cf`: loops and conditionals become blocks and branches.

mod branches;
mod grids;

pub(super) use branches::check_room;

use super::{OptionKind, Options, Pass, PassOption};
use crate::ir::{Diagnostic, Ir, Op, Result, dialect_of, msg};
use crate::rewrite::{
    Conversion, ConversionTarget, Declined, Order, Pattern, PatternSet, Rewriter, failure_to_legalize,
};

pub static PASS: Pass = Pass {
    name: "convert-scf-to-cf",
    summary: "Turns structured loops and conditionals into blocks and branches.",
    anchor: None,
    options: &[PassOption {
        name: "allow-pattern-rollback",
        summary: "Accepted for the sake of MLIR's reproducers; nothing depends on it.",
        kind: OptionKind::Flag(true),
    }],
    run,
};

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        &["scf.for"],
        Pattern::new(
            "Lower a counting loop",
            "A header block takes the counter and the carried values, and tests the bound; the body steps on and jumps back.",
            branches::lower_for,
        ),
    ),
    (
        &["scf.while"],
        Pattern::new(
            "Lower a while loop",
            "Each region becomes a block: the first branches on the condition, and the second jumps back to it.",
            branches::lower_while,
        ),
    ),
    (
        &["scf.if"],
        Pattern::new(
            "Lower a conditional",
            "A branch chooses between the two bodies, and both jump to a block that takes the results.",
            branches::lower_if,
        ),
    ),
    (
        &["scf.index_switch"],
        Pattern::new(
            "Lower a switch",
            "A `cf.switch` chooses between the bodies, and all jump to a block that takes the results.",
            branches::lower_switch,
        ),
    ),
    (
        &["scf.execute_region"],
        Pattern::new(
            "Lower a region",
            "Its blocks join those around it, and each `scf.yield` becomes a jump to what follows.",
            branches::lower_region,
        ),
    ),
    (
        &["scf.parallel"],
        Pattern::new(
            "Run a parallel loop in order",
            "Any order will do, so each dimension becomes an `scf.for` that carries the reductions.",
            grids::lower_parallel,
        ),
    ),
    (
        &["scf.forall"],
        Pattern::new(
            "Lower threads to a parallel loop",
            "Without shared outputs, it is an `scf.parallel` whose bounds are values.",
            grids::lower_forall,
        ),
    ),
];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let target = ConversionTarget::default().legal(&[ConversionTarget::OTHER_OPS]);
    let target = PATTERNS.iter().fold(target, |target, row| target.illegal(row.0));
    // Outer ops come first, so that each step has room for its blocks; and later ones, so that splitting blocks moves
    // each op once.
    Conversion { order: Order::OuterFirst, complain, ..Conversion::new(target, PatternSet::of(PATTERNS)) }
        .run(rewriter, scope)
}

fn complain(ir: &Ir, op: Op, declined: Declined) -> Option<Diagnostic> {
    let error = failure_to_legalize(ir, op, declined);
    let Some(parent) = branches::single_block_parent(ir, op) else { return Some(error) };
    let help = (dialect_of(ir.op_name(parent)) == "affine").then(|| msg!("run `lower-affine` first"));
    Some(error.note(ir.loc(parent), msg!("this is the op around it")).help(help))
}
