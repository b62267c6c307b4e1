//! The float primitives, and what each gives for numbers.
//!
//! Formats up to `f64` compute in `f64` and round once more, which is harmless for the basic operations
//! because `f64` has over twice the precision of the next format. `f80` and `f128` compute in software.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::ToPrimitive;
use rustc_apfloat::ieee::{Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status, StatusAnd};

use super::{Exact, Format, Function, Primitive, Sign};
use crate::ir::{FloatKind, Int};

/// An operation of `rustc_apfloat`.
type QuadOperation = fn(Quad, Quad, Round) -> StatusAnd<Quad>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FloatOperator {
    Add,
    Sub,
    Mul,
    Div,
    /// Has the dividend's sign.
    Rem,
    Fma,
    /// This and the next two change only the sign bit.
    Negate,
    Abs,
    CopySign,
    Compare(Orders),
    /// The operand that compares so with the other. Minus zero counts as less than zero.
    Extreme(Ordering, Nans),
    Is(Class),
    Convert,
    FromInt(Sign),
    /// Rounds toward zero. It gives zero for a float that [is outside](Self::IsOutside) the result's range.
    ToInt(Sign),
    /// Whether no integer of this width is the float, rounded toward zero.
    IsOutside(Sign, u32),
    Function(Function),
    Atan2,
    Pow,
    /// The exponent is a signed integer.
    PowInt,
    /// The product and the quotient of floats of any two formats, rounded to a third.
    ScaleUp,
    ScaleDown,
}

/// A set of the ways in which two floats can compare. `None` is the way of a NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orders(u8);

impl Orders {
    pub const ALL: [Option<Ordering>; 4] = [Some(Ordering::Less), Some(Ordering::Equal), Some(Ordering::Greater), None];

    pub fn those(holds: impl Fn(Option<Ordering>) -> bool) -> Orders {
        Orders(Orders::ALL.into_iter().filter(|&order| holds(order)).map(Orders::bit).sum())
    }

    pub fn contains(self, order: Option<Ordering>) -> bool {
        self.0 & Orders::bit(order) != 0
    }

    fn bit(order: Option<Ordering>) -> u8 {
        1 << order.map_or(3, |order| order as i8 + 1)
    }
}

/// What a minimum or maximum does with one NaN.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Nans {
    Win,
    Lose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    Nan,
    Infinite,
    NotFinite,
    /// Finite, and neither zero nor subnormal.
    Normal,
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

/// A float primitive and its operands.
pub(super) struct Floats<'a> {
    pub of: &'a Primitive,
    pub values: [&'a Int; 3],
}

impl Floats<'_> {
    /// `None` for a function of the math library on `f80` or `f128`: the library has none.
    #[inline(always)]
    pub fn apply(&self, operator: FloatOperator) -> Option<Int> {
        let truth = |holds: bool| Int::Small(-i64::from(holds));
        let is_wide = self.width() > 64;
        Some(match operator {
            FloatOperator::Add => self.basic(|a, b| a + b, Float::add_r),
            FloatOperator::Sub => self.basic(|a, b| a - b, Float::sub_r),
            FloatOperator::Mul => self.basic(|a, b| a * b, Float::mul_r),
            FloatOperator::Div => self.basic(|a, b| a / b, Float::div_r),
            FloatOperator::Rem => self.basic(libm::fmod, |a, b, _| a.c_fmod(b)),
            FloatOperator::Fma => self.fused_multiply_add(),
            FloatOperator::Negate => self.with_sign(!self.is_negative(0)),
            FloatOperator::Abs => self.with_sign(false),
            FloatOperator::CopySign => self.with_sign(self.is_negative(1)),
            FloatOperator::Compare(orders) => truth(orders.contains(self.order())),
            FloatOperator::Extreme(wanted, nans) => self.extreme(wanted, nans),
            FloatOperator::Is(class) => truth(self.is_in(class)),
            FloatOperator::Convert => self.convert(),
            FloatOperator::FromInt(sign) => self.int_to_float(sign),
            FloatOperator::ToInt(sign) => self.float_to_int(sign, self.of.output.width).unwrap_or(Int::Small(0)),
            FloatOperator::IsOutside(sign, width) => truth(self.float_to_int(sign, width).is_none()),
            FloatOperator::Function(function) if is_wide => {
                let direction = function.direction()?;
                self.round_once(&|_| self.quad(0).round_to_integral(direction))
            }
            FloatOperator::Atan2 | FloatOperator::Pow | FloatOperator::PowInt if is_wide => return None,
            FloatOperator::Function(function) => self.round(function.routine()(self.real(0))),
            FloatOperator::Atan2 => self.round(libm::atan2(self.real(0), self.real(1))),
            FloatOperator::Pow => self.round(libm::pow(self.real(0), self.real(1))),
            FloatOperator::PowInt => self.power_of_int(),
            FloatOperator::ScaleUp => self.scaled(Float::mul_r),
            FloatOperator::ScaleDown => self.scaled(Float::div_r),
        })
    }

    fn width(&self) -> u32 {
        self.of.inputs[0].width
    }

    #[inline]
    fn real(&self, position: usize) -> f64 {
        self.of.inputs[position].decode(self.values[position])
    }

    /// One of the operations that IEEE 754 rounds correctly.
    #[inline]
    fn basic(&self, narrow: impl Fn(f64, f64) -> f64, wide: QuadOperation) -> Int {
        if self.width() > 64 {
            return self.round_once(&|round| wide(self.quad(0), self.quad(1), round));
        }
        self.round(narrow(self.real(0), self.real(1)))
    }

    fn power_of_int(&self) -> Int {
        let (base, exponent) = (self.real(0), self.values[1].to_big());
        // A large exponent loses its parity as a float, so the sign is settled apart.
        let size = libm::pow(base.abs(), exponent.to_f64().unwrap_or(f64::NAN));
        self.round(if exponent.bit(0) { size.copysign(base) } else { size })
    }

    fn fused_multiply_add(&self) -> Int {
        let [a, b, c] = [0, 1, 2].map(|position| self.real(position));
        match self.of.output.kind() {
            FloatKind::F32 => self.round(libm::fmaf(a as f32, b as f32, c as f32).into()),
            FloatKind::F64 => self.round(libm::fma(a, b, c)),
            _ => self.round_once(&|round| self.quad(0).mul_add_r(self.quad(1), self.quad(2), round)),
        }
    }

    /// How the first operand compares with the second; `None` if either is a NaN.
    #[inline]
    fn order(&self) -> Option<Ordering> {
        if self.width() > 64 {
            return self.quad(0).partial_cmp(&self.quad(1));
        }
        self.real(0).partial_cmp(&self.real(1))
    }

    #[inline]
    fn extreme(&self, wanted: Ordering, nans: Nans) -> Int {
        let by_sign = || self.is_negative(1).cmp(&self.is_negative(0));
        match self.order() {
            Some(order) => self.values[usize::from(order.then_with(by_sign) == wanted.reverse())].clone(),
            None if nans == Nans::Win => self.nan(),
            None => self.values[usize::from(self.real(0).is_nan())].clone(),
        }
    }

    /// Whether the sign bit is set, as it also is in minus zero.
    fn is_negative(&self, position: usize) -> bool {
        self.bits(position) & self.of.inputs[position].kind().sign_bit() != 0
    }

    /// The first operand with its sign bit set or cleared.
    fn with_sign(&self, is_negative: bool) -> Int {
        let kind = self.of.output.kind();
        let magnitude = self.bits(0) & !kind.sign_bit();
        // In a format that spells NaN as minus zero, neither has a sign.
        if magnitude == 0 && kind.is_nan(kind.sign_bit()) {
            return self.values[0].clone();
        }
        float_number(magnitude | if is_negative { kind.sign_bit() } else { 0 }, self.width())
    }

    fn is_in(&self, class: Class) -> bool {
        let kind = self.of.inputs[0].kind();
        let exponent = || (self.bits(0) & !kind.sign_bit()) >> (kind.precision() - u32::from(kind != FloatKind::F80));
        match class {
            Class::Nan => self.real(0).is_nan(),
            Class::Infinite => self.of.inputs[0].is_infinite(self.values[0]),
            Class::NotFinite => !self.real(0).is_finite() && !kind.is_finite(self.bits(0)),
            Class::Normal => kind.is_finite(self.bits(0)) && (exponent() != 0 || kind.sign_bit() == 0),
        }
    }

    fn convert(&self) -> Int {
        if self.width() <= 64 && self.of.rounding.is_none() && !self.real(0).is_nan() {
            return self.round(self.real(0));
        }
        self.round_quad(self.quad(0))
    }

    fn scaled(&self, operation: QuadOperation) -> Int {
        self.round_quad(operation(self.quad(0), self.quad(1), Round::NearestTiesToEven).value)
    }

    fn int_to_float(&self, sign: Sign) -> Int {
        let value = sign.read(self.values[0], self.width());
        if let Exact::Small(small) = value
            && value.bit_length() <= f64::MANTISSA_DIGITS
        {
            return self.of.output.encode(small as i64 as f64);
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

    /// Rounds toward zero; `None` if `width` bits cannot hold that.
    fn float_to_int(&self, sign: Sign, width: u32) -> Option<Int> {
        let whole = match self.real(0) {
            real if self.width() <= 64 && real.abs() < i64::MAX as f64 => Some(Exact::Small((real as i64).into())),
            _ => whole_part(self.quad(0)),
        };
        whole.filter(|whole| sign.holds(whole, width)).map(|whole| whole.wrap(width))
    }

    fn bits(&self, position: usize) -> u128 {
        float_bits(self.values[position], self.of.inputs[position].width)
    }

    fn quad(&self, position: usize) -> Quad {
        self.of.inputs[position].quad(self.values[position])
    }

    #[inline]
    fn round(&self, value: f64) -> Int {
        if value.is_nan() { self.nan() } else { self.of.output.encode(value) }
    }

    /// Machines disagree on which NaN they give. As in LLVM's folds, it is the first among the operands.
    #[cold]
    fn nan(&self) -> Int {
        let floats = (0..3).filter(|&position| self.of.inputs[position].float.is_some());
        self.round_quad(floats.map(|position| self.quad(position)).find(|quad| quad.is_nan()).unwrap_or(Quad::NAN))
    }

    fn round_once(&self, compute: &dyn Fn(Round) -> StatusAnd<Quad>) -> Int {
        if self.of.output.kind() == FloatKind::F128 {
            return self.round_quad(compute(Round::NearestTiesToEven).value);
        }
        // Rounding to odd keeps the second rounding from seeing a false tie.
        let StatusAnd { value, status } = compute(Round::TowardZero);
        let sticky = status.contains(Status::INEXACT) && value.is_finite();
        self.round_quad(Quad::from_bits(value.to_bits() | u128::from(sticky)))
    }

    fn round_quad(&self, value: Quad) -> Int {
        let quiet_bit = u128::from(value.is_nan()) << (Quad::PRECISION - 2);
        let (value, kind) = (Quad::from_bits(value.to_bits() | quiet_bit), self.of.output.kind());
        let bits = match self.of.rounding {
            Some(direction) if value.is_finite() => round_toward(kind, value, direction),
            _ => kind.round_quad(value),
        };
        float_number(bits, kind.width())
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
