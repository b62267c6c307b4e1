//! An expression as a sum of multiples: of dimensions, of symbols, and of the parts that are not linear.

use std::collections::BTreeMap;

use crate::ir::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod, Mul};
use crate::ir::{AffineExpr, AffineKind, AffineMap, Ir};

/// The order here is the order in which a sum is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Term {
    Dim(u32),
    Symbol(u32),
    /// A quotient, or a product of unknowns, by its position in [`Flattener::locals`].
    Local(usize),
    One,
}

/// The factor of each term. None is zero.
#[derive(Clone, Default)]
pub(super) struct Sum(pub BTreeMap<Term, i64>);

impl Sum {
    fn of(term: Term, factor: i64) -> Sum {
        Sum((factor != 0).then_some((term, factor)).into_iter().collect())
    }

    fn plus(mut self, other: Sum, times: i64) -> Option<Sum> {
        for (term, factor) in other.0 {
            let total = factor.checked_mul(times)?.checked_add(self.0.remove(&term).unwrap_or(0))?;
            self.0.extend((total != 0).then_some((term, total)));
        }
        Some(self)
    }

    /// The fraction `self / divisor` in lowest terms. `divisor` is positive.
    fn cancelled(mut self, divisor: i64) -> (Sum, i64) {
        let common = self.0.values().fold(divisor, |common, factor| num_integer::gcd(common, factor % common));
        self.0.values_mut().for_each(|factor| *factor /= common);
        (self, divisor / common)
    }
}

pub(super) struct Flattener<'a> {
    pub ir: &'a Ir,
    locals: Vec<AffineExpr>,
    is_linear: bool,
}

impl<'a> Flattener<'a> {
    pub fn new(ir: &'a Ir) -> Self {
        Flattener { ir, locals: Vec::new(), is_linear: false }
    }

    /// One that gives up at the first part that is not linear.
    pub fn linear(ir: &'a Ir) -> Self {
        Flattener { is_linear: true, ..Flattener::new(ir) }
    }

    /// `None` if a factor overflows, a part grows too large, or a constant divisor is not positive.
    pub fn flatten(&mut self, expr: AffineExpr) -> Option<Sum> {
        match self.ir.affine_kind(expr) {
            AffineKind::Constant(value) => Some(Sum::of(Term::One, value)),
            AffineKind::Dim(position) => Some(Sum::of(Term::Dim(position), 1)),
            AffineKind::Symbol(position) => Some(Sum::of(Term::Symbol(position), 1)),
            AffineKind::Binary(op, left, right) => {
                let sides = (self.flatten(left)?, self.flatten(right)?);
                self.combine(op, sides, self.ir.as_affine_constant(right))
            }
        }
    }

    fn combine(&mut self, op: AffineOp, (left, right): (Sum, Sum), constant: Option<i64>) -> Option<Sum> {
        match (op, constant) {
            (Add, _) => left.plus(right, 1),
            (Mul, Some(factor)) => Sum::default().plus(left, factor),
            (_, None) => self.local(self.ir.affine_binary(op, self.expr(&left)?, self.expr(&right)?)),
            (_, Some(..=0)) => None,
            (FloorDiv | CeilDiv, Some(divisor)) => self.quotient(op, left, divisor),
            (Mod, Some(modulus)) => left.clone().plus(self.quotient(FloorDiv, left, modulus)?, -modulus),
        }
    }

    fn quotient(&mut self, op: AffineOp, dividend: Sum, divisor: i64) -> Option<Sum> {
        match dividend.cancelled(divisor) {
            (whole, 1) => Some(whole),
            (dividend, divisor) => self.local(self.ir.affine_by_constant(op, self.expr(&dividend)?, divisor)),
        }
    }

    fn local(&mut self, expr: AffineExpr) -> Option<Sum> {
        if self.is_linear {
            return None;
        }
        let position = self.locals.iter().position(|&known| known == expr).unwrap_or_else(|| {
            self.locals.push(expr);
            self.locals.len() - 1
        });
        self.ir.affine_is_within_limits(expr).then(|| Sum::of(Term::Local(position), 1))
    }

    /// The way back from [`flatten`](Self::flatten).
    pub fn expr(&self, sum: &Sum) -> Option<AffineExpr> {
        self.add_up(sum.0.iter().map(|(&term, &factor)| (term, factor)))
    }

    pub fn add_up(&self, terms: impl IntoIterator<Item = (Term, i64)>) -> Option<AffineExpr> {
        let ir = self.ir;
        terms.into_iter().try_fold(ir.affine_constant(0), |sum, (term, factor)| {
            let sum = ir.affine_add(sum, ir.affine_by_constant(Mul, self.term_expr(term), factor));
            ir.affine_is_within_limits(sum).then_some(sum)
        })
    }

    pub fn term_expr(&self, term: Term) -> AffineExpr {
        match term {
            Term::Dim(position) => self.ir.affine_dim(position),
            Term::Symbol(position) => self.ir.affine_symbol(position),
            Term::Local(position) => self.locals[position],
            Term::One => self.ir.affine_constant(1),
        }
    }
}

/// The factor of each input of `map` in `expr`, and last the constant, if `expr` is linear.
pub fn coefficients(ir: &Ir, map: &AffineMap, expr: AffineExpr) -> Option<Vec<i64>> {
    let sum = Flattener::linear(ir).flatten(expr)?;
    let terms = (0..map.dims).map(Term::Dim).chain((0..map.symbols).map(Term::Symbol)).chain([Term::One]);
    Some(terms.map(|term| sum.0.get(&term).copied().unwrap_or(0)).collect())
}
