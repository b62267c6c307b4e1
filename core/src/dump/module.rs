//! The module as far as the dumps so far have shown it, with a journal to go back and forth in.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::slabs::{Roots, Slab, SlabKind};

pub struct Module {
    pub roots: Rc<Roots>,
    pub slabs: Vec<Slab>,
    /// Where the ops with each key start. Seeking leaves this as it is, so nothing is put after a seek.
    starts: FxHashMap<Rc<str>, Vec<usize>>,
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
        Module { roots, slabs: Vec::new(), starts: FxHashMap::default(), journal: Vec::new(), position: 0 }
    }

    /// Where the op that `dump` shows stands. Among namesakes it is the most alike, and then the one whose turn it is.
    pub fn find(&self, dump: &[Slab], turn: usize) -> Option<Range<usize>> {
        let starts = self.starts.get(&dump.first()?.key).map_or(&[][..], Vec::as_slice);
        if let [only] = starts {
            return Some(self.extent(*only));
        }
        let keys: FxHashSet<&str> = dump.iter().map(|slab| &*slab.key).collect();
        let likeness = |(index, range): &(usize, Range<usize>)| {
            let there: FxHashSet<&str> = self.slabs[range.clone()].iter().map(|slab| &*slab.key).collect();
            let unshared = std::cmp::Reverse(there.symmetric_difference(&keys).count());
            (unshared, self.slabs[range.start].text == dump[0].text, *index == turn % starts.len())
        };
        let best = starts.iter().map(|&start| self.extent(start)).enumerate().max_by_key(likeness);
        best.map(|(_, range)| range).or_else(|| self.is_replaced_by(dump).then_some(0..self.slabs.len()))
    }

    /// Puts `dump` in place of what is at `found`, or else after all else.
    pub fn put(&mut self, found: Option<Range<usize>>, dump: &[Slab]) {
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
