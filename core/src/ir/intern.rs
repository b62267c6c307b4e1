//! Stores each distinct value once.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use elsa::FrozenVec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Entity;

/// Interning takes `&self`: making a type changes no program, so a verifier may do it too.
pub(super) struct Interner<K, V: ?Sized> {
    values: FrozenVec<Box<V>>,
    /// Each with its hash, so that growing the table looks at no value.
    ids: RefCell<HashTable<(K, u32)>>,
}

impl<K: Entity, V: Hash + Eq> Interner<K, V> {
    /// The ids of `first` count up from zero, so they can be constants.
    pub(super) fn seeded(first: impl IntoIterator<Item = V>) -> Self {
        let interner = Self::default();
        for value in first {
            interner.intern(value);
        }
        interner
    }

    pub(super) fn intern(&self, value: V) -> K {
        let hash = FxBuildHasher.hash_one(&value) as u32;
        self.find(hash, &value).unwrap_or_else(|| self.insert(hash, Box::new(value)))
    }
}

impl<K: Entity> Interner<K, str> {
    #[inline(never)]
    pub(super) fn intern(&self, text: &str) -> K {
        let hash = FxBuildHasher.hash_one(text) as u32;
        self.find(hash, text).unwrap_or_else(|| self.insert(hash, text.into()))
    }
}

impl<K, V: ?Sized> Default for Interner<K, V> {
    fn default() -> Self {
        Interner { values: FrozenVec::new(), ids: RefCell::default() }
    }
}

impl<K: Entity, V: Eq + ?Sized> Interner<K, V> {
    pub(super) fn get(&self, id: K) -> &V {
        &self.values[id.index()]
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    fn find(&self, hash: u32, value: &V) -> Option<K> {
        let is_wanted = |&(id, other): &(K, u32)| other == hash && self.get(id) == value;
        self.ids.borrow().find(widened(hash), is_wanted).map(|entry| entry.0)
    }

    fn insert(&self, hash: u32, value: Box<V>) -> K {
        let id = K::from_index(self.values.len());
        self.values.push(value);
        self.ids.borrow_mut().insert_unique(widened(hash), (id, hash), |entry| widened(entry.1));
        id
    }
}

/// A 32-bit hash as 64 bits. The table uses both the highest and the lowest bits of a hash.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
