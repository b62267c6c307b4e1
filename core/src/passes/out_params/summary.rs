//! What each function does to memory, as its callers see it.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::calls::{CallGraph, Fate, Function};
use crate::analysis::{AccessKind, Behaviour, Buffers, Origin, Sequence, Subject};
use crate::ir::{Ir, Message, Op, Value, msg};

/// The buffers that an out-parameter of their function stands in for, each with the position of its result.
pub type Homes = FxHashMap<Value, usize>;

/// Its origins are arguments, globals and unknown memory: never what the function makes.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Summary {
    pub accesses: BTreeSet<(Origin, AccessKind)>,
    pub results: Vec<Returned>,
    /// Pairs that must not be the same memory: the first is written while a copy of the second is in use.
    pub must_differ: BTreeSet<(Origin, Origin)>,
}

/// What one result may have been before the pass.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Returned {
    /// The memory that it may be, apart from what the function makes.
    pub outside: BTreeSet<Origin>,
    /// The other results that it may share memory with.
    pub siblings: BTreeSet<usize>,
    /// It may be memory that the function makes.
    pub is_made: bool,
    /// It may be memory that is not the caller's to free, whatever the caller passes.
    pub is_unowned: bool,
    /// It may come from an external function, so that only what a caller does with it shows who owns it.
    pub is_external: bool,
    /// The greatest alignment that it may have.
    pub alignment: Option<u64>,
    /// The function relies on that, and leaves it to its callers to see to it.
    pub needs_alignment: bool,
}

impl Returned {
    /// Whether it may be anything but an allocation that the function hands over.
    pub fn is_borrowed(&self) -> bool {
        self.is_unowned || !self.outside.is_empty()
    }
}

impl Summary {
    pub fn empty(function: &Function) -> Summary {
        Summary { results: vec![Returned::default(); function.fates.len()], ..Summary::default() }
    }

    /// What `call` does once its callee, whose results have these `fates`, is converted.
    pub fn describe_call(&self, ir: &Ir, call: Op, fates: &[Fate]) -> Behaviour {
        let accesses = self.accesses.iter().map(|&(origin, kind)| (in_caller(ir, call, origin), kind)).collect();
        let mut behaviour = Behaviour { accesses, flows: Vec::new() };
        let made = |position: usize| Subject::Origin(Origin::Made(ir.results(call)[position]));
        for (position, (&result, returned)) in ir.results(call).iter().zip(&self.results).enumerate() {
            let mut flow = |source| behaviour.flows.push((source, result));
            match fates[position] {
                Fate::Converted => {
                    flow(made(position));
                    let needed = returned.needs_alignment.then(|| AccessKind::Align(returned.alignment.unwrap_or(1)));
                    behaviour.accesses.extend(needed.map(|kind| (made(position), kind)));
                }
                Fate::HandedBack(input) | Fate::InputView(input) => flow(in_caller(ir, call, Origin::Argument(input))),
                Fate::Kept => {
                    returned.outside.iter().for_each(|&origin| flow(in_caller(ir, call, origin)));
                    let kept = returned.siblings.iter().copied().filter(|&other| fates[other] == Fate::Kept);
                    kept.chain([position]).filter(|&it| self.results[it].is_made).for_each(|it| flow(made(it)));
                }
            }
        }
        behaviour
    }
}

/// What a callee's `origin` is to the function that makes `call`.
pub fn in_caller(ir: &Ir, call: Op, origin: Origin) -> Subject {
    match origin {
        Origin::Argument(position) => Subject::Value(ir.call_arguments(call)[position]),
        other => Subject::Origin(other),
    }
}

/// One function with its buffers, as they will be once its callees are converted.
pub struct Context<'a> {
    pub ir: &'a Ir,
    pub graph: &'a CallGraph,
    pub function: &'a Function,
    pub buffers: &'a Buffers,
    pub sequence: Sequence,
    pub returns: Vec<Op>,
    pub(super) summaries: &'a [Summary],
    /// The memory that is returned in a result that gets no out-parameter, each with such a `return`.
    still_returned: FxHashMap<Origin, Op>,
}

impl<'a> Context<'a> {
    pub(super) fn new(
        ir: &'a Ir,
        graph: &'a CallGraph,
        summaries: &'a [Summary],
        function: &'a Function,
        buffers: &'a Buffers,
    ) -> Self {
        let returns = ir.returns(function.op);
        let kept = returns.iter().flat_map(|&op| {
            let is_kept = |&(position, _): &(usize, _)| function.fates.get(position).is_none_or(|&it| it == Fate::Kept);
            ir.operands(op).iter().enumerate().filter(is_kept).map(move |(_, &value)| (Subject::Value(value), op))
        });
        let still_returned = buffers.first_reached(kept);
        Context { ir, graph, function, buffers, sequence: Sequence::default(), returns, summaries, still_returned }
    }

    pub(super) fn summary_of(&self, call: Op) -> Option<&'a Summary> {
        self.graph.target(call).map(|(number, _)| &self.summaries[number])
    }

    /// What the callee says of `value`, if that is the result of a call.
    pub(super) fn returned(&self, value: Value) -> Option<&'a Returned> {
        self.summary_of(self.ir.defining_op(value)?)?.results.get(self.ir.value_position(value))
    }

    /// An op by which `origin` stays within reach when the function has ended, and not as a copy.
    pub(super) fn keeper(&self, origin: Origin) -> Option<Op> {
        self.buffers.first_access(origin, AccessKind::Escape).or_else(|| self.still_returned.get(&origin).copied())
    }

    /// An op that frees `origin`, or keeps it.
    pub(super) fn taker(&self, origin: Origin) -> Option<Op> {
        self.buffers.first_access(origin, AccessKind::Free).or_else(|| self.keeper(origin))
    }

    /// Whether `buffer`, which is made in the function, lies on the heap and is the function's to free.
    /// `owns_external` answers that for what an external function gives.
    pub(super) fn is_allocation(&self, buffer: Value, owns_external: bool) -> bool {
        match self.returned(buffer) {
            Some(_) if self.graph.is_converted_result(self.ir, buffer) => true,
            Some(returned) => !returned.is_borrowed() && (!returned.is_external || owns_external),
            None => self.ir.defining_op(buffer).is_some_and(|op| !self.ir.allocates_on_stack(op)),
        }
    }

    /// The alignment that `origin` is given, or is taken to have.
    pub(super) fn alignment(&self, origin: Origin) -> Option<u64> {
        let given = match origin {
            Origin::Global(global) => self.ir.alignment(global),
            Origin::Made(value) if let Some(returned) = self.returned(value) => returned.alignment,
            Origin::Made(value) => self.ir.defining_op(value).and_then(|op| self.ir.alignment(op)),
            Origin::Argument(_) | Origin::Unknown => None,
        };
        given.max(self.buffers.assumed_alignment(origin).map(|(alignment, _)| alignment))
    }

    /// An op that relies on the alignment of `origin`, or looks at it.
    pub(super) fn relies_on_address(&self, origin: Origin) -> Option<Op> {
        let assumption = self.buffers.assumed_alignment(origin).map(|(_, op)| op);
        assumption.or_else(|| self.buffers.first_access(origin, AccessKind::Address))
    }

    /// Whether code outside the module may call the function, and so cannot be made to align an out-parameter.
    pub fn is_visible_outside(&self) -> bool {
        self.ir.visibility(self.function.op) != "private"
    }

    /// In words, those of `origins` that outlive the function and may be written, and that a copy no longer shares.
    pub fn describe_shared(&self, origins: &[Origin]) -> Vec<Message> {
        let shared = origins.iter().filter(|origin| origin.made().is_none() && !origin.is_constant(self.ir));
        shared.map(|origin| origin.describe(self.ir, self.function.op)).collect()
    }

    /// Why the caller's memory cannot stand in for `buffer`, which the function makes, to follow "because".
    pub fn obstacle_to_moving(&self, buffer: Value) -> Option<Message> {
        let (origin, definition) = (Origin::Made(buffer), self.ir.defining_op(buffer)?);
        if self.sequence.may_follow(self.ir, definition, definition) {
            return Some(msg!("{} is made in a loop, so it stands for more than one buffer", buffer));
        }
        if let Some(op) = self.buffers.first_access(origin, AccessKind::Free) {
            return Some(msg!("{} may free {}, and the caller's memory must not be freed", op, buffer));
        }
        if let Some(op) = self.keeper(origin) {
            return Some(msg!("the address of {} escapes through {}", buffer, op));
        }
        let reliant = self.relies_on_address(origin).filter(|_| self.is_visible_outside());
        reliant.map(|op| msg!("{} relies on where {} is allocated", op, buffer))
    }
}
