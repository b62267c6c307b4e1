//! How often a counting loop goes round.

use crate::dialects::arith::{self, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP};
use crate::dialects::index_list::OpFoldResult;
use crate::ir::Ir;

/// `None` if that is not known. The count is exact: the distance between the bounds may exceed their type.
pub(super) fn trip_count(ir: &Ir, [lower, upper, step]: [OpFoldResult; 3], is_unsigned: bool) -> Option<u128> {
    let number = |bound: OpFoldResult| match (bound.constant(ir)?, bound.value()) {
        (negative @ ..0, Some(value)) if is_unsigned => {
            let width = ir.int_width(ir.type_of(value)).filter(|&width| width <= 64)?;
            Some(i128::from(negative) + (1 << width))
        }
        (number, _) => Some(i128::from(number)),
    };
    let step = number(step);
    // A step that is not positive makes the loop undefined.
    if lower == upper || step.is_some_and(|step| step <= 0) {
        return Some(0);
    }
    let distance = match (number(lower), number(upper)) {
        (Some(lower), Some(upper)) => upper - lower,
        _ => {
            let sum = ir.defined_by(upper.value()?, "arith.addi")?;
            let promise = if is_unsigned { NO_UNSIGNED_WRAP } else { NO_SIGNED_WRAP };
            let is_exact =
                arith::overflow_flags_of(ir, sum) & promise != 0 && lower.value() == Some(ir.operand(sum, 0));
            number(OpFoldResult::Dynamic(ir.operand(sum, 1))).filter(|_| is_exact)?
        }
    };
    if distance <= 0 { Some(0) } else { Some(distance.unsigned_abs().div_ceil(step?.unsigned_abs())) }
}

/// The trip count of each dimension of a grid.
pub(super) fn trip_counts(ir: &Ir, [lower, upper, step]: &[Vec<OpFoldResult>; 3]) -> Vec<Option<u128>> {
    (0..lower.len()).map(|it| trip_count(ir, [lower[it], upper[it], step[it]], false)).collect()
}

/// The entries of `list` for the dimensions that may go round more than once.
pub(super) fn repeating<T: Copy>(list: &[T], counts: &[Option<u128>]) -> Vec<T> {
    list.iter().zip(counts).filter(|(_, count)| **count != Some(1)).map(|(&entry, _)| entry).collect()
}
