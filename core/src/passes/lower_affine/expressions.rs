//! Affine expressions as `arith` ops.

use crate::dialects::affine::{Applied, Formula};
use crate::dialects::arith::IntPredicate::{Sle, Slt};
use crate::dialects::arith::NO_SIGNED_WRAP;
use crate::ir::{AffineExpr, AffineKind, AffineOp, Ir, Op, Value, msg};
use crate::rewrite::{Attempt, Rewriter, decline};

pub(super) fn lower_choice(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let combine = if rewriter.is(op, "affine.min") { MIN } else { MAX };
    let value = Expansion::of_all(rewriter, Applied::of(rewriter, op))?.extremum(rewriter, combine);
    rewriter.replace_op(op, &[value]);
    Ok(())
}

pub(super) const MIN: &str = "arith.minsi";
pub(super) const MAX: &str = "arith.maxsi";

/// Expressions over values that `arith` can compute, held apart from the program so that it can be edited.
pub(super) struct Expansion(Formula);

impl Expansion {
    pub fn of_all(ir: &Ir, applied: Applied) -> Attempt<Expansion> {
        Expansion::of(ir, applied, &applied.map.results)
    }

    /// Some of the results of `applied`.
    pub fn of(ir: &Ir, applied: Applied, exprs: &[AffineExpr]) -> Attempt<Expansion> {
        let mut unfit = None;
        let mut check = |part| {
            if let AffineKind::Binary(AffineOp::Mod | AffineOp::FloorDiv | AffineOp::CeilDiv, _, right) =
                ir.affine_kind(part)
            {
                unfit = unfit.or(ir.as_affine_constant(right).filter(|&divisor| divisor <= 0));
            }
        };
        exprs.iter().for_each(|&expr| ir.affine_walk(expr, &mut check));
        if let Some(divisor) = unfit {
            decline!("it has a division or `mod` by {}, and the divisor must be positive", divisor);
        }
        Ok(Expansion(Formula {
            results: exprs.to_vec(),
            dims: applied.dims().to_vec(),
            symbols: applied.symbols().to_vec(),
        }))
    }

    pub fn values(&self, rewriter: &mut Rewriter) -> Vec<Value> {
        self.0.results.iter().map(|&expr| self.value(rewriter, expr)).collect()
    }

    /// All the values, combined by [`MIN`] or [`MAX`].
    pub fn extremum(&self, rewriter: &mut Rewriter, combine: &'static str) -> Value {
        let values = self.values(rewriter);
        values[1..].iter().fold(values[0], |best, &value| rewriter.arith(combine, best, value))
    }

    pub fn value(&self, rewriter: &mut Rewriter, expr: AffineExpr) -> Value {
        let (op, left_expr, right) = match rewriter.affine_kind(expr) {
            AffineKind::Constant(value) => return rewriter.index(value),
            AffineKind::Dim(position) => return self.0.dims[position as usize],
            AffineKind::Symbol(position) => return self.0.symbols[position as usize],
            AffineKind::Binary(op, left, right) => (op, left, right),
        };
        let (left, right) = (self.value(rewriter, left_expr), self.value(rewriter, right));
        match op {
            AffineOp::Add => rewriter.arith("arith.addi", left, right),
            AffineOp::Mul => rewriter.arith_with("arith.muli", left, right, NO_SIGNED_WRAP),
            AffineOp::Mod => modulo(rewriter, left, right, None, 0),
            AffineOp::FloorDiv => floor_quotient(rewriter, left, right),
            AffineOp::CeilDiv => ceiling_quotient(rewriter, left, right, self.0.can_negate(rewriter, left_expr)),
        }
    }
}

/// The remainder that is never negative. `flags` are those of the sum that corrects it.
pub(super) fn modulo(
    rewriter: &mut Rewriter,
    dividend: Value,
    modulus: Value,
    zero: Option<Value>,
    flags: u32,
) -> Value {
    rewriter.explain(|_| {
        msg!(
            "`mod` is never negative, but `arith.remsi` has its dividend's sign: -7 and 2 give -1, not 1. So a \
             `select` adds the divisor to a negative remainder."
        )
    });
    let remainder = rewriter.arith("arith.remsi", dividend, modulus);
    let zero = zero.unwrap_or_else(|| rewriter.index(0));
    let is_negative = rewriter.compare(Slt, remainder, zero);
    let corrected = rewriter.arith_with("arith.addi", remainder, modulus, flags);
    rewriter.choose(is_negative, corrected, remainder)
}

/// For a negative dividend, `-1 - (-1 - dividend) / divisor`, in which the division rounds down.
fn floor_quotient(rewriter: &mut Rewriter, dividend: Value, divisor: Value) -> Value {
    rewriter.explain(|_| {
        msg!(
            "`floordiv` rounds down, but `arith.divsi` rounds toward zero: -7 and 2 give -3, not -4. So two `select`s \
             mirror a negative dividend `a` to `-1 - a`, and mirror its quotient back."
        )
    });
    let [zero, minus_one] = [0, -1].map(|number| rewriter.index(number));
    let is_negative = rewriter.compare(Slt, dividend, zero);
    let mirrored = rewriter.arith("arith.subi", minus_one, dividend);
    let magnitude = rewriter.choose(is_negative, mirrored, dividend);
    let quotient = rewriter.arith("arith.divsi", magnitude, divisor);
    let mirrored_back = rewriter.arith("arith.subi", minus_one, quotient);
    rewriter.choose(is_negative, mirrored_back, quotient)
}

/// `(dividend - 1) / divisor + 1` for a positive dividend. For any other, the division itself rounds up. MLIR computes
/// `-(-dividend / divisor)` there, which is wrong for the least `index`, so that is done only where it `can_negate`.
fn ceiling_quotient(rewriter: &mut Rewriter, dividend: Value, divisor: Value, can_negate: bool) -> Value {
    rewriter.explain(|_| {
        msg!(
            "`ceildiv` rounds up, but `arith.divsi` rounds toward zero: 7 and 2 give 3, not 4. So for a positive \
             dividend `a`, two `select`s choose `(a - 1) / b + 1`."
        )
    });
    let [zero, one] = [0, 1].map(|number| rewriter.index(number));
    let mirrored =
        |rewriter: &mut Rewriter, value| if can_negate { rewriter.arith("arith.subi", zero, value) } else { value };
    let is_not_positive = rewriter.compare(Sle, dividend, zero);
    let (otherwise, lessened) = (mirrored(rewriter, dividend), rewriter.arith("arith.subi", dividend, one));
    let numerator = rewriter.choose(is_not_positive, otherwise, lessened);
    let quotient = rewriter.arith("arith.divsi", numerator, divisor);
    let (otherwise, raised) = (mirrored(rewriter, quotient), rewriter.arith("arith.addi", quotient, one));
    rewriter.choose(is_not_positive, otherwise, raised)
}
