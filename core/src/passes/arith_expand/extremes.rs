//! Minima and maxima, from comparisons and choices.

use super::build::{expand_by, format_of};
use crate::dialects::arith::FloatPredicate::{Oeq, Ugt, Ult, Uno};
use crate::dialects::arith::{IntPredicate, NO_SIGNED_ZEROS, cast, fast_math_of};
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Pattern, Rewriter};

const TITLE: &str = "Expand a minimum or maximum";

pub(super) const OF_INTEGERS: Pattern =
    Pattern::new(TITLE, "A comparison chooses between the operands.", |rewriter, op| {
        expand_by(rewriter, op, of_integers)
    });

pub(super) const OF_FLOATS: Pattern = Pattern::new(
    TITLE,
    "A comparison chooses between the operands. A NaN is neither greater nor less, so a second one tests for that.",
    |rewriter, op| expand_by(rewriter, op, of_floats),
);

fn of_integers(rewriter: &mut Rewriter, op: Op) -> Value {
    let predicate = match rewriter.op_name(op) {
        "arith.maxsi" => IntPredicate::Sgt,
        "arith.maxui" => IntPredicate::Ugt,
        "arith.minsi" => IntPredicate::Slt,
        _ => IntPredicate::Ult,
    };
    let (left, right) = (rewriter.operand(op, 0), rewriter.operand(op, 1));
    let is_left = rewriter.compare(predicate, left, right);
    rewriter.choose(is_left, left, right)
}

fn of_floats(rewriter: &mut Rewriter, op: Op) -> Value {
    let (left, right, name) = (rewriter.operand(op, 0), rewriter.operand(op, 1), rewriter.op_name(op));
    let (is_max, passes_over_nans) = (name.starts_with("arith.max"), name.ends_with("numf"));
    // With a NaN on either side, the unordered comparison chooses the left operand.
    let is_left = rewriter.compare_floats(if is_max { Ugt } else { Ult }, left, right);
    let better = rewriter.choose(is_left, left, right);
    let suspect = if passes_over_nans { left } else { right };
    let is_nan = rewriter.compare_floats(Uno, suspect, suspect);
    let chosen = rewriter.choose(is_nan, right, better);
    if passes_over_nans || !may_choose_wrong_zero(rewriter, op, is_max) {
        return chosen;
    }

    rewriter.explain(|_| "`0.0` and `-0.0` compare equal, so further ops choose between those.".into());
    // Zeros compare equal, yet one is greater. Their sum is the greater one.
    let negate =
        |rewriter: &mut Rewriter, value| rewriter.insert_value(cast("arith.negf", value, rewriter.type_of(value)));
    let negated = negate(rewriter, right);
    let [is_same, is_opposite] = [right, negated].map(|other| rewriter.compare_floats(Oeq, left, other));
    let are_zeros = rewriter.arith("arith.andi", is_same, is_opposite);
    let sum =
        if is_max { rewriter.arith("arith.addf", left, right) } else { rewriter.arith("arith.subf", negated, left) };
    let zero = if is_max { sum } else { negate(rewriter, sum) };
    rewriter.choose(are_zeros, zero, chosen)
}

/// Whether the left operand may be the zero that wins while the right is the one that loses.
fn may_choose_wrong_zero(ir: &Ir, op: Op, is_max: bool) -> bool {
    let may_be = |position, zero: f64| {
        let constant =
            ir.constant(ir.operand(op, position)).and_then(|constant| ir.as_float(ir.splat_or_self(constant)));
        constant.is_none_or(|constant| constant.to_bits() == zero.to_bits())
    };
    let winner = if is_max { 0.0 } else { -0.0 };
    let has_two_zeros =
        format_of(ir, ir.result(op)).is_some_and(|format| format.sign_bit() != 0 && !format.is_nan(format.sign_bit()));
    has_two_zeros && fast_math_of(ir, op) & NO_SIGNED_ZEROS == 0 && may_be(0, winner) && may_be(1, -winner)
}
