//! Insertions that hide others, or that leave nothing of the old vector.

use super::extract::static_position;
use super::{chain, replace, replace_by_broadcast};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::vector::types::*;
use crate::dialects::vector::{build, position_of};
use crate::ir::{Ir, Op, Value, limits};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[(
    "insert",
    "Skip an overwritten insertion",
    "The insertion before it put a part at the same position.",
    "a destination that an insertion at the same position gives",
    skip_overwritten,
)];

pub(super) const PATTERNS: Patterns = &[
    (
        "insert",
        "Replace all at once",
        "The part has as many elements as the whole, so none of the old ones is left.",
        fills,
    ),
    (
        "insert",
        "Build from the elements",
        "This insertion and those before it set every element, so the first vector does not matter.",
        fill_by_chain,
    ),
];

fn skip_overwritten(ir: &mut Ir, op: Op) -> Option<Fold> {
    let earlier = ir.defined_by(ir.get(op, "dest"), "vector.insert").filter(|&earlier| earlier != op)?;
    (position_of(ir, earlier) == position_of(ir, op)).then(|| {
        ir.set_operand(op, 1, ir.get(earlier, "dest"));
        Fold::InPlace
    })
}

fn fills(rw: &mut Rewriter, op: Op) -> Attempt {
    let part = rw.operand(op, 0);
    require!(have_equal_counts(rw, rw.type_of(part), rw.result_type(op)), "it leaves some elements as they are");
    replace_by_broadcast(rw, op, part)
}

fn fill_by_chain(rw: &mut Rewriter, op: Op) -> Attempt {
    let (result, ty) = (rw.result(op), rw.result_type(op));
    let count = lane_count(rw, ty);
    require!(!is_scalable(rw, ty) && count <= limits::UNROLLED, "{} is scalable, or has too many elements", ty);
    let goes_on = |user: Op| rw.is(user, "vector.insert") && rw.operand(user, 1) == result;
    require!(!rw.users(result).any(goes_on), "another insertion follows");
    // Each part stands with the number of its first element, from the last insertion back.
    let (mut parts, mut is_set, mut missing) = (Vec::new(), vec![false; count as usize], count);
    for insert in chain(rw, result, "vector.insert", 1) {
        require!(insert == op || rw.only_use(rw.result(insert)).is_some(), "an earlier insertion has other uses");
        let start = ordinal(static_position(rw, insert).ok_or("a position is not static")?, shape(rw, ty)) as usize;
        let (part, before) = (rw.operand(insert, 0), missing);
        for is_set in &mut is_set[start..][..lane_count(rw, rw.type_of(part)) as usize] {
            missing -= i64::from(!std::mem::replace(is_set, true));
        }
        parts.extend((missing < before).then_some((start, part)));
        if missing == 0 {
            break;
        }
    }
    require!(missing == 0, "some elements are not set");
    let mut elements: Vec<Value> = vec![result; count as usize];
    for (start, part) in parts.into_iter().rev() {
        let new = if rw.as_vector(rw.type_of(part)).is_some() { build::to_elements(rw, part) } else { vec![part] };
        elements[start..][..new.len()].copy_from_slice(&new);
    }
    let new = build::from_elements(rw, &elements, ty);
    replace(rw, op, new)
}
