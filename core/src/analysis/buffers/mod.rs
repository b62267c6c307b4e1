//! The alias and escape analysis: which memory each buffer of a function may refer to, and what is done to that memory.
//!
//! Buffers are followed through views, selects, branches and regions, as the ops' interfaces describe them. An op that
//! says nothing of its effects may read, write and hand back whatever it is given.
//!
//! Only the graph of flows is stored, since the sets of origins along a chain of selects grow with the square of its
//! length. A question about one value or origin searches the part of the graph that it is connected to. A question that
//! is asked of many has a table, which one search of the graph fills: see [`Buffers::first_reached`].

mod memory;
mod survey;
mod takers;

use std::cell::{OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::hash_map::Entry;

pub use memory::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
pub use takers::Takers;

use self::survey::Survey;
use crate::ir::{EntitySet, Ir, Op, Symbols, Value};

pub struct Buffers {
    flows: Vec<(Subject, Value)>,
    sources: Lists<Value, Subject>,
    targets: OnceCell<Lists<Subject, Value>>,
    /// In the order of the text.
    accesses: Vec<Access>,
    /// The positions in `accesses` of those that go through each subject.
    accesses_through: OnceCell<Lists<Subject, u32>>,
    first_accesses: RefCell<FxHashMap<AccessKind, FxHashMap<Origin, Op>>>,
    alignments: OnceCell<FxHashMap<Origin, (u64, Op)>>,
}

impl Buffers {
    /// `describe_call` may say what a call does. Any other is taken for an op of unknown effects.
    pub fn of(ir: &Ir, function: Op, symbols: &Symbols, describe_call: &dyn Fn(Op) -> Option<Behaviour>) -> Buffers {
        let Survey { flows, accesses, .. } = Survey::of(ir, function, symbols, describe_call);
        let sources = Lists::new(flows.iter().map(|&(source, target)| (target, source)));
        let (targets, accesses_through, first_accesses, alignments) = Default::default();
        Buffers { flows, sources, targets, accesses, accesses_through, first_accesses, alignments }
    }

    /// Each buffer, with each thing that it directly gets its memory from.
    pub fn flows(&self) -> &[(Subject, Value)] {
        &self.flows
    }

    /// The memory that `value` may refer to, sorted.
    pub fn origins(&self, value: Value) -> Vec<Origin> {
        self.origins_of([Subject::Value(value)], |_| true)
    }

    /// The memory that reaches any of `subjects` through the values that `follows` picks, sorted.
    pub fn origins_of(
        &self,
        subjects: impl IntoIterator<Item = Subject>,
        follows: impl Fn(Value) -> bool,
    ) -> Vec<Origin> {
        let (mut origins, mut seen) = (Vec::new(), EntitySet::default());
        self.search_back(subjects, |value| follows(value) && seen.insert(value), |origin| origins.push(origin));
        origins.sort_unstable();
        origins.dedup();
        origins
    }

    /// The values that may refer to `origin`.
    pub fn aliases(&self, origin: Origin) -> Vec<Value> {
        let (mut aliases, mut seen) = (Vec::new(), EntitySet::default());
        self.search_forward(origin, |value| seen.insert(value).then(|| aliases.push(value)).is_some());
        aliases
    }

    /// What may be done to `origin`, in the order of the text.
    pub fn accesses(&self, origin: Origin) -> Vec<Access> {
        let through =
            self.accesses_through.get_or_init(|| Lists::new(self.accesses.iter().map(|it| it.through).zip(0..)));
        let subjects = self.aliases(origin).into_iter().map(Subject::Value).chain([Subject::Origin(origin)]);
        let mut positions: Vec<u32> = subjects.flat_map(|subject| through.of(subject)).collect();
        positions.sort_unstable();
        positions.into_iter().map(|position| self.accesses[position as usize]).collect()
    }

    /// Every access, once, in the order of the text.
    pub fn all_accesses(&self) -> &[Access] {
        &self.accesses
    }

    /// The first op that may access `origin` in this way.
    pub fn first_access(&self, origin: Origin, kind: AccessKind) -> Option<Op> {
        let table =
            || self.first_reached(self.accesses.iter().filter(|it| it.kind == kind).map(|it| (it.through, it.op)));
        self.first_accesses.borrow_mut().entry(kind).or_insert_with(table).get(&origin).copied()
    }

    /// The greatest alignment that `origin` is taken to have, and an op that relies on it.
    pub fn assumed_alignment(&self, origin: Origin) -> Option<(u64, Op)> {
        let assumption = |&Access { op, kind, through }: &Access| match kind {
            AccessKind::Align(alignment) => Some((through, (alignment, op))),
            _ => None,
        };
        let table = || {
            let mut assumptions: Vec<_> = self.accesses.iter().filter_map(assumption).collect();
            assumptions.sort_by_key(|&(_, (alignment, _))| Reverse(alignment));
            self.first_reached(assumptions)
        };
        self.alignments.get_or_init(table).get(&origin).copied()
    }

    /// For each origin that any of the marked subjects may refer to, the mark of the first. It takes one search in all.
    pub fn first_reached<T: Clone>(&self, marks: impl IntoIterator<Item = (Subject, T)>) -> FxHashMap<Origin, T> {
        let (mut table, mut seen) = (FxHashMap::default(), EntitySet::default());
        for (subject, mark) in marks {
            let found = |origin| _ = table.entry(origin).or_insert_with(|| mark.clone());
            self.search_back([subject], |value| seen.insert(value), found);
        }
        table
    }

    /// For each value that may refer to any of the marked origins, the mark of the first. It takes one search in all.
    pub fn first_reaching<T: Clone>(&self, marks: impl IntoIterator<Item = (Origin, T)>) -> FxHashMap<Value, T> {
        let mut table = FxHashMap::default();
        for (origin, mark) in marks {
            self.search_forward(origin, |value| match table.entry(value) {
                Entry::Occupied(_) => false,
                Entry::Vacant(slot) => {
                    slot.insert(mark.clone());
                    true
                }
            });
        }
        table
    }

    /// Goes against the flows, through each value that `enter` lets it.
    fn search_back(
        &self,
        starts: impl IntoIterator<Item = Subject>,
        mut enter: impl FnMut(Value) -> bool,
        mut found: impl FnMut(Origin),
    ) {
        let mut pending: SmallVec<[Subject; 4]> = starts.into_iter().collect();
        while let Some(subject) = pending.pop() {
            match subject {
                Subject::Origin(origin) => found(origin),
                Subject::Value(value) if enter(value) => self.sources.of(value).for_each(|source| pending.push(source)),
                Subject::Value(_) => {}
            }
        }
    }

    /// Goes with the flows, through each value that `enter` lets it.
    fn search_forward(&self, start: Origin, mut enter: impl FnMut(Value) -> bool) {
        let targets = self.targets.get_or_init(|| Lists::new(self.flows.iter().copied()));
        let mut pending = SmallVec::<[Subject; 4]>::from_elem(Subject::Origin(start), 1);
        while let Some(subject) = pending.pop() {
            pending.extend(targets.of(subject).filter(|&value| enter(value)).map(Subject::Value));
        }
    }
}

/// A list for each key. A search mostly goes on to a key nearby, which in a hash map would lie far off in memory.
struct Lists<K, V>(Vec<(K, V)>);

impl<K: Ord + Copy, V: Copy> Lists<K, V> {
    fn new(pairs: impl Iterator<Item = (K, V)>) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_by_key(|pair| pair.0);
        Lists(pairs)
    }

    fn of(&self, key: K) -> impl Iterator<Item = V> {
        let start = self.0.partition_point(|pair| pair.0 < key);
        self.0[start..].iter().take_while(move |pair| pair.0 == key).map(|pair| pair.1)
    }
}
