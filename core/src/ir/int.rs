//! Integers of any size, without an allocation for those that fit 64 bits.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

/// A whole number. It has no width of its own: its type gives one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Int {
    Small(i64),
    /// Never a number that `Small` can hold.
    Big(Box<BigInt>),
}

impl Int {
    pub fn to_i64(&self) -> Option<i64> {
        if let Int::Small(value) = self { Some(*value) } else { None }
    }

    pub fn to_big(&self) -> BigInt {
        match self {
            Int::Small(value) => BigInt::from(*value),
            Int::Big(value) => (**value).clone(),
        }
    }

    /// The low `width` bits, read as signed.
    pub fn wrap(self, width: u32) -> Int {
        match self {
            _ if width == 0 => Int::Small(0),
            Int::Small(value) if width < 64 => Int::Small(value << (64 - width) >> (64 - width)),
            Int::Small(_) => self,
            Int::Big(ref value) if value.bits() < width.into() => self,
            Int::Big(_) => {
                let low = self.unsigned(width).to_big();
                let is_negative = low.bit(u64::from(width) - 1);
                Int::from(if is_negative { low - (BigInt::from(1) << width) } else { low })
            }
        }
    }

    /// The low `width` bits, read as unsigned.
    pub fn unsigned(&self, width: u32) -> Int {
        match *self {
            Int::Small(value) if width < 64 => Int::Small(value & !(-1 << width)),
            Int::Small(value) if value >= 0 => Int::Small(value),
            _ => Int::from(self.to_big() & ((BigInt::from(1) << width) - 1)),
        }
    }
}

impl From<i64> for Int {
    fn from(value: i64) -> Int {
        Int::Small(value)
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        value.to_i64().map_or_else(|| Int::Big(Box::new(value)), Int::Small)
    }
}

impl std::fmt::Display for Int {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Int::Small(value) => value.fmt(f),
            Int::Big(value) => value.fmt(f),
        }
    }
}
