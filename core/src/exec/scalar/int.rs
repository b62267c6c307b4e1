//! The vocabulary of integer formulas.

use std::cmp::Ordering;

use num_bigint::BigInt;

use super::{Cause, Exact, Fault, Operands, Outcome};
use crate::ir::{Int, limits};

/// How an op reads the bits of a signless integer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    #[inline]
    pub fn read(self, bits: &Int, width: u32) -> Exact {
        match self {
            Sign::Signed => Exact::signed(bits),
            Sign::Unsigned => Exact::unsigned(bits, width),
        }
    }

    /// Whether `width` bits, read this way, can hold `value`.
    pub fn holds(self, value: &Exact, width: u32) -> bool {
        self.read(&value.wrap(width), width) == *value
    }
}

impl Operands<'_> {
    /// The width of the first operand.
    pub fn width(&self) -> u32 {
        self.of.inputs[0].width
    }

    #[inline]
    pub fn int(&self, position: usize, sign: Sign) -> Exact {
        sign.read(self.values[position], self.of.inputs[position].width)
    }

    /// `value` as the result, wrapped at its width.
    #[inline]
    pub fn wrap(&self, value: impl Into<Exact>) -> Outcome {
        Ok(value.into().wrap(self.of.output.width))
    }

    #[inline]
    pub fn binary(&self, sign: Sign, operation: impl Fn(Exact, Exact) -> Exact) -> Outcome {
        self.wrap(operation(self.int(0, sign), self.int(1, sign)))
    }

    /// An operation whose low bits are the same for either sign, and whose flags may rule out overflow.
    #[inline]
    pub fn wrapping(&self, operation: impl Fn(Exact, Exact) -> Exact) -> Outcome {
        self.keep_wrap_promises(&|sign| operation(self.int(0, sign), self.int(1, sign)))?;
        self.binary(Sign::Signed, operation)
    }

    /// The upper half of the double-width result.
    pub fn high(&self, sign: Sign, operation: fn(Exact, Exact) -> Exact) -> Outcome {
        self.binary(sign, |a, b| operation(a, b) >> self.width())
    }

    pub fn divide(&self, sign: Sign, quotient: fn(Exact, Exact) -> Exact) -> Outcome {
        let (dividend, divisor) = (self.int(0, sign), self.int(1, sign));
        if divisor == Exact::ZERO {
            return Err(Fault::DivisionByZero);
        }
        if self.of.mode.flags.is_exact && dividend.clone() % divisor.clone() != Exact::ZERO {
            return Err(Fault::Poison(Cause::Inexact));
        }
        let result = quotient(dividend, divisor);
        if sign.holds(&result, self.width()) { self.wrap(result) } else { Err(Fault::DivisionOverflow) }
    }

    pub fn shift_left(&self) -> Outcome {
        let distance = self.shift_distance()?;
        self.wrapping(|value, _| value << distance)
    }

    pub fn shift_right(&self, sign: Sign) -> Outcome {
        let (value, distance) = (self.int(0, sign), self.shift_distance()?);
        if self.of.mode.flags.is_exact && value.trailing_zeros().is_some_and(|zeros| zeros < distance) {
            return Err(Fault::Poison(Cause::Inexact));
        }
        self.wrap(value >> distance)
    }

    pub fn int_order(&self, sign: Sign) -> Ordering {
        self.int(0, sign).cmp(&self.int(1, sign))
    }

    /// The operand, extended or cut to the result's width.
    pub fn resize(&self, sign: Sign) -> Outcome {
        self.keep_wrap_promises(&|sign| self.int(0, sign))?;
        self.wrap(self.int(0, sign))
    }

    /// A negative exponent divides 1 by the power, rounding toward zero.
    pub fn int_power(&self) -> Outcome {
        let (base, exponent) = (self.int(0, Sign::Signed), self.int(1, Sign::Signed));
        if exponent.is_negative() && base.clone().abs() != Exact::ONE {
            return if base == Exact::ZERO { Err(Fault::DivisionByZero) } else { self.wrap(Exact::ZERO) };
        }
        if self.width() > limits::POWER_WIDTH {
            return Err(Fault::Unsupported);
        }
        self.wrap(base.to_big().modpow(&exponent.abs().to_big(), &(BigInt::from(1) << self.width())))
    }

    fn shift_distance(&self) -> Result<u32, Fault> {
        match self.int(1, Sign::Unsigned) {
            Exact::Small(distance) if distance < self.width().into() => Ok(distance as u32),
            _ => Err(Fault::Poison(Cause::ShiftTooFar)),
        }
    }

    #[inline]
    fn keep_wrap_promises(&self, exact_result: &dyn Fn(Sign) -> Exact) -> Result<(), Fault> {
        let flags = self.of.mode.flags;
        let overflows = |sign: Sign| !sign.holds(&exact_result(sign), self.of.output.width);
        if flags.no_signed_wrap && overflows(Sign::Signed) || flags.no_unsigned_wrap && overflows(Sign::Unsigned) {
            return Err(Fault::Poison(Cause::Overflow));
        }
        Ok(())
    }
}
