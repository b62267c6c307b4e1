//! `finalize-memref-to-llvm`: a memref becomes a descriptor, and an access the arithmetic of its address.

mod accesses;
mod allocations;
mod copies;
mod globals;
mod metadata;
mod views;

use super::{DialectPatterns, INDEX_BITWIDTH, OptionKind, Pass, PassOption, lower, no_preparation};
use crate::dialects::builtin::MODULE;

pub static PASS: Pass = Pass {
    name: "finalize-memref-to-llvm",
    summary: "Turns memrefs into descriptors, and their ops into pointer arithmetic, loads, stores and `malloc`.",
    anchor: Some(MODULE),
    options: &[
        INDEX_BITWIDTH,
        PassOption {
            name: "use-aligned-alloc",
            summary: "Allocate with `aligned_alloc` and not with `malloc`.",
            kind: OptionKind::Flag(false),
        },
        PassOption {
            name: "use-generic-functions",
            summary: "Call `_mlir_memref_to_llvm_alloc` and its kin, which the program's user supplies.",
            kind: OptionKind::Flag(false),
        },
    ],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns = DialectPatterns {
    dialect: "memref",
    prepare: no_preparation,
    rows: &[accesses::ROWS, allocations::ROWS, copies::ROWS, globals::ROWS, metadata::ROWS, views::ROWS],
};
