//! The loop that runs instructions. Frames are explicit, so no program can overflow our own stack.

use super::{Charge, Code, Datum, Instruction, Machine, Program, Ran, SignatureMaps, Slot, Stop, StopKind, unusable};
use crate::ir::{Op, Value, counted, limits, msg};

/// A call in progress.
struct Frame<'p> {
    code: &'p Code,
    next: usize,
    stack_height: usize,
    _charge: Charge,
}

/// A frame that waits for its callee.
struct Caller<'p> {
    frame: Frame<'p>,
    slots: Vec<Datum>,
    results: &'p [Slot],
}

impl Program {
    /// Calls a function. `signature_maps` says how the signatures of external functions came to be what they are.
    pub fn run(
        &self,
        machine: &mut Machine,
        signature_maps: &SignatureMaps,
        function: usize,
        arguments: &[Datum],
    ) -> Ran<Vec<Datum>> {
        let Some(code) = &self.code[function] else {
            return machine.call_external(&self.outline.functions[function], signature_maps, arguments);
        };
        let (mut frame, _) = machine.enter(code, arguments)?;
        let mut callers: Vec<Caller> = Vec::new();
        loop {
            let (instruction, op) = machine.run_until_call(&mut frame)?;
            match instruction {
                Instruction::Call { callee, arguments, results } => {
                    let entered = self.call(machine, signature_maps, *callee, arguments, results, callers.len());
                    if let Some((inner, slots)) = entered.map_err(|stop| stop.at(*op))? {
                        callers.push(Caller { frame: std::mem::replace(&mut frame, inner), slots, results });
                    }
                }
                Instruction::Return(results) => {
                    let values = machine.gather(results);
                    machine.unwind(frame.stack_height);
                    let Some(caller) = callers.pop() else { return Ok(values) };
                    (frame, machine.slots) = (caller.frame, caller.slots);
                    machine.scatter(caller.results, values);
                }
                Instruction::Do(_) | Instruction::Loose { .. } | Instruction::Jump(_) | Instruction::JumpIf(..) => {}
            }
        }
    }

    /// The callee's frame and the caller's slots; `None` if the callee is external, and so already done.
    fn call(
        &self,
        machine: &mut Machine,
        signature_maps: &SignatureMaps,
        callee: Slot,
        arguments: &[Slot],
        results: &[Slot],
        depth: usize,
    ) -> Ran<Option<(Frame<'_>, Vec<Datum>)>> {
        let &Datum::Function(function) = machine.get(callee) else { return Err(unusable(machine.get(callee))) };
        let (signature, arguments) = (&self.outline.functions[function], machine.gather(arguments));
        while let Some(slot) = machine.spent.pop() {
            machine.release(slot);
        }
        // A routine such as `printf` may take more.
        if arguments.len() < signature.inputs.len()
            || arguments.len() > signature.inputs.len() && signature.routine.is_none()
        {
            let (given, wanted) = (counted(arguments.len(), "argument"), signature.inputs.len());
            return Err(Stop::unsupported(msg!("passes {} to a function that takes {}", given, wanted)));
        }
        if depth + 1 >= limits::CALL_DEPTH {
            return Err(Stop::new(StopKind::OutOfRoom, msg!("reaches the cap of {} nested calls", limits::CALL_DEPTH)));
        }
        let is_entered = depth < machine.trial.horizon && !signature_maps.was_external(signature);
        if let Some(code) = self.code[function].as_ref().filter(|_| is_entered) {
            return machine.enter(code, &arguments).map(Some);
        }
        let values = machine.call_external(signature, signature_maps, &arguments)?;
        machine.scatter(results, values);
        Ok(None)
    }

    /// What a value of `function` held when `machine` returned from it.
    pub fn last_held<'m>(&self, machine: &'m Machine, function: usize, value: Value) -> Option<&'m Datum> {
        machine.slots.get(self.code[function].as_ref()?.slots.get(&value)?.0 as usize)
    }
}

impl Machine {
    /// Runs up to the next call or return, which it gives.
    fn run_until_call<'p>(&mut self, frame: &mut Frame<'p>) -> Ran<&'p (Instruction, Op)> {
        let (code, mut next) = (frame.code, frame.next);
        loop {
            let entry @ (instruction, op) = &code.instructions[next];
            let at_op = |stop: Stop| stop.at(*op);
            self.burn(1).map_err(at_op)?;
            next += 1;
            match instruction {
                Instruction::Loose { loose, .. } if self.variant.is_some() => loose(self).map_err(at_op)?,
                Instruction::Do(action) | Instruction::Loose { exact: action, .. } => action(self).map_err(at_op)?,
                Instruction::JumpIf(test, _) if !test(self).map_err(at_op)? => {}
                Instruction::Jump(label) | Instruction::JumpIf(_, label) => next = code.labels[label.0 as usize],
                Instruction::Call { .. } | Instruction::Return(_) => {
                    frame.next = next;
                    return Ok(entry);
                }
            }
        }
    }

    /// Starts a frame, and gives the slots that it replaces.
    fn enter<'p>(&mut self, code: &'p Code, arguments: &[Datum]) -> Ran<(Frame<'p>, Vec<Datum>)> {
        self.burn(code.frame.len() as u64)?;
        // A slot counts as 16 bytes on every platform, so that all reach the cap together.
        let charge = self.meter.charge(16 * code.frame.len() as u64)?;
        let mut slots = code.frame.clone();
        slots.iter_mut().zip(arguments).for_each(|(slot, argument)| slot.clone_from(argument));
        let frame = Frame { code, next: 0, stack_height: self.stack_height(), _charge: charge };
        Ok((frame, std::mem::replace(&mut self.slots, slots)))
    }

    fn gather(&self, slots: &[Slot]) -> Vec<Datum> {
        slots.iter().map(|&slot| self.get(slot).clone()).collect()
    }

    fn scatter(&mut self, slots: &[Slot], values: Vec<Datum>) {
        slots.iter().zip(values).for_each(|(&slot, value)| self.set(slot, value));
    }
}
