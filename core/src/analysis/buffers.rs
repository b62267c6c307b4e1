//! The alias analysis: which memory each buffer of a function may refer to, and what is done to that memory.
//!
//! Buffers are followed through views, branches and regions. An op that says nothing of its effects may read, write
//! and hand back whatever it is given.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Effect, EffectKind};
use crate::ir::{Block, Ir, Message, Op, Trait, Type, Value, msg};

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
        let mut survey = Survey { ir, function, describe, op: function, flows: Vec::new(), accesses: Vec::new() };
        let arguments = ir.body(function).map_or(&[][..], |entry| ir.args(entry)).iter().enumerate();
        arguments.for_each(|(position, &arg)| survey.flow(Subject::Origin(Origin::Argument(position)), arg));
        ir.children(function).for_each(|op| survey.op(op));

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

/// Collects what each op of a function does.
struct Survey<'a> {
    ir: &'a Ir,
    function: Op,
    describe: &'a dyn Fn(Op) -> Option<Behaviour>,
    /// The op being looked at.
    op: Op,
    flows: Vec<(Subject, Value)>,
    accesses: Vec<(Subject, Op, AccessKind)>,
}

impl Survey<'_> {
    fn op(&mut self, op: Op) {
        let ir = self.ir;
        self.op = op;
        let has_buffers = ir.operands(op).iter().chain(ir.results(op)).any(|&value| self.is_buffer(value));
        if let Some(Behaviour { accesses, flows }) = (self.describe)(op) {
            accesses.into_iter().for_each(|(subject, kind)| self.access(subject, kind));
            flows.into_iter().for_each(|(source, target)| self.flow(source, target));
        } else if !ir.successors(op).is_empty() {
            self.branch(op);
        } else if has_buffers && ir.has_trait(op, Trait::Terminator) {
            self.exit(op);
        } else if has_buffers && self.only_forwards(op) {
            self.forward(ir.operands(op), op);
        } else if has_buffers || ir.has_regions(op) && !self.only_forwards(op) {
            self.ordinary(op);
        }
        if ir.has_regions(op) && !ir.has_trait(op, Trait::Isolated) {
            ir.children(op).for_each(|child| self.op(child));
        }
    }

    fn branch(&mut self, op: Op) {
        let ir = self.ir;
        for (position, &block) in ir.successors(op).iter().enumerate() {
            match ir.successor_operands(op, position) {
                Some(passed) => self.flow_each(passed, ir.args(block)),
                None => self.unknown(op, ir.args(block)),
            }
        }
    }

    fn exit(&mut self, terminator: Op) {
        let operands = self.ir.operands(terminator);
        match self.ir.parent_op(terminator) {
            Some(parent) if parent == self.function => self.access_each(operands, AccessKind::Return),
            Some(parent) if self.only_forwards(parent) => self.forward(operands, parent),
            _ => self.access_each(operands, AccessKind::Escape),
        }
    }

    /// Whether `op` is a loop or a conditional, which passes values along and does nothing to them.
    fn only_forwards(&self, op: Op) -> bool {
        let ir = self.ir;
        let blocks = || ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
        ir.has_effects_of_regions(op)
            && ir.own_effects(op).is_some_and(|effects| effects.is_empty())
            && blocks().filter_map(|block| ir.last_op(block)).all(|last| ir.regions(last).is_empty())
    }

    /// `values` may become the results of `op`, or the arguments of any of its regions.
    fn forward(&mut self, values: &[Value], op: Op) {
        self.flow_each(values, self.ir.results(op));
        self.entry_blocks(op).into_iter().for_each(|entry| self.flow_each(values, self.ir.args(entry)));
    }

    fn entry_blocks(&self, op: Op) -> SmallVec<[Block; 2]> {
        self.ir.regions(op).iter().filter_map(|&region| self.ir.entry_block(region)).collect()
    }

    fn ordinary(&mut self, op: Op) {
        let ir = self.ir;
        let arguments = self.entry_blocks(op).into_iter().flat_map(|entry| ir.args(entry));
        let defined: SmallVec<[Value; 4]> = ir.results(op).iter().chain(arguments).copied().collect();
        let Some(effects) = ir.own_effects(op) else { return self.unknown(op, &defined) };
        let buffers: SmallVec<[Value; 4]> = ir.operands(op).iter().copied().filter(|&it| self.is_buffer(it)).collect();
        let is_choice = effects.is_empty() && ir.has_trait(op, Trait::Elementwise);
        let is_view = defined.iter().any(|&value| ir.view_source(value).is_some());
        let is_query = effects.is_empty() && defined.iter().all(|&value| ir.type_of(value) == Type::INDEX);

        for &value in &defined {
            match ir.view_source(value) {
                Some(source) => self.flow(Subject::Value(source), value),
                None if is_choice => buffers.iter().for_each(|&choice| self.flow(Subject::Value(choice), value)),
                None if effects.contains(&EffectKind::Allocate.on(value)) => {
                    self.flow(Subject::Origin(Origin::Made(value)), value)
                }
                None => self.flow(Subject::Origin(Origin::Unknown), value),
            }
        }
        effects.iter().for_each(|&effect| self.effect(effect, &buffers));
        for &buffer in buffers.iter().filter(|&&buffer| effects.iter().all(|effect| effect.target != Some(buffer))) {
            if is_choice || is_query || defined.iter().any(|&value| ir.view_source(value) == Some(buffer)) {
                continue;
            }
            // A view reads what describes it, as `reshape` does its shape. Any other op keeps the buffer itself.
            let is_read = is_view || effects.iter().any(|effect| effect.target.is_none()) || !ir.regions(op).is_empty();
            self.access(Subject::Value(buffer), if is_read { AccessKind::Read } else { AccessKind::Escape });
        }
    }

    fn effect(&mut self, effect: Effect, operands: &[Value]) {
        let kind = match effect.kind {
            EffectKind::Read => AccessKind::Read,
            EffectKind::Write => AccessKind::Write,
            EffectKind::Free => AccessKind::Free,
            EffectKind::Allocate => return,
        };
        self.access_each(effect.target.as_ref().map_or(operands, std::slice::from_ref), kind);
    }

    fn unknown(&mut self, op: Op, defined: &[Value]) {
        let operands = self.ir.operands(op);
        self.access_each(operands, AccessKind::Lend);
        for &value in defined {
            self.flow(Subject::Origin(Origin::Unknown), value);
            operands.iter().for_each(|&operand| self.flow(Subject::Value(operand), value));
        }
        // What comes back as something other than a buffer, such as a pointer or a token, is not followed.
        let is_opaque = |&value: &Value| {
            !self.is_buffer(value) && self.ir.bit_width(self.ir.element_or_self(self.ir.type_of(value))).is_none()
        };
        if defined.iter().any(is_opaque) {
            self.access_each(operands, AccessKind::Escape);
        }
    }

    /// Lists line up at their ends, since bounds, conditions and induction variables come first.
    fn flow_each(&mut self, sources: &[Value], targets: &[Value]) {
        for (&source, &target) in sources.iter().rev().zip(targets.iter().rev()) {
            if self.ir.type_of(source) == self.ir.type_of(target) {
                self.flow(Subject::Value(source), target);
            }
        }
    }

    fn flow(&mut self, source: Subject, target: Value) {
        if self.is_buffer(target) {
            self.flows.push((source, target));
        }
    }

    fn access_each(&mut self, values: &[Value], kind: AccessKind) {
        values.iter().for_each(|&value| self.access(Subject::Value(value), kind));
    }

    fn access(&mut self, subject: Subject, kind: AccessKind) {
        self.accesses.push((subject, self.op, kind));
    }

    fn is_buffer(&self, value: Value) -> bool {
        self.ir.is_memref(self.ir.type_of(value))
    }
}
