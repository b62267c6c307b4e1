//! Numbers as C's `printf` spells them. C++'s streams spell a float as `%g` does.

use super::scalar::{Format, float_bits};
use crate::ir::{Int, Signedness};

/// How many digits `printf` gives a float unless it is told otherwise.
pub const DEFAULT_PRECISION: usize = 6;
/// No `f64` has a digit other than zero this far behind its point.
const EXACT_DIGITS: usize = 1100;

/// A conversion of `printf` for floats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    /// `%e`.
    Scientific,
    /// `%f`.
    Fixed,
    /// `%g`, or `%#g` if it keeps its trailing zeros.
    General { keeps_zeros: bool },
}

/// A scalar as `vector.print` prints it.
pub fn spell_printed(number: &Int, format: Format) -> String {
    match (format.float, format.signedness) {
        (Some(_), _) => {
            spell_float(float_value(number, format), Notation::General { keeps_zeros: false }, DEFAULT_PRECISION)
        }
        (_, Some(Signedness::Signed)) => number.to_string(),
        (_, Some(Signedness::Signless)) if format.width > 1 => number.to_string(),
        _ => number.unsigned(format.width).to_string(),
    }
}

/// The value of a float. Unlike a cast, this keeps the sign of a NaN on every platform.
pub fn float_value(number: &Int, format: Format) -> f64 {
    let value = format.decode(number);
    let is_negative = format.float.is_some_and(|kind| float_bits(number, format.width) & kind.sign_bit() != 0);
    if value.is_nan() { f64::NAN.copysign(if is_negative { -1.0 } else { 1.0 }) } else { value }
}

/// A float in lower case, with its sign if that is negative, and without padding.
pub fn spell_float(value: f64, notation: Notation, precision: usize) -> String {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    if !value.is_finite() {
        return format!("{sign}{}", if value.is_nan() { "nan" } else { "inf" });
    }
    let (digits, exponent) = match notation {
        Notation::Fixed => (fixed(value.abs(), precision), None),
        Notation::Scientific => scientific(value.abs(), precision),
        Notation::General { keeps_zeros } => {
            let decimals = precision.saturating_sub(1);
            let (digits, exponent) = match scientific(value.abs(), decimals) {
                (_, Some(power @ -4..)) if power <= decimals as i64 => {
                    (fixed(value.abs(), (decimals as i64 - power) as usize), None)
                }
                far => far,
            };
            let is_trimmed = !keeps_zeros && digits.contains('.');
            (if is_trimmed { digits.trim_end_matches('0').trim_end_matches('.').to_owned() } else { digits }, exponent)
        }
    };
    exponent.iter().fold(format!("{sign}{digits}"), |text, exponent| format!("{text}e{exponent:+03}"))
}

fn fixed(value: f64, decimals: usize) -> String {
    format!("{value:.*}", decimals.min(EXACT_DIGITS)) + &"0".repeat(decimals.saturating_sub(EXACT_DIGITS))
}

/// The digits, and the power of ten.
fn scientific(value: f64, decimals: usize) -> (String, Option<i64>) {
    let text = format!("{value:.*e}", decimals.min(EXACT_DIGITS));
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    (digits.to_owned() + &"0".repeat(decimals.saturating_sub(EXACT_DIGITS)), exponent.parse().ok())
}
