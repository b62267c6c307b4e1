//! `convert-scf-to-cf`: loops and conditionals become blocks and branches.

mod branches;
mod grids;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::scf;
use crate::ir::{Arity, Ir, Message, Op, Result, Trait, dialect_of, error, msg};
use crate::rewrite::{Declined, Rewriter, check_loop_nest};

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

struct Lowering {
    op: &'static str,
    title: &'static str,
    reason: &'static str,
    /// Gives the `scf` ops that it made, inner ones first.
    apply: fn(&mut Rewriter, Op) -> Vec<Op>,
}

static LOWERINGS: [Lowering; 7] = [
    Lowering {
        op: "scf.for",
        title: "Lower a counting loop",
        reason: "A header block takes the counter and the carried values, and tests the bound; the body steps on and jumps back.",
        apply: branches::lower_for,
    },
    Lowering {
        op: "scf.while",
        title: "Lower a while loop",
        reason: "Each region becomes a block: the first branches on the condition, and the second jumps back to it.",
        apply: branches::lower_while,
    },
    Lowering {
        op: "scf.if",
        title: "Lower a conditional",
        reason: "A branch chooses between the two bodies, and both jump to a block that takes the results.",
        apply: branches::lower_if,
    },
    Lowering {
        op: "scf.index_switch",
        title: "Lower a switch",
        reason: "A `cf.switch` chooses between the bodies, and all jump to a block that takes the results.",
        apply: branches::lower_switch,
    },
    Lowering {
        op: "scf.execute_region",
        title: "Lower a region",
        reason: "Its blocks join those around it, and each `scf.yield` becomes a jump to what follows.",
        apply: |rewriter, op| {
            scf::spill_blocks(rewriter, op);
            Vec::new()
        },
    },
    Lowering {
        op: "scf.parallel",
        title: "Run a parallel loop in order",
        reason: "Any order will do, so each dimension becomes an `scf.for` that carries the reductions.",
        apply: grids::lower_parallel,
    },
    Lowering {
        op: "scf.forall",
        title: "Lower threads to a parallel loop",
        reason: "Without shared outputs, it is an `scf.parallel` whose bounds are values.",
        apply: grids::lower_forall,
    },
];

fn lowering_of(ir: &Ir, op: Op) -> Option<&'static Lowering> {
    LOWERINGS.iter().find(|lowering| ir.is(op, lowering.op))
}

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let mut ops = rewriter.walk_post(scope);
    ops.retain(|&op| lowering_of(rewriter, op).is_some());
    ops.iter().try_for_each(|&op| check(rewriter, op))?;
    let function = |op| rewriter.enclosing(op, Trait::IsolatedFromAbove);
    let by_function: Vec<&[Op]> = ops.chunk_by(|&a, &b| function(a) == function(b)).collect();
    by_function.into_iter().try_for_each(|ops| lower_all(rewriter, ops.to_vec()))
}

/// Goes backwards through ops in post-order. Outer ops come first, so that each step has room for its blocks; and
/// later ones, so that splitting blocks moves each op once.
fn lower_all(rewriter: &mut Rewriter, mut pending: Vec<Op>) -> Result {
    while let Some(op) = pending.pop() {
        rewriter.focus(op);
        while let Some((rule, _)) = rewriter.try_fold(op) {
            rewriter.valid_step(rule.name, |_| rule.explanation.into())?;
        }
        if let Some(lowering) = lowering_of(rewriter, op) {
            pending.extend((lowering.apply)(rewriter, op));
            rewriter.valid_step(lowering.title, |_| Message::from(lowering.reason))?;
        }
    }
    Ok(())
}

fn check(ir: &Ir, op: Op) -> Result {
    if ir.is(op, "scf.forall") && !ir.results(op).is_empty() {
        return Err(error!("cannot lower an `scf.forall` that has shared outputs: bufferize it first").at(ir.loc(op)));
    }
    if ir.is(op, "scf.forall") || ir.is(op, "scf.parallel") {
        let dimensions = ir.body(op).map_or(0, |body| ir.args(body).len());
        let refuse = |declined: Declined| error!("cannot lower this {}: {}", op, declined.reason()).at(ir.loc(op));
        check_loop_nest(ir, op, dimensions).map_err(refuse)?;
    }
    let is_structured = |parent| dialect_of(ir.op_name(parent)) == "scf";
    let has_room = |parent| ir.def(parent).regions.iter().all(|region| region.blocks == Arity::Many);
    let Some(parent) = ir.parent_op(op).filter(|&parent| !is_structured(parent) && !has_room(parent)) else {
        return Ok(());
    };
    let help = (dialect_of(ir.op_name(parent)) == "affine").then(|| msg!("run `lower-affine` first"));
    let crowded = error!("cannot turn this {} into blocks, since the {} around it allows only one", op, parent);
    Err(crowded.at(ir.loc(op)).note(ir.loc(parent), msg!("this is the op around it")).help(help))
}
