//! Runs one function of two programs on one input after another, until they differ or enough has been tried.

use rustc_hash::FxHashSet;

use super::baseline::{Baseline, Doubt, Judgement, Stage};
use super::compare::Mismatch;
use super::leaks::Leak;
use super::schedule::{CHANGES, OPENING, Schedule};
use crate::exec::{Given, Input, Landmarks, Program, SignatureMaps, Stop, StopKind, TRIALS, Trial};
use crate::ir::{limits, msg};

/// The largest share that a function gets for its core trials.
const FUEL_PER_FUNCTION: u64 = 10_000_000;
/// Once all functions have taken this much, no further run starts.
const FUEL_PER_CHECK: u64 = 3 * limits::FUEL;
/// Many functions share this much between them, so that each of a large module is reached.
const FUEL_TO_SHARE: u64 = FUEL_PER_CHECK / 6;
/// For the sizes that the numbers of one program alone suggest, and for those that the numbers of both do.
const FUEL_FOR_SIZES: [u64; 2] = [limits::FUEL / 25, limits::FUEL / 400];
/// For trying a small domain whole.
const FUEL_FOR_DOMAIN: u64 = limits::FUEL / 10;
/// For the search that follows the other trials.
const FUEL_FOR_SEARCH: u64 = limits::FUEL / 1000;
/// For finding an input that shows a known difference and is easier to read.
const FUEL_FOR_PLAINER: u64 = 500_000;
/// So many functions get those further rounds in full. More share what they would get.
const FUNCTIONS_IN_FULL: u64 = 3;
/// What making an input and comparing the outcomes counts as, however small they are.
const FUEL_PER_INPUT: u64 = 200;
/// What a rationed run may take beyond a multiple of what ordinary ones did.
const FUEL_FOR_EXTREMES: u64 = 20_000;

pub enum Conclusion<'p> {
    Same { inputs: u32, notes: Vec<String> },
    Different(Box<Baseline<'p>>, Mismatch),
    Unknown(Doubt),
}

/// What the checks of all functions of two programs share.
pub(super) struct Check<'p, 'a> {
    pub before: &'p Program,
    pub after: &'a Program,
    pub signature_maps: &'a SignatureMaps,
    /// How many functions are compared, and how many of them have visibly changed.
    pub functions: u64,
    pub changed: u64,
    pub work: u64,
}

impl<'p> Check<'p, '_> {
    pub fn is_helper(&self, function: usize) -> bool {
        self.before.outline.functions[function].is_private && self.before.callees.contains(&function)
    }

    fn counterpart(&self, function: usize) -> Option<usize> {
        let found = self.after.outline.find(&self.before.outline.functions[function].path);
        found.filter(|&found| self.after.outline.functions[found].has_body)
    }

    pub fn has_changed(&self, function: usize) -> bool {
        !self.counterpart(function).is_some_and(|other| self.before.resembles(function, self.after, other))
    }

    /// `given` is one more input, and `fixed` are arguments that every input has.
    pub fn function(&mut self, function: usize, given: Option<&Given>, fixed: &Given) -> Conclusion<'p> {
        self.function_within(usize::MAX, function, given, fixed)
    }

    /// The same, where the calls below `horizon` levels are compared and not run.
    pub fn function_within(
        &mut self,
        horizon: usize,
        function: usize,
        given: Option<&Given>,
        fixed: &Given,
    ) -> Conclusion<'p> {
        let (before, counterpart) = (self.before, self.counterpart(function));
        let signature = &before.outline.functions[function];
        let (after, other) = counterpart.map_or((before, function), |other| (self.after, other));
        let landmarks = Landmarks::of([(before, function), (after, other)]);
        let signatures = [signature, &after.outline.functions[other]];
        let mut schedule = Schedule::new(before, signatures, landmarks, self.is_helper(function));
        schedule.horizon = horizon;
        let mut tester = Tester { check: self, function, schedule, fixed, evidence: Evidence::default() };
        let conclusion = match tester.foresee(counterpart).and_then(|()| tester.try_all(given)) {
            Ok(()) => tester.conclude(),
            Err(conclusion) => conclusion,
        };
        // The second input of a large kernel is not charged, so that it keeps no later function from being reached.
        let Evidence { work, counted, .. } = tester.evidence;
        self.work += if counted == 2 { work / 2 } else { work };
        conclusion
    }
}

/// What the inputs of one function have shown so far.
#[derive(Default)]
struct Evidence {
    counted: u32,
    work: u64,
    /// The most fuel that an ordinary input took.
    longest: u64,
    /// The least work that an input which counted cost in all.
    cheapest: Option<u64>,
    /// The ordinary trials that counted, from which the search starts.
    valid: Vec<Trial>,
    seen: FxHashSet<u64>,
    /// Whether a run took anything from outside besides its arguments.
    has_drawn: bool,
    leak: Option<Leak>,
    doubt: Option<Doubt>,
    /// Why the first input that did not count did not.
    excluded: Option<Stop>,
}

/// How much fuel the first program gets for one input.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ration {
    /// All that a run may take. If that is not enough, the function cannot be judged.
    Full,
    /// What a pass or two through the input take.
    Opening,
    /// A multiple of what ordinary inputs took: a run that needs more most likely never ends.
    Usual,
    AtMost(u64),
}

/// The check of one function.
struct Tester<'c, 'p, 'a> {
    check: &'c Check<'p, 'a>,
    function: usize,
    schedule: Schedule<'c>,
    fixed: &'c Given,
    evidence: Evidence,
}

/// `Err` is a verdict after which no further input should be tried.
type Step<'p> = Result<(), Conclusion<'p>>;

impl<'p> Tester<'_, 'p, '_> {
    /// An op without semantics that every call reaches needs no input to be found.
    fn foresee(&self, counterpart: Option<usize>) -> Step<'p> {
        let Some(counterpart) = counterpart else { return Ok(()) };
        if let Some(stop) = self.check.before.obstacle(self.function) {
            return Err(Conclusion::Unknown(self.doubt("cannot be run to its end", Some(stop))));
        }
        let doubt = self.check.after.obstacle(counterpart).map(|stop| Doubt::about_second(self.path(), stop));
        doubt.map_or(Ok(()), |doubt| Err(Conclusion::Unknown(doubt)))
    }

    fn try_all(&mut self, given: Option<&Given>) -> Step<'p> {
        if let Some(given) = given {
            self.try_input(self.schedule.plain(0), given, Ration::Full)?;
        }
        let found = self.try_core().and_then(|()| self.try_further());
        found.map_err(|conclusion| match conclusion {
            Conclusion::Different(ref baseline, _) => self.plainer(baseline.expected.work).unwrap_or(conclusion),
            other => other,
        })
    }

    fn try_core(&mut self) -> Step<'p> {
        let (caps, functions) = (self.check.before.caps, self.check.functions.max(1));
        let share = caps.raise(FUEL_PER_FUNCTION.min(FUEL_TO_SHARE / functions));
        let large_share = caps.raise(FUEL_PER_CHECK / 2 / functions);
        let has_conditions = self.check.before.outline.functions[self.function].has_conditions();
        let trials: Vec<Trial> = self.schedule.core().collect();
        for (position, trial) in trials.into_iter().enumerate() {
            let Evidence { counted, work, .. } = self.evidence;
            let has_minimum = counted > u32::from(has_conditions);
            let has_several = counted >= OPENING as u32 || work > large_share;
            // The NaNs of the first input may have spoiled every sum, so the second is tried whatever it costs.
            let owes_second = position == 1 && counted == 1;
            let is_doomed = self.evidence.doubt.is_some() && work > share
                || counted == 0 && self.evidence.excluded.is_some() && work > large_share;
            if is_doomed || !owes_second && has_minimum && (self.is_spent() || has_several && work > share) {
                break;
            }
            if !owes_second && self.is_spent() {
                return Err(Conclusion::Unknown(self.doubt("was not reached before the check's fuel ran out", None)));
            }
            let ration = match position {
                ..OPENING => Ration::Opening,
                _ if trial.is_extreme() || has_minimum && position > OPENING => Ration::Usual,
                OPENING if has_minimum => Ration::Opening,
                _ => Ration::Full,
            };
            self.try_input(trial, self.fixed, ration)?;
        }
        Ok(())
    }

    /// The rounds after the core, each with a budget of its own. Functions that have changed get more of it.
    fn try_further(&mut self) -> Step<'p> {
        let Check { before, functions, changed, .. } = *self.check;
        let rivals = if self.check.has_changed(self.function) { changed } else { functions };
        let part = |fuel: u64| before.caps.raise(fuel * FUNCTIONS_IN_FULL / rivals.max(FUNCTIONS_IN_FULL));
        let valid = self.evidence.valid.first().cloned().unwrap_or_else(|| self.schedule.plain(0));
        for (trials, budget) in self.schedule.sized(&valid).into_iter().zip(FUEL_FOR_SIZES) {
            let end = self.evidence.work + part(budget);
            for trial in trials {
                let Some(left) = self.left_before(end) else { break };
                self.try_input(trial, self.fixed, Ration::AtMost(left / 2))?;
            }
        }
        if let Some(domain) = self.schedule.domain().filter(|_| self.fixed.is_empty()) {
            let end = self.evidence.work + part(FUEL_FOR_DOMAIN);
            let cost = domain.count.saturating_mul(self.evidence.cheapest.unwrap_or(FUEL_PER_INPUT));
            let mut numbers = 0..domain.count;
            while cost <= part(FUEL_FOR_DOMAIN) && self.left_before(end).is_some() {
                match numbers.next() {
                    Some(number) => self.try_input(self.schedule.plain(0), &domain.nth(number), Ration::Usual)?,
                    None if self.evidence.has_drawn => break,
                    None => return Ok(()),
                }
            }
        }
        self.search(part(FUEL_FOR_SEARCH))
    }

    /// The kind of change that has cost least so far goes next, so that one whose runs never end takes no more than its
    /// share.
    fn search(&mut self, budget: u64) -> Step<'p> {
        let (end, mut costs) = (self.evidence.work + budget, [0; CHANGES]);
        for round in 0.. {
            let Some(left) = self.left_before(end) else { break };
            let (change, start) = ((0..CHANGES).min_by_key(|&change| costs[change]).unwrap_or(0), self.evidence.work);
            let trial = self.schedule.searching(round, change, &self.evidence.valid);
            let fuel = (budget / 50 + 8 * self.evidence.longest).min(left);
            self.try_input(trial, self.fixed, Ration::AtMost(fuel))?;
            costs[change] += self.evidence.work - start;
        }
        Ok(())
    }

    /// How much work may be done before `end`, if that is enough for another input.
    fn left_before(&self, end: u64) -> Option<u64> {
        let left = end.checked_sub(self.evidence.work).filter(|_| !self.is_spent());
        left.filter(|&left| left >= self.evidence.cheapest.unwrap_or(FUEL_PER_INPUT))
    }

    fn is_spent(&self) -> bool {
        self.check.work + self.evidence.work > self.check.before.caps.raise(FUEL_PER_CHECK)
    }

    /// The first plain trial that shows a difference, if runs like the one that took `work` are quick.
    fn plainer(&mut self, work: u64) -> Option<Conclusion<'p>> {
        let end = self.evidence.work + FUEL_FOR_PLAINER;
        self.evidence.seen.clear();
        for number in 0..TRIALS {
            let left = end.checked_sub(self.evidence.work).filter(|&left| left > work)?;
            if let Err(found @ Conclusion::Different(..)) =
                self.try_input(self.schedule.plain(number), self.fixed, Ration::AtMost(left))
            {
                return Some(found);
            }
        }
        None
    }

    fn try_input(&mut self, mut trial: Trial, given: &Given, ration: Ration) -> Step<'p> {
        let (&Check { before, after, signature_maps, .. }, start) = (self.check, self.evidence.work);
        self.evidence.work += FUEL_PER_INPUT;
        // Sizes that misfit some op may be valid all the same, on a path that avoids it.
        match trial.number >= TRIALS && trial.number % 4 == 3 {
            true => trial.fitted.clear(),
            false => self.evidence.work += before.fit(self.function, &mut trial, given),
        }
        let fuel = if let Ration::AtMost(fuel) = ration { fuel } else { before.caps.raise(limits::FUEL) };
        let input = match Input::of(&before.outline.functions[self.function], trial, given, fuel) {
            Ok(input) => input,
            Err(stop) => return self.exclude(stop, ration),
        };
        // Numbers repeat in a large buffer, and copying them is far quicker than running an op.
        self.evidence.work += input.cells().min(FUEL_FOR_EXTREMES) + input.cells() / 4;
        let fingerprint = input.fingerprint();
        if self.evidence.seen.contains(&fingerprint) {
            return Ok(());
        }
        let usual = FUEL_FOR_EXTREMES + 64 * self.evidence.longest;
        let fuel = match ration {
            Ration::Full => u64::MAX,
            Ration::Opening => {
                let least = before.least_fuel[self.function].saturating_mul(2);
                usual.saturating_add(least).saturating_add(input.cells().saturating_mul(64))
            }
            Ration::Usual => usual,
            Ration::AtMost(fuel) => fuel,
        };
        let (fuel, is_extreme) = (fuel.min(input.cap()), input.trial.is_extreme());
        let baseline = Baseline::new(before, self.function, input, fuel);
        let (work, has_drawn) = (baseline.expected.work, baseline.expected.machine.has_drawn);
        let may_try_again =
            baseline.exclusion().is_some_and(|stop| stop.kind == StopKind::OutOfFuel || ration == Ration::Opening);
        self.evidence.work += work;
        self.evidence.has_drawn |= has_drawn;
        self.evidence.seen.extend((!has_drawn && !may_try_again).then_some(fingerprint));
        if let Some(stop) = baseline.exclusion() {
            return self.exclude(stop.clone(), ration);
        }
        // A loop up to an argument makes some runs far longer than is usual.
        let is_usual = !matches!(ration, Ration::AtMost(_)) && !baseline.input.trial.scalars.is_extreme();
        self.evidence.longest = self.evidence.longest.max(if is_usual { work } else { 0 });
        let (judgement, work) = baseline.judge(after, signature_maps, Stage::Finished);
        self.evidence.work += work;
        match judgement {
            Judgement::Void(stop) => return self.exclude(stop, ration),
            Judgement::Same(leak) => {
                let (cost, evidence) = (self.evidence.work - start, &mut self.evidence);
                (evidence.counted, evidence.leak) = (evidence.counted + 1, evidence.leak.or(leak));
                evidence.cheapest = Some(evidence.cheapest.map_or(cost, |least| least.min(cost)));
                if !is_extreme && given.is_empty() && evidence.valid.len() < TRIALS as usize {
                    evidence.valid.push(self.schedule.bare(baseline.input.trial));
                }
            }
            Judgement::Different(mismatch) => return Err(Conclusion::Different(Box::new(baseline), mismatch)),
            Judgement::Unknown(doubt) if work > FUEL_PER_FUNCTION => return Err(Conclusion::Unknown(doubt)),
            Judgement::Unknown(doubt) => _ = self.evidence.doubt.get_or_insert(doubt),
        }
        Ok(())
    }

    /// Deals with an input that does not count, because its first run ended with `stop`.
    fn exclude(&mut self, stop: Stop, ration: Ration) -> Step<'p> {
        let doubt = |stop| self.doubt("cannot be run to its end", Some(stop));
        match stop.kind {
            StopKind::OutOfFuel if ration == Ration::Full => return Err(Conclusion::Unknown(doubt(stop))),
            StopKind::Unsupported if self.evidence.doubt.is_none() => self.evidence.doubt = Some(doubt(stop)),
            // What goes wrong on a plain input is the easiest to understand.
            _ if ration == Ration::Opening => {}
            _ => _ = self.evidence.excluded.get_or_insert(stop),
        }
        Ok(())
    }

    fn conclude(&mut self) -> Conclusion<'p> {
        let (inputs, excluded) = (self.evidence.counted, self.evidence.excluded.take());
        match self.evidence.doubt.take() {
            Some(doubt) => Conclusion::Unknown(doubt),
            None if inputs == 0 => Conclusion::Unknown(self.doubt("ran to its end on none of the inputs", excluded)),
            None => {
                Conclusion::Same { inputs, notes: self.evidence.leak.iter().map(|it| it.note(self.path())).collect() }
            }
        }
    }

    fn path(&self) -> &'p str {
        &self.check.before.outline.functions[self.function].path
    }

    fn doubt(&self, predicate: &str, stop: Option<Stop>) -> Doubt {
        Doubt { message: msg!("`@{}` {}", self.path(), predicate), stop: stop.map(|stop| (stop, false)) }
    }
}
