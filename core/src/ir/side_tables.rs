//! What is known about ids, kept outside the IR.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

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

/// A [`SideTable`] for the ids of one function or region: its size follows from theirs, and not from the program's.
/// Unlike a hash map, it keeps neighbours together, which a large function needs to stay in the cache.
pub struct PagedTable<K, V> {
    pages: FxHashMap<usize, Box<[V; PAGE_ROWS]>>,
    default: V,
    key: PhantomData<K>,
}

const PAGE_ROWS: usize = 32;

impl<K, V: Default> Default for PagedTable<K, V> {
    fn default() -> Self {
        PagedTable { pages: FxHashMap::default(), default: V::default(), key: PhantomData }
    }
}

impl<K: Entity, V> Index<K> for PagedTable<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        self.pages.get(&(key.index() / PAGE_ROWS)).map_or(&self.default, |page| &page[key.index() % PAGE_ROWS])
    }
}

impl<K: Entity, V: Default> IndexMut<K> for PagedTable<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.pages.entry(key.index() / PAGE_ROWS).or_default()[key.index() % PAGE_ROWS]
    }
}

/// Makes room for `index`, and for some more, since ids mostly come in order.
#[inline(never)]
fn lengthen<V: Default>(rows: &mut Vec<V>, index: usize) {
    rows.resize_with((index + 1).next_multiple_of(32), V::default);
}

/// A set of ids, as a bitmap with only the pages that are in use. Ids that are used together are mostly neighbours.
pub struct EntitySet<K> {
    pages: Vec<Option<Box<[u64; PAGE_WORDS]>>>,
    key: PhantomData<K>,
}

const PAGE_WORDS: usize = 64;

impl<K> Default for EntitySet<K> {
    fn default() -> Self {
        EntitySet { pages: Vec::new(), key: PhantomData }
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
    /// Whether it is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> bool {
        let (page, word, bit) = Self::place(key);
        if page >= self.pages.len() {
            lengthen(&mut self.pages, page);
        }
        let word = &mut self.pages[page].get_or_insert_with(empty_page)[word];
        std::mem::replace(word, *word | bit) & bit == 0
    }

    pub fn remove(&mut self, key: K) {
        let (page, word, bit) = Self::place(key);
        if let Some(Some(page)) = self.pages.get_mut(page) {
            page[word] &= !bit;
        }
    }

    pub fn contains(&self, key: K) -> bool {
        let (page, word, bit) = Self::place(key);
        matches!(self.pages.get(page), Some(Some(page)) if page[word] & bit != 0)
    }

    fn place(key: K) -> (usize, usize, u64) {
        let word = key.index() / 64;
        (word / PAGE_WORDS, word % PAGE_WORDS, 1 << (key.index() % 64))
    }
}

#[cold]
fn empty_page() -> Box<[u64; PAGE_WORDS]> {
    Box::new([0; PAGE_WORDS])
}

/// What was worked out for some ids. It may forget, and so is cheap to make however large the program is.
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
