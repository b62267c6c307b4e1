//! What a call surely does, known before it runs: how much fuel it takes, and whether it reaches an op without
//! semantics. A large matrix product need not run to be given up.

use super::{Code, Datum, Instruction, Program, Slot, Stop};
use crate::analysis::strongly_connected_components;

/// Through how many levels of calls fuel is added up.
const CALL_LEVELS: usize = 8;

/// What every call of a function does, unless it stops early.
#[derive(Default)]
pub(super) struct Forecast {
    fuel: u64,
    /// Which function it calls, and how often.
    calls: Vec<(usize, u64)>,
    /// The first op without semantics that it reaches.
    pub obstacle: Option<Stop>,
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

impl Program {
    /// For each function, how many functions lie on the longest chain of calls below it. A cycle counts once.
    pub fn call_depths(&self) -> Vec<usize> {
        let callees = |function: usize| self.code[function].as_ref().map_or(&[][..], |code| &code.mentions.callees);
        let (functions, mut depths) = (Vec::from_iter(0..self.code.len()), vec![0; self.code.len()]);
        for cycle in strongly_connected_components(&functions, callees) {
            let below = cycle.iter().flat_map(|&function| callees(function)).map(|&callee| depths[callee] + 1).max();
            cycle.into_iter().for_each(|function| depths[function] = below.unwrap_or(0));
        }
        depths
    }

    /// An op without semantics that every call of `function` reaches, unless it stops earlier.
    pub fn obstacle(&self, function: usize) -> Option<Stop> {
        let mut level = vec![function];
        for _ in 0..=CALL_LEVELS {
            let forecasts = || level.iter().filter_map(|&function| Some(&self.code[function].as_ref()?.forecast));
            if let Some(stop) = forecasts().find_map(|forecast| forecast.obstacle.clone()) {
                return Some(stop);
            }
            let calls = forecasts().flat_map(|forecast| &forecast.calls).filter(|&&(_, rounds)| rounds > 0);
            level = calls.map(|&(callee, _)| callee).collect();
            level.sort_unstable();
            level.dedup();
        }
        None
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
