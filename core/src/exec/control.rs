//! Control flow, from which the semantics of branches, loops and calls are built.

use smallvec::SmallVec;

use super::scalar::Sign;
use super::{Action, Compiler, Datum, Instruction, Label, Machine, Ran, Slot, Test, require};
use crate::ir::{Block, Int, Op, Region, Value};

/// A counted loop. The counter runs from `lower` to just before `upper`.
#[derive(Clone, Copy)]
pub struct Counted {
    pub counter: Slot,
    pub lower: Slot,
    pub upper: Slot,
    pub step: Slot,
    /// At most 64.
    pub width: u32,
    pub sign: Sign,
}

impl Counted {
    pub fn of_index(counter: Slot, lower: Slot, upper: Slot, step: Slot) -> Counted {
        Counted { counter, lower, upper, step, width: 64, sign: Sign::Signed }
    }

    #[inline]
    fn read(&self, machine: &Machine, slot: Slot) -> Ran<i128> {
        machine.int(slot).map(|bits| self.value_of(bits))
    }

    #[inline]
    fn value_of(&self, bits: i64) -> i128 {
        if self.sign == Sign::Signed { bits.into() } else { i128::from(bits) & !(-1 << self.width) }
    }

    /// How often it goes round, if its bounds and its step are among the constants of `frame`.
    fn rounds(&self, frame: &[Datum]) -> Option<u64> {
        let constant = |slot: Slot| frame[slot.0 as usize].as_int().ok().map(|bits| self.value_of(bits));
        let distance = u64::try_from(constant(self.upper)? - constant(self.lower)?).ok()?;
        Some(distance.div_ceil(u64::try_from(constant(self.step)?).ok().filter(|&step| step > 0)?))
    }

    /// Whether there is nothing to do.
    fn start(&self, machine: &mut Machine) -> Ran<bool> {
        require!(self.read(machine, self.step)? > 0, "has the step {}, which is not positive", machine.int(self.step)?);
        machine.set(self.counter, machine.get(self.lower).clone());
        Ok(self.read(machine, self.lower)? >= self.read(machine, self.upper)?)
    }

    /// Whether there is more to do.
    #[inline]
    fn advance(&self, machine: &mut Machine) -> Ran<bool> {
        // The usual loop, over `index`, needs no wider arithmetic.
        if (self.width, self.sign) == (64, Sign::Signed)
            && let Some(next) = machine.int(self.counter)?.checked_add(machine.int(self.step)?)
        {
            machine.set_small(self.counter, next);
            return Ok(next < machine.int(self.upper)?);
        }
        let next = self.read(machine, self.counter)? + self.read(machine, self.step)?;
        let overflow = next << u32::from(self.sign == Sign::Signed) >> self.width;
        require!(overflow <= 0, "overflows its counter, which is {}", machine.int(self.counter)?);
        machine.set(self.counter, Datum::Number(Int::Small(next as i64).wrap(self.width)));
        Ok(next < self.read(machine, self.upper)?)
    }
}

impl Compiler<'_> {
    pub fn label(&mut self) -> Label {
        self.code.labels.push(0);
        Label(self.code.labels.len() as u32 - 1)
    }

    /// Makes `label` stand for the next instruction.
    pub fn place(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.instructions.len();
    }

    pub fn jump(&mut self, label: Label) {
        self.push(Instruction::Jump(label));
        self.rounds = 0;
    }

    /// A proof cannot get past such a jump, as it can past one that [`jump_on`](Self::jump_on) makes.
    pub fn jump_if(&mut self, label: Label, test: impl Fn(&mut Machine) -> Ran<bool> + 'static) {
        self.push(Instruction::JumpIf(Box::new(test), label));
        self.rounds = 0;
    }

    pub fn jump_on(&mut self, label: Label, test: Test) {
        let described = self.action(|| Action::JumpIf(test.clone(), label));
        match test {
            Test::IsTrue(condition) => self.jump_if(label, move |machine| machine.is_true(condition)),
            Test::IsFalse(condition) => self.jump_if(label, move |machine| Ok(!machine.is_true(condition)?)),
            Test::Differs(selector, case) => self.jump_if(label, move |machine| match machine.get(selector) {
                Datum::Number(number) => Ok(*number != case),
                unusable => unusable.as_int().map(|_| true),
            }),
            Test::AreWithin(sides) => self.jump_if(label, move |machine| {
                let is_within = |side: i64, is_zero: bool| if is_zero { side == 0 } else { side >= 0 };
                sides.iter().try_fold(true, |all, &(side, is_zero)| Ok(all & is_within(machine.int(side)?, is_zero)))
            }),
            Test::Skips(counted) => self.jump_if(label, move |machine| counted.start(machine)),
            Test::Repeats(counted) => self.jump_if(label, move |machine| counted.advance(machine)),
        }
        self.describe(|| described);
    }

    /// Runs what `then` compiles if `test` holds, and otherwise what `otherwise` does.
    pub fn either(&mut self, test: Test, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let (holds, end) = (self.label(), self.label());
        self.jump_on(holds, test);
        otherwise(self);
        self.jump(end);
        self.place(holds);
        then(self);
        self.place(end);
    }

    /// Runs the current op's first region if `test` holds, and otherwise its second, which may be empty.
    pub fn choose_region(&mut self, test: Test) {
        let (regions, results) = (self.ir.regions(self.op), self.results());
        self.either(test, |c| c.region(regions[0], &results), |c| c.region(regions[1], &results));
    }

    /// Runs the current op's region as the body of a loop. What it yields is `carried` on, and at last the results.
    pub fn carry(&mut self, counted: Counted, inits: &[Value], carried: &[Value]) {
        let (inits, slots, results) = (self.slots(inits), self.slots(carried), self.results());
        self.pass_operands(&slots, &inits);
        self.nest(&[counted], |c| c.region(c.ir.regions(c.op)[0], &slots));
        self.assign(&results, &slots);
        self.release_tensors(carried);
    }

    /// Runs what `arm` compiles for the position of the case that `selector` equals, or for `None`.
    pub fn switch(
        &mut self,
        selector: Slot,
        cases: &[impl Into<Int> + Clone],
        mut arm: impl FnMut(&mut Self, Option<usize>),
    ) {
        let end = self.label();
        for (position, case) in cases.iter().enumerate() {
            let (case, next): (Int, _) = (case.clone().into(), self.label());
            case.to_i64().into_iter().for_each(|small| self.landmark(small));
            self.jump_on(next, Test::Differs(selector, case));
            arm(self, Some(position));
            self.jump(end);
            self.place(next);
        }
        arm(self, None);
        self.place(end);
    }

    /// Runs what `body` compiles inside `loops`, the first outermost.
    pub fn nest(&mut self, loops: &[Counted], body: impl FnOnce(&mut Self)) {
        let mut open = Vec::new();
        for &counted in loops {
            let (again, done, outer_rounds) = (self.label(), self.label(), self.rounds);
            self.note_counter(&counted);
            self.jump_on(done, Test::Skips(counted));
            self.place(again);
            self.rounds = outer_rounds.saturating_mul(counted.rounds(&self.code.frame).unwrap_or(0));
            open.push((counted, again, done, outer_rounds));
        }
        body(self);
        for (counted, again, done, outer_rounds) in open.into_iter().rev() {
            self.jump_on(again, Test::Repeats(counted));
            self.place(done);
            self.rounds = outer_rounds;
        }
    }

    /// Copies all of `sources` at once, so that two may swap.
    pub fn assign(&mut self, targets: &[Slot], sources: &[Slot]) {
        let moves: Vec<(Slot, Slot)> =
            targets.iter().copied().zip(sources.iter().copied()).filter(|(target, source)| target != source).collect();
        moves.iter().for_each(|&(target, source)| self.note_copy(target, source));
        let described = self.action(|| Action::Assign(moves.clone()));
        match moves[..] {
            [] => return,
            [(target, source)] => self.define(target, move |machine| Ok(machine.get(source).clone())),
            _ => self.emit(move |machine| {
                let values: SmallVec<[Datum; 4]> = moves.iter().map(|step| machine.get(step.1).clone()).collect();
                moves.iter().zip(values).for_each(|(step, value)| machine.set(step.0, value));
                Ok(())
            }),
        }
        self.describe(|| described);
    }

    /// The slots of the arguments of a region's entry block.
    pub fn arguments(&mut self, region: Region) -> Vec<Slot> {
        let ir = self.ir;
        self.slots(ir.entry_block(region).map_or(&[], |entry| ir.args(entry)))
    }

    /// Runs `region`, and puts what it yields into `results`.
    pub fn region(&mut self, region: Region, results: &[Slot]) {
        let (ir, exit, rounds) = (self.ir, self.label(), self.rounds);
        self.exits.push((results.to_vec(), exit));
        for block in ir.blocks(region) {
            let label = self.block_label(block);
            self.place(label);
            ir.ops(block).for_each(|op| self.compile(op));
            // Only the entry block is sure to run.
            self.rounds = 0;
        }
        self.rounds = rounds;
        self.exits.pop();
        self.place(exit);
    }

    /// Runs `region` on `arguments`.
    pub fn apply(&mut self, region: Region, arguments: &[Slot], results: &[Slot]) {
        let parameters = self.arguments(region);
        self.assign(&parameters, arguments);
        self.region(region, results);
    }

    /// Goes to one of the current op's successors.
    pub fn branch(&mut self, successor: usize) {
        let (ir, op) = (self.ir, self.op);
        let block = ir.successors(op)[successor];
        let (targets, sources) =
            (self.slots(ir.args(block)), self.slots(ir.successor_operands(op, successor).unwrap_or(&[])));
        self.assign(&targets, &sources);
        let label = self.block_label(block);
        self.jump(label);
    }

    pub fn call(&mut self, callee: Slot, arguments: &[Slot]) {
        let results = self.results().into();
        self.note_call(callee, arguments);
        self.release_in_call();
        self.push(Instruction::Call { callee, arguments: arguments.into(), results });
    }

    /// Returns from the function.
    pub fn finish(&mut self, results: &[Slot]) {
        self.push(Instruction::Return(results.into()));
    }

    fn block_label(&mut self, block: Block) -> Label {
        let fresh = self.label();
        *self.block_labels.entry(block).or_insert(fresh)
    }
}

/// The semantics of a terminator that hands its operands to the op around it.
pub fn yields(c: &mut Compiler, op: Op) {
    let (Some((targets, exit)), sources) = (c.exits.last().cloned(), c.operands()) else { return };
    c.pass_operands(&targets, &sources);
    if c.ir.parent_block(op).and_then(|block| c.ir.next_block(block)).is_some() {
        c.jump(exit);
    }
}

/// The semantics of an op whose results are its operands.
pub fn forwards(c: &mut Compiler, _: Op) {
    let (results, operands) = (c.results(), c.operands());
    c.assign(&results, &operands);
}

/// The semantics of a hint.
pub fn does_nothing(_: &mut Compiler, _: Op) {}

/// The semantics of an op that runs its one region once.
pub fn runs_region(c: &mut Compiler, op: Op) {
    let results = c.results();
    c.region(c.ir.regions(op)[0], &results);
}
