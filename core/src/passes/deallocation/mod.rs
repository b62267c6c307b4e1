//! `buffer-deallocation-pipeline`, and the passes that it is made of.
//!
//! Each block owns what it allocates. At its end it frees that, or hands it on with a flag that says so. The flags make
//! the first result right for any control flow, and the later passes remove those that are not needed.

mod blocks;
mod clones;
mod exits;
mod frees;
mod helper;
mod liveness;
mod lowering;
mod ownership;
mod preconditions;
mod provenance;
mod realloc;
mod sharing;
mod simplification;
mod summaries;

pub use frees::frees_of_pipeline;
pub use sharing::SHARES_RESULTS;

use super::{OptionKind, Options, Pass, PassOption, canonicalize, cse};
use crate::ir::{Op, Result};
use crate::rewrite::Rewriter;
use lowering::Conditions;

const DYNAMIC_OWNERSHIP: PassOption = PassOption {
    name: "private-function-dynamic-ownership",
    summary: "A private function returns a flag with each buffer, and so need not copy one that it does not own.",
    kind: OptionKind::Flag(false),
};

pub static PIPELINE: Pass = Pass {
    name: "buffer-deallocation-pipeline",
    summary: "Frees each buffer once, at the end of the block that owns it.",
    anchor: None,
    options: &[DYNAMIC_OWNERSHIP],
    run: |rw, scope, options| deallocate(rw, scope, options.flag(DYNAMIC_OWNERSHIP.name)),
};

pub static EXPAND_REALLOC: Pass = Pass {
    name: "expand-realloc",
    summary: "Writes `memref.realloc` as a new buffer and a copy, for when the old buffer is too short.",
    anchor: None,
    options: &[PassOption { name: "emit-deallocs", summary: "Free the old buffer.", kind: OptionKind::Flag(true) }],
    run: |rw, scope, options| realloc::run(rw, scope, options.flag("emit-deallocs")),
};

pub static OWNERSHIP: Pass = Pass {
    name: "ownership-based-buffer-deallocation",
    summary: "Ends each block with a `bufferization.dealloc` of what it owns, and passes ownership on as flags.",
    anchor: None,
    options: &[DYNAMIC_OWNERSHIP],
    run: |rw, scope, options| ownership::run(rw, scope, options.flag(DYNAMIC_OWNERSHIP.name)),
};

pub static SIMPLIFICATION: Pass = Pass {
    name: "buffer-deallocation-simplification",
    summary: "Spares a `bufferization.dealloc` the comparisons of buffers that are known to be the same or apart.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| simplification::run(rw, scope),
};

pub static LOWERING: Pass = Pass {
    name: "bufferization-lower-deallocations",
    summary: "Turns `bufferization.dealloc` into comparisons of addresses and `memref.dealloc`.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| lowering::run(rw, scope, Conditions::Any, &[]),
};

pub static TO_MEMREF: Pass = Pass {
    name: "convert-bufferization-to-memref",
    summary: "Turns `bufferization.clone` into an allocation and a copy, and lowers `bufferization.dealloc`.",
    anchor: None,
    options: &[],
    run: |rw, scope, _| lowering::run(rw, scope, Conditions::Any, clones::PATTERNS),
};

/// The whole pipeline.
pub fn deallocate(rw: &mut Rewriter, scope: Op, all_private_are_dynamic: bool) -> Result {
    let run = |rw: &mut Rewriter, pass: &Pass| (pass.run)(rw, scope, &Options::defaults(pass.options));
    preconditions::check_pipeline(rw, scope)?;
    realloc::run(rw, scope, false)?;
    run(rw, &canonicalize::PASS)?;
    ownership::run(rw, scope, all_private_are_dynamic)?;
    run(rw, &canonicalize::PASS)?;
    run(rw, &SIMPLIFICATION)?;
    lowering::run(rw, scope, Conditions::OwnerFirst, &[])?;
    run(rw, &cse::PASS)?;
    run(rw, &canonicalize::PASS)
}
