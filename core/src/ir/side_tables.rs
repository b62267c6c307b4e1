//! What is known about ids, kept outside the IR.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use super::Entity;

/// A value for each id. One that was never written holds the default.
#[derive(Clone)]
pub struct SideTable<K, V> {
    rows: Vec<V>,
    default: V,
    key: PhantomData<K>,
}

impl<K, V: Default> Default for SideTable<K, V> {
    fn default() -> Self {
        SideTable { rows: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K: Entity, V> Index<K> for SideTable<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.rows.get(key.index()).unwrap_or(&self.default)
    }
}

impl<K: Entity, V: Default> IndexMut<K> for SideTable<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        if key.index() >= self.rows.len() {
            lengthen(&mut self.rows, key.index());
        }
        &mut self.rows[key.index()]
    }
}

/// A [`SideTable`] with only the pages that are in use, so that one for a function costs little in a large program.
/// Unlike a hash map, it keeps neighbours together, which a large function needs to stay in the cache.
pub struct PagedTable<K, V> {
    pages: Vec<Option<Box<[V; PAGE_ROWS]>>>,
    default: V,
    key: PhantomData<K>,
}

const PAGE_ROWS: usize = 256;

impl<K, V: Default> Default for PagedTable<K, V> {
    fn default() -> Self {
        PagedTable { pages: Vec::new(), default: V::default(), key: PhantomData }
    }
}

impl<K: Entity, V> Index<K> for PagedTable<K, V> {
    type Output = V;

    #[inline]
    fn index(&self, key: K) -> &V {
        match self.pages.get(key.index() / PAGE_ROWS) {
            Some(Some(page)) => &page[key.index() % PAGE_ROWS],
            _ => &self.default,
        }
    }
}

impl<K: Entity, V: Default + Copy> IndexMut<K> for PagedTable<K, V> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut V {
        let page = key.index() / PAGE_ROWS;
        if page >= self.pages.len() {
            lengthen(&mut self.pages, page);
        }
        &mut self.pages[page].get_or_insert_with(empty_page)[key.index() % PAGE_ROWS]
    }
}

#[cold]
fn empty_page<V: Default + Copy>() -> Box<[V; PAGE_ROWS]> {
    Box::new([V::default(); PAGE_ROWS])
}

/// Makes room for `index`, and for some more, since ids mostly come in order.
#[inline(never)]
fn lengthen<V: Default>(rows: &mut Vec<V>, index: usize) {
    rows.resize_with((index + 1).next_multiple_of(32), V::default);
}

/// A set of ids, as a bitmap.
pub struct EntitySet<K> {
    words: PagedTable<Word, u16>,
    key: PhantomData<K>,
}

impl<K> Default for EntitySet<K> {
    fn default() -> Self {
        EntitySet { words: PagedTable::default(), key: PhantomData }
    }
}

impl<K: Entity> FromIterator<K> for EntitySet<K> {
    fn from_iter<I: IntoIterator<Item = K>>(keys: I) -> Self {
        let mut set = EntitySet::default();
        keys.into_iter().for_each(|key| _ = set.insert(key));
        set
    }
}

impl<K: Entity> EntitySet<K> {
    /// Adds `key`, and returns whether it is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        let (word, bit) = Word::of(key);
        let word = &mut self.words[word];
        std::mem::replace(word, *word | bit) & bit == 0
    }

    #[inline]
    pub fn remove(&mut self, key: K) {
        let (word, bit) = Word::of(key);
        self.words[word] &= !bit;
    }

    pub fn contains(&self, key: K) -> bool {
        let (word, bit) = Word::of(key);
        self.words[word] & bit != 0
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Word(usize);

impl Word {
    /// The word that holds the bit of `key`, and that bit.
    fn of(key: impl Entity) -> (Word, u16) {
        (Word(key.index() / 16), 1 << (key.index() % 16))
    }
}

impl Entity for Word {
    fn from_index(index: usize) -> Word {
        Word(index)
    }

    fn index(self) -> usize {
        self.0
    }
}

/// A cache of fixed size, keyed by id. It may drop entries, and so is cheap to make however large the program is.
pub struct Memo<K, V>(Vec<Option<(K, V)>>);

const MEMO_SLOTS: usize = 1024;

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Memo(Vec::new())
    }
}

impl<K: Entity, V> Memo<K, V> {
    pub fn get(&self, key: K) -> Option<&V> {
        self.0.get(key.index() % MEMO_SLOTS)?.as_ref().filter(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub fn insert(&mut self, key: K, value: V) {
        let slot = key.index() % MEMO_SLOTS;
        if slot >= self.0.len() {
            lengthen(&mut self.0, slot);
        }
        self.0[slot] = Some((key, value));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::ir::Op;

    #[test]
    fn tables_agree_with_a_map_and_a_memo_never_mixes_up_two_ids() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut map, mut paged, mut set, mut memo) =
            (BTreeMap::new(), PagedTable::<Op, u32>::default(), EntitySet::default(), Memo::default());
        for round in 1..20_000 {
            let (key, other) = (Op::from_index(random.usize(..10_000)), Op::from_index(random.usize(..10_000)));
            assert_eq!(set.insert(key), map.insert(key, round).is_none());
            paged[key] = round;
            memo.insert(key, round);
            assert_eq!(memo.get(key), Some(&round));
            assert_eq!(paged[other], map.get(&other).copied().unwrap_or(0));
            assert_eq!(set.contains(other), map.contains_key(&other));
            assert!(memo.get(other).is_none_or(|value| map[&other] == *value));
        }
    }
}
