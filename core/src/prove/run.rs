//! Runs a function on symbolic inputs: all its paths at once, merged wherever they meet.
//!
//! The path that is furthest behind in the code always moves next. So both arms of a branch reach its end before either
//! goes on, and a loop is finished before what follows it starts.

use std::collections::BTreeMap;
use std::ops::Range;

use super::choices::Chooser;
use super::graph::Graph;
use super::memory::{Memory, Moment};
use super::outside::Outside;
use super::value::{Value, unmodelled};
use crate::exec::scalar::{Format, Term};
use crate::exec::{Action, Datum, DescribedFunction, Machine, Program, Ran, Slot, Stop, Storage};
use crate::ir::Op;

/// How deep calls may nest. Each takes a frame of our own stack.
const MOST_CALLS: usize = 40;

/// What one program does on all inputs of one case.
pub struct Run<'g> {
    pub graph: &'g Graph<'g>,
    pub program: &'g Program,
    /// Makes allocations, and views of them.
    pub machine: Machine,
    pub memory: Memory<'g>,
    pub outside: Outside<'g>,
    pub chooser: Chooser,
    /// How many rounds of a loop are followed, unless their number is the same for all inputs.
    pub most_rounds: u32,
    /// The functions that are being called.
    pub calls: Vec<usize>,
    /// The conditions under which it has undefined behaviour. Past that, it goes on with any values.
    pub undefined: Vec<Term<'g>>,
    pub aborts: Term<'g>,
    /// The condition that a loop or a recursion goes on for more than `most_rounds`.
    pub is_cut_short: Term<'g>,
    /// The condition that affine arithmetic overflows.
    pub overflows: Term<'g>,
    /// Whether an op asks something of its buffers, such as that they are apart.
    pub has_requirements: bool,
    /// Where paths could not be followed, and their conditions.
    pub obstacles: Vec<(Term<'g>, Stop)>,
}

/// The inputs that have come to one place, and what the slots hold for them.
#[derive(Clone)]
pub struct Path<'g> {
    pub guard: Term<'g>,
    pub slots: Vec<Value<'g>>,
    /// For each parallel loop that it is in, the ticks of the rounds that have ended.
    pub concurrent: Vec<Range<u32>>,
    /// For each jump backwards: how often it was taken, and under which guard last.
    rounds: BTreeMap<usize, (u32, u32)>,
}

/// One call in progress.
pub struct Frame<'g> {
    pub listing: DescribedFunction<'g>,
    /// The paths that wait, by their position.
    waiting: BTreeMap<usize, Path<'g>>,
    /// The paths that have returned. Their slots are the results.
    returned: Option<Path<'g>>,
}

impl<'g> Path<'g> {
    /// A path at the start of a function.
    pub fn new(guard: Term<'g>, arguments: Vec<Value<'g>>, concurrent: Vec<Range<u32>>) -> Path<'g> {
        Path { guard, slots: arguments, concurrent, rounds: BTreeMap::new() }
    }

    pub fn get(&self, slot: Slot) -> &Value<'g> {
        &self.slots[slot.index()]
    }

    pub fn set(&mut self, slot: Slot, value: Value<'g>) {
        self.slots[slot.index()] = value;
    }

    pub fn moment(&self) -> Moment<'g, '_> {
        Moment { guard: self.guard, concurrent: &self.concurrent }
    }

    /// When each parallel loop that it is in began. Paths that have had different numbers of rounds meet only between rounds.
    fn parallel_loops(&self) -> impl Iterator<Item = u32> {
        self.concurrent.iter().map(|ticks| ticks.start)
    }

    fn gather(&self, slots: &[Slot]) -> Vec<Value<'g>> {
        slots.iter().map(|&slot| self.get(slot).clone()).collect()
    }
}

impl<'g> Run<'g> {
    pub fn undefined_if(&mut self, guard: Term<'g>, condition: Term<'g>) {
        if !condition.is_surely(false) {
            self.undefined.extend(Some(guard & condition).filter(|both| !both.is_surely(false)));
        }
    }

    /// Calls a function that has a body, with the slots of `path` as arguments. It gives the paths that return, if any do.
    pub fn call(&mut self, function: usize, listing: DescribedFunction<'g>, mut path: Path<'g>) -> Option<Path<'g>> {
        self.graph.budget.spend(listing.frame.len() as u64 / 4);
        path.slots.extend(listing.frame.iter().skip(path.slots.len()).cloned().map(Value::Known));
        let mut frame = Frame { listing, waiting: BTreeMap::from([(0, path)]), returned: None };
        let first_buffer = self.memory.buffers.len();
        self.calls.push(function);
        while let Some((position, path)) = frame.waiting.pop_first() {
            self.step(&mut frame, position, path);
        }
        self.calls.pop();
        for buffer in self.memory.buffers[first_buffer..].iter_mut().filter(|it| it.storage() == Storage::Stack) {
            buffer.is_freed = self.graph.truth(true);
        }
        frame.returned
    }

    fn step(&mut self, frame: &mut Frame<'g>, position: usize, path: Path<'g>) {
        let (action, op) = &frame.listing.actions[position];
        let guard = path.guard;
        if let Err(stop) = self.graph.afford(4).and_then(|()| self.advance(frame, position, action, path)) {
            self.give_up(guard, stop, *op);
        }
    }

    fn give_up(&mut self, guard: Term<'g>, stop: Stop, op: Op) {
        self.obstacles.push((guard, stop.at(op)));
    }

    fn advance(&mut self, frame: &mut Frame<'g>, position: usize, action: &'g Action, mut path: Path<'g>) -> Ran {
        // An action needs to know its buffers, so a path that has a choice of them is split for this one step.
        let undecided =
            |&slot: &Slot| if let Value::Either(it) = path.get(slot) { Some((slot, it.clone())) } else { None };
        if let Some((slot, either)) = super::steps::buffers_of(action).iter().find_map(undecided) {
            for (condition, choice) in [either.condition, !either.condition].into_iter().zip(&either.choices) {
                if let Some(mut part) = self.part(&path, condition) {
                    part.set(slot, choice.clone());
                    self.step(frame, position, part);
                }
            }
            return Ok(());
        }
        match action {
            Action::Jump(label) => self.jump(frame, position, frame.listing.position(*label), path, false),
            Action::JumpIf(test, label) => {
                let (holds, target) = (self.test(test, &mut path)?, frame.listing.position(*label));
                if holds.is_surely(true) {
                    self.jump(frame, position, target, path, true);
                } else if holds.is_surely(false) {
                    self.arrive(frame, position + 1, path);
                } else {
                    self.part(&path, holds).into_iter().for_each(|it| self.jump(frame, position, target, it, false));
                    self.part(&path, !holds).into_iter().for_each(|it| self.arrive(frame, position + 1, it));
                }
            }
            Action::Return(results) => {
                let path = Path::new(path.guard, path.gather(results), Vec::new());
                frame.returned = Some(match frame.returned.take() {
                    Some(earlier) => self.merge(earlier, path, &|_| None),
                    None => path,
                });
            }
            Action::Call { callee, arguments, results } => {
                let &Value::Known(Datum::Function(function)) = path.get(*callee) else {
                    return Err(unmodelled("calls a function that is not known"));
                };
                let entry = Path::new(path.guard, path.gather(arguments), path.concurrent.clone());
                if let Some(returned) = self.enter(function, entry)? {
                    path.guard = returned.guard;
                    results.iter().zip(returned.slots).for_each(|(&slot, value)| path.set(slot, value));
                    self.arrive(frame, position + 1, path);
                }
            }
            _ => {
                self.perform(frame.listing, position, action, &mut path)?;
                self.arrive(frame, position + 1, path);
            }
        }
        Ok(())
    }

    fn enter(&mut self, function: usize, path: Path<'g>) -> Ran<Option<Path<'g>>> {
        if path.slots.len() != self.program.outline.functions[function].inputs.len() {
            return Err(unmodelled("passes another number of arguments than its callee takes"));
        }
        let Some(listing) = self.program.listing(function) else { return self.call_external(function, path).map(Some) };
        let depth = self.calls.iter().filter(|&&caller| caller == function).count();
        if depth > self.most_rounds as usize && !path.guard.is_surely(true) {
            self.is_cut_short = self.is_cut_short | path.guard;
            return Ok(None);
        }
        if self.calls.len() >= MOST_CALLS {
            return Err(unmodelled("nests calls this deep"));
        }
        Ok(self.call(function, listing, path))
    }

    /// The part of `path` where `condition` holds, unless there is none.
    fn part(&self, path: &Path<'g>, condition: Term<'g>) -> Option<Path<'g>> {
        self.graph.budget.spend(path.slots.len() as u64 / 4);
        let guard = path.guard & condition;
        (!guard.is_surely(false)).then(|| Path { guard, ..path.clone() })
    }

    /// A jump backwards starts a round. That counts against the bound, unless the loop goes on for every input.
    fn jump(&mut self, frame: &mut Frame<'g>, from: usize, to: usize, mut path: Path<'g>, is_certain: bool) {
        if to <= from {
            path.rounds.retain(|inner, _| !(to..from).contains(inner));
            let (rounds, last_guard) = path.rounds.entry(from).or_insert((0, u32::MAX));
            *rounds += u32::from(!is_certain && *last_guard != path.guard.id);
            *last_guard = path.guard.id;
            if *rounds > self.most_rounds {
                self.is_cut_short = self.is_cut_short | path.guard;
                return;
            }
        }
        self.arrive(frame, to, path);
    }

    fn arrive(&mut self, frame: &mut Frame<'g>, position: usize, path: Path<'g>) {
        if path.guard.is_surely(false) {
            return;
        }
        let merged = match frame.waiting.remove(&position) {
            Some(earlier) if !earlier.parallel_loops().eq(path.parallel_loops()) => {
                self.give_up(
                    path.guard,
                    unmodelled("is reached in two parallel loops at once"),
                    frame.listing.actions[position].1,
                );
                earlier
            }
            Some(earlier) => self.merge(earlier, path, &|slot| frame.listing.format(slot)),
            None => path,
        };
        frame.waiting.insert(position, merged);
    }

    fn merge(&self, mut first: Path<'g>, second: Path<'g>, format: &dyn Fn(usize) -> Option<Format>) -> Path<'g> {
        self.graph.budget.spend(first.slots.len() as u64 / 2);
        let condition = self.graph.telling_apart(first.guard, second.guard);
        for (slot, (own, other)) in first.slots.iter_mut().zip(&second.slots).enumerate() {
            *own = self.graph.merge(condition, own, other, format(slot));
        }
        // The fewer rounds count, so that no input is cut short before it has had its share.
        first.rounds.retain(|jump, own| second.rounds.get(jump).map(|other| *own = *other.min(own)).is_some());
        Path { guard: first.guard | second.guard, ..first }
    }
}
