//! Builds affine expressions, simplifying as MLIR does: which rule fires first shows in the printed text.
//!
//! Two constants are not combined if that overflows. The constant factors and addends of a term wrap, as its value does.

use super::AffineKind;
use super::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::ir::{AffineExpr, Ir};

impl Ir {
    pub fn affine_constant(&self, value: i64) -> AffineExpr {
        self.make_affine(AffineKind::Constant(value))
    }

    pub fn affine_dim(&self, position: u32) -> AffineExpr {
        self.make_affine(AffineKind::Dim(position))
    }

    pub fn affine_symbol(&self, position: u32) -> AffineExpr {
        self.make_affine(AffineKind::Symbol(position))
    }

    pub fn affine_add(&self, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        self.affine_binary(Add, left, right)
    }

    pub fn affine_sub(&self, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        self.affine_add(left, self.affine_neg(right))
    }

    pub fn affine_neg(&self, expr: AffineExpr) -> AffineExpr {
        self.affine_by_constant(Mul, expr, -1)
    }

    pub fn affine_mul(&self, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        self.affine_binary(Mul, left, right)
    }

    pub fn affine_mod(&self, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        self.affine_binary(Mod, left, right)
    }

    /// `left op constant`.
    pub fn affine_by_constant(&self, op: AffineOp, left: AffineExpr, constant: i64) -> AffineExpr {
        self.affine_binary(op, left, self.affine_constant(constant))
    }

    pub fn affine_binary(&self, op: AffineOp, left: AffineExpr, right: AffineExpr) -> AffineExpr {
        simplify(self, op, left, right).unwrap_or_else(|| {
            let is_descending = match (self.affine_kind(left), self.affine_kind(right)) {
                (AffineKind::Dim(a), AffineKind::Dim(b)) | (AffineKind::Symbol(a), AffineKind::Symbol(b)) => a > b,
                _ => false,
            };
            let (left, right) = if is_descending && matches!(op, Add | Mul) { (right, left) } else { (left, right) };
            self.make_affine(AffineKind::Binary(op, left, right))
        })
    }
}

fn simplify(ir: &Ir, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    match (op, ir.as_affine_constant(left), ir.as_affine_constant(right)) {
        (_, Some(left), Some(right)) => op.apply(left, right).map(|value| ir.affine_constant(value)),
        // Operands stand in the order: with dimensions, symbolic, constant.
        (Add | Mul, Some(_), _) => Some(ir.affine_binary(op, right, left)),
        (Add | Mul, ..) if ir.affine_is_symbolic(left) && !ir.affine_is_symbolic(right) => {
            Some(ir.affine_binary(op, right, left))
        }
        (Add, _, Some(0)) | (Mul | FloorDiv | CeilDiv, _, Some(1)) => Some(left),
        (Add, ..) => simplify_sum(ir, left, right),
        (Mul, _, Some(0)) => Some(right),
        (Mul, ..) if ir.affine_is_symbolic(right) => move_constant_out(ir, Mul, left, right),
        (FloorDiv | CeilDiv, _, Some(divisor)) if divisor != 0 => simplify_quotient(ir, op, left, divisor),
        (Mod, _, Some(modulus @ 1..)) => simplify_remainder(ir, left, modulus),
        _ => None,
    }
}

/// `(a + 2) + 3` is `a + 5`, and `(a + 2) + b` is `(a + b) + 2`. The same goes for products.
fn move_constant_out(ir: &Ir, op: AffineOp, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let (rest, constant) = ir.as_affine_by_constant(left, op)?;
    Some(match ir.as_affine_constant(right) {
        Some(other) => ir.affine_by_constant(op, rest, op.apply_wrapping(constant, other)?),
        None => ir.affine_by_constant(op, ir.affine_binary(op, rest, right), constant),
    })
}

fn simplify_sum(ir: &Ir, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let as_multiple = |expr| ir.as_affine_by_constant(expr, Mul).unwrap_or((expr, 1));
    let ((left_term, left_factor), (right_term, right_factor)) = (as_multiple(left), as_multiple(right));
    if left_term == right_term {
        return Some(ir.affine_by_constant(Mul, left_term, left_factor.wrapping_add(right_factor)));
    }
    move_constant_out(ir, Add, left, right).or_else(|| recognize_remainder(ir, left, right))
}

/// `a - (a floordiv q) * q` is `a mod q`.
fn recognize_remainder(ir: &Ir, left: AffineExpr, right: AffineExpr) -> Option<AffineExpr> {
    let (term, factor) = ir.as_affine_binary(right, Mul)?;
    if let (Some((quotient, modulus)), Some(-1)) = (ir.as_affine_binary(term, Mul), ir.as_affine_constant(factor)) {
        return (ir.as_affine_binary(quotient, FloorDiv)? == (left, modulus)).then(|| ir.affine_mod(left, modulus));
    }
    let (dividend, modulus) = ir.as_affine_binary(term, FloorDiv)?;
    if dividend == left && ir.as_affine_constant(modulus) > Some(0) && modulus == ir.affine_neg(factor) {
        return Some(ir.affine_mod(left, modulus));
    }
    // `a` may be the last term of a longer sum.
    let (others, last) = ir.as_affine_binary(left, Add)?;
    Some(ir.affine_add(others, simplify(ir, Add, last, right)?))
}

fn is_multiple(ir: &Ir, expr: AffineExpr, of: i64) -> bool {
    ir.affine_divisor(expr).is_multiple_of(of.unsigned_abs())
}

fn simplify_quotient(ir: &Ir, op: AffineOp, dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
    if let Some((term, factor)) = ir.as_affine_by_constant(dividend, Mul) {
        return (factor.checked_rem(divisor)? == 0).then(|| ir.affine_by_constant(Mul, term, factor / divisor));
    }
    let (left, right) = ir.as_affine_binary(dividend, Add).filter(|_| op == FloorDiv)?;
    let divide = |term| ir.affine_by_constant(FloorDiv, term, divisor);
    (is_multiple(ir, left, divisor) || is_multiple(ir, right, divisor))
        .then(|| ir.affine_add(divide(left), divide(right)))
}

fn simplify_remainder(ir: &Ir, dividend: AffineExpr, modulus: i64) -> Option<AffineExpr> {
    if is_multiple(ir, dividend, modulus) {
        return Some(ir.affine_constant(0));
    }
    let what_counts = match ir.affine_kind(dividend) {
        AffineKind::Binary(Add, left, right) if is_multiple(ir, left, modulus) => right,
        AffineKind::Binary(Add, left, right) if is_multiple(ir, right, modulus) => left,
        AffineKind::Binary(Mod, left, right) if ir.as_affine_constant(right) > Some(0) => {
            is_multiple(ir, right, modulus).then_some(left)?
        }
        _ => return None,
    };
    Some(ir.affine_by_constant(Mod, what_counts, modulus))
}
