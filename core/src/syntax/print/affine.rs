//! Affine expressions, maps and sets, over `d0` and `s0` or over values.

use super::Printer;
use crate::ir::{AffineExpr, AffineKind, AffineMap, AffineOp, IntegerSet, Value};

/// The values that stand for the dimensions and for the symbols. Past their ends, `d0` and `s0` do.
type LeafValues<'a> = (&'a [Value], &'a [Value]);

const NUMBERED: LeafValues = (&[], &[]);

impl Printer<'_> {
    /// `%i + 1, symbol(%n)`: the results, without brackets. `operands` are the dimensions and then the symbols.
    pub fn affine_map_of_values(&mut self, map: &AffineMap, operands: &[Value]) -> &mut Self {
        let (dims, symbols) = operands.split_at(operands.len().min(map.dims as usize));
        self.list(&map.results, |printer, &expr| printer.affine_expr_of_values(expr, dims, symbols))
    }

    pub fn affine_expr_of_values(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) -> &mut Self {
        self.affine_expr(expr, (dims, symbols))
    }

    /// `(d0)[s0] -> (d0 + s0)`.
    pub fn affine_map(&mut self, map: &AffineMap) -> &mut Self {
        self.affine_declarations(map.dims, map.symbols).text(" -> (");
        self.list(&map.results, |printer, &expr| printer.affine_expr(expr, NUMBERED)).text(")")
    }

    /// `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn integer_set(&mut self, set: &IntegerSet) -> &mut Self {
        self.affine_declarations(set.dims, set.symbols).text(" : (");
        self.list(&set.constraints, |printer, constraint| {
            printer.affine_expr(constraint.expr, NUMBERED).text(if constraint.is_equality { " == 0" } else { " >= 0" })
        });
        self.text(")")
    }

    fn affine_declarations(&mut self, dims: u32, symbols: u32) -> &mut Self {
        self.text("(").list(0..dims, |printer, position| printer.text("d").int(position.into())).text(")");
        if symbols > 0 {
            self.text("[").list(0..symbols, |printer, position| printer.text("s").int(position.into())).text("]");
        }
        self
    }

    fn affine_expr(&mut self, expr: AffineExpr, leaves: LeafValues) -> &mut Self {
        let ir = self.ir;
        match ir.affine_kind(expr) {
            AffineKind::Constant(value) => self.int(value),
            AffineKind::Dim(position) => match leaves.0.get(position as usize) {
                Some(&value) => self.value(value),
                None => self.text("d").int(position.into()),
            },
            AffineKind::Symbol(position) => match leaves.1.get(position as usize) {
                Some(&value) => self.text("symbol(").value(value).text(")"),
                None => self.text("s").int(position.into()),
            },
            AffineKind::Binary(AffineOp::Add, left, right) => self.affine_expr(left, leaves).affine_term(right, leaves),
            AffineKind::Binary(AffineOp::Mul, left, right) if ir.as_affine_constant(right) == Some(-1) => {
                self.text("-").affine_factor(left, leaves)
            }
            AffineKind::Binary(op, left, right) => {
                self.affine_factor(left, leaves).text(spelling(op)).affine_factor(right, leaves)
            }
        }
    }

    /// The right side of a sum, with its sign. What is negative is subtracted, if its negation fits 64 bits.
    fn affine_term(&mut self, term: AffineExpr, leaves: LeafValues) -> &mut Self {
        let ir = self.ir;
        let is_subtracted = |value: i64| value < 0 && value != i64::MIN;
        match (ir.as_affine_by_constant(term, AffineOp::Mul), ir.as_affine_constant(term)) {
            (Some((sum, -1)), _) if ir.as_affine_binary(sum, AffineOp::Add).is_some() => {
                self.text(" - ").affine_factor(sum, leaves)
            }
            (Some((negated, -1)), _) => self.text(" - ").affine_expr(negated, leaves),
            (Some((factor, times)), _) if is_subtracted(times) => {
                self.text(" - ").affine_factor(factor, leaves).text(" * ").int(-times)
            }
            (_, Some(value)) if is_subtracted(value) => self.text(" - ").int(-value),
            _ => self.text(" + ").affine_expr(term, leaves),
        }
    }

    /// In parentheses, unless it is a leaf.
    fn affine_factor(&mut self, expr: AffineExpr, leaves: LeafValues) -> &mut Self {
        match self.ir.affine_kind(expr) {
            AffineKind::Binary(..) => self.text("(").affine_expr(expr, leaves).text(")"),
            _ => self.affine_expr(expr, leaves),
        }
    }
}

fn spelling(op: AffineOp) -> &'static str {
    match op {
        AffineOp::Add => " + ",
        AffineOp::Mul => " * ",
        AffineOp::Mod => " mod ",
        AffineOp::FloorDiv => " floordiv ",
        AffineOp::CeilDiv => " ceildiv ",
    }
}
