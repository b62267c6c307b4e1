//! What it takes for a second run to stand for a first. These are the rules of the check, as conditions.

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::floats::{are_same, is_modelled};
use super::graph::Graph;
use super::memory::Buffer;
use super::outside::Shared;
use super::run::Run;
use super::value::{Scalar, Value, unmodelled};
use crate::exec::scalar::Term;
use crate::exec::{Datum, Ran, Sort, Stop, Storage, View};
use crate::ir::msg;

/// Collects the conditions under which a caller could tell two runs apart. Each counts only where both have ended.
pub struct Differences<'a, 'g> {
    graph: &'g Graph<'g>,
    before: &'a Run<'g>,
    after: &'a Run<'g>,
    pub conditions: Vec<Term<'g>>,
    seen: FxHashSet<u32>,
}

fn unpaired(what: &'static str) -> Stop {
    Stop::unsupported(msg!("{}, so the prover cannot pair them", what))
}

impl<'a, 'g> Differences<'a, 'g> {
    pub fn new(before: &'a Run<'g>, after: &'a Run<'g>) -> Differences<'a, 'g> {
        let mut differences =
            Differences { graph: before.graph, before, after, conditions: Vec::new(), seen: FxHashSet::default() };
        differences.add(before.aborts ^ after.aborts);
        differences
    }

    fn add(&mut self, condition: Term<'g>) {
        if !condition.is_surely(false) && self.seen.insert(condition.id) {
            self.conditions.push(condition);
        }
    }

    /// Poison may become anything, and all NaNs count as one.
    fn numbers(&mut self, when: Term<'g>, old: Scalar<'g>, new: Scalar<'g>) -> Ran {
        self.graph.afford(2)?;
        if !is_modelled(old.bits.format) && old.bits.id != new.bits.id {
            return Err(unmodelled("gives numbers of a type"));
        }
        self.add(when & (!old.is_poison & (new.is_poison | !are_same(old.bits, new.bits))));
        Ok(())
    }

    /// Compares a result of the first program with what stands for it, on the inputs where `when` holds.
    pub fn values(&mut self, when: Term<'g>, sort: &Sort, old: &Value<'g>, new: &Value<'g>) -> Ran {
        let graph = self.graph;
        graph.afford(2)?;
        let format = sort.shape().map_or(sort, |shape| &shape.element).format();
        let format = format.ok_or_else(|| unmodelled("has a result of a type"))?;
        match (old, new) {
            _ if when.is_surely(false) => {}
            (Value::Known(Datum::Poison(_)), _) => {}
            (Value::Either(either), _) => {
                self.values(when & either.condition, sort, &either.choices[0], new)?;
                self.values(when & !either.condition, sort, &either.choices[1], new)?;
            }
            (_, Value::Either(either)) => {
                self.values(when & either.condition, sort, old, &either.choices[0])?;
                self.values(when & !either.condition, sort, old, &either.choices[1])?;
            }
            (Value::Known(Datum::View(old)), Value::Known(Datum::View(new))) => self.views(when, old, new)?,
            (Value::Known(Datum::View(_)), Value::Known(Datum::Poison(_))) => self.add(when),
            _ => {
                graph.each(&[old, new], |at| {
                    let old = graph.element(old, at, format)?;
                    self.numbers(when, old, graph.element(new, at, format)?).map(|()| old)
                })?;
            }
        }
        Ok(())
    }

    /// Buffers are compared by their sizes and contents. One that was freed may become anything.
    fn views(&mut self, when: Term<'g>, old: &View, new: &View) -> Ran {
        let (graph, before, after) = (self.graph, self.before.memory.buffer(old)?, self.after.memory.buffer(new)?);
        let when = when & !before.is_freed;
        if old.sizes != new.sizes || old.element != new.element {
            self.add(when);
            return Ok(());
        }
        self.add(when & after.is_freed);
        let read = |buffer: &Buffer<'g>, address| match buffer.cell_at(address) {
            Some(cell) => buffer.cell(graph, cell),
            None => graph.poison(buffer.format),
        };
        let mut addresses = old.addresses().zip(new.addresses());
        addresses.try_for_each(|(from, to)| self.numbers(when, read(before, from), read(after, to)))
    }

    /// Compares what the arguments, the globals and the buffers that have escaped hold in the end.
    pub fn shared_buffers(&mut self, when: Term<'g>) -> Ran {
        let shared = |run: &'a Run<'g>, name: &Shared| Some(&run.memory.buffers[*run.outside.shared.get(name)?]);
        let names: BTreeSet<&Shared> =
            self.before.outside.shared.keys().chain(self.after.outside.shared.keys()).collect();
        for name in names {
            let sides = [shared(self.before, name), shared(self.after, name)];
            if !sides.iter().flatten().any(|buffer| buffer.is_changed()) {
                continue;
            }
            let (old, new) = match sides {
                [Some(old), Some(new)] if (old.length, old.whole.element) == (new.length, new.whole.element) => {
                    (old, new)
                }
                _ => return Err(unpaired("writes a buffer that the other program does not have")),
            };
            let when = when & !old.is_freed;
            self.add(when & new.is_freed);
            for &cell in old.written.keys().chain(new.written.keys()).collect::<BTreeSet<_>>() {
                self.numbers(when, old.cell(self.graph, cell), new.cell(self.graph, cell))?;
            }
        }
        Ok(())
    }

    /// Each external call must be made on the same inputs, and see the same.
    pub fn external_calls(&mut self) -> Ran {
        let (before, after) = (self.before, self.after);
        if before.outside.calls.len() != after.outside.calls.len() {
            return Err(unpaired("has another number of external calls than the other program"));
        }
        for (old, new) in before.outside.calls.iter().zip(&after.outside.calls) {
            let (was, is) =
                (&before.program.outline.functions[old.callee], &after.program.outline.functions[new.callee]);
            let layouts = [old, new].map(|call| call.buffers.iter().map(|it| (it.0, it.1)).collect::<Vec<_>>());
            let formats = [old, new].map(|call| call.numbers.iter().map(|it| it.bits.format).collect::<Vec<_>>());
            let are_alike = old.views == new.views && layouts[0] == layouts[1] && formats[0] == formats[1];
            if was.path != is.path || !was.has_sorts_of(is) || !are_alike {
                return Err(unpaired("makes other external calls than the other program"));
            }
            self.add(old.guard ^ new.guard);
            old.buffers.iter().zip(&new.buffers).for_each(|(was, is)| self.add(old.guard & !was.2 & is.2));
            old.numbers.iter().zip(&new.numbers).try_for_each(|(&was, &is)| self.numbers(old.guard, was, is))?;
        }
        Ok(())
    }

    /// If the first program allocates on the heap and leaks nothing, the second must leak nothing.
    pub fn leaks(&mut self, when: Term<'g>, [old, new]: [&[Value<'g>]; 2], first_own: [usize; 2]) -> Ran {
        let graph = self.graph;
        let own =
            |run: &'a Run<'g>, first| run.memory.buffers[first..].iter().filter(|it| it.storage() == Storage::Heap);
        let leaks = |run, results: &[Value<'g>], first| {
            let is_leaked = |buffer: &Buffer<'g>| {
                let holders: Ran<Vec<Term>> = results.iter().map(|result| holds(graph, result, buffer)).collect();
                Ok(buffer.is_allocated & !buffer.is_freed & !graph.any(holders?))
            };
            own(run, first).map(is_leaked).collect::<Ran<Vec<Term>>>().map(|leaks| graph.any(leaks))
        };
        let allocates = graph.any(own(self.before, first_own[0]).map(|buffer| buffer.is_allocated));
        self.add(when & allocates & (!leaks(self.before, old, first_own[0])? & leaks(self.after, new, first_own[1])?));
        Ok(())
    }
}

/// The condition that `value` is a view of `buffer`.
fn holds<'g>(graph: &'g Graph, value: &Value<'g>, buffer: &Buffer) -> Ran<Term<'g>> {
    graph.afford(1)?;
    Ok(match value {
        Value::Known(Datum::View(view)) => graph.truth(Rc::ptr_eq(&view.allocation, &buffer.whole.allocation)),
        Value::Either(it) => {
            it.condition.select(holds(graph, &it.choices[0], buffer)?, holds(graph, &it.choices[1], buffer)?)
        }
        _ => graph.truth(false),
    })
}
