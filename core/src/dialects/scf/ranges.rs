//! The ranges of induction variables.

use super::For;
use crate::analysis::{IntRange, RangeQuery};
use crate::ir::Dialect;

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.for").infers_range(|q| {
        let For { variable, is_unsigned, .. } = For::of(q.ir, q.op);
        let read = if is_unsigned { RangeQuery::unsigned } else { RangeQuery::signed };
        (q.value == variable).then_some(counter(read(q, 0)?, read(q, 1)?))
    });
    d.extend("scf.parallel").infers_range(|q| {
        let variables = q.ir.args(q.ir.body(q.op)?);
        let position = variables.iter().position(|&variable| variable == q.value)?;
        Some(counter(q.signed(position)?, q.signed(variables.len() + position)?))
    });
}

/// Inside the body, a counter is at least its lower bound, and less than its upper one.
fn counter(lower: IntRange, upper: IntRange) -> IntRange {
    IntRange { min: lower.min, max: (upper.max - 1).max(lower.min) }
}
