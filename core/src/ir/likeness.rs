//! What ops have in common that differ only in their values, their places and the ops inside them. A large program has
//! few kinds of op, each many times, so what is worked out for one can serve the others.

use smallvec::SmallVec;

use super::{Attr, Entity, Ir, Name, Op, Type, Value};

/// An op's name, properties and attributes, and the lengths and types of its operands, results and body's arguments.
#[derive(PartialEq, Eq, Hash)]
pub struct Likeness(Name, [Attr; 2], [Option<usize>; 3], SmallVec<[Type; 8]>);

/// A likeness without attributes and body, which fits in a few registers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ShortLikeness {
    kind: Name,
    props: Attr,
    /// Digits of 16 bits, none of them zero: one more than the number of operands, and then each type.
    types: u128,
}

impl Ir {
    pub fn likeness(&self, op: Op) -> Likeness {
        let lists = [Some(self.operands(op)), Some(self.results(op)), self.body(op).map(|body| self.args(body))];
        let mut types = SmallVec::new();
        lists.iter().flatten().for_each(|values| types.extend(values.iter().map(|&value| self.type_of(value))));
        Likeness(self.op_kind(op), [self.props(op), self.attrs(op)], lists.map(|list| list.map(<[Value]>::len)), types)
    }

    /// `None` if the op has more than seven operands and results, or a type whose id is more than a digit.
    #[inline(always)]
    pub fn short_likeness(&self, op: Op) -> Option<ShortLikeness> {
        let (operands, results) = (self.operands(op), self.results(op));
        if operands.len() + results.len() > 7 {
            return None;
        }
        let mut types = operands.len() as u128 + 1;
        for values in [operands, results] {
            for &value in values {
                types = types << 16 | u128::from(u16::try_from(self.type_of(value).index() + 1).ok()?);
            }
        }
        Some(ShortLikeness { kind: self.op_kind(op), props: self.props(op), types })
    }
}

/// A cache of fixed size, keyed by likeness. A new entry takes the place of any other in its slot.
pub struct LikenessMemo<V>(Vec<Option<(ShortLikeness, V)>>);

const SLOT_BITS: u32 = 10;

impl<V> LikenessMemo<V> {
    pub fn for_ops(count: usize) -> Self {
        let slots = count.min(1 << SLOT_BITS).next_power_of_two();
        LikenessMemo(std::iter::repeat_with(|| None).take(slots).collect())
    }

    #[inline]
    pub fn get(&self, key: ShortLikeness) -> Option<&V> {
        self.0[self.slot(key)].as_ref().filter(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn insert(&mut self, key: ShortLikeness, value: V) {
        let slot = self.slot(key);
        self.0[slot] = Some((key, value));
    }

    /// Fibonacci hashing.
    #[inline]
    fn slot(&self, ShortLikeness { kind, props, types }: ShortLikeness) -> usize {
        let mix = |number: u64| number.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let ids = (kind.index() as u64) << 32 | props.index() as u64;
        let hash = mix(mix(ids ^ (types >> 64) as u64).rotate_left(32) ^ types as u64);
        (hash >> (64 - SLOT_BITS)) as usize & (self.0.len() - 1)
    }
}
