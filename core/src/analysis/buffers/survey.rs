//! Collects what each op of a function does with buffers: which flow into which, and how each is accessed.

use smallvec::SmallVec;

use super::memory::{Access, AccessKind, Behaviour, Origin, Subject};
use crate::analysis::effects::{Effect, EffectKind};
use crate::interfaces::Observation;
use crate::ir::{Ir, Op, Symbols, Trait, Value};

pub struct Survey<'a> {
    ir: &'a Ir,
    function: Op,
    symbols: &'a Symbols,
    describe_call: &'a dyn Fn(Op) -> Option<Behaviour>,
    /// The op being looked at.
    op: Op,
    pub flows: Vec<(Subject, Value)>,
    pub accesses: Vec<Access>,
}

impl<'a> Survey<'a> {
    pub fn of(
        ir: &'a Ir,
        function: Op,
        symbols: &'a Symbols,
        describe_call: &'a dyn Fn(Op) -> Option<Behaviour>,
    ) -> Survey<'a> {
        let (flows, accesses) = Default::default();
        let mut survey = Survey { ir, function, symbols, describe_call, op: function, flows, accesses };
        let arguments = ir.body(function).map_or(&[][..], |entry| ir.args(entry)).iter().enumerate();
        arguments.for_each(|(position, &arg)| survey.flow(Subject::Origin(Origin::Argument(position)), arg));
        survey.children(function);
        survey
    }

    fn children(&mut self, parent: Op) {
        let ir = self.ir;
        ir.children(parent).for_each(|op| {
            let has_buffer = |values: &[Value]| values.iter().any(|&value| self.is_buffer(value));
            let has_buffers = has_buffer(ir.operands(op)) || has_buffer(ir.results(op));
            let is_arithmetic = ir.has_trait(op, Trait::Elementwise) || ir.has_trait(op, Trait::ConstantLike);
            if has_buffers || !is_arithmetic || ir.has_regions(op) {
                self.op(op, has_buffers);
            }
        });
    }

    #[inline(never)]
    fn op(&mut self, op: Op, has_buffers: bool) {
        let ir = self.ir;
        self.op = op;
        if let Some(Behaviour { accesses, flows }) = ir.callee(op).and_then(|_| (self.describe_call)(op)) {
            accesses.into_iter().for_each(|(subject, kind)| self.access(subject, kind));
            flows.into_iter().for_each(|(source, target)| self.flow(source, target));
        } else if !ir.successors(op).is_empty() {
            self.branch(op);
        } else if has_buffers && ir.has_trait(op, Trait::Terminator) {
            self.exit(op);
        } else if ir.has_regions(op) && ir.is_region_branch(op) {
            self.region_branch(op);
        } else if has_buffers || ir.has_regions(op) {
            self.ordinary(op);
            // An unknown op at the end of a block may be a terminator, and pass its operands anywhere.
            let needs_terminator = |parent| !ir.has_trait(parent, Trait::NoTerminator);
            if ir.next_op(op).is_none() && !ir.def(op).is_registered() && ir.parent_op(op).is_some_and(needs_terminator)
            {
                self.access_each(ir.operands(op), AccessKind::Escape);
            }
        }
        if ir.has_regions(op) && (!ir.has_trait(op, Trait::IsolatedFromAbove) || ir.is_region_branch(op)) {
            self.children(op);
        }
    }

    fn branch(&mut self, op: Op) {
        let ir = self.ir;
        for (position, &block) in ir.successors(op).iter().enumerate() {
            match ir.successor_operands(op, position) {
                Some(passed) => {
                    passed.iter().zip(ir.args(block)).for_each(|(&from, &to)| self.flow(Subject::Value(from), to));
                }
                None => self.unknown(op, ir.args(block)),
            }
        }
    }

    fn exit(&mut self, terminator: Op) {
        let (ir, operands) = (self.ir, self.ir.operands(terminator));
        match ir.parent_op(terminator) {
            Some(parent) if parent == self.function => self.access_each(operands, AccessKind::Return),
            Some(parent) if ir.is_region_branch(parent) && ir.is_region_branch_terminator(terminator) => {
                self.operands_not_passed(terminator, &[]);
            }
            _ => self.access_each(operands, AccessKind::Escape),
        }
    }

    fn region_branch(&mut self, op: Op) {
        let ir = self.ir;
        let junctions = ir.junctions(op);
        for junction in &junctions {
            for lane in 0..junction.width {
                for target in junction.received(ir, lane) {
                    junction.sent(ir, lane).for_each(|source| self.flow(Subject::Value(source), target));
                }
            }
        }
        // A terminator that does not say what it passes on may pass anything.
        let mut exits = ir.regions(op).iter().flat_map(|&region| ir.region_exits(region));
        let has_unknown_exit = exits.any(|exit| !ir.def(exit).is_registered());
        for value in self.defined_buffers(op) {
            if has_unknown_exit || junctions.iter().all(|junction| junction.lane_of(ir, value).is_none()) {
                self.flow(Subject::Origin(Origin::Unknown), value);
            }
        }
        let effects = ir.own_effects(op).unwrap_or_default();
        effects.iter().for_each(|&effect| self.effect(effect, ir.operands(op)));
        self.operands_not_passed(op, &effects);
    }

    /// A buffer that an op of a region branch neither passes on nor has an effect on may be kept.
    fn operands_not_passed(&mut self, op: Op, effects: &[Effect]) {
        let passed = self.ir.region_successor_range(op);
        for (position, &operand) in self.ir.operands(op).iter().enumerate() {
            if !passed.contains(&position) && effects.iter().all(|effect| effect.target != Some(operand)) {
                self.access(Subject::Value(operand), AccessKind::Escape);
            }
        }
    }

    /// The results of `op` and the arguments of its regions.
    fn defined_values(&self, op: Op) -> impl Iterator<Item = Value> + use<'a> {
        let ir = self.ir;
        let entries = ir.regions(op).iter().filter_map(|&region| ir.entry_block(region));
        ir.results(op).iter().chain(entries.flat_map(|entry| ir.args(entry))).copied()
    }

    fn defined_buffers(&self, op: Op) -> SmallVec<[Value; 4]> {
        self.defined_values(op).filter(|&value| self.is_buffer(value)).collect()
    }

    fn ordinary(&mut self, op: Op) {
        let ir = self.ir;
        let Some(effects) = ir.own_effects(op) else {
            return self.unknown(op, &self.defined_values(op).collect::<SmallVec<[Value; 4]>>());
        };
        if ir.is_select_like(op) {
            return ir.operands(op)[1..].iter().for_each(|&choice| self.flow(Subject::Value(choice), ir.result(op)));
        }
        let mut viewed = SmallVec::<[Value; 2]>::new();
        for value in self.defined_buffers(op) {
            let source = match ir.view_source(value) {
                Some(source) => Subject::Value(source),
                None if effects.contains(&EffectKind::Allocate.on(value)) => Subject::Origin(Origin::Made(value)),
                None => Subject::Origin(ir.global_of(op, self.symbols).map_or(Origin::Unknown, Origin::Global)),
            };
            viewed.extend(ir.view_source(value));
            self.flow(source, value);
        }
        effects.iter().for_each(|&effect| self.effect(effect, ir.operands(op)));
        let observed = ir.observation(op).map(|(buffer, what)| {
            self.observe(buffer, what);
            buffer
        });
        for &operand in ir.operands(op) {
            let is_affected = effects.iter().any(|effect| effect.target.is_none_or(|target| target == operand));
            if !is_affected && observed != Some(operand) && !viewed.contains(&operand) {
                let kind = if viewed.is_empty() { AccessKind::Escape } else { AccessKind::Read };
                self.access(Subject::Value(operand), kind);
            }
        }
    }

    fn observe(&mut self, buffer: Value, what: Observation) {
        let kind = match what {
            Observation::Shape => return,
            Observation::Layout => AccessKind::Layout,
            Observation::Alignment(alignment) => AccessKind::Align(alignment),
            Observation::Address => AccessKind::Address,
            Observation::Pointer => AccessKind::Escape,
        };
        self.access(Subject::Value(buffer), kind);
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
        let (ir, operands) = (self.ir, self.ir.operands(op));
        self.access_each(operands, AccessKind::Lend);
        if let Some(alignment) = ir.alignment(op) {
            self.access_each(operands, AccessKind::Align(alignment));
        }
        for &value in defined {
            self.flow(Subject::Origin(Origin::Unknown), value);
            operands.iter().for_each(|&operand| self.flow(Subject::Value(operand), value));
        }
        // What comes back as something other than a buffer, such as a pointer or a token, is not followed.
        let is_opaque =
            |&value: &Value| !self.is_buffer(value) && ir.bit_width(ir.element_or_self(ir.type_of(value))).is_none();
        if defined.iter().any(is_opaque) {
            self.access_each(operands, AccessKind::Escape);
        }
    }

    fn flow(&mut self, source: Subject, target: Value) {
        if self.is_buffer(target) && self.is_memory(source) {
            self.flows.push((source, target));
        }
    }

    fn access_each(&mut self, values: &[Value], kind: AccessKind) {
        values.iter().for_each(|&value| self.access(Subject::Value(value), kind));
    }

    fn access(&mut self, through: Subject, kind: AccessKind) {
        if self.is_memory(through) {
            self.accesses.push(Access { op: self.op, kind, through });
        }
    }

    fn is_memory(&self, subject: Subject) -> bool {
        !matches!(subject, Subject::Value(value) if !self.is_buffer(value))
    }

    fn is_buffer(&self, value: Value) -> bool {
        self.ir.is_memref(self.ir.type_of(value))
    }
}
