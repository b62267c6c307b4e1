//! `convert-ub-to-llvm`.

use super::{DialectPatterns, INDEX_BITWIDTH, Pass, Row, lower, no_preparation};
use crate::ir::OpSpec;

pub static PASS: Pass = Pass {
    name: "convert-ub-to-llvm",
    summary: "Turns `ub.poison` and `ub.unreachable` into LLVM's own.",
    anchor: None,
    options: &[INDEX_BITWIDTH],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns = DialectPatterns { dialect: "ub", prepare: no_preparation, rows: &[ROWS] };

const ROWS: &[Row] = &[
    Row {
        ops: &["ub.poison"],
        title: "Lower poison",
        explanation: "LLVM has the same idea of a value that nothing may depend on.",
        convert: |this, op| {
            this.finish_with(op, OpSpec::new("llvm.mlir.poison").result(this.llvm_type(this.result_type(op))))
        },
    },
    Row {
        ops: &["ub.unreachable"],
        title: "Lower an unreachable end",
        explanation: "LLVM has the same terminator for a place that control never reaches.",
        convert: |this, op| this.finish_with(op, OpSpec::new("llvm.unreachable")),
    },
];
