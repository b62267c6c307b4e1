//! The module as far as the dumps so far have shown it, with a journal to go back and forth in.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::slabs::{Roots, Slab, SlabKind, distance, leaves};

/// How many threads a tool is taken to have at most, which bounds how far the dumps of namesakes can be out of order.
pub const MOST_THREADS: usize = 64;

/// Where a dump stands among those with its key, between two passes on the whole program.
#[derive(Clone, Copy, Default)]
pub struct Turn {
    pub position: usize,
    pub total: usize,
}

impl Turn {
    /// Which of `count` namesakes the dump is of, if one thread takes each through the same passes.
    pub fn slot_among(self, count: usize) -> usize {
        (self.position as u64 * count as u64 / self.total.max(1) as u64) as usize
    }
}

pub struct Module {
    pub roots: Rc<Roots>,
    pub slabs: Vec<Slab>,
    /// Where the ops with each key start. Seeking leaves this as it is, so nothing is put after a seek.
    starts: FxHashMap<Rc<str>, Vec<usize>>,
    /// The keys of the ops that no dump has shown since the pipeline seemed to start again.
    stale: FxHashSet<Rc<str>>,
    journal: Vec<Splice>,
    position: usize,
}

/// Trading `slabs` for what is in `range` is both undo and redo.
struct Splice {
    range: Range<usize>,
    slabs: Vec<Slab>,
}

impl Module {
    pub fn new(roots: Rc<Roots>) -> Module {
        let (starts, stale) = Default::default();
        Module { roots, slabs: Vec::new(), starts, stale, journal: Vec::new(), position: 0 }
    }

    /// How many ops have `key`.
    pub fn count(&self, key: &str) -> usize {
        self.starts.get(key).map_or(0, Vec::len)
    }

    /// Which of the ops with its key `dump` shows: the most alike, and then the one whose turn it is. Also says whether
    /// likeness and turn disagree, with no exact match to settle it.
    pub fn choose(&self, dump: &[Slab], turn: Turn) -> (usize, bool) {
        let Some(starts) = self.starts.get(&dump[0].key).filter(|starts| starts.len() > 1) else { return (0, false) };
        let (due, there) = (turn.slot_among(starts.len()), |slot: usize| &self.slabs[self.extent(starts[slot])]);
        let near = due.saturating_sub(MOST_THREADS / 2)..starts.len().min(due + MOST_THREADS / 2);
        let keys: FxHashSet<&str> = dump.iter().map(|slab| &*slab.key).collect();
        let unshared = |slot| {
            there(slot).iter().map(|slab| &*slab.key).collect::<FxHashSet<_>>().symmetric_difference(&keys).count()
        };
        let unlikeness = |slot| (unshared(slot), distance(there(slot), dump), slot != due, slot);
        near.map(unlikeness).min().map_or((0, false), |(_, distance, is_early, slot)| (slot, is_early && distance > 0))
    }

    /// Where the op stands that `dump` shows, which is number `slot` of those with its key.
    pub fn find(&self, dump: &[Slab], slot: usize) -> Option<Range<usize>> {
        let start = self.starts.get(&dump.first()?.key).and_then(|starts| starts.get(slot));
        start.map(|&start| self.extent(start)).or_else(|| self.is_replaced_by(dump).then_some(0..self.slabs.len()))
    }

    /// Notes that all that is here may be of another program than the next dumps.
    pub fn make_stale(&mut self) {
        let is_empty = leaves(&self.slabs).next().is_none();
        let ops = self.slabs.iter().filter(|slab| is_empty || slab.kind == SlabKind::Leaf);
        self.stale = ops.map(|slab| slab.key.clone()).collect();
    }

    pub fn is_stale(&self, range: Range<usize>) -> bool {
        !self.stale.is_empty() && self.slabs[range].iter().any(|slab| self.stale.contains(&slab.key))
    }

    /// Puts `dump` in place of what is at `found`, or else after all else.
    pub fn put(&mut self, found: Option<Range<usize>>, dump: &[Slab]) {
        if !self.stale.is_empty() {
            dump.iter().for_each(|slab| _ = self.stale.remove(&slab.key));
        }
        let has_root = self.has_root();
        let end = self.slabs.len() - usize::from(has_root);
        let depth = found.as_ref().map_or(usize::from(has_root), |range| self.slabs[range.start].depth);
        let (range, base) = (found.unwrap_or(end..end), dump.first().map_or(0, |slab| slab.depth));
        let keeps_starts = self.slabs[range.clone()].iter().map(|slab| &slab.key).eq(dump.iter().map(|slab| &slab.key));
        let first_new = if range.is_empty() { range.start } else { 0 };
        let slabs = dump.iter().map(|slab| Slab { depth: slab.depth - base + depth, ..slab.clone() }).collect();
        self.journal.push(Splice { range, slabs });
        self.seek(self.journal.len());
        if !keeps_starts {
            self.index_from(first_new);
        }
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn seek(&mut self, position: usize) {
        let trade = |Splice { range, slabs }: &mut Splice| {
            let end = range.start + slabs.len();
            *slabs = self.slabs.splice(range.clone(), std::mem::take(slabs)).collect();
            range.end = end;
        };
        if position < self.position {
            self.journal[position..self.position].iter_mut().rev().for_each(trade);
        } else {
            self.journal[self.position..position].iter_mut().for_each(trade);
        }
        self.position = position;
    }

    /// Whether one op holds everything.
    pub fn has_root(&self) -> bool {
        let ends = self.slabs.first().zip(self.slabs.last());
        ends.is_some_and(|(head, tail)| {
            head.kind == SlabKind::Head && head.key == tail.key && self.roots.has(&self.slabs)
        })
    }

    /// The ops that are outside all others.
    pub fn outermost(&self) -> impl Iterator<Item = &[Slab]> {
        self.slabs.split_inclusive(|slab| slab.depth == 0 && slab.kind != SlabKind::Head)
    }

    /// A root that is not found is the whole program under another name, or the first sight of it.
    fn is_replaced_by(&self, dump: &[Slab]) -> bool {
        self.roots.has(dump) && !self.slabs.is_empty()
    }

    fn extent(&self, start: usize) -> Range<usize> {
        let depth = self.slabs[start].depth;
        let length = self.slabs[start..].iter().position(|slab| slab.depth == depth && slab.kind != SlabKind::Head);
        start..length.map_or(self.slabs.len(), |length| start + length + 1)
    }

    fn index_from(&mut self, first: usize) {
        if first == 0 {
            self.starts.clear();
        }
        for (slab, start) in self.slabs[first..].iter().zip(first..).filter(|(slab, _)| slab.kind != SlabKind::Tail) {
            self.starts.entry(slab.key.clone()).or_default().push(start);
        }
    }
}
