//! The range of each integer op's result, given those of its operands.

use crate::analysis::{InferRange, IntRange, RangeQuery};
use crate::ir::Dialect;

const RANGES: [(&str, InferRange); 26] = [
    ("arith.constant", |q| Some(IntRange::exactly(q.ir.int_prop(q.op, "value")?.into()))),
    ("arith.addi", |q| signed(q, |a, b| a + b)),
    ("arith.subi", |q| signed(q, |a, b| a - b)),
    ("arith.muli", |q| signed(q, |a, b| a * b)),
    ("arith.maxsi", |q| signed(q, i128::max)),
    ("arith.minsi", |q| signed(q, i128::min)),
    ("arith.maxui", |q| Some(q.unsigned(0)?.combine(q.unsigned(1)?, i128::max))),
    ("arith.minui", |q| Some(q.unsigned(0)?.combine(q.unsigned(1)?, i128::min))),
    ("arith.divsi", |q| Some(q.signed(0)?.combine(positive(q.signed(1)?)?, |a, b| a / b))),
    ("arith.divui", |q| Some(q.unsigned(0)?.combine(positive(q.unsigned(1)?)?, |a, b| a / b))),
    ("arith.floordivsi", |q| Some(q.signed(0)?.combine(positive(q.signed(1)?)?, i128::div_euclid))),
    ("arith.ceildivsi", |q| Some(q.signed(0)?.combine(positive(q.signed(1)?)?, |a, b| -(-a).div_euclid(b)))),
    ("arith.remsi", |q| Some(remainder(q.signed(0)?, q.signed(1)?))),
    ("arith.remui", |q| Some(remainder(q.unsigned(0)?, q.unsigned(1)?))),
    ("arith.andi", |q| Some(IntRange { min: 0, max: q.unsigned(0)?.max.min(q.unsigned(1)?.max) })),
    ("arith.ori", any_of_their_bits),
    ("arith.xori", any_of_their_bits),
    ("arith.shli", |q| Some(q.signed(0)?.combine(shift_amount(q)?, |a, b| a << b))),
    ("arith.shrsi", |q| Some(q.signed(0)?.combine(shift_amount(q)?, |a, b| a >> b))),
    ("arith.shrui", |q| Some(q.unsigned(0)?.combine(shift_amount(q)?, |a, b| a >> b))),
    ("arith.extsi", |q| q.signed(0)),
    ("arith.extui", |q| q.unsigned(0)),
    ("arith.trunci", |q| q.signed(0)),
    ("arith.index_cast", |q| q.signed(0)),
    ("arith.index_castui", |q| q.unsigned(0)),
    ("arith.select", |q| Some(q.signed(1)?.union(q.signed(2)?))),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, infer) in RANGES {
        d.extend(name).infers_range(infer);
    }
}

fn signed(q: &RangeQuery, operation: fn(i128, i128) -> i128) -> Option<IntRange> {
    Some(q.signed(0)?.combine(q.signed(1)?, operation))
}

fn positive(divisor: IntRange) -> Option<IntRange> {
    (divisor.min > 0).then_some(divisor)
}

/// A remainder has the sign of the dividend. It is no larger than the dividend, and smaller than the divisor.
fn remainder(dividend: IntRange, divisor: IntRange) -> IntRange {
    let largest = (divisor.min.abs().max(divisor.max.abs()) - 1).max(0);
    IntRange { min: dividend.min.clamp(-largest, 0), max: dividend.max.clamp(0, largest) }
}

/// No bit of the result is above the highest bit that an operand may have.
fn any_of_their_bits(q: &RangeQuery) -> Option<IntRange> {
    let largest = q.unsigned(0)?.max.max(q.unsigned(1)?.max);
    Some(IntRange { min: 0, max: (1 << (i128::BITS - largest.leading_zeros())) - 1 })
}

/// `None` if the shift may go too far, which gives any number.
fn shift_amount(q: &RangeQuery) -> Option<IntRange> {
    let (amount, width) = (q.unsigned(1)?, q.width(0)?);
    (amount.max < width.into()).then_some(amount)
}
