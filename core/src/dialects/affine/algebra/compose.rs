//! Composing a map with the maps of the ops that compute its operands.

use rustc_hash::FxHashSet;

use super::formula::Formula;
use super::simplify::{has_huge_number, simplify};
use crate::dialects::affine::scope::Roles;
use crate::dialects::affine::{Applied, apply, inner_basis_of};
use crate::dialects::index_list::OpFoldResult;
use crate::ir::AffineOp::{Add, Mul};
use crate::ir::{AffineExpr, AffineKind, Ir, Op, Value, limits};
use crate::rewrite::Rewriter;

/// An `affine.apply` of `expr` at the cursor, composed with those that give its operands.
/// No op is made for what turns out to be a number or one of the values.
pub fn apply_folded(
    rewriter: &mut Rewriter,
    expr: AffineExpr,
    dims: &[OpFoldResult],
    symbols: &[OpFoldResult],
) -> OpFoldResult {
    let formula = Formula::of_mixed(rewriter, expr, dims, symbols).composed(rewriter);
    let expr = formula.results[0];
    match (rewriter.as_affine_constant(expr), formula.operand(rewriter, expr)) {
        (Some(number), _) => OpFoldResult::Static(number),
        (_, Some(value)) => OpFoldResult::Dynamic(value),
        _ => OpFoldResult::Dynamic(rewriter.insert_value(apply(rewriter, formula.map(), &formula.operands()))),
    }
}

impl Formula {
    fn of_mixed(ir: &Ir, expr: AffineExpr, dims: &[OpFoldResult], symbols: &[OpFoldResult]) -> Formula {
        let mut formula = Formula { results: vec![expr], ..Formula::default() };
        let mut place = |entries: &[OpFoldResult], push: fn(&mut Formula, &Ir, Value) -> AffineExpr| {
            let input = |entry: &OpFoldResult| match *entry {
                OpFoldResult::Static(number) => ir.affine_constant(number),
                OpFoldResult::Dynamic(value) => push(&mut formula, ir, value),
            };
            entries.iter().map(input).collect::<Vec<_>>()
        };
        let (dims, symbols) = (place(dims, Formula::push_dim), place(symbols, Formula::push_symbol));
        formula.substitute(ir, &dims, &symbols);
        formula
    }

    /// In normal form, over values that no `affine.apply` gives, unless that would make it too large.
    pub fn composed(self, ir: &Ir) -> Formula {
        let roles = Roles::default();
        self.clone().seen_through(ir, &roles).unwrap_or(self).tidied_with(ir, &roles).simplified(ir)
    }

    /// Stops at the first map that does not fit, so the next op along a chain can start from there. `None` in a cycle.
    ///
    /// Operands that have been replaced stay in their lists, unused, so that no position changes.
    fn seen_through(mut self, ir: &Ir, roles: &Roles) -> Option<Formula> {
        let (mut dims, mut symbols, mut repeats_left) = (0, 0, limits::AFFINE_REPEATS);
        let (mut seen, mut delinearized) = (FxHashSet::default(), Vec::new());
        // Both lists grow on the way. Dimensions go first.
        while let Some(input) = take_next(&mut dims, &self.dims)
            .map(|position| ir.affine_dim(position))
            .or_else(|| take_next(&mut symbols, &self.symbols).map(|position| ir.affine_symbol(position)))
        {
            let operand = self.operand(ir, input)?;
            let inner = ir.defined_by(operand, "affine.apply");
            if let Some(inner) = inner {
                let inner = self.absorb(ir, Formula::from(Applied::of(ir, inner)).tidied_with(ir, roles))[0];
                let Some(results) = self.results_with(ir, input, inner) else { break };
                self.results = results;
            }
            let mut is_changed = inner.is_some();
            let splitting = ir.defined_by(operand, "affine.delinearize_index");
            delinearized.extend(splitting.filter(|op| !delinearized.contains(op)));
            // Each new operand may be the last coordinate that a sum was missing.
            for &op in &delinearized {
                is_changed |= self.undo_delinearize(ir, op).is_some();
            }
            if is_changed && !seen.insert(operand) {
                repeats_left = repeats_left.checked_sub(1)?;
            }
        }
        Some(self)
    }

    /// The results with `inner` in place of `input`, if they fit, as they are or once they are simplified.
    fn results_with(&self, ir: &Ir, input: AffineExpr, inner: AffineExpr) -> Option<Vec<AffineExpr>> {
        let fitted = |outer| {
            let whole = ir.affine_replace(outer, &mut |part| (part == input).then_some(inner));
            (whole == outer || ir.affine_is_within_limits(whole) && !has_huge_number(ir, whole)).then_some(whole)
        };
        self.results.iter().map(|&outer| fitted(outer).or_else(|| fitted(simplify(ir, outer)))).collect()
    }

    fn replace(&mut self, ir: &Ir, replace: &mut dyn FnMut(AffineExpr) -> Option<AffineExpr>) {
        self.results.iter_mut().for_each(|expr| *expr = ir.affine_replace(*expr, replace));
    }

    /// Where a sum joins all the coordinates of `op` again, puts the index that they came from.
    fn undo_delinearize(&mut self, ir: &Ir, op: Op) -> Option<()> {
        let (mut terms, mut stride, mut has_symbols) = (Vec::new(), 1i64, false);
        let mut sizes = inner_basis_of(ir, op);
        for &coordinate in ir.results(op).iter().rev() {
            let find = |values: &[Value]| values.iter().rposition(|&value| value == coordinate).map(|at| at as u32);
            let as_symbol = find(&self.symbols).map(|position| ir.affine_symbol(position));
            has_symbols |= as_symbol.is_some();
            terms.push(ir.affine_by_constant(
                Mul,
                as_symbol.or_else(|| Some(ir.affine_dim(find(&self.dims)?)))?,
                stride,
            ));
            let OpFoldResult::Static(size) = sizes.pop().unwrap_or(OpFoldResult::Static(1)) else { return None };
            stride = stride.checked_mul(size)?;
        }
        let mut joined = self.clone();
        let push = if has_symbols { Formula::push_symbol } else { Formula::push_dim };
        let whole = push(&mut joined, ir, ir.operand(op, 0));
        joined.replace(ir, &mut |sum| replace_summands(ir, sum, &terms, whole));
        let fits = joined.results.iter().all(|&expr| ir.affine_is_within_limits(expr));
        (fits && joined.results != self.results).then(|| *self = joined)
    }
}

/// The next position in `operands`, counted by `visited`, if there is one.
fn take_next(visited: &mut u32, operands: &[Value]) -> Option<u32> {
    ((*visited as usize) < operands.len()).then(|| std::mem::replace(visited, *visited + 1))
}

/// `sum` with `whole` in place of `parts`, if all of those are among its summands.
fn replace_summands(ir: &Ir, mut sum: AffineExpr, parts: &[AffineExpr], whole: AffineExpr) -> Option<AffineExpr> {
    let mut summands = Vec::new();
    while let AffineKind::Binary(Add, rest, last) = ir.affine_kind(sum) {
        summands.push(last);
        sum = rest;
    }
    if summands.is_empty() {
        return None;
    }
    summands.push(sum);
    for part in parts {
        summands.remove(summands.iter().position(|summand| summand == part)?);
    }
    Some(summands.into_iter().rfold(whole, |sum, summand| ir.affine_add(sum, summand)))
}
