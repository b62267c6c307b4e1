//! How much fuel a call surely takes, known before it runs. A large matrix product need not run to be given up.

use super::{Code, Datum, Instruction, Slot};

/// Through how many levels of calls fuel is added up.
const CALL_LEVELS: usize = 8;

/// What every call of a function does, unless it stops early.
#[derive(Default)]
pub(super) struct Forecast {
    fuel: u64,
    /// Which function it calls, and how often.
    calls: Vec<(usize, u64)>,
}

impl Forecast {
    pub fn add(&mut self, instruction: &Instruction, rounds: u64, frame: &[Datum]) {
        self.add_fuel(rounds);
        if let &Instruction::Call { callee: Slot(slot), .. } = instruction
            && let Datum::Function(function) = frame[slot as usize]
        {
            self.calls.push((function, rounds));
        }
    }

    pub fn add_fuel(&mut self, fuel: u64) {
        self.fuel = self.fuel.saturating_add(fuel);
    }
}

/// For each function, the least fuel that takes a call to its end.
pub(super) fn least_fuel(functions: &[Option<Code>]) -> Vec<u64> {
    (0..=CALL_LEVELS).fold(vec![0; functions.len()], |of_callees: Vec<u64>, _| {
        let total = |Code { forecast, .. }: &Code| {
            let calls = forecast.calls.iter().map(|&(callee, rounds)| of_callees[callee].saturating_mul(rounds));
            calls.fold(forecast.fuel, u64::saturating_add)
        };
        functions.iter().map(|code| code.as_ref().map_or(0, total)).collect()
    })
}
