//! Whole numbers that never overflow, so that a formula can be written as mathematics and wrapped afterwards.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Neg, Rem, Shl, Shr, Sub};

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use crate::ir::Int;

/// Unlike [`Int`], its small case holds the sums and signed products of 64-bit numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exact {
    Small(i128),
    /// Never a number that `Small` can hold.
    Big(Box<BigInt>),
}

impl Exact {
    pub const ZERO: Exact = Exact::Small(0);
    pub const ONE: Exact = Exact::Small(1);

    #[inline]
    pub fn signed(bits: &Int) -> Exact {
        match bits {
            Int::Small(value) => Exact::Small((*value).into()),
            Int::Big(_) => bits.to_big().into(),
        }
    }

    #[inline]
    pub fn unsigned(bits: &Int, width: u32) -> Exact {
        match *bits {
            Int::Small(value) if width <= 64 => Exact::Small(i128::from(value) & !(-1 << width)),
            _ => Exact::signed(&bits.unsigned(width)),
        }
    }

    /// The low `width` bits.
    #[inline]
    pub fn wrap(&self, width: u32) -> Int {
        match *self {
            Exact::Small(value) if width <= 64 => Int::Small(value as i64).wrap(width),
            _ => Int::from(self.to_big()).wrap(width),
        }
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Exact::Small(value) => BigInt::from(*value),
            Exact::Big(value) => (**value).clone(),
        }
    }

    pub fn is_negative(&self) -> bool {
        match self {
            Exact::Small(value) => *value < 0,
            Exact::Big(value) => value.is_negative(),
        }
    }

    /// How many bits the magnitude takes.
    pub fn bit_length(&self) -> u32 {
        match self {
            Exact::Small(value) => i128::BITS - value.unsigned_abs().leading_zeros(),
            Exact::Big(value) => value.bits() as u32,
        }
    }

    /// How many bits of the magnitude are set.
    pub fn count_ones(&self) -> u32 {
        match self {
            Exact::Small(value) => value.unsigned_abs().count_ones(),
            Exact::Big(value) => value.magnitude().count_ones() as u32,
        }
    }

    /// `None` for zero.
    pub fn trailing_zeros(&self) -> Option<u32> {
        match self {
            Exact::Small(value) => (*value != 0).then(|| value.trailing_zeros()),
            Exact::Big(value) => value.trailing_zeros().map(|zeros| zeros as u32),
        }
    }

    #[cold]
    fn in_big(self, other: Exact, operation: fn(BigInt, BigInt) -> BigInt) -> Exact {
        operation(self.to_big(), other.to_big()).into()
    }
}

/// Each operator tries machine arithmetic first.
macro_rules! operators {
    ($($operator:ident $method:ident $small:expr,)*) => {$(
        impl $operator for Exact {
            type Output = Exact;

            #[inline]
            fn $method(self, other: Exact) -> Exact {
                if let (&Exact::Small(a), &Exact::Small(b)) = (&self, &other)
                    && let Some(value) = $small(a, b)
                {
                    return Exact::Small(value);
                }
                self.in_big(other, BigInt::$method)
            }
        }
    )*};
}

operators! {
    Add add i128::checked_add,
    Sub sub i128::checked_sub,
    Mul mul i128::checked_mul,
    Div div i128::checked_div,
    Rem rem i128::checked_rem,
    BitAnd bitand |a, b| Some(a & b),
    BitOr bitor |a, b| Some(a | b),
    BitXor bitxor |a, b| Some(a ^ b),
}

impl Neg for Exact {
    type Output = Exact;

    fn neg(self) -> Exact {
        Exact::ZERO - self
    }
}

impl Shl<u32> for Exact {
    type Output = Exact;

    fn shl(self, distance: u32) -> Exact {
        match self {
            Exact::Small(value) if distance < i128::BITS && value << distance >> distance == value => {
                Exact::Small(value << distance)
            }
            _ => (self.to_big() << distance).into(),
        }
    }
}

/// Rounds down.
impl Shr<u32> for Exact {
    type Output = Exact;

    fn shr(self, distance: u32) -> Exact {
        match self {
            Exact::Small(value) => Exact::Small(value >> distance.min(i128::BITS - 1)),
            Exact::Big(value) => (*value >> distance).into(),
        }
    }
}

impl Ord for Exact {
    #[inline]
    fn cmp(&self, other: &Exact) -> Ordering {
        match (self, other) {
            (Exact::Small(a), Exact::Small(b)) => a.cmp(b),
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Exact {
    fn partial_cmp(&self, other: &Exact) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl From<BigInt> for Exact {
    fn from(value: BigInt) -> Exact {
        value.to_i128().map_or_else(|| Exact::Big(Box::new(value)), Exact::Small)
    }
}

impl From<u32> for Exact {
    fn from(value: u32) -> Exact {
        Exact::Small(value.into())
    }
}
