//! Affine maps and integer sets: lists of expressions over numbered dimensions and symbols.

use crate::ir::{AffineExpr, AffineKind, Ir};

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

impl AffineMap {
    /// `(d0, d1) -> (d0, d1)`.
    pub fn identity(ir: &Ir, dims: u32) -> AffineMap {
        AffineMap::projection(ir, dims, 0..dims)
    }

    /// `() -> (value)`.
    pub fn constant(ir: &Ir, value: i64) -> AffineMap {
        AffineMap { dims: 0, symbols: 0, results: vec![ir.affine_constant(value)] }
    }

    /// `()[s0] -> (s0)`.
    pub fn symbol_identity(ir: &Ir) -> AffineMap {
        AffineMap { dims: 0, symbols: 1, results: vec![ir.affine_symbol(0)] }
    }

    /// The map whose results are the dimensions at `positions`: a permutation, if each is there once.
    pub fn projection(ir: &Ir, dims: u32, positions: impl IntoIterator<Item = u32>) -> AffineMap {
        AffineMap { dims, symbols: 0, results: positions.into_iter().map(|position| ir.affine_dim(position)).collect() }
    }

    /// How many operands it takes: the dimensions, then the symbols.
    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    pub fn is_identity(&self, ir: &Ir) -> bool {
        self.results.len() == self.dims as usize
            && self.results.iter().zip(0..).all(|(&expr, dim)| ir.affine_kind(expr) == AffineKind::Dim(dim))
    }

    /// The value of a map that has one result, a constant.
    pub fn as_constant(&self, ir: &Ir) -> Option<i64> {
        if let [result] = self.results[..] { ir.as_affine_constant(result) } else { None }
    }

    /// The position of each result, if there are no symbols and the results are different dimensions.
    pub fn as_projection(&self, ir: &Ir) -> Option<Vec<u32>> {
        let mut seen = vec![false; self.dims as usize];
        let mut is_new = |dim: &u32| !std::mem::replace(&mut seen[*dim as usize], true);
        let positions = self.results.iter().map(|&expr| ir.as_affine_dim(expr).filter(&mut is_new));
        if self.symbols == 0 { positions.collect() } else { None }
    }

    /// The results after [`Ir::affine_substitute`].
    pub fn substitute(&self, ir: &Ir, dims: &[AffineExpr], symbols: &[AffineExpr]) -> Vec<AffineExpr> {
        self.results.iter().map(|&expr| ir.affine_substitute(expr, dims, symbols)).collect()
    }
}

impl IntegerSet {
    /// How many operands it takes: the dimensions, then the symbols.
    pub fn inputs(&self) -> usize {
        self.dims as usize + self.symbols as usize
    }

    /// The left sides of the constraints, so that what works on maps works on sets.
    pub fn to_map(&self) -> AffineMap {
        let results = self.constraints.iter().map(|constraint| constraint.expr).collect();
        AffineMap { dims: self.dims, symbols: self.symbols, results }
    }

    /// The way back from [`to_map`](Self::to_map): the same relations, with other left sides.
    pub fn with_map(&self, map: &AffineMap) -> IntegerSet {
        let constraints =
            self.constraints.iter().zip(&map.results).map(|(&old, &expr)| AffineConstraint { expr, ..old });
        IntegerSet { dims: map.dims, symbols: map.symbols, constraints: constraints.collect() }
    }
}
