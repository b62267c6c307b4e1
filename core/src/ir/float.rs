//! Float formats. A value is its bits, in the low end of a `u128`.

use rustc_apfloat::ieee::{Double, Quad, X87DoubleExtended};
use rustc_apfloat::{Float, FloatConvert, Round, Status};

use super::{Attr, AttrKind, Ir, Type, TypeKind};

struct FloatSemantics {
    kind: FloatKind,
    name: &'static str,
    exponent_bits: u32,
    /// The bits below the exponent. In `f80` they include the leading one.
    fraction_bits: u32,
    bias: i32,
    specials: Specials,
}

/// Which bit patterns are not plain numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// The highest exponent holds the infinities and the NaNs.
    Ieee,
    /// No infinity; all ones is NaN.
    NanOnly,
    /// No infinity; what would be minus zero is NaN.
    NanForMinusZero,
    None,
    /// Powers of two alone: no sign, no zero, no infinity; all ones is NaN.
    Scale,
}

macro_rules! formats {
    ($($kind:ident $name:literal $exponent_bits:literal $fraction_bits:literal $bias:literal $specials:ident,)*) => {
        /// The format of a float type.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind { $(#[doc = concat!("`", $name, "`.")] $kind),* }

        const FORMATS: &[FloatSemantics] = &[$(FloatSemantics {
            kind: FloatKind::$kind,
            name: $name,
            exponent_bits: $exponent_bits,
            fraction_bits: $fraction_bits,
            bias: $bias,
            specials: Specials::$specials,
        }),*];
    };
}

formats! {
    // kind        name            exponent fraction bias specials
    F32            "f32"            8   23    127 Ieee,
    F64            "f64"           11   52   1023 Ieee,
    F16            "f16"            5   10     15 Ieee,
    BF16           "bf16"           8    7    127 Ieee,
    TF32           "tf32"           8   10    127 Ieee,
    F80            "f80"           15   64  16383 Ieee,
    F128           "f128"          15  112  16383 Ieee,
    F8E5M2         "f8E5M2"         5    2     15 Ieee,
    F8E4M3         "f8E4M3"         4    3      7 Ieee,
    F8E3M4         "f8E3M4"         3    4      3 Ieee,
    F8E4M3FN       "f8E4M3FN"       4    3      7 NanOnly,
    F8E5M2FNUZ     "f8E5M2FNUZ"     5    2     16 NanForMinusZero,
    F8E4M3FNUZ     "f8E4M3FNUZ"     4    3      8 NanForMinusZero,
    F8E4M3B11FNUZ  "f8E4M3B11FNUZ"  4    3     11 NanForMinusZero,
    F8E8M0FNU      "f8E8M0FNU"      8    0    127 Scale,
    F6E2M3FN       "f6E2M3FN"       2    3      1 None,
    F6E3M2FN       "f6E3M2FN"       3    2      3 None,
    F4E2M1FN       "f4E2M1FN"       2    1      1 None,
}

impl FloatKind {
    pub(crate) fn all() -> impl Iterator<Item = FloatKind> {
        FORMATS.iter().map(|format| format.kind)
    }

    pub(crate) fn named(name: &str) -> Option<FloatKind> {
        Self::all().find(|kind| kind.name() == name)
    }

    fn format(self) -> &'static FloatSemantics {
        &FORMATS[self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        self.format().name
    }

    pub(crate) fn width(self) -> u32 {
        let format = self.format();
        u32::from(format.specials != Specials::Scale) + format.exponent_bits + format.fraction_bits
    }

    /// The bits of a significand, counting the leading one.
    pub(crate) fn precision(self) -> u32 {
        self.format().fraction_bits + u32::from(self != FloatKind::F80)
    }

    /// How many decimal digits tell all its values apart, by LLVM's estimate: 59/196 is just under log10(2).
    pub(crate) fn decimal_digits(self) -> usize {
        2 + self.precision() as usize * 59 / 196
    }

    /// The mask of the sign; zero for the format that has none.
    pub(crate) fn sign_bit(self) -> u128 {
        if self.format().specials == Specials::Scale { 0 } else { 1 << (self.width() - 1) }
    }

    /// The same magnitude with the other sign. In a format without minus zero, zero and NaN stay as they are.
    pub(crate) fn negate(self, bits: u128) -> u128 {
        let has_no_sign = self.format().specials == Specials::NanForMinusZero && bits & !self.sign_bit() == 0;
        if has_no_sign { bits } else { bits ^ self.sign_bit() }
    }

    /// Whether an `f64` holds every value of this format.
    pub(crate) fn fits_f64(self) -> bool {
        self.width() <= 64
    }

    /// Whether `other` holds every value of this format.
    pub(crate) fn is_within(self, other: FloatKind) -> bool {
        let (own, theirs) = (self.format(), other.format());
        let keeps_specials =
            other.has_infinity() || (own.specials, theirs.specials) == (Specials::None, Specials::NanOnly);
        let top_exponent = |format: &FloatSemantics| {
            (1 << format.exponent_bits)
                - format.bias
                - i32::from(matches!(format.specials, Specials::Ieee | Specials::Scale))
        };
        keeps_specials
            && self.precision() <= other.precision()
            && own.bias <= theirs.bias
            && top_exponent(own) <= top_exponent(theirs)
    }

    pub(crate) fn has_infinity(self) -> bool {
        self.format().specials == Specials::Ieee
    }

    pub(crate) fn is_nan(self, bits: u128) -> bool {
        self.decode(bits).is_nan()
    }

    pub(crate) fn is_finite(self, bits: u128) -> bool {
        if self.fits_f64() { self.decode(bits).is_finite() } else { self.to_quad(bits).is_finite() }
    }

    /// The value of `bits`: exact, except that `f80` and `f128` are rounded.
    #[inline]
    pub(crate) fn decode(self, bits: u128) -> f64 {
        match self {
            FloatKind::F32 => f32::from_bits(bits as u32).into(),
            FloatKind::F64 => f64::from_bits(bits as u64),
            FloatKind::F80 | FloatKind::F128 => {
                f64::from_bits(recode::<_, Double>(self.to_quad(bits)).to_bits() as u64)
            }
            _ => self.format().decode(bits as u64),
        }
    }

    /// The nearest value, ties to even. What is too large becomes infinity, else NaN, else the largest value.
    #[inline]
    pub(crate) fn encode(self, value: f64) -> u128 {
        match self {
            FloatKind::F32 => (value as f32).to_bits().into(),
            FloatKind::F64 => value.to_bits().into(),
            FloatKind::F80 | FloatKind::F128 => self.round_quad(FloatKind::F64.to_quad(value.to_bits().into())),
            _ => self.format().encode(value).into(),
        }
    }

    /// The value nearest to a decimal number, rounded once as [`encode`](Self::encode) does.
    pub(crate) fn parse_decimal(self, text: &str) -> Option<u128> {
        let double: f64 = text.parse().ok()?;
        // Rounding by way of `f64` goes wrong only where that lands on a tie of this format.
        let is_clear_of_ties = || double == 0.0 || self.encode(double.next_down()) == self.encode(double.next_up());
        match self {
            FloatKind::F64 => Some(self.encode(double)),
            FloatKind::F128 => text.parse().ok().map(Quad::to_bits),
            _ if self.fits_f64() && is_clear_of_ties() => Some(self.encode(double)),
            _ => {
                let cut = Quad::from_str_r(text, Round::TowardZero).ok()?;
                let is_inexact = cut.status.contains(Status::INEXACT);
                Some(self.round_quad(Quad::from_bits(cut.value.to_bits() | u128::from(is_inexact))))
            }
        }
    }

    /// The nearest value of another format, and whether it is the same value.
    pub(crate) fn convert(self, bits: u128, target: FloatKind) -> (u128, bool) {
        let value = self.to_quad(bits);
        let converted = target.round_quad(value);
        (converted, target.to_quad(converted).bitwise_eq(value))
    }

    /// The value of `bits` in the format that holds all the others.
    pub(crate) fn to_quad(self, bits: u128) -> Quad {
        match self {
            FloatKind::F128 => Quad::from_bits(bits),
            FloatKind::F80 => recode(X87DoubleExtended::from_bits(bits)),
            _ => recode(Double::from_bits(self.decode(bits).to_bits().into())),
        }
    }

    /// Like [`encode`](Self::encode), from the widest format.
    pub(crate) fn round_quad(self, value: Quad) -> u128 {
        match self {
            FloatKind::F128 => value.to_bits(),
            FloatKind::F80 => recode::<_, X87DoubleExtended>(value).to_bits(),
            FloatKind::F64 => recode::<_, Double>(value).to_bits(),
            _ => {
                // Rounding to odd on the way keeps the second rounding from seeing a false tie.
                let mut is_inexact = false;
                let cut: Double = value.convert_r(Round::TowardZero, &mut is_inexact).value;
                self.encode(f64::from_bits(cut.to_bits() as u64 | u64::from(is_inexact)))
            }
        }
    }
}

fn recode<From: FloatConvert<To>, To: Float>(value: From) -> To {
    value.convert(&mut false).value
}

const F64_FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The formats narrower than `f32`. A magnitude is the bits without the sign; they order as their values do.
impl FloatSemantics {
    fn all_ones(&self) -> u64 {
        (1 << (self.exponent_bits + self.fraction_bits)) - 1
    }

    fn fraction_mask(&self) -> u64 {
        (1 << self.fraction_bits) - 1
    }

    fn largest_magnitude(&self) -> u64 {
        match self.specials {
            Specials::Ieee => self.all_ones() - self.fraction_mask() - 1,
            Specials::NanOnly | Specials::Scale => self.all_ones() - 1,
            Specials::NanForMinusZero | Specials::None => self.all_ones(),
        }
    }

    fn decode(&self, bits: u64) -> f64 {
        let (magnitude, fraction) = (bits & self.all_ones(), bits & self.fraction_mask());
        let exponent = (magnitude >> self.fraction_bits) as i32;
        let is_special = magnitude > self.largest_magnitude();
        let size = match self.specials {
            Specials::NanForMinusZero if bits == self.all_ones() + 1 => return f64::NAN,
            Specials::Ieee if is_special => {
                f64::from_bits(f64::INFINITY.to_bits() | fraction << (F64_FRACTION_BITS - self.fraction_bits))
            }
            _ if is_special => f64::NAN,
            Specials::Scale => libm::scalbn(1.0, exponent - self.bias),
            _ => {
                let significand = fraction | u64::from(exponent != 0) << self.fraction_bits;
                libm::scalbn(significand as f64, exponent.max(1) - self.bias - self.fraction_bits as i32)
            }
        };
        if bits > self.all_ones() { -size } else { size }
    }

    fn encode(&self, value: f64) -> u64 {
        let sign = if value.is_sign_negative() { self.all_ones() + 1 } else { 0 };
        let magnitude = if value.is_finite() { self.round(value.abs()) } else { u64::MAX };
        let fits = magnitude <= self.largest_magnitude();
        match self.specials {
            Specials::Scale if fits && value >= 0.0 => magnitude,
            Specials::Scale => self.all_ones(),
            Specials::NanForMinusZero if magnitude == 0 => 0,
            _ if fits => sign | magnitude,
            Specials::Ieee if value.is_nan() => {
                let payload = value.to_bits() >> (F64_FRACTION_BITS - self.fraction_bits) & self.fraction_mask();
                sign | (self.largest_magnitude() + 1) | 1 << (self.fraction_bits - 1) | payload
            }
            Specials::Ieee | Specials::NanOnly => sign | (self.largest_magnitude() + 1),
            Specials::NanForMinusZero => self.all_ones() + 1,
            Specials::None => sign | self.largest_magnitude(),
        }
    }

    /// The magnitude nearest to `size`, as if the exponent had no upper bound.
    fn round(&self, size: f64) -> u64 {
        let lacks_zero = self.specials == Specials::Scale;
        let lowest = i32::from(!lacks_zero) - self.bias;
        let exponent = libm::ilogb(size).max(lowest);
        let significand = libm::scalbn(size, self.fraction_bits as i32 - exponent).round_ties_even() as u64;
        // The leading one, or a carry out of the fraction, adds itself to the exponent.
        ((((exponent - lowest) as u64) << self.fraction_bits) + significand).saturating_sub(lacks_zero.into())
    }
}

impl Ir {
    pub fn float_type(&self, kind: FloatKind) -> Type {
        self.make_type(TypeKind::Float(kind))
    }

    /// A float attribute with the value of its type that is nearest to `value`.
    pub fn float_attr(&self, ty: Type, value: f64) -> Attr {
        let kind = self.float_kind(ty).expect("a float attribute has a float type");
        self.make_attr(AttrKind::Float(ty, kind.encode(value)))
    }

    /// A float attribute's value; see [`FloatKind::decode`].
    pub fn as_float(&self, attr: Attr) -> Option<f64> {
        let AttrKind::Float(ty, bits) = *self.attr_kind(attr) else { return None };
        Some(self.float_kind(ty)?.decode(bits))
    }
}

#[cfg(test)]
mod tests {
    use rustc_apfloat::ieee::{BFloat, Float8E4M3FN, Float8E5M2, Half};

    use super::*;

    #[test]
    fn every_number_of_a_narrow_format_survives_f64() {
        for kind in FloatKind::all().filter(|kind| kind.width() <= 16) {
            for bits in (0..1 << kind.width()).filter(|&bits| !kind.is_nan(bits)) {
                assert_eq!(kind.encode(kind.decode(bits)), bits, "{}", kind.name());
            }
        }
    }

    fn rounds_like<F: Float>(kind: FloatKind)
    where
        Double: FloatConvert<F>,
    {
        for bits in 0..kind.sign_bit() - 1 {
            let tie = (kind.decode(bits) + kind.decode(bits + 1)) / 2.0;
            for value in [tie.next_down(), tie, tie.next_up(), -tie, tie * 1.3].into_iter().filter(|it| !it.is_nan()) {
                let wanted = recode::<_, F>(Double::from_bits(value.to_bits().into())).to_bits();
                assert_eq!(kind.encode(value), wanted, "{value} as {}", kind.name());
            }
        }
    }

    #[test]
    fn rounding_agrees_with_apfloat_around_every_tie() {
        rounds_like::<Half>(FloatKind::F16);
        rounds_like::<BFloat>(FloatKind::BF16);
        rounds_like::<Float8E5M2>(FloatKind::F8E5M2);
        rounds_like::<Float8E4M3FN>(FloatKind::F8E4M3FN);
    }

    #[test]
    fn a_decimal_is_rounded_once() {
        let one = FloatKind::F32.encode(1.0);
        assert_eq!(FloatKind::F32.parse_decimal("1.000000059604644775390625"), Some(one));
        assert_eq!(FloatKind::F32.parse_decimal("1.000000059604644775390625000001"), Some(one + 1));
        assert_eq!(FloatKind::F16.parse_decimal("-65519.99999999999999999"), Some(0xFBFF));
        assert_eq!(FloatKind::F16.parse_decimal("65520.0"), Some(0x7C00));
        assert_eq!(FloatKind::F80.parse_decimal("0.1"), Some(0x3FFB_CCCC_CCCC_CCCC_CCCD));
        assert_eq!(FloatKind::F80.parse_decimal("1.0e99999999999"), Some(0x7FFF_8000_0000_0000_0000));
        assert_eq!(FloatKind::F128.parse_decimal("0.1"), Some(0x3FFB_9999_9999_9999_9999_9999_9999_999A));
    }

    #[test]
    fn narrowing_rounds_once() {
        let just_above_a_tie = FloatKind::F128.encode(1.0 + 0.5f64.powi(24)) + 1;
        let (bits, is_exact) = FloatKind::F128.convert(just_above_a_tie, FloatKind::F32);
        assert_eq!((bits, is_exact), (1.0f32.next_up().to_bits().into(), false));
    }
}
