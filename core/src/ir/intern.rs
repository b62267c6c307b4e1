//! Stores each distinct value once.

use std::borrow::Borrow;
use std::cell::RefCell;
use std::hash::{BuildHasher, Hash};

use elsa::FrozenVec;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Entity;

/// Interning takes `&self`: making a type changes no program, so a verifier may do it too.
pub(super) struct Interner<K, V> {
    values: FrozenVec<Box<V>>,
    ids: RefCell<HashTable<K>>,
}

impl<K: Entity, V: Hash + Eq> Interner<K, V> {
    /// The ids of `first` count up from zero, so they can be constants.
    pub(super) fn seeded(first: impl IntoIterator<Item = V>) -> Self {
        let interner = Interner { values: FrozenVec::new(), ids: RefCell::default() };
        for value in first {
            interner.intern(value);
        }
        interner
    }

    pub(super) fn get(&self, id: K) -> &V {
        &self.values[id.index()]
    }

    pub(super) fn intern(&self, value: V) -> K {
        let hash = FxBuildHasher.hash_one(&value);
        self.find(hash, &value).unwrap_or_else(|| self.insert(hash, value))
    }

    #[inline(never)]
    pub(super) fn intern_borrowed<Q>(&self, value: &Q) -> K
    where
        Q: Hash + Eq + ToOwned<Owned = V> + ?Sized,
        V: Borrow<Q>,
    {
        let hash = FxBuildHasher.hash_one(value);
        self.find(hash, value).unwrap_or_else(|| self.insert(hash, value.to_owned()))
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    fn find<Q: Eq + ?Sized>(&self, hash: u64, value: &Q) -> Option<K>
    where
        V: Borrow<Q>,
    {
        self.ids.borrow().find(hash, |&id| self.get(id).borrow() == value).copied()
    }

    fn insert(&self, hash: u64, value: V) -> K {
        let id = K::from_index(self.values.len());
        self.values.push(Box::new(value));
        self.ids.borrow_mut().insert_unique(hash, id, |&id| FxBuildHasher.hash_one(self.get(id)));
        id
    }
}
