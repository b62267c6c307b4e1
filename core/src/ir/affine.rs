//! Affine expressions, maps and sets.

use super::{AffineExpr, Ir};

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

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AffineMap {
    pub dims: u32,
    pub symbols: u32,
    pub results: Vec<AffineExpr>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct IntegerSet {
    pub dims: u32,
    pub symbols: u32,
    pub constraints: Vec<AffineConstraint>,
}

/// `expr == 0` or `expr >= 0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AffineConstraint {
    pub expr: AffineExpr,
    pub is_equality: bool,
}

impl Ir {
    pub fn affine_kind(&self, expr: AffineExpr) -> AffineKind {
        *self.affine_exprs.get(expr)
    }
}

impl AffineMap {
    pub fn is_identity(&self, ir: &Ir) -> bool {
        self.results.len() == self.dims as usize
            && self.results.iter().zip(0..).all(|(&expr, dim)| ir.affine_kind(expr) == AffineKind::Dim(dim))
    }
}
