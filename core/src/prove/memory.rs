//! Buffers whose cells are symbolic. Their sizes, strides and offsets are known numbers.
//!
//! All paths share one memory: a store under a condition leaves a choice between the old cell and the new. Each buffer
//! also has an allocation of the interpreter, which is never written, so that its views are the interpreter's own.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::graph::{Graph, Origin};
use super::run::Run;
use super::value::{Scalar, Value, unmodelled};
use crate::exec::scalar::{Format, Operator, Sign, Term};
use crate::exec::{Allocation, Constant, Dims, Ran, Shape, Storage, View};

pub struct Buffer<'g> {
    /// The view that it was allocated as.
    pub whole: View,
    pub format: Format,
    pub length: usize,
    pub initial: Initial,
    /// The cells that some path has written.
    pub written: BTreeMap<usize, Scalar<'g>>,
    pub is_allocated: Term<'g>,
    pub is_freed: Term<'g>,
    /// For each cell, the reads and the writes in parallel loops: when they were, and under which condition.
    accesses: FxHashMap<usize, [Vec<(u32, Term<'g>)>; 2]>,
}

/// What the cells of a buffer hold until they are written.
#[derive(Clone)]
pub enum Initial {
    Unwritten,
    Unknown(Origin),
    Given(Constant),
}

#[derive(Default)]
pub struct Memory<'g> {
    pub buffers: Vec<Buffer<'g>>,
    numbers: FxHashMap<*const Allocation, usize>,
    /// Ticks when a round of a parallel loop starts.
    pub clock: u32,
}

/// When an access happens: on which inputs, and beside which ticks of other rounds.
#[derive(Clone, Copy)]
pub struct Moment<'g, 'a> {
    pub guard: Term<'g>,
    pub concurrent: &'a [Range<u32>],
}

impl<'g> Buffer<'g> {
    pub fn cell(&self, graph: &'g Graph, cell: usize) -> Scalar<'g> {
        self.written.get(&cell).copied().unwrap_or_else(|| match &self.initial {
            Initial::Unwritten => graph.poison(self.format),
            Initial::Unknown(origin) => graph.plain(graph.variable(*origin, cell, self.format)),
            Initial::Given(constant) => graph
                .scalar(&Value::Known(constant.at(cell)), self.format)
                .unwrap_or_else(|_| graph.poison(self.format)),
        })
    }

    /// The cell at a byte's address; `None` outside the buffer.
    pub fn cell_at(&self, address: i64) -> Option<usize> {
        // The division is done in 64 bits, so that wasm does not take a far address for a near one.
        let cell = u64::try_from(address).ok()? / self.whole.element.size as u64;
        (cell < self.length as u64).then_some(cell as usize)
    }

    pub fn storage(&self) -> Storage {
        self.whole.allocation.storage.get()
    }

    pub fn is_changed(&self) -> bool {
        !self.written.is_empty() || !self.is_freed.is_surely(false)
    }

    pub fn write(&mut self, graph: &'g Graph, guard: Term<'g>, cell: usize, value: Scalar<'g>) {
        let is_certain = guard.is_surely(true) || guard.id == self.is_allocated.id;
        self.written
            .insert(cell, if is_certain { value } else { Scalar::either(guard, value, self.cell(graph, cell)) });
    }
}

impl<'g> Memory<'g> {
    /// The number of the buffer that `view` looks at. It must read it as the type that it was allocated with.
    pub fn number(&self, view: &View) -> Ran<usize> {
        let number = self.numbers.get(&Rc::as_ptr(&view.allocation)).copied();
        let is_plain = |&number: &usize| {
            self.buffers[number].whole.element == view.element && view.base % view.element.size as i64 == 0
        };
        number.filter(is_plain).ok_or_else(|| unmodelled("reads memory as another type"))
    }

    pub fn buffer(&self, view: &View) -> Ran<&Buffer<'g>> {
        Ok(&self.buffers[self.number(view)?])
    }
}

impl<'g> Run<'g> {
    pub(super) fn allocate(
        &mut self,
        guard: Term<'g>,
        shape: &Shape,
        sizes: Dims,
        storage: Storage,
        initial: Initial,
    ) -> Ran<View> {
        let format = shape.element.format().ok_or_else(|| unmodelled("has a buffer of what is not a number"))?;
        self.graph.scalar(&Value::Known(Value::POISON), format)?;
        let whole =
            self.machine.reserve(shape, sizes, storage).map_err(|_| unmodelled("has a buffer of these sizes"))?;
        let length = whole.allocation.size() / whole.element.size;
        self.graph.afford(8 + length as u64 / 64)?;
        self.memory.numbers.insert(Rc::as_ptr(&whole.allocation), self.memory.buffers.len());
        let (is_freed, written, accesses) = (self.graph.truth(false), BTreeMap::new(), FxHashMap::default());
        let buffer = Buffer { whole, format, length, initial, written, is_allocated: guard, is_freed, accesses };
        Ok(self.memory.buffers.push_mut(buffer).whole.clone())
    }

    pub(super) fn free(&mut self, moment: Moment<'g, '_>, view: &View) -> Ran {
        let number = self.memory.number(view)?;
        let Buffer { is_freed, is_allocated, length, .. } = self.memory.buffers[number];
        // Freeing races with any access in another round, as a write to every cell would.
        for cell in (0..length).filter(|_| !moment.concurrent.is_empty()) {
            self.note_access(moment, number, cell, true)?;
        }
        let is_on_heap = self.memory.buffers[number].storage() == Storage::Heap;
        self.undefined_if(moment.guard, is_freed | self.graph.truth(!is_on_heap));
        let is_always = moment.guard.id == is_allocated.id;
        self.memory.buffers[number].is_freed = if is_always { self.graph.truth(true) } else { is_freed | moment.guard };
        Ok(())
    }

    pub(super) fn load(&mut self, moment: Moment<'g, '_>, view: &View, indices: &[Scalar<'g>]) -> Ran<Scalar<'g>> {
        let number = self.memory.number(view)?;
        let mut loaded = None;
        for (condition, address) in self.candidates(moment.guard, view, indices)? {
            let cell = self.read(Moment { guard: moment.guard & condition, ..moment }, number, address)?;
            loaded = Some(loaded.map_or(cell, |others| Scalar::either(condition, cell, others)));
        }
        Ok(loaded.unwrap_or_else(|| self.graph.poison(self.memory.buffers[number].format)))
    }

    pub(super) fn store(
        &mut self,
        moment: Moment<'g, '_>,
        view: &View,
        indices: &[Scalar<'g>],
        value: &Value<'g>,
    ) -> Ran {
        let number = self.memory.number(view)?;
        let value = self.graph.scalar(value, self.memory.buffers[number].format)?;
        for (condition, address) in self.candidates(moment.guard, view, indices)? {
            self.write(Moment { guard: moment.guard & condition, ..moment }, number, address, value)?;
        }
        Ok(())
    }

    pub(super) fn copy(&mut self, moment: Moment<'g, '_>, source: &View, target: &View) -> Ran {
        let (from, to) = (self.memory.number(source)?, self.memory.number(target)?);
        if source.element != target.element {
            return Err(unmodelled("reads memory as another type"));
        }
        self.graph.afford(source.count())?;
        if source.sizes != target.sizes || source.clashes_with(target) {
            self.undefined_if(moment.guard, self.graph.truth(true));
            return Ok(());
        }
        for (source, target) in source.addresses().zip(target.addresses()) {
            let value = self.read(moment, from, source)?;
            self.write(moment, to, target, value)?;
        }
        Ok(())
    }

    /// The addresses that `indices` may lead to, each with the condition that they do.
    fn candidates(&mut self, guard: Term<'g>, view: &View, indices: &[Scalar<'g>]) -> Ran<Vec<(Term<'g>, i64)>> {
        let graph = self.graph;
        if indices.len() != view.sizes.len() {
            return Err(unmodelled("has another number of indices than its buffer has dimensions"));
        }
        let mut positions = vec![(graph.truth(true), view.offset)];
        for ((index, &size), &stride) in indices.iter().zip(&view.sizes).zip(&view.strides) {
            let moved = |position: i64, index: i64| position.wrapping_add(index.wrapping_mul(stride));
            if let Some(known) = graph.small(index.bits) {
                self.undefined_if(guard, if (0..size).contains(&known) { index.is_poison } else { graph.truth(true) });
                positions.iter_mut().for_each(|position| position.1 = moved(position.1, known));
                continue;
            }
            self.undefined_if(guard, index.is_poison | !index.bits.less(Sign::Unsigned, graph.index(size)));
            graph.afford((size as u64).saturating_mul(16 * positions.len() as u64))?;
            let each = |(condition, position): (Term<'g>, i64)| {
                (0..size).map(move |value| (condition & index.bits.is(value), moved(position, value)))
            };
            positions = positions.into_iter().flat_map(each).collect();
        }
        Ok(positions.into_iter().map(|(condition, position)| (condition, view.address_of(position))).collect())
    }

    fn read(&mut self, moment: Moment<'g, '_>, number: usize, address: i64) -> Ran<Scalar<'g>> {
        let (graph, cell) = (self.graph, self.access(moment, number, address, false)?);
        let buffer = &self.memory.buffers[number];
        let held = cell.map_or_else(|| graph.poison(buffer.format), |cell| buffer.cell(graph, cell));
        // What this path has written, it reads back without asking whether it was taken.
        let on_this_path = |term: Term<'g>| match graph.parts(term, Operator::Select) {
            Some([condition, chosen, _]) if condition.id == moment.guard.id => chosen.read_as(term.format),
            Some([condition, _, chosen]) if (!condition).id == moment.guard.id => chosen.read_as(term.format),
            _ => term,
        };
        let [bits, is_poison, is_computed] = [held.bits, held.is_poison, held.is_computed].map(on_this_path);
        Ok(Scalar { bits, is_poison, is_computed })
    }

    fn write(&mut self, moment: Moment<'g, '_>, number: usize, address: i64, value: Scalar<'g>) -> Ran {
        if let Some(cell) = self.access(moment, number, address, true)? {
            self.memory.buffers[number].write(self.graph, moment.guard, cell, value);
        }
        Ok(())
    }

    /// Notes where an access is undefined. It gives no cell if that is everywhere.
    fn access(&mut self, moment: Moment<'g, '_>, number: usize, address: i64, writes: bool) -> Ran<Option<usize>> {
        self.graph.afford(4)?;
        let buffer = &self.memory.buffers[number];
        let cell = buffer.cell_at(address).filter(|_| !writes || buffer.storage() != Storage::ReadOnly);
        self.undefined_if(moment.guard, if cell.is_some() { buffer.is_freed } else { self.graph.truth(true) });
        if let Some(cell) = cell.filter(|_| !moment.concurrent.is_empty()) {
            self.note_access(moment, number, cell, writes)?;
        }
        Ok(cell)
    }

    /// A write races with any access in another round.
    fn note_access(&mut self, moment: Moment<'g, '_>, number: usize, cell: usize, writes: bool) -> Ran {
        let [earlier_reads, earlier_writes] = self.memory.buffers[number].accesses.entry(cell).or_default();
        let reads: &[_] = if writes { earlier_reads } else { &[] };
        self.graph.afford(4 + (reads.len() + earlier_writes.len()) as u64 / 4)?;
        let is_concurrent = |tick| moment.concurrent.iter().any(|ticks| ticks.contains(tick));
        let races =
            self.graph.any(reads.iter().chain(&*earlier_writes).filter(|it| is_concurrent(&it.0)).map(|it| it.1));
        if writes { earlier_writes } else { earlier_reads }.push((self.memory.clock, moment.guard));
        self.undefined_if(moment.guard, races);
        Ok(())
    }
}
