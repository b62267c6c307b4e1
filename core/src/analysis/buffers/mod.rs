//! The alias analysis: which memory each buffer of a function may refer to, and what is done to that memory.
//!
//! Buffers are followed through views, branches and regions. An op that says nothing of its effects may read, write
//! and hand back whatever it is given.

mod survey;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::survey::Survey;
use crate::ir::{Ir, Message, Op, Value, msg};

/// A piece of memory, by where the function got it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The function's argument at this position.
    Argument(usize),
    /// The op that defines a global.
    Global(Op),
    /// Memory that is new where this value is defined.
    Made(Value),
    /// Anything else, such as a buffer that was loaded from memory.
    Unknown,
}

impl Origin {
    /// Nothing may write a constant, so a copy of it is as good.
    pub fn is_constant(self, ir: &Ir) -> bool {
        matches!(self, Origin::Global(global) if ir.prop(global, "constant").is_some())
    }

    /// What a sentence calls this memory of `function`.
    pub fn describe(self, ir: &Ir, function: Op) -> Message {
        match (self, ir.body(function)) {
            (Origin::Argument(position), Some(entry)) => msg!("the input {}", ir.args(entry)[position]),
            (Origin::Global(global), _) => msg!("the global `@{}`", ir.symbol_name(global).unwrap_or_default()),
            (Origin::Made(value), _) => msg!("{}", value),
            _ => msg!("memory of unknown origin"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AccessKind {
    Read,
    Write,
    Free,
    Return,
    /// Given to code that we cannot see, which may read and write it.
    Lend,
    /// Something is assumed of its address.
    Pin,
    /// Its address is put where it cannot be followed.
    Escape,
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub op: Op,
    pub kind: AccessKind,
    /// The operand that it goes through, if there is one.
    pub through: Option<Value>,
}

/// Memory as an op knows it: by an operand, or directly.
#[derive(Clone, Copy)]
pub enum Subject {
    Value(Value),
    Origin(Origin),
}

/// What one op does with memory.
#[derive(Default)]
pub struct Behaviour {
    pub accesses: Vec<(Subject, AccessKind)>,
    /// Each buffer that it defines or passes on to, with something that this may refer to.
    pub flows: Vec<(Subject, Value)>,
}

#[derive(Default)]
pub struct Buffers {
    origins: FxHashMap<Value, SmallVec<[Origin; 1]>>,
    accesses: BTreeMap<Origin, Vec<Access>>,
}

impl Buffers {
    /// `describe` speaks for the ops that only the caller knows enough about, such as calls.
    pub fn of(ir: &Ir, function: Op, describe: &dyn Fn(Op) -> Option<Behaviour>) -> Buffers {
        let survey = Survey::of(ir, function, describe);
        let mut buffers = Buffers { origins: propagate(&survey.flows), accesses: BTreeMap::new() };
        for (subject, op, kind) in survey.accesses {
            let (origins, through) = match &subject {
                Subject::Value(value) => (buffers.origins.get(value).map_or(&[][..], |all| all), Some(*value)),
                Subject::Origin(origin) => (std::slice::from_ref(origin), None),
            };
            for &origin in origins {
                buffers.accesses.entry(origin).or_default().push(Access { op, kind, through });
            }
        }
        buffers
    }

    /// The memory that `value` may refer to, sorted.
    pub fn origins(&self, value: Value) -> &[Origin] {
        self.origins.get(&value).map_or(&[], |origins| origins)
    }

    /// What may be done to `origin`, in the order of the text.
    pub fn accesses(&self, origin: Origin) -> &[Access] {
        self.accesses.get(&origin).map_or(&[], |accesses| accesses)
    }

    pub fn first_access(&self, origin: Origin, kind: AccessKind) -> Option<Op> {
        self.accesses(origin).iter().find(|access| access.kind == kind).map(|access| access.op)
    }

    pub fn all_accesses(&self) -> impl Iterator<Item = (Origin, Access)> {
        self.accesses.iter().flat_map(|(&origin, accesses)| accesses.iter().map(move |&access| (origin, access)))
    }
}

fn propagate(flows: &[(Subject, Value)]) -> FxHashMap<Value, SmallVec<[Origin; 1]>> {
    let (mut targets, mut pending) = (FxHashMap::<Value, SmallVec<[Value; 2]>>::default(), Vec::new());
    for &(source, target) in flows {
        match source {
            Subject::Value(source) => targets.entry(source).or_default().push(target),
            Subject::Origin(origin) => pending.push((target, origin)),
        }
    }
    let mut origins = FxHashMap::<Value, SmallVec<[Origin; 1]>>::default();
    while let Some((value, origin)) = pending.pop() {
        let known = origins.entry(value).or_default();
        if let Err(position) = known.binary_search(&origin) {
            known.insert(position, origin);
            pending.extend(targets.get(&value).into_iter().flatten().map(|&target| (target, origin)));
        }
    }
    origins
}
