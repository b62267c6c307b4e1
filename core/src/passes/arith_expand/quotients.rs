//! Divisions that round up or down, from those that round toward zero.

use super::build::{constants, expand_with_constants};
use crate::dialects::arith::IntPredicate::{self, Eq, Ne, Slt};
use crate::ir::{Op, Value};
use crate::rewrite::{Pattern, Rewriter};

pub(super) const UNSIGNED_CEILING: Pattern = Pattern::new(
    "Expand a division that rounds up",
    "A division cuts the fraction off. To round up, it is `(a - 1) / b + 1`, unless `a` is zero.",
    |rewriter, op| expand_with_constants(rewriter, op, unsigned_ceiling),
);

pub(super) const CEILING: Pattern = Pattern::new(
    "Expand a division that rounds up",
    "`arith.divsi` rounds toward zero, which is down where the signs agree. There an inexact quotient is one too small.",
    |rewriter, op| expand_with_constants(rewriter, op, ceiling),
);

pub(super) const FLOOR: Pattern = Pattern::new(
    "Expand a division that rounds down",
    "`arith.divsi` rounds toward zero, which is up where the signs differ. There an inexact quotient is one too large.",
    |rewriter, op| expand_with_constants(rewriter, op, floor),
);

fn unsigned_ceiling(rewriter: &mut Rewriter, op: Op) -> Value {
    let (dividend, divisor) = (rewriter.operand(op, 0), rewriter.operand(op, 1));
    let zero = number(rewriter, op, 0);
    let is_zero = rewriter.compare(Eq, dividend, zero);
    let one = number(rewriter, op, 1);
    let lessened = rewriter.arith("arith.subi", dividend, one);
    let quotient = rewriter.arith("arith.divui", lessened, divisor);
    let raised = rewriter.arith("arith.addi", quotient, one);
    rewriter.choose(is_zero, zero, raised)
}

fn ceiling(rewriter: &mut Rewriter, op: Op) -> Value {
    let (zero, one) = (number(rewriter, op, 0), number(rewriter, op, 1));
    let (quotient, is_inexact) = truncated(rewriter, op);
    let is_short = with_signs(rewriter, op, is_inexact, Eq, zero);
    let raised = rewriter.arith("arith.addi", quotient, one);
    rewriter.choose(is_short, raised, quotient)
}

fn floor(rewriter: &mut Rewriter, op: Op) -> Value {
    let (quotient, is_inexact) = truncated(rewriter, op);
    let zero = number(rewriter, op, 0);
    let is_over = with_signs(rewriter, op, is_inexact, Ne, zero);
    let minus_one = number(rewriter, op, -1);
    let lowered = rewriter.arith("arith.addi", quotient, minus_one);
    rewriter.choose(is_over, lowered, quotient)
}

fn number(rewriter: &mut Rewriter, op: Op, number: i64) -> Value {
    constants(rewriter, op, rewriter.element_or_self(rewriter.result_type(op)), [number])[0]
}

/// The quotient rounded toward zero, and whether it is inexact.
fn truncated(rewriter: &mut Rewriter, op: Op) -> (Value, Value) {
    let (dividend, divisor) = (rewriter.operand(op, 0), rewriter.operand(op, 1));
    let quotient = rewriter.arith("arith.divsi", dividend, divisor);
    let product = rewriter.arith("arith.muli", quotient, divisor);
    (quotient, rewriter.compare(Ne, dividend, product))
}

/// Whether `condition` holds, and the signs of the operands are in `relation`.
fn with_signs(rewriter: &mut Rewriter, op: Op, condition: Value, relation: IntPredicate, zero: Value) -> Value {
    let [left, right] = [0, 1].map(|position| rewriter.compare(Slt, rewriter.operand(op, position), zero));
    let are_related = rewriter.compare(relation, left, right);
    rewriter.arith("arith.andi", condition, are_related)
}
