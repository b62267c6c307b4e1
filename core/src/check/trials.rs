//! Runs two programs on one input after another, until they differ or enough has been tried.

use rustc_hash::FxHashSet;

use super::baseline::{Baseline, Doubt, Judgement, Stage};
use super::compare::Mismatch;
use crate::exec::{Given, Input, Links, Program, SWEEP, Stop, StopKind, TRIALS};
use crate::ir::{limits, msg};

/// The largest share that a function gets.
const FUEL_PER_FUNCTION: u64 = 10_000_000;
/// Once all functions have taken this much, no further run starts.
const FUEL_PER_CHECK: u64 = 3 * limits::FUEL;
/// Many functions share this much between them, so that each of a large module is reached.
const FUEL_TO_SHARE: u64 = FUEL_PER_CHECK / 6;
/// What making an input and comparing the outcomes counts as, however small they are.
const FUEL_PER_INPUT: u64 = 200;
/// What an extreme input may take beyond a multiple of what ordinary ones did.
const FUEL_FOR_EXTREMES: u64 = 20_000;

pub enum Conclusion<'p> {
    Same { inputs: u32 },
    Different(Box<Baseline<'p>>, Mismatch),
    Unknown(Doubt),
}

struct Check<'p, 'a> {
    before: &'p Program,
    after: &'a Program,
    links: &'a Links,
    /// The fuel after which a function gets no more inputs than its conditions call for.
    share: u64,
    work: u64,
}

/// Compares every function that has a body. `given` are the user's arguments for one of them.
pub fn check_programs<'p>(
    before: &'p Program,
    after: &Program,
    links: &Links,
    given: Option<(usize, &Given)>,
) -> Conclusion<'p> {
    let bodies = before.outline.functions.iter().filter(|function| function.has_body).count();
    let share = FUEL_PER_FUNCTION.min(FUEL_TO_SHARE / bodies.max(1) as u64);
    let mut check = Check { before, after, links, share, work: 0 };
    let (mut total, mut first_doubt) = (0, None);
    let chosen = given.map(|(function, _)| function);
    let others = (0..before.outline.functions.len()).filter(|&function| Some(function) != chosen);
    for function in chosen.into_iter().chain(others) {
        let signature = &before.outline.functions[function];
        if !signature.has_body || signature.is_private && after.outline.find(&signature.path).is_none() {
            continue;
        }
        match check.function(function, given.filter(|given| given.0 == function).map(|given| given.1)) {
            Conclusion::Same { inputs } => total += inputs,
            // A helper may need inputs that only its callers can make, and it is tried through those.
            Conclusion::Unknown(_) if signature.is_private && before.callees.contains(&function) => {}
            Conclusion::Unknown(doubt) => first_doubt = first_doubt.or(Some(doubt)),
            different => return different,
        }
    }
    match first_doubt {
        Some(doubt) => Conclusion::Unknown(doubt),
        None if total == 0 => Conclusion::Unknown(msg!("there is no function that can be run").into()),
        None => Conclusion::Same { inputs: total },
    }
}

/// The same for one function.
pub fn check_function<'p>(
    before: &'p Program,
    after: &Program,
    links: &Links,
    function: usize,
    given: Option<&Given>,
) -> Conclusion<'p> {
    Check { before, after, links, share: FUEL_PER_FUNCTION, work: 0 }.function(function, given)
}

/// What the inputs of one function have shown so far.
#[derive(Default)]
struct Evidence {
    counted: u32,
    work: u64,
    /// The most fuel that an ordinary input took.
    longest: u64,
    seen: FxHashSet<u64>,
    doubt: Option<Doubt>,
    /// Why the first input that did not count did not.
    excluded: Option<Stop>,
}

impl<'p> Check<'p, '_> {
    fn function(&mut self, function: usize, given: Option<&Given>) -> Conclusion<'p> {
        let mut evidence = Evidence::default();
        let sweeps = self.before.outline.functions[function].has_numbers() && self.work < FUEL_PER_FUNCTION;
        let generated = (0..if sweeps { SWEEP.end } else { TRIALS }).map(|number| (number, &[][..]));
        let mut inputs = given.map(|given| (0, given)).into_iter().chain(generated);
        let early = inputs.find_map(|(number, given)| self.try_input(function, number, given, &mut evidence));
        self.work += evidence.work;
        early.unwrap_or_else(|| self.conclude(function, &mut evidence))
    }

    /// Gives a verdict if no further input should be tried.
    fn try_input(
        &self,
        function: usize,
        number: u32,
        given: &Given,
        evidence: &mut Evidence,
    ) -> Option<Conclusion<'p>> {
        let has_minimum = evidence.counted > u32::from(self.before.outline.functions[function].has_conditions());
        let is_spent = self.work + evidence.work > FUEL_PER_CHECK;
        if has_minimum && (is_spent || evidence.work > self.share) {
            return Some(self.conclude(function, evidence));
        }
        if is_spent {
            let doubt = self.doubt(function, "was not reached before the check's fuel ran out", None);
            return Some(Conclusion::Unknown(doubt));
        }
        let input = Input::new(self.before, function, number, given).map_err(|stop| evidence.exclude(stop)).ok()?;
        let (fingerprint, is_extreme) = (input.fingerprint(), input.trial.is_extreme());
        if evidence.seen.contains(&fingerprint) {
            return None;
        }
        // Only the first inputs may take long: later ones that do most likely never end.
        let is_rationed = is_extreme || has_minimum;
        let fuel =
            if is_rationed { (FUEL_FOR_EXTREMES + 64 * evidence.longest).min(limits::FUEL) } else { limits::FUEL };
        let baseline = Baseline::new(self.before, function, input, fuel);
        evidence.work += FUEL_PER_INPUT + baseline.expected.work;
        evidence.seen.extend((!baseline.expected.machine.has_drawn).then_some(fingerprint));
        if let Some(stop) = baseline.exclusion().cloned() {
            let doubt = || self.doubt(function, "cannot be run to its end", Some(stop.clone()));
            match stop.kind {
                StopKind::OutOfFuel if !is_rationed => return Some(Conclusion::Unknown(doubt())),
                StopKind::Unsupported => _ = evidence.doubt.get_or_insert_with(doubt),
                _ => evidence.exclude(stop),
            }
            return None;
        }
        evidence.longest = evidence.longest.max(if is_extreme { 0 } else { baseline.expected.work });
        let (judgement, work) = baseline.judge(self.after, self.links, Stage::Finished);
        evidence.work += work;
        match judgement {
            Judgement::Void(stop) => evidence.exclude(stop),
            Judgement::Same => evidence.counted += 1,
            Judgement::Different(mismatch) => return Some(Conclusion::Different(Box::new(baseline), mismatch)),
            Judgement::Unknown(doubt) if work > FUEL_PER_FUNCTION => return Some(Conclusion::Unknown(doubt)),
            Judgement::Unknown(doubt) => _ = evidence.doubt.get_or_insert(doubt),
        }
        None
    }

    fn conclude(&self, function: usize, evidence: &mut Evidence) -> Conclusion<'p> {
        match evidence.doubt.take() {
            Some(doubt) => Conclusion::Unknown(doubt),
            None if evidence.counted > 0 => Conclusion::Same { inputs: evidence.counted },
            None => Conclusion::Unknown(self.doubt(
                function,
                "ran to its end on none of the inputs",
                evidence.excluded.take(),
            )),
        }
    }

    fn doubt(&self, function: usize, predicate: &str, stop: Option<Stop>) -> Doubt {
        let message = msg!("`@{}` {}", self.before.outline.functions[function].path.as_str(), predicate);
        Doubt { message, stop: stop.map(|stop| (stop, false)) }
    }
}

impl Evidence {
    fn exclude(&mut self, stop: Stop) {
        self.excluded.get_or_insert(stop);
    }
}
