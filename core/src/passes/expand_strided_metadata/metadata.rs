//! The four parts of a strided memref, and arithmetic on them.

use std::iter::zip;

use crate::dialects::affine::{apply_folded, is_dimension_only};
use crate::dialects::index_list::OpFoldResult::{self, Static};
use crate::dialects::views::Slice;
use crate::dialects::{arith, memref};
use crate::ir::{AffineExpr, AffineKind, AffineOp, DYNAMIC, Ir, Op, Type, Value};
use crate::rewrite::Rewriter;

pub struct Metadata {
    pub base: Value,
    pub offset: OpFoldResult,
    pub sizes: Vec<OpFoldResult>,
    pub strides: Vec<OpFoldResult>,
}

impl Metadata {
    /// Takes `source` apart at the cursor. What its type says is a number.
    pub fn extract(rw: &mut Rewriter, source: Value) -> Metadata {
        let op = rw.insert(memref::extract_strided_metadata(rw, source));
        let parts = memref::known_parts(rw, op);
        let (sizes, strides) = parts[1..].split_at(parts.len() / 2);
        Metadata { base: rw.result(op), offset: parts[0], sizes: sizes.to_vec(), strides: strides.to_vec() }
    }

    /// Puts in each number that `ty` has, since an op that gives this type must state those.
    pub fn agreeing_with(mut self, ir: &Ir, ty: Type) -> Metadata {
        let Some(layout) = ir.strided(ty) else { return self };
        let typed = layout.numbers().chain(memref::shape_of(ir, ty).iter().copied());
        let own = std::iter::once(&mut self.offset).chain(&mut self.strides).chain(&mut self.sizes);
        zip(own, typed).filter(|(_, number)| *number != DYNAMIC).for_each(|(part, number)| *part = Static(number));
        self
    }

    pub fn into_slice(self) -> Slice {
        Slice { offsets: vec![self.offset], sizes: self.sizes, strides: self.strides }
    }

    /// Replaces an `extract_strided_metadata` with these parts.
    pub fn replace(self, rw: &mut Rewriter, query: Op) {
        let mut values = vec![self.base, self.offset.materialize(rw)];
        values.extend(self.sizes.iter().chain(&self.strides).map(|part| part.materialize(rw)));
        rw.replace_op(query, &values);
    }
}

/// The symbol `s0`, `s1` and so on.
pub fn symbol(ir: &Ir, position: usize) -> AffineExpr {
    ir.affine_symbol(position as u32)
}

/// The ops that the numbers of one view are computed with.
#[derive(Clone, Copy)]
pub enum Calculator {
    Affine,
    Arith,
}

impl Calculator {
    /// The metadata of a source stands in maps as symbols. So maps will not do where it may turn out to depend on the
    /// index of an affine loop, which can be no symbol.
    pub fn for_view_of(ir: &Ir, source: Value) -> Calculator {
        let is_in_loop = ir.defining_op(source).is_some_and(|op| ir.ancestors(op).any(|it| ir.is_loop_like(it)));
        let mut inputs = ir.view_chain(source).filter_map(|view| ir.defining_op(view)).flat_map(|op| ir.operands(op));
        if is_in_loop && inputs.any(|&input| is_dimension_only(ir, input)) {
            Calculator::Arith
        } else {
            Calculator::Affine
        }
    }

    pub fn apply(self, rw: &mut Rewriter, expr: AffineExpr, symbols: &[OpFoldResult]) -> OpFoldResult {
        match self {
            Calculator::Affine => apply_folded(rw, expr, &[], symbols),
            Calculator::Arith => evaluate(rw, expr, symbols),
        }
    }

    pub fn product(self, rw: &mut Rewriter, factors: &[OpFoldResult]) -> OpFoldResult {
        let expr = (0..factors.len()).fold(rw.affine_constant(1), |expr, at| rw.affine_mul(expr, symbol(rw, at)));
        let dimensions = factors.iter().filter_map(|it| it.value()).filter(|&it| is_dimension_only(rw, it));
        // A product of two dimensions is not affine.
        if dimensions.count() > 1 { evaluate(rw, expr, factors) } else { self.apply(rw, expr, factors) }
    }
}

/// Computes sums, products and exact quotients with `arith` ops.
fn evaluate(rw: &mut Rewriter, expr: AffineExpr, symbols: &[OpFoldResult]) -> OpFoldResult {
    match rw.affine_kind(expr) {
        AffineKind::Constant(number) => Static(number),
        AffineKind::Dim(position) | AffineKind::Symbol(position) => symbols[position as usize],
        AffineKind::Binary(operator, left, right) => {
            let name = match operator {
                AffineOp::Add => "arith.addi",
                AffineOp::Mul => "arith.muli",
                _ => "arith.divsi",
            };
            let [left, right] = [left, right].map(|side| evaluate(rw, side, symbols).materialize(rw));
            OpFoldResult::Dynamic(rw.insert_or_fold(arith::binary(rw, name, left, right))[0]).folded(rw, 0)
        }
    }
}
