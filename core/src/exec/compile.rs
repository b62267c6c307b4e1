//! Turning ops into instructions. An op's semantics are a function that calls the [`Compiler`].

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::last_uses::LastUses;
use super::scalar::{Cause, Latitude};
use super::{
    Action, Code, Constant, Datum, Global, Instruction, Label, Machine, Ran, Slot, Sort, Stop, StopKind, Uses,
    elementwise,
};
use crate::ir::{Attr, Block, Int, Ir, Op, OpDef, Symbols, Trait, Value, msg};

/// What an op does when it runs. An elementwise op needs none: its formula is enough.
pub enum Semantics {
    Op(fn(&mut Compiler, Op)),
    /// It has a `function_type`, and its region is the body.
    Function,
    /// Describes the global, given its path.
    Global(fn(&Ir, Op, String) -> Option<Global>),
}

impl OpDef {
    pub fn semantics(&mut self, compile: fn(&mut Compiler, Op)) -> &mut Self {
        self.with(Semantics::Op(compile))
    }
}

/// What the symbols of a module stand for.
pub(super) struct Symbolic {
    pub symbols: Symbols,
    pub functions: FxHashMap<Op, usize>,
    pub globals: FxHashMap<Op, Rc<Global>>,
    pub callees: FxHashSet<usize>,
    pub uses: FxHashMap<usize, Uses>,
}

pub struct Compiler<'a> {
    pub ir: &'a Ir,
    symbolic: &'a mut Symbolic,
    pub(super) code: Code,
    /// The op that new instructions are part of.
    pub(super) op: Op,
    pub(super) block_labels: FxHashMap<Block, Label>,
    /// For each region being compiled: where what it yields goes, and where control goes then.
    pub(super) exits: Vec<(Vec<Slot>, Label)>,
    /// How often one call surely runs the next instruction: zero under a condition, or in a loop of unknown length.
    pub(super) rounds: u64,
    /// What a float op may do, even without flags.
    pub(super) least_latitude: Latitude,
    pub(super) last_uses: LastUses,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(ir: &'a Ir, symbolic: &'a mut Symbolic, op: Op) -> Compiler<'a> {
        let (code, block_labels) = (Code::default(), FxHashMap::default());
        Compiler {
            ir,
            symbolic,
            code,
            op,
            block_labels,
            exits: Vec::new(),
            rounds: 1,
            least_latitude: Latitude::None,
            last_uses: LastUses::default(),
        }
    }

    pub(super) fn function(ir: &'a Ir, symbolic: &'a mut Symbolic, op: Op, describes: bool) -> Code {
        let mut compiler = Compiler::new(ir, symbolic, op);
        compiler.code.description = describes.then(Box::default);
        let arguments = ir.body(op).map_or(&[][..], |entry| ir.args(entry));
        compiler.slots(arguments);
        if let Some(last_uses) = LastUses::of(ir, op) {
            compiler.last_uses = last_uses;
            compiler.start_fitting(arguments);
        }
        compiler.region(ir.regions(op)[0], &[]);
        // Only a function without results may end without a return.
        compiler.rounds = 0;
        compiler.finish(&[]);
        compiler.describe_slots();
        compiler.code
    }

    pub fn compile(&mut self, op: Op) {
        let outer = (std::mem::replace(&mut self.op, op), self.rounds);
        match self.ir.record::<Semantics>(op) {
            Some(Semantics::Op(compile)) => compile(self, op),
            Some(Semantics::Function | Semantics::Global(_)) => {}
            None => elementwise::compile(self, op),
        }
        if self.code.fitting.is_some() && !self.ir.has_trait(op, Trait::Terminator) {
            self.release_dead();
        }
        self.note_op(op);
        (self.op, self.rounds) = outer;
    }

    pub(super) fn push(&mut self, instruction: Instruction) {
        self.code.forecast.add(&instruction, self.rounds, &self.code.frame);
        if let Some(description) = &mut self.code.description {
            description.actions.push((Action::of(&instruction), self.op));
        }
        self.code.instructions.push((instruction, self.op));
    }

    pub fn emit(&mut self, action: impl Fn(&mut Machine) -> Ran + 'static) {
        self.push(Instruction::Do(Box::new(action)));
    }

    /// Computes `result`.
    pub fn define(&mut self, result: Slot, compute: impl Fn(&mut Machine) -> Ran<Datum> + 'static) {
        self.emit(move |machine| {
            match compute(machine)? {
                Datum::Number(Int::Small(number)) => machine.set_small(result, number),
                datum => machine.set(result, datum),
            }
            Ok(())
        });
    }

    /// Computes `result` for an op that may be hoisted, and so must not stop the run. Poison passes through it, and
    /// `None`, for operands that it cannot work with, gives poison.
    pub fn derive<T: Into<Datum>>(&mut self, result: Slot, compute: impl Fn(&Machine) -> Ran<Option<T>> + 'static) {
        let op = self.op;
        self.define(result, move |machine| match compute(machine) {
            Ok(datum) => Ok(datum.map_or_else(|| Datum::poison(op, Cause::Misfit), Into::into)),
            Err(stop) => stop.poison.map(Datum::Poison).ok_or(stop),
        });
        self.describe_with_operands(|operands| Action::Derive(result, operands));
    }

    /// Stops the run where `check` finds that the op's operands break a rule. It must not read what buffers hold.
    pub fn require(&mut self, check: impl Fn(&mut Machine) -> Ran + 'static) {
        self.emit(check);
        self.describe_with_operands(Action::Require);
    }

    /// Ends the run, if it gets here.
    pub fn stop(&mut self, stop: Stop) {
        if stop.kind == StopKind::Unsupported && self.rounds > 0 {
            self.code.forecast.obstacle.get_or_insert_with(|| stop.clone().at(self.op));
        }
        let described = stop.clone();
        self.emit(move |_| Err(stop.clone()));
        self.describe(|| Action::Stop(described));
    }

    /// Stops at an op that has semantics, but not for its types.
    pub fn unsupported(&mut self) {
        self.stop(Stop::unsupported_types());
    }

    /// A slot that belongs to no value.
    pub fn temporary(&mut self) -> Slot {
        self.holding(Datum::UNWRITTEN)
    }

    pub fn holding(&mut self, datum: Datum) -> Slot {
        self.code.frame.push(datum);
        Slot(self.code.frame.len() as u32 - 1)
    }

    pub fn int(&mut self, value: i64) -> Slot {
        self.landmark(value);
        self.holding(Datum::int(value))
    }

    pub fn slot(&mut self, value: Value) -> Slot {
        if let Some(&slot) = self.code.slots.get(&value) {
            return slot;
        }
        let slot = self.temporary();
        self.code.slots.insert(value, slot);
        self.note_sizes(value);
        slot
    }

    pub fn slots(&mut self, values: &[Value]) -> Vec<Slot> {
        values.iter().map(|&value| self.slot(value)).collect()
    }

    /// The slot of the current op's operand or result `name`.
    pub fn get(&mut self, name: &str) -> Slot {
        self.slot(self.ir.get(self.op, name))
    }

    pub fn group(&mut self, name: &str) -> Vec<Slot> {
        self.slots(self.ir.group(self.op, name))
    }

    pub fn operand(&mut self, position: usize) -> Slot {
        self.slot(self.ir.operand(self.op, position))
    }

    pub fn operands(&mut self) -> Vec<Slot> {
        self.slots(self.ir.operands(self.op))
    }

    pub fn result(&mut self) -> Slot {
        self.slot(self.ir.result(self.op))
    }

    pub fn results(&mut self) -> Vec<Slot> {
        self.slots(self.ir.results(self.op))
    }

    pub fn sort(&self, value: Value) -> Sort {
        Sort::of(self.ir, self.ir.type_of(value))
    }

    /// Makes `result` hold `datum` from the start of the function.
    pub fn preset(&mut self, result: Slot, datum: Datum) {
        self.code.frame[result.0 as usize] = datum;
    }

    /// Makes the current op's result the number, or the elements, of `value`.
    pub fn constant(&mut self, value: Attr) {
        let (result, sort) = (self.result(), self.sort(self.ir.result(self.op)));
        match Constant::of(self.ir, value).inspect(|constant| self.note_constant(constant)) {
            Some(constant) if constant.sizes.is_some() => {
                let described = self.action(|| Action::Elements(result, constant.clone()));
                self.define(result, move |machine| machine.materialize(&sort, &constant));
                self.describe(|| described);
            }
            Some(constant) => self.preset(result, constant.at(0)),
            None => self.unsupported(),
        }
    }

    /// A slot that holds the function that `reference` names.
    pub fn callee(&mut self, reference: Option<Attr>) -> Option<Slot> {
        let definition = self.resolve(reference)?;
        let function = *self.symbolic.functions.get(&definition)?;
        if !self.ir.contains(definition, self.op) {
            self.symbolic.callees.insert(function);
        }
        self.symbolic.uses.entry(function).or_default().mentions += 1;
        self.code.mentions.callees.push(function);
        Some(self.holding(Datum::Function(function)))
    }

    /// Notes which of a call's arguments are constants.
    pub(super) fn note_call(&mut self, callee: Slot, arguments: &[Slot]) {
        let Datum::Function(function) = self.code.frame[callee.0 as usize] else { return };
        let uses = self.symbolic.uses.entry(function).or_default();
        let constant = |(position, slot): (usize, &Slot)| {
            let Datum::Number(number) = &self.code.frame[slot.0 as usize] else { return None };
            let earlier = uses.constants.get(position).and_then(|earlier| earlier.as_ref()?.numbers.first());
            (uses.calls == 0 || earlier == Some(number))
                .then(|| Constant { sizes: None, numbers: vec![number.clone()] })
        };
        uses.constants = arguments.iter().enumerate().map(constant).collect();
        uses.calls += 1;
    }

    /// Makes the current op's result the global that `reference` names.
    pub fn get_global(&mut self, reference: Option<Attr>) {
        match (self.global(reference), self.result()) {
            (Some(global), result) => {
                let described = Action::Global(result, global.clone());
                self.define(result, move |machine| machine.global(&global));
                self.describe(|| described);
            }
            (None, _) => {
                self.stop(Stop::unsupported(msg!("names a global whose type or contents the interpreter cannot hold")))
            }
        }
    }

    /// The global that `reference` names, if the interpreter can hold it.
    pub fn global(&mut self, reference: Option<Attr>) -> Option<Rc<Global>> {
        self.code.mentions.has_globals = true;
        self.resolve(reference).and_then(|definition| self.symbolic.globals.get(&definition)).cloned()
    }

    pub fn function_count(&self) -> usize {
        self.symbolic.functions.len()
    }

    /// The op that defines the symbol which `reference` names.
    pub fn resolve(&self, reference: Option<Attr>) -> Option<Op> {
        self.symbolic.symbols.resolve(self.ir, self.op, reference?)
    }
}
