//! The terms of the alias analysis: pieces of memory, and what is done to them.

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
    /// The value that defines the memory, unless it was there before the function ran.
    pub fn made(self) -> Option<Value> {
        if let Origin::Made(value) = self { Some(value) } else { None }
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AccessKind {
    Read,
    Write,
    Free,
    Return,
    /// Given to code that we cannot see, which may read and write it.
    Lend,
    /// How it lies in its allocation is looked at.
    Layout,
    /// Its address is taken to be a multiple of this.
    Align(u64),
    /// Its address is looked at, but not kept.
    Address,
    /// Its address is put where it cannot be followed.
    Escape,
}

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub op: Op,
    pub kind: AccessKind,
    pub through: Subject,
}

/// Memory as an op knows it: by an operand, or directly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
