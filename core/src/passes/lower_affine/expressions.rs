//! Affine expressions as `arith` ops.

use crate::dialects::affine::Applied;
use crate::dialects::arith::IntPredicate::{Sle, Slt};
use crate::dialects::arith::NO_SIGNED_WRAP;
use crate::ir::{AffineExpr, AffineKind, AffineOp, Op, Result, Value, ensure};
use crate::rewrite::Rewriter;

pub(super) fn lower_choice(rewriter: &mut Rewriter, op: Op) -> Result {
    let combine = if rewriter.is(op, "affine.min") { MIN } else { MAX };
    let value = Expansion::from(Applied::of(rewriter, op)).extremum(rewriter, combine)?;
    rewriter.replace_op(op, &[value]);
    Ok(())
}

pub(super) const MIN: &str = "arith.minsi";
pub(super) const MAX: &str = "arith.maxsi";

/// Expressions over values, held apart from the program so that it can be edited.
pub(super) struct Expansion {
    pub exprs: Vec<AffineExpr>,
    dims: Vec<Value>,
    symbols: Vec<Value>,
}

impl From<Applied<'_>> for Expansion {
    fn from(applied: Applied) -> Expansion {
        Expansion::of(applied, &applied.map.results)
    }
}

impl Expansion {
    /// Some of the results of `applied`.
    pub fn of(applied: Applied, exprs: &[AffineExpr]) -> Expansion {
        Expansion { exprs: exprs.to_vec(), dims: applied.dims().to_vec(), symbols: applied.symbols().to_vec() }
    }

    pub fn values(&self, rewriter: &mut Rewriter) -> Result<Vec<Value>> {
        self.exprs.iter().map(|&expr| self.value(rewriter, expr)).collect()
    }

    /// All the values, combined by [`MIN`] or [`MAX`].
    pub fn extremum(&self, rewriter: &mut Rewriter, combine: &'static str) -> Result<Value> {
        let values = self.values(rewriter)?;
        Ok(values[1..].iter().fold(values[0], |best, &value| rewriter.arith(combine, best, value)))
    }

    pub fn value(&self, rewriter: &mut Rewriter, expr: AffineExpr) -> Result<Value> {
        let (op, left, right) = match rewriter.affine_kind(expr) {
            AffineKind::Constant(value) => return Ok(rewriter.index(value)),
            AffineKind::Dim(position) => return Ok(self.dims[position as usize]),
            AffineKind::Symbol(position) => return Ok(self.symbols[position as usize]),
            AffineKind::Binary(op, left, right) => (op, left, right),
        };
        if let Some(divisor) =
            rewriter.as_affine_constant(right).filter(|_| !matches!(op, AffineOp::Add | AffineOp::Mul))
        {
            ensure!(divisor > 0, "cannot lower a division or `mod` by {}: the divisor must be positive", divisor);
        }
        let (left, right) = (self.value(rewriter, left)?, self.value(rewriter, right)?);
        Ok(match op {
            AffineOp::Add => rewriter.arith("arith.addi", left, right),
            AffineOp::Mul => rewriter.arith_with("arith.muli", left, right, NO_SIGNED_WRAP),
            AffineOp::Mod => modulo(rewriter, left, right, None, 0),
            AffineOp::FloorDiv => floor_quotient(rewriter, left, right),
            AffineOp::CeilDiv => ceiling_quotient(rewriter, left, right),
        })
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
    let remainder = rewriter.arith("arith.remsi", dividend, modulus);
    let zero = zero.unwrap_or_else(|| rewriter.index(0));
    let is_negative = rewriter.compare(Slt, remainder, zero);
    let corrected = rewriter.arith_with("arith.addi", remainder, modulus, flags);
    rewriter.choose(is_negative, corrected, remainder)
}

/// For a negative dividend, `-1 - (-1 - dividend) / divisor`, in which the division rounds down.
fn floor_quotient(rewriter: &mut Rewriter, dividend: Value, divisor: Value) -> Value {
    let [zero, minus_one] = [0, -1].map(|number| rewriter.index(number));
    let is_negative = rewriter.compare(Slt, dividend, zero);
    let mirrored = rewriter.arith("arith.subi", minus_one, dividend);
    let magnitude = rewriter.choose(is_negative, mirrored, dividend);
    let quotient = rewriter.arith("arith.divsi", magnitude, divisor);
    let mirrored_back = rewriter.arith("arith.subi", minus_one, quotient);
    rewriter.choose(is_negative, mirrored_back, quotient)
}

/// `(dividend - 1) / divisor + 1` for a positive dividend, and `-(-dividend / divisor)` for any other.
fn ceiling_quotient(rewriter: &mut Rewriter, dividend: Value, divisor: Value) -> Value {
    let [zero, one] = [0, 1].map(|number| rewriter.index(number));
    let is_not_positive = rewriter.compare(Sle, dividend, zero);
    let (negated, lessened) =
        (rewriter.arith("arith.subi", zero, dividend), rewriter.arith("arith.subi", dividend, one));
    let magnitude = rewriter.choose(is_not_positive, negated, lessened);
    let quotient = rewriter.arith("arith.divsi", magnitude, divisor);
    let (negated, raised) = (rewriter.arith("arith.subi", zero, quotient), rewriter.arith("arith.addi", quotient, one));
    rewriter.choose(is_not_positive, negated, raised)
}
