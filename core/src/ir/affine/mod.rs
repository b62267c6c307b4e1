//! Affine expressions, maps and sets.

mod build;
mod map;

pub use map::*;

use super::{AffineExpr, Ir, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineKind {
    Constant(i64),
    Dim(u32),
    Symbol(u32),
    Binary(AffineOp, AffineExpr, AffineExpr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AffineOp {
    Add,
    Mul,
    Mod,
    FloorDiv,
    CeilDiv,
}

impl AffineOp {
    /// `None` on overflow, on division by zero, and for a modulus that is not positive.
    pub fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            AffineOp::Add => left.checked_add(right),
            AffineOp::Mul => left.checked_mul(right),
            AffineOp::Mod => (right > 0).then(|| left.rem_euclid(right)),
            AffineOp::FloorDiv | AffineOp::CeilDiv => {
                let (truncated, is_negative) = (left.checked_div(right)?, (left < 0) != (right < 0));
                Some(match self {
                    AffineOp::FloorDiv if is_negative && left % right != 0 => truncated - 1,
                    AffineOp::CeilDiv if !is_negative && left % right != 0 => truncated + 1,
                    _ => truncated,
                })
            }
        }
    }

    /// Like [`apply`](Self::apply), but sums and products wrap, as `index` arithmetic does.
    pub fn apply_wrapping(self, left: i64, right: i64) -> Option<i64> {
        match self {
            AffineOp::Add => Some(left.wrapping_add(right)),
            AffineOp::Mul => Some(left.wrapping_mul(right)),
            _ => self.apply(left, right),
        }
    }
}

/// An expression with what is known of its whole tree, so that no question about it needs a walk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct AffineNode {
    kind: AffineKind,
    divisor: u64,
    size: u32,
    depth: u32,
    has_dims: bool,
    is_pure: bool,
}

impl Ir {
    pub fn affine_kind(&self, expr: AffineExpr) -> AffineKind {
        self.affine_exprs.get(expr).kind
    }

    /// An expression exactly as given. The `affine_add` family simplifies, and is nearly always the one to use.
    pub fn make_affine(&self, kind: AffineKind) -> AffineExpr {
        let leaf = AffineNode { kind, divisor: 1, size: 1, depth: 0, has_dims: false, is_pure: true };
        self.affine_exprs.intern(match kind {
            AffineKind::Constant(value) => AffineNode { divisor: value.unsigned_abs(), ..leaf },
            AffineKind::Dim(_) => AffineNode { has_dims: true, ..leaf },
            AffineKind::Symbol(_) => leaf,
            AffineKind::Binary(op, left, right) => {
                binary_node(kind, op, self.affine_exprs.get(left), self.affine_exprs.get(right))
            }
        })
    }

    pub fn as_affine_constant(&self, expr: AffineExpr) -> Option<i64> {
        if let AffineKind::Constant(value) = self.affine_kind(expr) { Some(value) } else { None }
    }

    pub fn as_affine_dim(&self, expr: AffineExpr) -> Option<u32> {
        if let AffineKind::Dim(position) = self.affine_kind(expr) { Some(position) } else { None }
    }

    /// The operands of `expr`, if its outermost operator is `op`.
    pub fn as_affine_binary(&self, expr: AffineExpr, op: AffineOp) -> Option<(AffineExpr, AffineExpr)> {
        match self.affine_kind(expr) {
            AffineKind::Binary(found, left, right) if found == op => Some((left, right)),
            _ => None,
        }
    }

    /// The two sides of `left op constant`.
    pub fn as_affine_by_constant(&self, expr: AffineExpr, op: AffineOp) -> Option<(AffineExpr, i64)> {
        let (left, right) = self.as_affine_binary(expr, op)?;
        Some((left, self.as_affine_constant(right)?))
    }

    /// Whether it is made of symbols and constants alone.
    pub fn affine_is_symbolic(&self, expr: AffineExpr) -> bool {
        !self.affine_exprs.get(expr).has_dims
    }

    /// Whether it multiplies and divides by constants only.
    pub fn affine_is_pure(&self, expr: AffineExpr) -> bool {
        self.affine_exprs.get(expr).is_pure
    }

    /// The largest number that is known to divide its value. For the constant zero, zero.
    pub fn affine_divisor(&self, expr: AffineExpr) -> u64 {
        self.affine_exprs.get(expr).divisor
    }

    /// Whether it is small enough to walk and to print. Code that composes expressions repeatedly must check this.
    pub fn affine_is_within_limits(&self, expr: AffineExpr) -> bool {
        let node = self.affine_exprs.get(expr);
        node.depth <= limits::AFFINE_DEPTH && node.size <= limits::AFFINE_SIZE
    }

    /// Visits every subexpression, operands before their operator.
    pub fn affine_walk(&self, expr: AffineExpr, visit: &mut dyn FnMut(AffineExpr)) {
        if let AffineKind::Binary(_, left, right) = self.affine_kind(expr) {
            self.affine_walk(left, visit);
            self.affine_walk(right, visit);
        }
        visit(expr);
    }

    /// Replaces each outermost subexpression for which `replace` has an answer, and simplifies what changes.
    pub fn affine_replace(
        &self,
        expr: AffineExpr,
        replace: &mut dyn FnMut(AffineExpr) -> Option<AffineExpr>,
    ) -> AffineExpr {
        if let Some(new) = replace(expr) {
            return new;
        }
        let AffineKind::Binary(op, left, right) = self.affine_kind(expr) else { return expr };
        let new = (self.affine_replace(left, replace), self.affine_replace(right, replace));
        if new == (left, right) { expr } else { self.affine_binary(op, new.0, new.1) }
    }

    /// Replaces dimensions and symbols by position. Those past the end of a list stay.
    pub fn affine_substitute(&self, expr: AffineExpr, dims: &[AffineExpr], symbols: &[AffineExpr]) -> AffineExpr {
        self.affine_replace(expr, &mut |each| match self.affine_kind(each) {
            AffineKind::Dim(position) => dims.get(position as usize).copied(),
            AffineKind::Symbol(position) => symbols.get(position as usize).copied(),
            _ => None,
        })
    }

    /// The value at a point, in wrapping arithmetic. `None` if an input is missing or a division is undefined.
    pub fn affine_evaluate(&self, expr: AffineExpr, dims: &[i64], symbols: &[i64]) -> Option<i64> {
        match self.affine_kind(expr) {
            AffineKind::Constant(value) => Some(value),
            AffineKind::Dim(position) => dims.get(position as usize).copied(),
            AffineKind::Symbol(position) => symbols.get(position as usize).copied(),
            AffineKind::Binary(op, left, right) => op.apply_wrapping(
                self.affine_evaluate(left, dims, symbols)?,
                self.affine_evaluate(right, dims, symbols)?,
            ),
        }
    }
}

fn binary_node(kind: AffineKind, op: AffineOp, left: &AffineNode, right: &AffineNode) -> AffineNode {
    let is_constant = |node: &AffineNode| matches!(node.kind, AffineKind::Constant(_));
    let is_linear = op == AffineOp::Add || is_constant(right) || op == AffineOp::Mul && is_constant(left);
    let divides_evenly = is_constant(right) && left.divisor.checked_rem(right.divisor) == Some(0);
    AffineNode {
        kind,
        divisor: match op {
            AffineOp::Add | AffineOp::Mod => num_integer::gcd(left.divisor, right.divisor),
            AffineOp::Mul => left.divisor.checked_mul(right.divisor).unwrap_or(1),
            AffineOp::FloorDiv | AffineOp::CeilDiv if divides_evenly => left.divisor / right.divisor,
            AffineOp::FloorDiv | AffineOp::CeilDiv => 1,
        },
        size: left.size.saturating_add(right.size).saturating_add(1),
        depth: left.depth.max(right.depth) + 1,
        has_dims: left.has_dims || right.has_dims,
        is_pure: left.is_pure && right.is_pure && is_linear,
    }
}
