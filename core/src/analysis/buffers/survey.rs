//! Collects what each op of a function does with buffers: which flow into which, and how each is accessed.

use smallvec::SmallVec;

use super::{AccessKind, Behaviour, Origin, Subject};
use crate::analysis::{Effect, EffectKind};
use crate::ir::{Block, Ir, Op, Trait, Type, Value};

pub struct Survey<'a> {
    ir: &'a Ir,
    function: Op,
    describe: &'a dyn Fn(Op) -> Option<Behaviour>,
    /// The op being looked at.
    op: Op,
    pub flows: Vec<(Subject, Value)>,
    pub accesses: Vec<(Subject, Op, AccessKind)>,
}

impl<'a> Survey<'a> {
    pub fn of(ir: &'a Ir, function: Op, describe: &'a dyn Fn(Op) -> Option<Behaviour>) -> Survey<'a> {
        let mut survey = Survey { ir, function, describe, op: function, flows: Vec::new(), accesses: Vec::new() };
        let arguments = ir.body(function).map_or(&[][..], |entry| ir.args(entry)).iter().enumerate();
        arguments.for_each(|(position, &arg)| survey.flow(Subject::Origin(Origin::Argument(position)), arg));
        ir.children(function).for_each(|op| survey.op(op));
        survey
    }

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
        if ir.has_regions(op) && !ir.has_trait(op, Trait::IsolatedFromAbove) {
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
            && blocks().filter_map(|block| ir.last_op(block)).all(|last| !ir.has_regions(last))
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
            let is_read = is_view || effects.iter().any(|effect| effect.target.is_none()) || ir.has_regions(op);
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
