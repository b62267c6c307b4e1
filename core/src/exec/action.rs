//! What instructions do, as data. The interpreter runs closures, which nothing can look into; the prover reads this.
//!
//! An instruction is [`Action::Opaque`] unless the method that emits it describes it, and then no proof gets past it.

use std::rc::Rc;

use super::scalar::{Computation, Format};
use super::{
    Code, Compiler, Constant, Counted, Datum, Global, Instruction, Label, Machine, Program, Ran, Shape, Slot, Stop,
    Storage,
};
use crate::ir::{AffineOp, Int, Op};

pub enum Action {
    Opaque,
    /// It only counts fuel.
    Nothing,
    Stop(Stop),
    /// Aborts the run unless the condition holds.
    Assert(Slot),
    /// Applies a formula to scalars, or to each element.
    Compute(Box<Computation>, Slot, Vec<Slot>),
    /// The result, then the condition and the two choices.
    Select(Slot, [Slot; 3]),
    /// Each target with its source.
    Assign(Vec<(Slot, Slot)>),
    /// Makes a vector or a tensor.
    Elements(Slot, Constant),
    /// Computes the result from these operands, and changes nothing else. [`DescribedFunction::carry_out`] does it on known ones.
    Derive(Slot, Vec<Slot>),
    /// Stops the run if these operands break a rule, and changes nothing. [`DescribedFunction::carry_out`] does it too.
    Require(Vec<Slot>),
    Affine(AffineOp, Slot, [Slot; 2]),
    /// The least or the greatest of some indices.
    Extreme(Extreme, Slot, Vec<Slot>),
    Allocate(Slot, Rc<Shape>, Vec<Slot>, Storage),
    Free(Slot),
    Global(Slot, Rc<Global>),
    /// This and the next have the value, the buffer and the indices.
    Load(Slot, Slot, Vec<Slot>),
    Store(Slot, Slot, Vec<Slot>),
    /// The source and the target.
    Copy(Slot, Slot),
    Parallel(Phase),
    Jump(Label),
    JumpIf(Test, Label),
    Call {
        callee: Slot,
        arguments: Box<[Slot]>,
        results: Box<[Slot]>,
    },
    Return(Box<[Slot]>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extreme {
    Least,
    Greatest,
}

/// Where a run is in a parallel loop.
#[derive(Clone, Copy)]
pub enum Phase {
    Enter,
    StartRound,
    Leave,
    /// What follows depends on the order of the rounds, if it is in a parallel loop.
    Unordered,
}

/// What a branch asks. It is undefined if the answer depends on poison.
#[derive(Clone)]
pub enum Test {
    IsTrue(Slot),
    IsFalse(Slot),
    Differs(Slot, Int),
    /// Each index is zero if it is marked so, and otherwise not negative.
    AreWithin(Vec<(Slot, bool)>),
    /// Starts a loop, and holds if that has no round.
    Skips(Counted),
    /// Advances a loop, and holds if that has another round.
    Repeats(Counted),
}

/// A function's actions, in the order of its instructions.
#[derive(Default)]
pub(super) struct Description {
    pub actions: Vec<(Action, Op)>,
    /// The format of each slot that belongs to a number, or to a vector or tensor of numbers.
    pub formats: Vec<Option<Format>>,
}

/// A function of a program that was compiled with [`Program::describe`].
#[derive(Clone, Copy)]
pub struct DescribedFunction<'p> {
    pub actions: &'p [(Action, Op)],
    /// What each slot starts with.
    pub frame: &'p [Datum],
    formats: &'p [Option<Format>],
    code: &'p Code,
}

impl Program {
    /// `None` for a declaration, and in a program that was not described.
    pub fn listing(&self, function: usize) -> Option<DescribedFunction<'_>> {
        let code = self.code[function].as_ref()?;
        let Description { actions, formats } = code.description.as_deref()?;
        Some(DescribedFunction { actions, frame: &code.frame, formats, code })
    }
}

impl DescribedFunction<'_> {
    pub fn position(&self, label: Label) -> usize {
        self.code.labels[label.0 as usize]
    }

    pub fn format(&self, slot: usize) -> Option<Format> {
        self.formats.get(slot).copied().flatten()
    }

    /// Has the interpreter run the instruction at `position` on `slots`, which `machine` then holds.
    pub fn carry_out(&self, machine: &mut Machine, position: usize, slots: Vec<Datum>) -> Ran {
        let (Instruction::Do(run), _) = &self.code.instructions[position] else {
            return Err(Stop::unsupported_types());
        };
        machine.slots = slots;
        run(machine)
    }
}

impl Slot {
    /// Its position in the frame.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Action {
    /// What can be told of an instruction without looking into a closure.
    pub(super) fn of(instruction: &Instruction) -> Action {
        match instruction {
            Instruction::Jump(label) => Action::Jump(*label),
            Instruction::Return(results) => Action::Return(results.clone()),
            Instruction::Call { callee, arguments, results } => {
                Action::Call { callee: *callee, arguments: arguments.clone(), results: results.clone() }
            }
            _ => Action::Opaque,
        }
    }
}

impl Compiler<'_> {
    /// Says what the last instruction does. `action` is called only if the program is compiled for a proof.
    pub fn describe(&mut self, action: impl FnOnce() -> Action) {
        if let Some(last) = self.code.description.as_mut().and_then(|description| description.actions.last_mut()) {
            last.0 = action();
        }
    }

    /// Makes an action ahead of its instruction, whose closure will own what the action copies.
    pub fn action(&self, action: impl FnOnce() -> Action) -> Action {
        if self.code.description.is_some() { action() } else { Action::Opaque }
    }

    pub(super) fn describe_with_operands(&mut self, action: impl FnOnce(Vec<Slot>) -> Action) {
        if self.code.description.is_some() {
            let operands = self.operands();
            self.describe(|| action(operands));
        }
    }

    /// Tells the prover that what follows depends on the order of the rounds of a parallel loop.
    pub fn depends_on_order(&mut self) {
        if self.code.description.is_some() {
            self.emit(|_| Ok(()));
            self.describe(|| Action::Parallel(Phase::Unordered));
        }
    }

    /// Notes the formats of the slots, once all are known.
    pub(super) fn describe_slots(&mut self) {
        let Some(description) = &mut self.code.description else { return };
        description.formats.resize(self.code.frame.len(), None);
        for (&value, slot) in &self.code.slots {
            let ty = self.ir.type_of(value);
            description.formats[slot.index()] = Format::of(self.ir, self.ir.element_or_self(ty));
        }
    }
}
