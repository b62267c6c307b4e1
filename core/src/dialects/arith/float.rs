//! Operations on floats.

use std::cmp::Ordering::{Greater, Less};

use super::family::{Member, float_binary, float_unary};
use crate::exec::scalar::FloatOperator::*;
use crate::exec::scalar::Nans;
use crate::ir::{Dialect, Trait};

const COMMUTATIVE: [Member; 6] = [
    ("arith.addf", "Adds two floats.", |x| x.float(Add)),
    ("arith.mulf", "Multiplies two floats.", |x| x.float(Mul)),
    ("arith.maximumf", "The greater of two floats; NaN if either is.", |x| x.float(Extreme(Greater, Nans::Win))),
    ("arith.minimumf", "The lesser of two floats; NaN if either is.", |x| x.float(Extreme(Less, Nans::Win))),
    ("arith.maxnumf", "The greater of two floats, passing over a NaN.", |x| x.float(Extreme(Greater, Nans::Lose))),
    ("arith.minnumf", "The lesser of two floats, passing over a NaN.", |x| x.float(Extreme(Less, Nans::Lose))),
];

const ORDERED: [Member; 3] = [
    ("arith.subf", "Subtracts one float from another.", |x| x.float(Sub)),
    ("arith.divf", "Divides one float by another.", |x| x.float(Div)),
    ("arith.remf", "The remainder of a float division, with the dividend's sign.", |x| x.float(Rem)),
];

pub(super) fn define(d: &mut Dialect) {
    float_unary(d, ("arith.negf", "Flips the sign of a float.", |x| x.float(Negate)));
    for member in COMMUTATIVE {
        float_binary(d, member).traits(&[Trait::Commutative]);
    }
    for member in ORDERED {
        float_binary(d, member);
    }
}
