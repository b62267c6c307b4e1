//! Splitting and joining indices, by strides.

use std::cmp::Reverse;

use super::expressions::modulo;
use crate::dialects::affine::{inner_basis_of, is_disjoint};
use crate::dialects::arith::{NO_SIGNED_WRAP, NO_UNSIGNED_WRAP};
use crate::dialects::index_list::OpFoldResult;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter};

/// The stride of each coordinate but the last, whose stride is one. `flags` are those of the products.
fn insert_strides(rewriter: &mut Rewriter, op: Op, flags: u32) -> Attempt<Vec<Value>> {
    let sizes: Vec<OpFoldResult> = inner_basis_of(rewriter, op).into_iter().rev().collect();
    let mut statics = sizes.iter().filter(|size| size.value().is_none()).map(|size| size.or_dynamic());
    statics.try_fold(1, i64::checked_mul).ok_or("its strides do not fit 64 bits")?;
    let (mut known, mut unknown, mut strides) = (1i64, None, Vec::new());
    for size in sizes {
        match size {
            OpFoldResult::Static(size) => known *= size,
            OpFoldResult::Dynamic(size) => unknown = Some(product(rewriter, unknown, size, flags)),
        }
        strides.push(unknown.filter(|_| known == 1).unwrap_or_else(|| {
            let known = rewriter.index(known);
            product(rewriter, unknown, known, flags)
        }));
    }
    strides.reverse();
    Ok(strides)
}

fn product(rewriter: &mut Rewriter, left: Option<Value>, right: Value, flags: u32) -> Value {
    left.map_or(right, |left| rewriter.arith_with("arith.muli", left, right, flags))
}

pub(super) fn lower_delinearize(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (index, strides) = (rewriter.operand(op, 0), insert_strides(rewriter, op, NO_SIGNED_WRAP | NO_UNSIGNED_WRAP)?);
    let mut coordinates = vec![index; rewriter.results(op).len().min(1)];
    if let Some(&outermost) = strides.first() {
        let zero = rewriter.index(0);
        coordinates[0] = rewriter.arith("arith.floordivsi", index, outermost);
        for (position, &larger) in strides.iter().enumerate() {
            let rest = modulo(rewriter, index, larger, Some(zero), NO_SIGNED_WRAP);
            coordinates.push(strides.get(position + 1).map_or(rest, |&own| rewriter.arith("arith.divsi", rest, own)));
        }
    }
    rewriter.replace_op(op, &coordinates);
    Ok(())
}

pub(super) fn lower_linearize(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let flags = NO_SIGNED_WRAP | if is_disjoint(rewriter, op) { NO_UNSIGNED_WRAP } else { 0 };
    let mut strides = insert_strides(rewriter, op, flags)?.into_iter();
    let mut terms = Vec::new();
    for coordinate in rewriter.group(op, "multi_index").to_vec() {
        let scale = |stride| rewriter.arith_with("arith.muli", coordinate, stride, NO_SIGNED_WRAP);
        terms.push((strides.next().map_or(coordinate, scale), loops_without(rewriter, op, coordinate)));
    }
    terms.sort_by_key(|term| Reverse(term.1));
    let add = |sum, term| rewriter.arith_with("arith.addi", sum, term, NO_SIGNED_WRAP);
    let index = terms.into_iter().map(|term| term.0).reduce(add).unwrap_or_else(|| rewriter.index(0));
    rewriter.replace_op(op, &[index]);
    Ok(())
}

/// How many of the loops around `op` do not define `value`.
fn loops_without(ir: &Ir, op: Op, value: Value) -> usize {
    ir.ancestors(op)
        .filter(|&outer| ir.is_loop_like(outer))
        .take_while(|&outer| !ir.is_defined_inside(value, outer))
        .count()
}
