//! Identifiers. The parser asks for one at nearly every other token, and mostly for one that it has just seen.

use std::cell::Cell;

use super::intern::Interner;
use super::{Ir, Name};

const RECENT_BITS: u32 = 9;

pub(super) struct Identifiers {
    all: Interner<Name, str>,
    recent: Box<[Recent; 1 << RECENT_BITS]>,
}

type Recent = Cell<Option<(ShortKey, Name)>>;

impl Default for Identifiers {
    fn default() -> Self {
        Identifiers { all: Interner::default(), recent: Box::new([const { Cell::new(None) }; _]) }
    }
}

impl Ir {
    #[inline]
    pub fn name(&self, text: &str) -> Name {
        let Some(key) = ShortKey::of(text.as_bytes()) else { return self.names.all.intern(text) };
        let slot = &self.names.recent[key.slot()];
        match slot.get() {
            Some((known, name)) if known == key => name,
            _ => self.intern_and_cache(text, key),
        }
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        self.names.all.get(name)
    }

    #[inline(never)]
    fn intern_and_cache(&self, text: &str, key: ShortKey) -> Name {
        let name = self.names.all.intern(text);
        self.names.recent[key.slot()].set(Some((key, name)));
        name
    }
}

/// A short text as two numbers: its first bytes and its last, which together cover it.
#[derive(Clone, Copy, PartialEq, Eq)]
struct ShortKey {
    head: u64,
    tail: u64,
    length: usize,
}

impl ShortKey {
    #[inline]
    fn of(bytes: &[u8]) -> Option<ShortKey> {
        let length = bytes.len();
        let (head, tail) = match length {
            1..4 => (u16::from_le_bytes([bytes[0], bytes[length / 2]]).into(), bytes[length - 1].into()),
            4..8 => (u32::from_le_bytes(*bytes.first_chunk()?).into(), u32::from_le_bytes(*bytes.last_chunk()?).into()),
            8..=16 => (u64::from_le_bytes(*bytes.first_chunk()?), u64::from_le_bytes(*bytes.last_chunk()?)),
            _ => return None,
        };
        Some(ShortKey { head, tail, length })
    }

    /// Fibonacci hashing. Turning the tail keeps the two ends from cancelling where they overlap.
    fn slot(self) -> usize {
        ((self.head ^ self.tail.rotate_left(21)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT_BITS)) as usize
    }
}

#[cfg(test)]
mod tests {
    use crate::dialects::registry;
    use crate::ir::Ir;

    #[test]
    fn names_that_differ_in_any_one_byte_or_in_length_stay_apart() {
        let ir = Ir::new(registry());
        for length in 0..40 {
            let plain = "a".repeat(length);
            let marked = (0..length).map(|place| format!("{}b{}", &plain[..place], &plain[place + 1..]));
            for text in marked.chain([plain.clone()]) {
                let name = ir.name(&text);
                assert_eq!((ir.text(name), ir.name(&text)), (&text[..], name));
            }
        }
    }
}
