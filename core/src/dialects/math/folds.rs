//! Which ops of `math` are computed when their operands are constants. These are the ones that MLIR computes.

use crate::dialects::arith::simplify::{COMPUTE, SPREAD_POISON, compute, constant_operands, extend_each};
use crate::ir::{Attr, Dialect, Ir, Op};
use crate::rewrite::{Fold, FoldFn, FoldRule};

const COMPUTED: [(&str, FoldFn); 5] = [
    ("absf absi copysign ctlz cttz ctpop ipowi ceil floor roundeven", compute),
    ("acos acosh asin asinh atan atanh cos cosh sin sinh tan tanh", |ir, op| by_library(ir, op, |_| true)),
    ("atan2 erf erfc exp exp2 expm1 powf round trunc", |ir, op| by_library(ir, op, |_| true)),
    ("log log2 log10 sqrt", |ir, op| by_library(ir, op, f64::is_sign_positive)),
    ("log1p", |ir, op| by_library(ir, op, |operand| (operand + 1.0).is_sign_positive())),
];

const NEEDS: &str = "constant operands in the function's domain, which for most functions must be `f32` or `f64`";

pub(super) fn define(d: &mut Dialect) {
    for (ops, apply) in COMPUTED {
        extend_each(d, ops, |def| def.folds(&[SPREAD_POISON, FoldRule { apply, needs: NEEDS, ..COMPUTE }]));
    }
    extend_each(d, "isfinite isinf isnan isnormal", |def| def.folds(&[FoldRule { apply: classify, ..COMPUTE }]));
}

/// A math library has `f32` and `f64`. Each element of the first operand must be `in_domain`.
fn by_library(ir: &mut Ir, op: Op, in_domain: fn(f64) -> bool) -> Option<Fold> {
    let operand = constant_operands(ir, op)?[0];
    let is_fit = |element: Attr| ir.as_float(element).is_some_and(in_domain);
    let are_fit = ir.as_dense(operand).map_or_else(|| is_fit(operand), |dense| dense.stored(ir).all(is_fit));
    let has_library = matches!(ir.bit_width(ir.element_or_self(ir.result_type(op))), Some(32 | 64));
    if are_fit && has_library { compute(ir, op) } else { None }
}

fn classify(ir: &mut Ir, op: Op) -> Option<Fold> {
    ir.as_float(ir.splat_or_self(ir.constant(ir.operand(op, 0))?)).and_then(|_| compute(ir, op))
}
