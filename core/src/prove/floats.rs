//! Float primitives as terms on their bits, for the formats of IEEE 754.
//!
//! Signs, classes and comparisons are cheap, and are always spelt out. Arithmetic stays a node of its own, which the
//! solver replaces by its [`definition`] only if it must. Every term here may give any NaN for another.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::graph::Graph;
use crate::exec::scalar::Sign::{self, Signed, Unsigned};
use crate::exec::scalar::{Class, FloatOperator, Format, Nans, Operator, Orders, Primitive, Term};

/// The width in which exponents are computed. It holds the sum of any three.
const EXPONENT: u32 = 14;

/// Whether the prover knows numbers of this format.
pub fn is_modelled(format: Format) -> bool {
    match format.float {
        Some(kind) => kind.has_infinity() && kind.fits_f64(),
        None => (1..=256).contains(&format.width),
    }
}

/// Whether two numbers have the same bits, or are both NaNs.
pub fn are_same<'g>(a: Term<'g>, b: Term<'g>) -> Term<'g> {
    let are_equal = a.equals(b);
    if a.format.float.is_none() || are_equal.is_surely(true) {
        return are_equal;
    }
    are_equal | a.is_in(Class::Nan) & b.read_as(a.format).is_in(Class::Nan)
}

impl Graph<'_> {
    pub(super) fn simpler_float<'g>(
        &'g self,
        operator: FloatOperator,
        primitive: &Primitive,
        [a, b, _]: [Term<'g>; 3],
    ) -> Option<Term<'g>> {
        let (format, with) = (a.format, |operator, other| a.with(Operator::Float(operator), other));
        let right = self.bits(b.id).filter(|_| b.format.float.is_some()).map(|bits| b.format.decode(&bits));
        Some(match (operator, right) {
            (FloatOperator::Negate, _) => a ^ a.least(),
            (FloatOperator::Abs, _) => magnitude(a),
            (FloatOperator::CopySign, _) => magnitude(a) | b & b.least(),
            (FloatOperator::Is(class), _) => is_in(a, class),
            (FloatOperator::Compare(orders), _) => {
                self.any(Orders::ALL.into_iter().filter(|&it| orders.contains(it)).map(|it| compares(a, it, b)))
            }
            (FloatOperator::Extreme(wanted, nans), _) => {
                let better = if wanted == Less { precedes(b, a) } else { precedes(a, b) }.select(b, a);
                let [if_a, if_b] = if nans == Nans::Win { [a, b] } else { [b, a] };
                is_in(a, Class::Nan).select(if_a, is_in(b, Class::Nan).select(if_b, better))
            }
            _ if primitive.rounding.is_some() => return None,
            (FloatOperator::Sub, _) => with(FloatOperator::Add, b ^ b.least()),
            (FloatOperator::Add, Some(zero @ 0.0)) if zero.is_sign_negative() => a,
            (FloatOperator::Mul, Some(1.0)) => a,
            (FloatOperator::Mul, Some(-1.0)) => a ^ a.least(),
            (FloatOperator::Mul, Some(2.0)) => with(FloatOperator::Add, a),
            (FloatOperator::Div, Some(divisor)) => {
                let (is_power_of_two, inverse) = (libm::frexp(divisor).0.abs() == 0.5, 1.0 / divisor);
                let is_exact =
                    is_power_of_two && inverse.is_finite() && format.decode(&format.encode(inverse)) == inverse;
                is_exact.then(|| with(FloatOperator::Mul, a.like(format.encode(inverse))))?
            }
            _ => return None,
        })
    }
}

/// What a float primitive gives, bit by bit. There is none for a library function, or for a rounding mode.
pub fn definition<'g>(primitive: &Primitive, [a, b, _]: [Term<'g>; 3]) -> Option<Term<'g>> {
    let (Operator::Float(operator), None) = (primitive.operator, primitive.rounding) else { return None };
    let output = primitive.output;
    let term = match operator {
        FloatOperator::Add => sum(a, b),
        FloatOperator::Mul => product(a, b),
        FloatOperator::Div => quotient(a, b),
        FloatOperator::Convert => {
            with_specials(is_in(a, Class::Nan), is_in(a, Class::Infinite), Unpacked::of(a), output)
        }
        FloatOperator::FromInt(sign) => {
            let is_negative = if sign == Signed { a.is_negative() } else { a.is(0) & !a.is(0) };
            let exponent = a.like(0).resize(Unsigned, EXPONENT);
            Unpacked { is_negative, significand: is_negative.select(-a, a), exponent }.round(output)
        }
        FloatOperator::ToInt(sign) => {
            let (is_outside, whole) = whole_part(a, sign, output.width);
            is_outside.select(whole.like(0), whole)
        }
        FloatOperator::IsOutside(sign, width) => whole_part(a, sign, width).0,
        _ => return None,
    };
    Some(term.read_as(output))
}

/// How many bits lie below the exponent.
fn fraction_bits(format: Format) -> u32 {
    format.float.map_or(0, |kind| kind.precision() - 1)
}

fn bias(format: Format) -> i64 {
    (1 << (format.width - fraction_bits(format) - 2)) - 1
}

fn magnitude(float: Term) -> Term {
    float & !float.least()
}

fn infinity(like: Term) -> Term {
    like.least() - like.power_of_two(fraction_bits(like.format))
}

fn is_in(float: Term, class: Class) -> Term {
    let (size, infinity) = (magnitude(float), infinity(float));
    match class {
        Class::Nan => infinity.less(Unsigned, size),
        Class::Infinite => size.equals(infinity),
        Class::NotFinite => !size.less(Unsigned, infinity),
        Class::Normal => {
            size.less(Unsigned, infinity) & !size.less(Unsigned, size.power_of_two(fraction_bits(float.format)))
        }
    }
}

/// The order of floats that are not NaNs, in which minus zero comes before zero.
fn precedes<'g>(a: Term<'g>, b: Term<'g>) -> Term<'g> {
    let key = |float: Term<'g>| float.is_negative().select(float ^ !float.least(), float);
    key(a).less(Signed, key(b))
}

fn compares<'g>(a: Term<'g>, order: Option<Ordering>, b: Term<'g>) -> Term<'g> {
    let has_nan = is_in(a, Class::Nan) | is_in(b, Class::Nan);
    let are_zeros = magnitude(a).is(0) & magnitude(b).is(0);
    match order {
        None => has_nan,
        Some(Equal) => !has_nan & (are_zeros | a.equals(b)),
        Some(Less) => !has_nan & !are_zeros & precedes(a, b),
        Some(Greater) => !has_nan & !are_zeros & precedes(b, a),
    }
}

/// The number `significand * 2^exponent`, with a sign.
#[derive(Clone, Copy)]
struct Unpacked<'g> {
    is_negative: Term<'g>,
    significand: Term<'g>,
    exponent: Term<'g>,
}

impl<'g> Unpacked<'g> {
    /// `float` must be finite.
    fn of(float: Term<'g>) -> Unpacked<'g> {
        let fraction = fraction_bits(float.format);
        let field = down(magnitude(float), fraction).resize(Unsigned, EXPONENT);
        let (low, is_subnormal) = (float.resize(Unsigned, fraction).resize(Unsigned, fraction + 1), field.is(0));
        Unpacked {
            is_negative: float.is_negative(),
            significand: is_subnormal.select(low, low | low.least()),
            exponent: is_subnormal.select(field.like(1), field) - field.like(bias(float.format) + i64::from(fraction)),
        }
    }

    /// The same number, with the top bit of a significand of `width` bits set, unless it is zero.
    fn normalized(self, width: u32) -> Unpacked<'g> {
        let wide = self.significand.resize(Unsigned, width);
        let zeros = wide.apply(Operator::LeadingZeros, &[], wide.format);
        Unpacked { significand: wide << zeros, exponent: self.exponent - zeros.resize(Unsigned, EXPONENT), ..self }
    }

    /// The nearest float, ties to even.
    fn round(self, format: Format) -> Term<'g> {
        let fraction = fraction_bits(format);
        let width = self.significand.width().max(fraction + 3);
        let Unpacked { significand, exponent, .. } = self.normalized(width);
        // What the exponent field would be, less the one that the leading bit adds to it.
        let field = exponent + exponent.like(i64::from(width) - 2 + bias(format));
        let (is_subnormal, zero) = (field.is_negative(), field.like(0));
        let aligned = down_keeping_sticky(significand, is_subnormal.select(-field, zero));

        let dropped = width - fraction - 1;
        let (kept, rest) = (down(aligned, dropped), aligned.resize(Unsigned, dropped));
        let rounds_up = rest.least().less(Unsigned, rest) | rest.equals(rest.least()) & kept.resize(Unsigned, 1);
        let wide = |term: Term<'g>| term.resize(Unsigned, EXPONENT + fraction + 1);
        let size = up(wide(is_subnormal.select(zero, field)), fraction) + wide(kept) + wide(rounds_up);
        let narrow = size.resize(Unsigned, format.width).read_as(format);
        let limited = size.less(Unsigned, wide(infinity(narrow))).select(narrow, infinity(narrow));
        signed(self.is_negative, self.significand.is(0).select(narrow.like(0), limited))
    }
}

fn up(term: Term, distance: u32) -> Term {
    term << term.like(i64::from(distance))
}

fn down(term: Term, distance: u32) -> Term {
    term.shift_right(Unsigned, term.like(i64::from(distance)))
}

/// A distance that is not negative, in the width of the `term` that is shifted by it.
fn distance_for<'g>(term: Term<'g>, distance: Term<'g>) -> Term<'g> {
    distance.min(Unsigned, distance.like(i64::from(term.width()))).resize(Unsigned, term.width())
}

/// Shifts to the right, and sets the lowest bit if a set bit was lost.
fn down_keeping_sticky<'g>(term: Term<'g>, distance: Term<'g>) -> Term<'g> {
    let distance = distance_for(term, distance);
    let lost = term & !(term.like(-1) << distance);
    term.shift_right(Unsigned, distance) | (!lost.is(0)).resize(Unsigned, term.width())
}

fn signed<'g>(is_negative: Term<'g>, size: Term<'g>) -> Term<'g> {
    size | is_negative.select(size.least(), size.like(0))
}

fn with_specials<'g>(is_nan: Term<'g>, is_infinite: Term<'g>, finite: Unpacked<'g>, format: Format) -> Term<'g> {
    let rounded = finite.round(format);
    is_nan.select(rounded.like(-1), is_infinite.select(signed(finite.is_negative, infinity(rounded)), rounded))
}

fn sum<'g>(a: Term<'g>, b: Term<'g>) -> Term<'g> {
    let is_a_smaller = magnitude(a).less(Unsigned, magnitude(b));
    let (larger, smaller) = (is_a_smaller.select(b, a), is_a_smaller.select(a, b));
    let (large, small, subtracts) = (Unpacked::of(larger), Unpacked::of(smaller), a.is_negative() ^ b.is_negative());
    // Three more bits below are enough to round as if there were all.
    let widened = |number: Unpacked<'g>| up(number.significand.resize(Unsigned, number.significand.width() + 4), 3);
    let (left, right) = (widened(large), down_keeping_sticky(widened(small), large.exponent - small.exponent));
    let significand = subtracts.select(left - right, left + right);
    let is_negative = large.is_negative & !(subtracts & significand.is(0));
    let finite = Unpacked { is_negative, significand, exponent: large.exponent - large.exponent.like(3) };
    let is_nan = is_in(larger, Class::Nan) | subtracts & is_in(smaller, Class::Infinite);
    with_specials(is_nan, is_in(larger, Class::Infinite), finite, a.format)
}

fn product<'g>(a: Term<'g>, b: Term<'g>) -> Term<'g> {
    let (left, right) = (Unpacked::of(a), Unpacked::of(b));
    let widened = |number: Unpacked<'g>| number.significand.resize(Unsigned, 2 * number.significand.width());
    let finite = Unpacked {
        is_negative: left.is_negative ^ right.is_negative,
        significand: widened(left) * widened(right),
        exponent: left.exponent + right.exponent,
    };
    let has_infinity = is_in(a, Class::Infinite) | is_in(b, Class::Infinite);
    let is_nan = compares(a, None, b) | has_infinity & (magnitude(a).is(0) | magnitude(b).is(0));
    with_specials(is_nan, has_infinity, finite, a.format)
}

fn quotient<'g>(a: Term<'g>, b: Term<'g>) -> Term<'g> {
    let digits = fraction_bits(a.format) + 1;
    let [left, right] = [a, b].map(|float| Unpacked::of(float).normalized(digits));
    let [dividend, divisor] = [left, right].map(|number| number.significand.resize(Unsigned, 2 * digits + 2));
    let dividend = up(dividend, digits + 2);
    let sticky = (!dividend.with(Operator::Rem(Unsigned), divisor).is(0)).resize(Unsigned, digits + 3);
    let significand = dividend.truncating_div(Unsigned, divisor).resize(Unsigned, digits + 3) | sticky;
    let [is_infinite, is_by_infinity] = [a, b].map(|float| is_in(float, Class::Infinite));
    let finite = Unpacked {
        is_negative: left.is_negative ^ right.is_negative,
        significand: is_by_infinity.select(significand.like(0), significand),
        exponent: left.exponent - right.exponent - left.exponent.like(i64::from(digits) + 2),
    };
    let is_by_zero = magnitude(b).is(0);
    let is_nan = compares(a, None, b) | is_infinite & is_by_infinity | is_by_zero & magnitude(a).is(0);
    with_specials(is_nan, is_infinite | is_by_zero, finite, a.format)
}

/// Whether `width` bits cannot hold the float, rounded toward zero, and the bits if they can.
fn whole_part(float: Term, sign: Sign, width: u32) -> (Term, Term) {
    let Unpacked { is_negative, significand, exponent } = Unpacked::of(float);
    let wide = significand.resize(Unsigned, significand.width() + width + 2);
    let grown = wide << distance_for(wide, exponent.min(Signed, exponent.like(i64::from(width) + 1)));
    let size = exponent.is_negative().select(wide.shift_right(Unsigned, distance_for(wide, -exponent)), grown);
    let whole = is_negative.select(-size, size);
    let narrow = whole.resize(Unsigned, width);
    (is_in(float, Class::NotFinite) | !narrow.resize(sign, whole.width()).equals(whole), narrow)
}
