//! The normal form of an expression: like terms gathered, fractions cancelled, and terms in MLIR's order.

use super::linear::{Flattener, Sum, Term};
use crate::ir::AffineKind::{Binary, Constant, Dim, Symbol};
use crate::ir::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::ir::{AffineExpr, Ir, limits};

/// With a huge number, the terms of `(a - b) * c` overflow where the whole does not. So that stays as it is written.
pub(super) fn simplify(ir: &Ir, expr: AffineExpr) -> AffineExpr {
    let is_safe = |expr: &AffineExpr| !has_huge_number(ir, *expr);
    Some(expr).filter(is_safe).map(|expr| normal_form(ir, expr)).filter(is_safe).unwrap_or(expr)
}

/// Whether a huge number is a factor, or a term of a sum.
pub(super) fn has_huge_number(ir: &Ir, expr: AffineExpr) -> bool {
    let Binary(op, left, right) = ir.affine_kind(expr) else { return false };
    let is_huge =
        |side| ir.as_affine_constant(side).is_some_and(|number| number.unsigned_abs() > limits::AFFINE_FACTOR);
    [left, right].into_iter().any(|side| matches!(op, Add | Mul) && is_huge(side) || has_huge_number(ir, side))
}

fn normal_form(ir: &Ir, expr: AffineExpr) -> AffineExpr {
    let expr = if ir.affine_is_pure(expr) { expr } else { cancel_symbols(ir, expr) };
    let mut flattener = Flattener::new(ir);
    let Some(sum) = flattener.flatten(expr) else { return expr };
    match flattener.expr(&sum) {
        Some(plain) if plain == expr || ir.affine_is_pure(expr) => plain,
        _ => flattener.add_up(semi_affine_order(&flattener, &sum)).unwrap_or(expr),
    }
}

/// A sum with products of unknowns is ordered by the position of each term's first factor:
/// `d0 + d0 * s0 + s0 + d1 * s1 + s1`. Terms with compound factors come after those, as they are.
fn semi_affine_order(flattener: &Flattener, sum: &Sum) -> Vec<(Term, i64)> {
    let kind = |expr| flattener.ir.affine_kind(expr);
    let mut terms: Vec<(Term, i64)> = sum.0.iter().map(|(&term, &factor)| (term, factor)).collect();
    terms.sort_by_key(|&(term, _)| {
        let age = if let Term::Local(position) = term { position as i64 } else { 0 };
        let key = match kind(flattener.term_expr(term)) {
            Dim(first) if !matches!(term, Term::Local(_)) => Some((first, 0, 0)),
            Symbol(first) if !matches!(term, Term::Local(_)) => Some((first, 3, 0)),
            Binary(_, left, right) => match (kind(left), kind(right)) {
                (Dim(first), Constant(_)) => Some((first, 1, -age)),
                (Dim(first), Dim(second) | Symbol(second)) => Some((first, 2, second.into())),
                (Symbol(first), Constant(_) | Dim(_) | Symbol(_)) => Some((first, 4, age)),
                _ => None,
            },
            _ => None,
        };
        (key.is_none(), key)
    });
    terms
}

/// Carries out the divisions by unknowns that come out even.
fn cancel_symbols(ir: &Ir, expr: AffineExpr) -> AffineExpr {
    let Binary(op, left, right) = ir.affine_kind(expr) else { return expr };
    let (left, right) = (cancel_symbols(ir, left), cancel_symbols(ir, right));
    let quotient = || matches!(ir.affine_kind(right), Symbol(_)).then(|| divide(ir, op, left, right)).flatten();
    match op {
        Mod if is_rounded_down(ir, left, right) || quotient().is_some() => ir.affine_constant(0),
        FloorDiv | CeilDiv if let Some(quotient) = quotient() => quotient.value,
        _ => ir.affine_binary(op, left, right),
    }
}

struct Quotient {
    value: AffineExpr,
    /// Nothing was rounded away.
    is_exact: bool,
}

/// `expr` divided by `symbol` with the rounding of `op`, if that can be written without the division.
fn divide(ir: &Ir, op: AffineOp, expr: AffineExpr, symbol: AffineExpr) -> Option<Quotient> {
    let exactly = |expr| divide(ir, Mod, expr, symbol).map(|quotient| quotient.value);
    let (value, is_exact) = match ir.affine_kind(expr) {
        _ if expr == symbol => (ir.affine_constant(1), true),
        Constant(0) => (expr, true),
        Binary(Add, left, right) => {
            // Two remainders might add up to one more.
            let (left, right) = (divide(ir, op, left, symbol)?, divide(ir, op, right, symbol)?);
            let sum = (left.is_exact || right.is_exact).then(|| ir.affine_add(left.value, right.value))?;
            (sum, left.is_exact && right.is_exact)
        }
        Binary(Mul, left, right) => match exactly(left) {
            Some(left) => (ir.affine_mul(left, right), true),
            None => (ir.affine_mul(left, exactly(right)?), true),
        },
        Binary(Mod, left, right) => (ir.affine_mod(exactly(left)?, exactly(right)?), true),
        // Two divisions that round the same way may change places.
        Binary(inner, left, right) if inner == op && ir.as_affine_constant(right).is_none_or(|divisor| divisor > 0) => {
            (ir.affine_binary(op, divide(ir, op, left, symbol)?.value, right), false)
        }
        _ => return None,
    };
    Some(Quotient { value, is_exact })
}

/// Whether `expr` is `x - x mod step`, as the bound of a peeled loop is.
fn is_rounded_down(ir: &Ir, expr: AffineExpr, step: AffineExpr) -> bool {
    let mut summands = vec![expr];
    while let Some(summand) = summands.pop() {
        summands.extend(ir.as_affine_binary(summand, Add).into_iter().flat_map(|(left, right)| [left, right]));
        if let Some((remainder, -1)) = ir.as_affine_by_constant(summand, Mul)
            && let Some((whole, modulus)) = ir.as_affine_binary(remainder, Mod)
            && modulus == step
            && let difference = ir.affine_sub(ir.affine_add(expr, remainder), whole)
            && Flattener::new(ir).flatten(difference).is_some_and(|sum| sum.0.is_empty())
        {
            return true;
        }
    }
    false
}
