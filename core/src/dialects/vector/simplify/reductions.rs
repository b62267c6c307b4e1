//! Reductions that have nothing to reduce, and products that can take on an addition.

use super::{leave_mask, replace};
use crate::dialects::arith::simplify::Patterns;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{Contraction, Kind, build, mask_around};
use crate::exec::scalar::number_of;
use crate::ir::{Op, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) const PATTERNS: Patterns = &[
    (
        "reduction multi_reduction",
        "Reduce single elements",
        "Each reduced dimension has size 1, so one element is combined with the accumulator.",
        reduce_single,
    ),
    (
        "contract",
        "Accumulate in the product",
        "The product starts from zero and is then added to a value, so it can start from that value.",
        absorb_addition,
    ),
];

/// Where the mask is not set, the result is the accumulator. MLIR gives the element of the source there.
fn reduce_single(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, acc, ty) = (rw.operand(op, 0), rw.operands(op).get(1).copied(), rw.result_type(op));
    let (kind, mask, is_multi) = (Kind::of(rw, op), mask_around(rw, op), rw.is(op, "vector.multi_reduction"));
    require!(have_equal_counts(rw, rw.type_of(source), ty), "it reduces more than one element");
    require!(acc.is_none() || build::can_combine(rw, kind, ty), "`arith` has no op to combine such elements");
    require!(acc.is_some() || mask.is_none(), "it has a mask, but no accumulator to give where that is not set");
    let (root, flags) = (leave_mask(rw, op), rw.prop(op, "fastmath").filter(|_| rw.is_float(ty)));
    let reshape = |rw: &mut Rewriter, value: Value| match (rw.type_of(value), rw.as_vector(ty)) {
        (from, None) => build::extract(rw, value, &vec![0; shape(rw, from).len()]),
        (from, Some(_)) => build::shape_cast(rw, value, reshaped(rw, from, &dims(rw, ty))),
    };
    let (mask, mut result) = (mask.map(|mask| reshape(rw, mask)), reshape(rw, source));
    if let Some(acc) = acc {
        result = if is_multi { build::combine(rw, kind, acc, result) } else { build::combine(rw, kind, result, acc) };
        rw.defining_op(result).zip(flags).into_iter().for_each(|(new, flags)| rw.set_prop(new, "fastmath", flags));
        result = mask.map_or(result, |mask| rw.choose(mask, result, acc));
    }
    replace(rw, root, result)
}

fn absorb_addition(rw: &mut Rewriter, op: Op) -> Attempt {
    let (mut contraction, result) = (Contraction::of(rw, op), rw.result(op));
    let start = rw.constant(contraction.operands[2]).and_then(|start| number_of(rw, rw.splat_or_self(start)));
    require!(contraction.kind == Kind::ADD && start == Some(0.into()), "it does not add its products to zero");
    let name = Kind::ADD.arith_op(rw, rw.type_of(result)).unwrap_or_default();
    let sum = rw.users(result).find(|&user| rw.is(user, name) && rw.operand(user, 0) != rw.operand(user, 1));
    let sum = sum.ok_or("nothing adds another value to it")?;
    contraction.operands[2] = rw.operand(sum, usize::from(rw.operand(sum, 0) == result));
    rw.cursor = Cursor::Before(sum);
    rw.replace_with(sum, contraction.spec(rw).attrs(rw.attrs(op)));
    Ok(())
}
