//! The vocabulary of float formulas.
//!
//! Formats up to `f64` compute in `f64` and round once more, which is harmless for the basic operations
//! because `f64` has over twice the precision of the next format. `f80` and `f128` compute in software.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::{Cause, Exact, Fault, Format, Operands, Outcome, Sign};
use crate::ir::{FloatKind, Int};

/// An operation of `rustc_apfloat`.
pub type QuadOperation = fn(Quad, Quad, Round) -> StatusAnd<Quad>;

/// What a minimum or maximum does with one NaN.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nans {
    Win,
    Lose,
}

/// The bits of a float as [`FloatKind`] takes them.
#[inline]
pub fn float_bits(number: &Int, width: u32) -> u128 {
    let extended = match number {
        Int::Small(bits) => i128::from(*bits),
        Int::Big(bits) => bits.to_i128().unwrap_or_default(),
    };
    extended as u128 & u128::MAX >> (u128::BITS - width)
}

/// The reverse of [`float_bits`].
#[inline]
pub fn float_number(bits: u128, width: u32) -> Int {
    Exact::Small(bits as i128).wrap(width)
}

impl Format {
    #[inline]
    fn kind(self) -> FloatKind {
        self.float.expect("an op's type constraints give a float formula floats")
    }

    /// The value of a float, rounded if its format is wider than `f64`.
    #[inline(always)]
    pub fn decode(self, number: &Int) -> f64 {
        match (self.kind(), number) {
            (FloatKind::F32, &Int::Small(bits)) => f32::from_bits(bits as u32).into(),
            _ => self.decode_any(number),
        }
    }

    #[inline(never)]
    fn decode_any(self, number: &Int) -> f64 {
        self.kind().decode(float_bits(number, self.width))
    }

    /// The float that is nearest to `value`.
    #[inline]
    pub fn encode(self, value: f64) -> Int {
        match self.kind() {
            FloatKind::F32 => Int::Small(((value as f32).to_bits() as i32).into()),
            kind => float_number(kind.encode(value), self.width),
        }
    }

    fn quad(self, number: &Int) -> Quad {
        self.kind().to_quad(float_bits(number, self.width))
    }

    fn is_infinite(self, number: &Int) -> bool {
        self.decode(number).is_infinite() && self.quad(number).is_infinite()
    }
}

impl Operands<'_> {
    #[inline]
    pub fn real(&self, position: usize) -> f64 {
        self.of.inputs[position].decode(self.values[position])
    }

    /// One of the operations that IEEE 754 rounds correctly.
    #[inline]
    pub fn basic(&self, narrow: impl Fn(f64, f64) -> f64, wide: QuadOperation) -> Outcome {
        if self.width() > 64 {
            return self.round_once(&|round| wide(self.quad(0), self.quad(1), round));
        }
        self.round(narrow(self.real(0), self.real(1)))
    }

    /// A function of the math library, which has none for `f80` and `f128`.
    pub fn function(&self, function: fn(f64) -> f64) -> Outcome {
        self.approximately(function(self.real(0)))
    }

    /// `value`, which was computed in `f64`, as the result.
    pub fn approximately(&self, value: f64) -> Outcome {
        if self.width() > 64 { Err(Fault::Unsupported) } else { self.round(value) }
    }

    /// The first operand to the power of the second, a signed integer.
    pub fn power_of_int(&self) -> Outcome {
        let (base, exponent) = (self.real(0), self.values[1].to_big());
        // A large exponent loses its parity as a float, so the sign is settled apart.
        let size = libm::pow(base.abs(), exponent.to_f64().unwrap_or(f64::NAN));
        self.approximately(if exponent.bit(0) { size.copysign(base) } else { size })
    }

    pub fn float_remainder(&self) -> Outcome {
        self.basic(libm::fmod, |a, b, _| a.c_fmod(b))
    }

    pub fn fused_multiply_add(&self) -> Outcome {
        let [a, b, c] = [0, 1, 2].map(|position| self.real(position));
        match self.of.output.kind() {
            FloatKind::F32 => self.round(libm::fmaf(a as f32, b as f32, c as f32).into()),
            FloatKind::F64 => self.round(libm::fma(a, b, c)),
            _ => self.round_once(&|round| self.quad(0).mul_add_r(self.quad(1), self.quad(2), round)),
        }
    }

    /// A whole number near the operand.
    pub fn integral(&self, narrow: fn(f64) -> f64, direction: Round) -> Outcome {
        if self.width() > 64 {
            return self.round_once(&|_| self.quad(0).round_to_integral(direction));
        }
        self.function(narrow)
    }

    /// `None` if either is a NaN.
    pub fn float_order(&self, left: usize, right: usize) -> Option<Ordering> {
        if self.width() > 64 {
            return self.quad(left).partial_cmp(&self.quad(right));
        }
        self.real(left).partial_cmp(&self.real(right))
    }

    /// The operand that is `wanted` compared with the other. Minus zero counts as less than zero.
    pub fn extreme(&self, wanted: Ordering, nans: Nans) -> Outcome {
        let by_sign = || self.is_negative(1).cmp(&self.is_negative(0));
        match self.float_order(0, 1) {
            Some(order) => self.keep(usize::from(order.then_with(by_sign) == wanted.reverse())),
            None if nans == Nans::Win => self.round(f64::NAN),
            None => self.keep(usize::from(self.real(0).is_nan())),
        }
    }

    /// The first operand, moved into the range from the second to the third.
    pub fn clamp(&self) -> Outcome {
        let is_above = |left, right| self.float_order(left, right) == Some(Ordering::Greater);
        match () {
            _ if is_above(1, 2) => Err(Fault::Poison(Cause::OutOfRange)),
            _ if is_above(1, 0) => self.keep(1),
            _ if is_above(0, 2) => self.keep(2),
            _ => self.keep(0),
        }
    }

    /// Whether the sign bit is set, as it also is in minus zero.
    pub fn is_negative(&self, position: usize) -> bool {
        self.bits(position) & self.of.inputs[position].kind().sign_bit() != 0
    }

    /// The first operand with its sign bit set or cleared.
    pub fn with_sign(&self, is_negative: bool) -> Outcome {
        let kind = self.of.output.kind();
        let magnitude = self.bits(0) & !kind.sign_bit();
        // In a format that spells NaN as minus zero, neither has a sign.
        if magnitude == 0 && kind.is_nan(kind.sign_bit()) {
            return self.keep(0);
        }
        Ok(float_number(magnitude | if is_negative { kind.sign_bit() } else { 0 }, self.width()))
    }

    pub fn is_infinite(&self) -> bool {
        self.of.inputs[0].is_infinite(self.values[0])
    }

    pub fn is_finite(&self) -> bool {
        self.of.inputs[0].kind().is_finite(self.bits(0))
    }

    /// Finite, and neither zero nor subnormal.
    pub fn is_normal(&self) -> bool {
        let kind = self.of.inputs[0].kind();
        let exponent = (self.bits(0) & !kind.sign_bit()) >> (kind.precision() - u32::from(kind != FloatKind::F80));
        self.is_finite() && (exponent != 0 || kind.sign_bit() == 0)
    }

    /// The operand in the result's format.
    pub fn convert(&self) -> Outcome {
        if self.width() <= 64 && self.of.mode.rounding.is_none() && !self.real(0).is_nan() {
            return self.round(self.real(0));
        }
        self.round_quad(self.quad(0))
    }

    /// `operation` of the first operand and the second as a power of two, done in the wider of the two other formats.
    pub fn scaled(&self, operation: QuadOperation) -> Outcome {
        let wide = std::cmp::max_by_key(self.of.inputs[0], self.of.output, |format| format.width).kind();
        let rounded = |kind: FloatKind, value| kind.to_quad(kind.round_quad(value));
        let power = rounded(wide, rounded(FloatKind::F8E8M0FNU, self.quad(1)));
        let result = rounded(wide, operation(self.quad(0), power, Round::NearestTiesToEven).value);
        let flags = self.of.mode.flags;
        let is_ruled_out = |value: Quad| flags.no_nans && value.is_nan() || flags.no_infinities && value.is_infinite();
        if is_ruled_out(power) || is_ruled_out(result) {
            Err(Fault::Poison(Cause::NotFinite))
        } else {
            self.round_quad(result)
        }
    }

    pub fn int_to_float(&self, sign: Sign) -> Outcome {
        let value = self.int(0, sign);
        if let Exact::Small(small) = value
            && value.bit_length() <= f64::MANTISSA_DIGITS
        {
            return Ok(self.of.output.encode(small as i64 as f64));
        }
        // The bits that do not fit only matter in whether any is set.
        let dropped = value.bit_length().saturating_sub(u128::BITS);
        let is_inexact = value.trailing_zeros().is_some_and(|zeros| zeros < dropped);
        let top = (value.to_big().magnitude() >> dropped).to_u128().unwrap_or_default() | u128::from(is_inexact);
        self.round_once(&|round| {
            let size = Quad::from_u128_r(top, round).map(|size| size.scalbn(dropped as i32));
            if value.is_negative() { size.map(|size| -size) } else { size }
        })
    }

    /// Rounds toward zero.
    pub fn float_to_int(&self, sign: Sign) -> Outcome {
        let whole = match self.real(0) {
            real if self.width() <= 64 && real.abs() < i64::MAX as f64 => Some(Exact::Small((real as i64).into())),
            _ => whole_part(self.quad(0)),
        };
        let fitting = whole.filter(|whole| sign.holds(whole, self.of.output.width));
        self.wrap(fitting.ok_or(Fault::Poison(Cause::OutOfRange))?)
    }

    #[cold]
    pub(super) fn keep_float_promises(&self, result: Int) -> Outcome {
        let flags = self.of.mode.flags;
        let is_ruled_out = |(format, number): (Format, &Int)| {
            format.float.is_some()
                && (flags.no_nans && format.decode(number).is_nan()
                    || flags.no_infinities && format.is_infinite(number))
        };
        let is_broken =
            self.of.inputs.into_iter().zip(self.values).chain([(self.of.output, &result)]).any(is_ruled_out);
        if is_broken { Err(Fault::Poison(Cause::NotFinite)) } else { Ok(result) }
    }

    fn bits(&self, position: usize) -> u128 {
        float_bits(self.values[position], self.of.inputs[position].width)
    }

    fn quad(&self, position: usize) -> Quad {
        self.of.inputs[position].quad(self.values[position])
    }

    #[inline]
    fn round(&self, value: f64) -> Outcome {
        if value.is_nan() { self.nan() } else { Ok(self.of.output.encode(value)) }
    }

    /// Machines disagree on which NaN they give. As in LLVM's folds, it is the first among the operands.
    #[cold]
    fn nan(&self) -> Outcome {
        let floats = (0..3).filter(|&position| self.of.inputs[position].float.is_some());
        self.round_quad(floats.map(|position| self.quad(position)).find(|quad| quad.is_nan()).unwrap_or(Quad::NAN))
    }

    fn round_once(&self, compute: &dyn Fn(Round) -> StatusAnd<Quad>) -> Outcome {
        if self.of.output.kind() == FloatKind::F128 {
            return self.round_quad(compute(Round::NearestTiesToEven).value);
        }
        // Rounding to odd keeps the second rounding from seeing a false tie.
        let StatusAnd { value, status } = compute(Round::TowardZero);
        let sticky = status.contains(Status::INEXACT) && value.is_finite();
        self.round_quad(Quad::from_bits(value.to_bits() | u128::from(sticky)))
    }

    fn round_quad(&self, value: Quad) -> Outcome {
        let quiet_bit = u128::from(value.is_nan()) << (Quad::PRECISION - 2);
        let (value, kind) = (Quad::from_bits(value.to_bits() | quiet_bit), self.of.output.kind());
        let bits = match self.of.mode.rounding {
            Some(direction) if value.is_finite() => round_toward(kind, value, direction),
            _ => kind.round_quad(value),
        };
        Ok(float_number(bits, kind.width()))
    }
}

/// `None` unless `value` is finite.
pub fn whole_part(value: Quad) -> Option<Exact> {
    if !value.is_finite_non_zero() {
        return value.is_zero().then_some(Exact::ZERO);
    }
    let shift = (value.ilogb() - Quad::PRECISION as i32).max(0);
    let top = value.scalbn(-shift).to_i128_r(i128::BITS as usize, Round::TowardZero, &mut false).value;
    Some((BigInt::from(top) << shift).into())
}

/// Rounds a finite value by choosing between its two neighbours in `kind`, whose bits are consecutive.
fn round_toward(kind: FloatKind, value: Quad, direction: Round) -> u128 {
    if kind == FloatKind::F80 {
        return FloatConvert::<X87DoubleExtended>::convert_r(value, direction, &mut false).value.to_bits();
    }
    let (nearest, size) = (kind.round_quad(value), value.abs());
    let size_of = |bits| kind.to_quad(bits).abs();
    if size_of(nearest) == size {
        return nearest;
    }
    let inner = if size_of(nearest) < size { nearest } else { nearest.saturating_sub(1) };
    let goes_outward = match direction {
        Round::TowardZero => false,
        Round::TowardPositive => !value.is_negative(),
        Round::TowardNegative => value.is_negative(),
        Round::NearestTiesToAway if (size - size_of(inner)).value == (size_of(inner + 1) - size).value => true,
        Round::NearestTiesToAway | Round::NearestTiesToEven => return nearest,
    };
    // A format without infinities and NaNs has nothing beyond its largest value.
    if goes_outward && (inner + 1) & kind.sign_bit().wrapping_sub(1) != 0 { inner + 1 } else { inner }
}
