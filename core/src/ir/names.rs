//! Stores each identifier once. The parser asks for one at nearly every other token.

use std::cell::RefCell;
use std::hash::BuildHasher;

use elsa::FrozenVec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Entity, Ir, Name};

#[derive(Default)]
pub(super) struct Names {
    texts: FrozenVec<Box<str>>,
    ids: RefCell<HashTable<(Outline, Name)>>,
}

impl Ir {
    #[inline]
    pub fn name(&self, text: &str) -> Name {
        let outline = Outline::of(text);
        let is_wanted = |&(other, name): &(Outline, Name)| other == outline && (outline.is_whole() || self.text(name) == text);
        let found = self.names.ids.borrow().find(outline.hash(|| text), is_wanted).map(|entry| entry.1);
        found.unwrap_or_else(|| self.new_name(text))
    }

    #[inline]
    pub fn text(&self, name: Name) -> &str {
        &self.names.texts[name.index()]
    }

    #[inline(never)]
    fn new_name(&self, text: &str) -> Name {
        let (outline, name) = (Outline::of(text), Name::from_index(self.names.texts.len()));
        self.names.texts.push(text.into());
        let rehash = |&(outline, name): &(Outline, Name)| outline.hash(|| self.text(name));
        self.names.ids.borrow_mut().insert_unique(outline.hash(|| text), (outline, name), rehash);
        name
    }
}

/// The two ends of a text. They cover all of most names, which are then compared without a look at the text.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Outline {
    head: u64,
    tail: u64,
    length: usize,
}

impl Outline {
    #[inline]
    fn of(text: &str) -> Outline {
        let bytes = text.as_bytes();
        let (head, tail) = match *bytes {
            [] => (0, 0),
            [first, .., last] if bytes.len() < 4 => (u16::from_le_bytes([first, bytes[1]]).into(), last.into()),
            _ if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) => {
                (u64::from_le_bytes(head), u64::from_le_bytes(tail))
            }
            _ if let (Some(&head), Some(&tail)) = (bytes.first_chunk(), bytes.last_chunk()) => {
                (u32::from_le_bytes(head).into(), u32::from_le_bytes(tail).into())
            }
            [only, ..] => (only.into(), 0),
        };
        Outline { head, tail, length: bytes.len() }
    }

    fn is_whole(self) -> bool {
        self.length <= 2 * size_of::<u64>()
    }

    #[inline]
    fn hash<'a>(self, text: impl FnOnce() -> &'a str) -> u64 {
        // Turning the tail keeps the two ends apart where they overlap.
        match self.is_whole() {
            true => FxBuildHasher.hash_one((self.head, self.tail.rotate_left(29))),
            false => FxBuildHasher.hash_one(text()),
        }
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
                assert_eq!(ir.text(ir.name(&text)), text);
                assert_eq!(ir.name(&text), ir.name(&text.clone()));
            }
        }
    }
}
