//! Conversions of the formats that machines lack, by arithmetic on their bits.

use std::cmp::Ordering;

use super::build::{constants, expand_by, expand_with_constants, format_of};
use crate::dialects::arith::IntPredicate::{Eq, Slt, Uge, Ugt, Ult};
use crate::dialects::arith::{FloatPredicate, ROUNDING, binary, cast};
use crate::ir::{FloatKind, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

const F32_FRACTION_BITS: i64 = 23;
const F32_INFINITY: i64 = 0x7F80_0000;

pub(super) const SCALING: Pattern = Pattern::new(
    "Expand a scaled conversion",
    "The scale becomes a power of two in the wider format, which is where it is applied.",
    |rewriter, op| check_scaling(rewriter, op).and_then(|()| expand_by(rewriter, op, scaling)),
);

/// A conversion between two formats that an option of the pass has written out.
pub(super) struct ByBits {
    pub option: &'static str,
    /// `None` stands for any format.
    from: Option<FloatKind>,
    to: Option<FloatKind>,
    title: &'static str,
    explanation: &'static str,
    expand: fn(&mut Rewriter, Op) -> Value,
}

const WIDEN: &str = "Widen a float by its bits";
const NARROW: &str = "Narrow a float by its bits";

pub(super) static BY_BITS: [ByBits; 6] = [
    ByBits {
        option: "include-bf16",
        from: Some(FloatKind::BF16),
        to: Some(FloatKind::F32),
        title: WIDEN,
        explanation: "A `bf16` is the upper half of an `f32`.",
        expand: from_bf16,
    },
    ByBits {
        option: "include-bf16",
        from: Some(FloatKind::F32),
        to: Some(FloatKind::BF16),
        title: NARROW,
        explanation: "Adding just under half a unit, and the last bit that stays, carries exactly when rounding to even goes up.",
        expand: to_bf16,
    },
    ByBits {
        option: "include-f4e2m1",
        from: Some(FloatKind::F4E2M1FN),
        to: None,
        title: WIDEN,
        explanation: "Its fraction, exponent and sign are each moved to where an `f32` has them.",
        expand: from_f4,
    },
    ByBits {
        option: "include-f8e8m0",
        from: Some(FloatKind::F8E8M0FNU),
        to: None,
        title: WIDEN,
        explanation: "It is the exponent of an `f32`, but for its least value and its NaN.",
        expand: from_scale,
    },
    ByBits {
        option: "include-f4e2m1",
        from: None,
        to: Some(FloatKind::F4E2M1FN),
        title: "Narrow a float by comparisons",
        explanation: "The format has eight magnitudes, and the midpoints between them tell which is nearest.",
        expand: to_f4,
    },
    ByBits {
        option: "include-f8e8m0",
        from: None,
        to: Some(FloatKind::F8E8M0FNU),
        title: NARROW,
        explanation: "It is the exponent of an `f32`, once half a unit of that has been added.",
        expand: to_scale,
    },
];

impl ByBits {
    /// Declines an `extf` or `truncf` that is not this conversion.
    pub fn check(&self, ir: &Ir, op: Op) -> Attempt {
        require!(
            ir.prop(op, "roundingmode").is_none(),
            "it has a rounding mode, and the bit patterns round to nearest"
        );
        for (format, value) in [(self.from, ir.operand(op, 0)), (self.to, ir.result(op))] {
            if let Some(format) = format {
                require!(format_of(ir, value) == Some(format), "{} is not of {}", value, ir.float_type(format));
            }
        }
        Ok(())
    }

    pub fn pattern(&'static self) -> Pattern {
        Pattern::from_closure(self.title, self.explanation, |rewriter, op| {
            self.check(rewriter, op)?;
            expand_with_constants(rewriter, op, self.expand)
        })
    }
}

fn element_of_result(rewriter: &Rewriter, op: Op) -> Type {
    rewriter.element_or_self(rewriter.result_type(op))
}

fn bits_of(rewriter: &mut Rewriter, float: Value) -> Value {
    let width = format_of(rewriter, float).map_or(0, FloatKind::width);
    rewriter.convert("arith.bitcast", float, rewriter.int_type(width))
}

/// Makes `spec` with the fast-math flags of `op`.
fn insert_like(rewriter: &mut Rewriter, op: Op, spec: OpSpec) -> Value {
    rewriter.insert_value(spec.prop("fastmath", rewriter.prop(op, "fastmath")))
}

/// `value` as an `element`, by the conversion that their widths call for. It takes the flags of `op`.
fn converted(rewriter: &mut Rewriter, op: Op, value: Value, element: Type, rounding: Option<u32>) -> Value {
    let (from, ty) =
        (rewriter.element_or_self(rewriter.type_of(value)), rewriter.with_element(rewriter.type_of(value), element));
    let rounding = rounding.map(|mode| rewriter.int_attr(Type::I32, i64::from(mode)));
    let spec = match rewriter.bit_width(from).cmp(&rewriter.bit_width(element)) {
        Ordering::Less => cast("arith.extf", value, ty),
        Ordering::Greater => cast("arith.truncf", value, ty).prop("roundingmode", rounding),
        Ordering::Equal => return value,
    };
    insert_like(rewriter, op, spec)
}

/// Declines where one of the conversions in [`scaling`] would be between two formats of one width.
fn check_scaling(ir: &Ir, op: Op) -> Attempt {
    let [input, scale, output] =
        [ir.operand(op, 0), ir.operand(op, 1), ir.result(op)].map(|it| ir.element_or_self(ir.type_of(it)));
    let (power, wider) =
        (ir.float_type(FloatKind::F8E8M0FNU), if ir.is(op, "arith.scaling_extf") { output } else { input });
    for (from, to) in [(scale, power), (power, wider), (input, output)] {
        require!(from == to || ir.bit_width(from) != ir.bit_width(to), "no op converts {} to {}", from, to);
    }
    Ok(())
}

fn scaling(rewriter: &mut Rewriter, op: Op) -> Value {
    let (input, output) = (rewriter.operand(op, 0), element_of_result(rewriter, op));
    let power = converted(rewriter, op, rewriter.operand(op, 1), rewriter.float_type(FloatKind::F8E8M0FNU), None);
    if rewriter.is(op, "arith.scaling_extf") {
        let (power, input) =
            (converted(rewriter, op, power, output, None), converted(rewriter, op, input, output, None));
        return insert_like(rewriter, op, binary(rewriter, "arith.mulf", input, power));
    }
    let power = converted(rewriter, op, power, rewriter.element_or_self(rewriter.type_of(input)), None);
    let quotient = insert_like(rewriter, op, binary(rewriter, "arith.divf", input, power));
    converted(rewriter, op, quotient, output, rewriter.int_prop(op, "roundingmode").map(|mode| mode as u32))
}

fn from_bf16(rewriter: &mut Rewriter, op: Op) -> Value {
    let bits = bits_of(rewriter, rewriter.operand(op, 0));
    let wide = rewriter.convert("arith.extui", bits, Type::I32);
    let [half] = constants(rewriter, op, Type::I32, [16]);
    let shifted = rewriter.arith("arith.shli", wide, half);
    rewriter.convert("arith.bitcast", shifted, Type::F32)
}

fn to_bf16(rewriter: &mut Rewriter, op: Op) -> Value {
    let (input, i16) = (rewriter.operand(op, 0), rewriter.int_type(16));
    let is_nan = rewriter.compare_floats(FloatPredicate::Une, input, input);
    let ([almost_half], [nan]) = (constants(rewriter, op, Type::I32, [0x7FFF]), constants(rewriter, op, i16, [0x7FC0]));
    let [dropped, one] = constants(rewriter, op, Type::I32, [16, 1]);
    let bits = bits_of(rewriter, input);
    let kept = rewriter.arith("arith.shrui", bits, dropped);
    let last_bit = rewriter.arith("arith.andi", kept, one);
    let bias = rewriter.arith("arith.addi", last_bit, almost_half);
    let biased = rewriter.arith("arith.addi", bits, bias);
    let rounded = rewriter.arith("arith.shrui", biased, dropped);
    let narrow = rewriter.convert("arith.trunci", rounded, i16);
    let result = rewriter.choose(is_nan, nan, narrow);
    rewriter.convert("arith.bitcast", result, element_of_result(rewriter, op))
}

fn from_f4(rewriter: &mut Rewriter, op: Op) -> Value {
    let (bits, i4) = (bits_of(rewriter, rewriter.operand(op, 0)), rewriter.int_type(4));
    let [zero, one, two, four, magnitude_mask] = constants(rewriter, op, i4, [0, 1, 2, 4, 7]);
    let magnitude = rewriter.arith("arith.andi", bits, magnitude_mask);

    // The low two bits are the exponent's last and the fraction's first, except in the one subnormal.
    let [distance] = constants(rewriter, op, Type::I32, [F32_FRACTION_BITS - 3]);
    let low_bits = rewriter.arith("arith.shli", magnitude, two);
    let is_subnormal = rewriter.compare(Eq, magnitude, one);
    let low_bits = rewriter.choose(is_subnormal, zero, low_bits);
    let low_bits = rewriter.convert("arith.extui", low_bits, Type::I32);
    let low_bits = rewriter.arith("arith.shli", low_bits, distance);

    let [nothing, from_two, from_half] =
        constants(rewriter, op, Type::I32, [0.0, 2.0, 0.5].map(|base| f32::to_bits(base).into()));
    let is_large = rewriter.compare(Uge, magnitude, four);
    let base = rewriter.choose(is_large, from_two, from_half);
    let is_zero = rewriter.compare(Eq, magnitude, zero);
    let base = rewriter.choose(is_zero, nothing, base);

    let ([minus], [sign_bit]) = (constants(rewriter, op, Type::I32, [1 << 31]), constants(rewriter, op, i4, [1 << 3]));
    let is_negative = rewriter.compare(Uge, bits, sign_bit);
    let sign = rewriter.choose(is_negative, minus, nothing);
    let sum = [base, sign].into_iter().fold(low_bits, |sum, part| rewriter.arith("arith.addi", sum, part));
    let single = rewriter.convert("arith.bitcast", sum, Type::F32);
    converted(rewriter, op, single, element_of_result(rewriter, op), None)
}

fn to_f4(rewriter: &mut Rewriter, op: Op) -> Value {
    let (mut input, i4) = (rewriter.operand(op, 0), rewriter.int_type(4));
    if format_of(rewriter, input).is_some_and(|format| format.is_within(FloatKind::F32)) {
        input = converted(rewriter, op, input, Type::F32, None);
    }
    let (bits, element) = (bits_of(rewriter, input), rewriter.element_or_self(rewriter.type_of(input)));
    let [zero] = constants(rewriter, op, rewriter.element_or_self(rewriter.type_of(bits)), [0]);
    let is_negative = rewriter.compare(Slt, bits, zero);
    let negated = rewriter.insert_value(cast("arith.negf", input, rewriter.type_of(input)));
    let size = rewriter.choose(is_negative, negated, input);

    let [plus, minus] = constants(rewriter, op, i4, [0, 1 << 3]);
    let (mut magnitude, ty) = (plus, rewriter.with_element(rewriter.result_type(op), element));
    for next in 1..8 {
        let midpoint = f64::midpoint(FloatKind::F4E2M1FN.decode(next - 1), FloatKind::F4E2M1FN.decode(next));
        let midpoint = rewriter.literal(rewriter.splat_attr(ty, rewriter.float_attr(element, midpoint)));
        // A tie goes to the even magnitude, and a NaN to the largest.
        let is_past = rewriter.compare_floats(
            if next % 2 == 0 { FloatPredicate::Uge } else { FloatPredicate::Ugt },
            size,
            midpoint,
        );
        let [next] = constants(rewriter, op, i4, [next as i64]);
        magnitude = rewriter.choose(is_past, next, magnitude);
    }
    let sign = rewriter.choose(is_negative, minus, plus);
    let result = rewriter.arith("arith.ori", sign, magnitude);
    rewriter.convert("arith.bitcast", result, element_of_result(rewriter, op))
}

fn from_scale(rewriter: &mut Rewriter, op: Op) -> Value {
    let exponent = bits_of(rewriter, rewriter.operand(op, 0));
    let [distance] = constants(rewriter, op, Type::I32, [F32_FRACTION_BITS]);
    let wide = rewriter.convert("arith.extui", exponent, Type::I32);
    let mut bits = rewriter.arith("arith.shli", wide, distance);
    // 2^-127 is subnormal in `f32`, and all ones is a NaN rather than an infinity.
    for (special, its_bits) in [(0, 1 << (F32_FRACTION_BITS - 1)), (-1, -1)] {
        let ([special], [its_bits]) =
            (constants(rewriter, op, Type::I8, [special]), constants(rewriter, op, Type::I32, [its_bits]));
        let is_special = rewriter.compare(Eq, exponent, special);
        bits = rewriter.choose(is_special, its_bits, bits);
    }
    let single = rewriter.convert("arith.bitcast", bits, Type::F32);
    converted(rewriter, op, single, element_of_result(rewriter, op), None)
}

fn to_scale(rewriter: &mut Rewriter, op: Op) -> Value {
    // Cutting toward zero moves nothing past a midpoint, since an `f32` holds each of those.
    let single = converted(rewriter, op, rewriter.operand(op, 0), Type::F32, ROUNDING.value("toward_zero"));
    let (bits, half) = (bits_of(rewriter, single), 1 << (F32_FRACTION_BITS - 1));
    let [zero, half, first_midpoint, infinity, distance] =
        constants(rewriter, op, Type::I32, [0, half, half + half / 2, F32_INFINITY, F32_FRACTION_BITS]);
    let is_tiny = rewriter.compare(Ult, bits, first_midpoint);
    // What is negative or no number becomes all ones, the format's NaN.
    let is_beyond = rewriter.compare(Ugt, bits, infinity);
    let bits = rewriter.choose(is_beyond, infinity, bits);
    let biased = rewriter.arith("arith.addi", bits, half);
    let exponent = rewriter.arith("arith.shrui", biased, distance);
    let exponent = rewriter.choose(is_tiny, zero, exponent);
    let exponent = rewriter.convert("arith.trunci", exponent, Type::I8);
    rewriter.convert("arith.bitcast", exponent, element_of_result(rewriter, op))
}
