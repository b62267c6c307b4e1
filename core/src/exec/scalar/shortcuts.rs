//! The primitives that kernels spend their time in, on ordinary operands. A test holds them to the general ones.

use std::ops::{Add, Div, Mul, Sub};

use super::{FloatOperator, Format, Operator, Primitive, Sign};
use crate::ir::{FloatKind, Int};

/// What the primitive gives for its first two operands. It gives `None` wherever a signed integer overflows, a float
/// does not fit an integer, or an operand or the result is a float that is not finite.
pub type Shortcut = fn(&Primitive, i64, i64) -> Option<i64>;

/// Every format with infinities and 16 bits or more holds a number of this size.
const LARGEST_F16: f64 = 65504.0;
/// An `f64` holds each integer below this.
const EXACT_IN_F64: u64 = 1 << f64::MANTISSA_DIGITS;

impl Primitive {
    pub fn shortcut(&self) -> Option<Shortcut> {
        let is_common = |format: &Format| format.float.is_none_or(|kind| kind.has_infinity() && format.width >= 16);
        if !self.is_native() || self.rounding.is_some() || !self.inputs.iter().chain([&self.output]).all(is_common) {
            return None;
        }
        let [narrow, wide]: [Shortcut; 2] = match self.operator {
            Operator::Add => [|_, a, b| narrow(a.checked_add(b)?), |_, a, b| a.checked_add(b)],
            Operator::Sub => [|_, a, b| narrow(a.checked_sub(b)?), |_, a, b| a.checked_sub(b)],
            Operator::Mul => [|_, a, b| narrow(a.checked_mul(b)?), |_, a, b| a.checked_mul(b)],
            Operator::Float(FloatOperator::Add) => [|_, a, b| single(a, b, f32::add), |_, a, b| double(a, b, f64::add)],
            Operator::Float(FloatOperator::Sub) => [|_, a, b| single(a, b, f32::sub), |_, a, b| double(a, b, f64::sub)],
            Operator::Float(FloatOperator::Mul) => [|_, a, b| single(a, b, f32::mul), |_, a, b| double(a, b, f64::mul)],
            Operator::Float(FloatOperator::Div) => [|_, a, b| single(a, b, f32::div), |_, a, b| double(a, b, f64::div)],
            _ => return self.through_f64(),
        };
        match (self.output.width, self.output.float) {
            _ if self.inputs != [self.output; 3] => None,
            (32, None | Some(FloatKind::F32)) => Some(narrow),
            (64, None | Some(FloatKind::F64)) => Some(wide),
            _ => self.through_f64(),
        }
    }

    fn through_f64(&self) -> Option<Shortcut> {
        let Operator::Float(operator) = self.operator else { return None };
        Some(match operator {
            FloatOperator::Add => |it, a, b| it.rounded(it.finite(a)? + it.finite(b)?),
            FloatOperator::Sub => |it, a, b| it.rounded(it.finite(a)? - it.finite(b)?),
            FloatOperator::Mul => |it, a, b| it.rounded(it.finite(a)? * it.finite(b)?),
            FloatOperator::Div => |it, a, b| it.rounded(it.finite(a)? / it.finite(b)?),
            FloatOperator::Negate => |it, a, _| it.rounded(-it.finite(a)?),
            FloatOperator::Abs => |it, a, _| it.rounded(it.finite(a)?.abs()),
            FloatOperator::Convert => |it, a, _| it.rounded(it.finite(a)?),
            FloatOperator::Function(_) => |it, a, _| {
                let Operator::Float(FloatOperator::Function(function)) = it.operator else { return None };
                it.rounded(function.routine()(it.finite(a)?))
            },
            FloatOperator::Compare(_) => |it, a, b| {
                let Operator::Float(FloatOperator::Compare(orders)) = it.operator else { return None };
                Some(-i64::from(orders.contains(it.finite(a)?.partial_cmp(&it.finite(b)?))))
            },
            FloatOperator::Extreme(..) => |it, a, b| {
                let Operator::Float(FloatOperator::Extreme(wanted, _)) = it.operator else { return None };
                Some(if it.finite(b)?.total_cmp(&it.finite(a)?) == wanted { b } else { a })
            },
            FloatOperator::FromInt(Sign::Signed) => {
                |it, a, _| it.rounded((a.unsigned_abs() < EXACT_IN_F64).then_some(a as f64)?)
            }
            FloatOperator::FromInt(Sign::Unsigned) => {
                |it, a, _| it.rounded(((a as u64) < EXACT_IN_F64).then_some(a as f64)?)
            }
            FloatOperator::ToInt(Sign::Signed) => |it, a, _| it.whole(a),
            FloatOperator::ToInt(Sign::Unsigned) => |it, a, _| it.whole(a).filter(|&whole| whole >= 0),
            _ => return None,
        })
    }

    /// The value of an operand, unless it is not finite.
    #[inline(always)]
    fn finite(&self, bits: i64) -> Option<f64> {
        let value = match self.inputs[0].float {
            Some(FloatKind::F32) => f32::from_bits(bits as u32).into(),
            Some(FloatKind::F64) => f64::from_bits(bits as u64),
            _ => self.inputs[0].decode(&Int::Small(bits)),
        };
        value.is_finite().then_some(value)
    }

    /// The bits of the result, unless it may not be finite.
    #[inline(always)]
    fn rounded(&self, value: f64) -> Option<i64> {
        match self.output.float {
            Some(FloatKind::F32) => (value as f32).is_finite().then_some(((value as f32).to_bits() as i32).into()),
            Some(FloatKind::F64) => value.is_finite().then_some(value.to_bits() as i64),
            _ => (value.abs() <= LARGEST_F16).then(|| self.output.encode(value).to_i64())?,
        }
    }

    /// An operand rounded toward zero, if the result holds that as a signed integer.
    #[inline(always)]
    fn whole(&self, bits: i64) -> Option<i64> {
        let (whole, unused) = (self.finite(bits)? as i64, 64 - self.output.width);
        (whole.unsigned_abs() < EXACT_IN_F64 && whole << unused >> unused == whole).then_some(whole)
    }
}

// A finite result has finite operands, but for a divisor.
fn single(a: i64, b: i64, operation: impl Fn(f32, f32) -> f32) -> Option<i64> {
    let b = f32::from_bits(b as u32);
    let result = operation(f32::from_bits(a as u32), b);
    (result.is_finite() && b.is_finite()).then_some((result.to_bits() as i32).into())
}

fn double(a: i64, b: i64, operation: impl Fn(f64, f64) -> f64) -> Option<i64> {
    let b = f64::from_bits(b as u64);
    let result = operation(f64::from_bits(a as u64), b);
    (result.is_finite() && b.is_finite()).then_some(result.to_bits() as i64)
}

fn narrow(exact: i64) -> Option<i64> {
    i32::try_from(exact).is_ok().then_some(exact)
}
