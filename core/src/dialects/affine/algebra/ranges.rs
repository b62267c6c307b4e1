//! Simplifying a map by what the loops around it say of their induction variables.

use super::formula::Formula;
use super::linear::{Flattener, Term};
use crate::dialects::affine::For;
use crate::dialects::affine::scope::counting_loop;
use crate::ir::AffineOp::{self, Add, CeilDiv, FloorDiv, Mod};
use crate::ir::{AffineExpr, AffineKind, Ir};

/// Which result of a map counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Extremum {
    Min,
    Max,
}

impl Extremum {
    pub fn keyword(self) -> &'static str {
        if self == Extremum::Min { "min" } else { "max" }
    }

    pub fn of(self, values: impl IntoIterator<Item = i64>) -> Option<i64> {
        if self == Extremum::Min { values.into_iter().min() } else { values.into_iter().max() }
    }
}

/// Whether to use the bounds of induction variables.
#[derive(Clone, Copy, PartialEq)]
pub enum OuterLoops {
    Known,
    Ignored,
}

/// The least and the greatest value, each if it is known.
#[derive(Clone, Copy, Default)]
struct Range {
    least: Option<i64>,
    greatest: Option<i64>,
}

impl Range {
    fn exactly(value: i64) -> Range {
        Range { least: Some(value), greatest: Some(value) }
    }

    fn only_value(self) -> Option<i64> {
        self.least.filter(|_| self.least == self.greatest)
    }

    /// `op` must not decrease as its left operand grows.
    fn by_constant(self, op: AffineOp, constant: i64) -> Range {
        let apply = |end: Option<i64>| op.apply(end?, constant);
        Range { least: apply(self.least), greatest: apply(self.greatest) }
    }

    fn times(self, factor: i64) -> Range {
        let ordered = if factor < 0 { Range { least: self.greatest, greatest: self.least } } else { self };
        ordered.by_constant(AffineOp::Mul, factor)
    }

    fn plus(self, other: Range) -> Range {
        let add = |left: Option<i64>, right: Option<i64>| left?.checked_add(right?);
        Range { least: add(self.least, other.least), greatest: add(self.greatest, other.greatest) }
    }
}

impl Formula {
    /// Without the divisions and remainders whose outcome the loop bounds decide.
    pub fn with_known_quotients(self, ir: &Ir) -> Formula {
        Formula { results: self.results.iter().map(|&expr| self.decide(ir, expr)).collect(), ..self }
    }

    /// Whether the bounds of loops show that `expr` is never the least `index`, whose negation wraps.
    pub fn can_negate(&self, ir: &Ir, expr: AffineExpr) -> bool {
        // Without a greatest value, a sum may wrap round to the least.
        matches!(self.range(ir, expr, OuterLoops::Known), Range { least: Some(least), greatest: Some(_) } if least > i64::MIN)
    }

    /// Without the results that can never be the `extremum`.
    pub fn without_losers(self, ir: &Ir, extremum: Extremum, loops: OuterLoops) -> Formula {
        if self.dims.is_empty() && self.symbols.is_empty() {
            return self;
        }
        let ranges: Vec<Range> = self.results.iter().map(|&expr| self.range(ir, expr, loops)).collect();
        let loses_to = |own: usize, other: usize| {
            let (low, high) = if extremum == Extremum::Max { (own, other) } else { (other, own) };
            // Of two equal constants the first stays.
            let is_first_twin =
                own < other && ranges[own].only_value().is_some_and(|value| ranges[other].only_value() == Some(value));
            own != other && !is_first_twin && ranges[low].greatest.zip(ranges[high].least).is_some_and(|(a, b)| a <= b)
        };
        let kept = (0..ranges.len()).filter(|&own| !(0..ranges.len()).any(|other| loses_to(own, other)));
        let as_known =
            |own: usize| ranges[own].only_value().map_or(self.results[own], |value| ir.affine_constant(value));
        let results: Vec<_> = kept.map(as_known).collect();
        // Inside a loop that never runs, everything loses.
        if results.is_empty() { self } else { Formula { results, ..self } }
    }

    fn decide(&self, ir: &Ir, expr: AffineExpr) -> AffineExpr {
        let AffineKind::Binary(op, left, right) = ir.affine_kind(expr) else { return expr };
        let expr = ir.affine_binary(op, self.decide(ir, left), self.decide(ir, right));
        match ir.affine_kind(expr) {
            AffineKind::Binary(op @ (FloorDiv | CeilDiv | Mod), dividend, divisor)
                if let Some(divisor @ 1..) = ir.as_affine_constant(divisor) =>
            {
                self.decide_division(ir, op, dividend, divisor).unwrap_or(expr)
            }
            _ => expr,
        }
    }

    fn decide_division(&self, ir: &Ir, op: AffineOp, dividend: AffineExpr, divisor: i64) -> Option<AffineExpr> {
        let rounding = if op == CeilDiv { CeilDiv } else { FloorDiv };
        match (op, self.range(ir, dividend, OuterLoops::Known).by_constant(rounding, divisor).only_value()) {
            (Mod, Some(0)) => return Some(dividend),
            (FloorDiv | CeilDiv, Some(quotient)) => return Some(ir.affine_constant(quotient)),
            _ => {}
        }
        let by = divisor.unsigned_abs();
        match (op, self.as_tile_and_offset(ir, dividend)) {
            (FloorDiv, Some((tile, size, _))) => {
                by.is_multiple_of(size).then(|| ir.affine_by_constant(op, tile, divisor))
            }
            (Mod, Some((_, size, offset))) => {
                size.is_multiple_of(by).then(|| ir.affine_by_constant(op, offset, divisor))
            }
            (Mod, None) => self.divisor(ir, dividend).is_multiple_of(by).then(|| ir.affine_constant(0)),
            _ => None,
        }
    }

    /// `expr` as the sum of a multiple of some size and an offset below that size: those three.
    fn as_tile_and_offset(&self, ir: &Ir, expr: AffineExpr) -> Option<(AffineExpr, u64, AffineExpr)> {
        let (left, right) = ir.as_affine_binary(expr, Add)?;
        [(left, right), (right, left)].into_iter().find_map(|(tile, offset)| {
            let (least, end) = match ir.as_affine_constant(offset) {
                Some(value) => (value, value.checked_add(1)?),
                None => {
                    let For { lower, upper, .. } =
                        self.loop_of(ir, offset).filter(|_| !ir.affine_is_symbolic(offset))?;
                    (lower.map.as_constant(ir)?, upper.map.as_constant(ir)?)
                }
            };
            let size = self.divisor(ir, tile);
            (least >= 0 && i128::from(end) <= size.into()).then_some((tile, size, offset))
        })
    }

    /// The largest number that is known to divide `expr`.
    fn divisor(&self, ir: &Ir, expr: AffineExpr) -> u64 {
        let Some(For { lower, step, .. }) = self.loop_of(ir, expr) else { return ir.affine_divisor(expr) };
        lower.map.results.iter().fold(step as u64, |common, &start| num_integer::gcd(common, ir.affine_divisor(start)))
    }

    fn loop_of<'a>(&self, ir: &'a Ir, input: AffineExpr) -> Option<For<'a>> {
        Some(For::of(ir, counting_loop(ir, self.operand(ir, input)?)?))
    }

    fn range(&self, ir: &Ir, expr: AffineExpr, loops: OuterLoops) -> Range {
        let AffineKind::Binary(op @ (FloorDiv | CeilDiv | Mod), dividend, divisor) = ir.affine_kind(expr) else {
            return self.linear_range(ir, expr, loops).unwrap_or_default();
        };
        let Some(divisor @ 1..) = ir.as_affine_constant(divisor) else { return Range::default() };
        let range = self.range(ir, dividend, loops);
        match op == Mod && range.by_constant(FloorDiv, divisor).only_value().is_none() {
            true => Range { least: Some(0), greatest: Some(divisor - 1) },
            false => range.by_constant(op, divisor),
        }
    }

    fn linear_range(&self, ir: &Ir, expr: AffineExpr, loops: OuterLoops) -> Option<Range> {
        let mut flattener = Flattener::linear(ir);
        let sum = flattener.flatten(expr)?;
        sum.0.into_iter().try_fold(Range::exactly(0), |total, (term, factor)| {
            let range = match term {
                Term::One => Range::exactly(1),
                _ if loops == OuterLoops::Ignored => return None,
                _ => variable_range(ir, self.loop_of(ir, flattener.term_expr(term))?),
            };
            Some(total.plus(range.times(factor)))
        })
    }
}

fn variable_range(ir: &Ir, For { lower, upper, step, .. }: For) -> Range {
    let least = lower.map.as_constant(ir);
    let greatest = || {
        let last = upper.map.as_constant(ir)?.checked_sub(1)?;
        least.map_or(Some(last), |first| last.checked_sub(last.checked_sub(first)?.checked_rem(step)?))
    };
    Range { least, greatest: greatest() }
}
