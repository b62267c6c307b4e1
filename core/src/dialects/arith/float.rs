//! Operations on floats.

use std::cmp::Ordering::{Greater, Less};

use rustc_apfloat::Float;

use super::family::{Member, float_binary, float_unary};
use crate::exec::scalar::Nans;
use crate::ir::{Dialect, Trait};

const COMMUTATIVE: [Member; 6] = [
    ("arith.addf", "Adds two floats.", |x| x.basic(|a, b| a + b, Float::add_r)),
    ("arith.mulf", "Multiplies two floats.", |x| x.basic(|a, b| a * b, Float::mul_r)),
    ("arith.maximumf", "The greater of two floats; NaN if either is.", |x| x.extreme(Greater, Nans::Win)),
    ("arith.minimumf", "The lesser of two floats; NaN if either is.", |x| x.extreme(Less, Nans::Win)),
    ("arith.maxnumf", "The greater of two floats, passing over a NaN.", |x| x.extreme(Greater, Nans::Lose)),
    ("arith.minnumf", "The lesser of two floats, passing over a NaN.", |x| x.extreme(Less, Nans::Lose)),
];

const ORDERED: [Member; 3] = [
    ("arith.subf", "Subtracts one float from another.", |x| x.basic(|a, b| a - b, Float::sub_r)),
    ("arith.divf", "Divides one float by another.", |x| x.basic(|a, b| a / b, Float::div_r)),
    ("arith.remf", "The remainder of a float division, with the dividend's sign.", |x| x.float_remainder()),
];

pub(super) fn define(d: &mut Dialect) {
    float_unary(d, ("arith.negf", "Flips the sign of a float.", |x| x.with_sign(!x.is_negative(0))));
    for member in COMMUTATIVE {
        float_binary(d, member).traits(&[Trait::Commutative]);
    }
    for member in ORDERED {
        float_binary(d, member);
    }
}
