//! `convert-vector-to-llvm`. The patterns of `lower_vector` first leave only ops on single rows, and these become llvm ops.

mod elements;
mod memory;
mod print;
mod reductions;

use super::{DialectPatterns, Lowering, lower};
use crate::ir::{Op, Result, Type, dialect_of};
use crate::passes::lower_vector::{CONTRACT_LOWERING, NARROW_INDICES, TRANSPOSE_LOWERING, prepare_for_llvm};
use crate::passes::{OptionKind, Options, Pass, PassOption};
use crate::rewrite::{Attempt, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "convert-vector-to-llvm",
    summary: "Takes vector ops apart into ops on rows, and turns those into LLVM's vector instructions.",
    anchor: None,
    options: &[REASSOCIATE, NARROW_INDICES, VECTOR_ALIGNMENT, CONTRACT_LOWERING, TRANSPOSE_LOWERING],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

const REASSOCIATE: PassOption = PassOption {
    name: "reassociate-fp-reductions",
    summary: "Let LLVM add or multiply the floats of a reduction in any order.",
    kind: OptionKind::Flag(false),
};

const VECTOR_ALIGNMENT: PassOption = PassOption {
    name: "use-vector-alignment",
    summary: "Promise that each load and store is aligned for the whole vector, and not only for an element.",
    kind: OptionKind::Flag(false),
};

pub(super) const PATTERNS: DialectPatterns = DialectPatterns {
    dialect: "vector",
    prepare,
    rows: &[elements::ROWS, memory::ROWS, reductions::ROWS, print::ROWS],
};

/// The greedy driver also folds, which `convert-to-llvm` is not to do to a program without vector ops.
fn prepare(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let is_own_pass = options.find(REASSOCIATE.name).is_some();
    if is_own_pass || rewriter.walk(scope).into_iter().any(|op| dialect_of(rewriter.op_name(op)) == "vector") {
        prepare_for_llvm(rewriter, scope, options)?;
    }
    Ok(())
}

fn check_row(this: &Lowering, ty: Type) -> Attempt {
    require!(this.rank(ty) <= Some(1), "{} has several rows, and could not be unrolled", ty);
    Ok(())
}
