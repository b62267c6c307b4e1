//! What the first program does on one input, and whether another does the same.

use super::compare::{Comparer, Counterparts, Mismatch};
use crate::exec::{Datum, Input, Link, Links, Machine, Observation, Program, Signature, Sort, Stop, StopKind, View};
use crate::ir::{Message, limits, msg};

/// What a run gets that cannot reach its end: enough to meet a fault in its first rounds.
const FUEL_FOR_THE_HOPELESS: u64 = 100_000;

pub struct Baseline<'p> {
    pub program: &'p Program,
    pub function: usize,
    pub input: Input,
    pub expected: Observation,
}

/// Whether a program stands between two passes or in the middle of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Finished,
    /// A new out-parameter may not be connected yet, so it need not hold a result that is still returned.
    Unfinished,
}

pub enum Judgement {
    Same,
    /// The input shows nothing either way.
    Void(Stop),
    Different(Mismatch),
    Unknown(Doubt),
}

/// Why the check cannot tell.
pub struct Doubt {
    pub message: Message,
    /// The run that the message is about, and whether it is the second program's.
    pub stop: Option<(Stop, bool)>,
}

impl From<Message> for Doubt {
    fn from(message: Message) -> Doubt {
        Doubt { message, stop: None }
    }
}

impl<'p> Baseline<'p> {
    pub fn new(program: &'p Program, function: usize, input: Input, fuel: u64) -> Baseline<'p> {
        let needed = program.least_fuel[function];
        let granted = if needed > fuel { fuel.min(FUEL_FOR_THE_HOPELESS) } else { fuel };
        let mut expected = input.run(program, &Links::default(), function, granted, &|_| None);
        if granted < fuel && expected.ending.as_ref().is_err_and(|stop| stop.kind == StopKind::OutOfFuel) {
            let why = msg!("takes at least {} instructions, past the cap of {}", needed.to_string(), fuel as i64);
            expected.ending = Err(Stop::new(StopKind::OutOfFuel, why));
        }
        Baseline { program, function, input, expected }
    }

    pub fn signature(&self) -> &'p Signature {
        &self.program.outline.functions[self.function]
    }

    /// Why nothing can be asked of another program on this input, if that is so.
    pub fn exclusion(&self) -> Option<&Stop> {
        self.expected.ending.as_ref().err().filter(|stop| stop.kind != StopKind::Aborted)
    }

    /// Also gives the fuel that it took.
    pub fn judge(&self, after: &Program, links: &Links, stage: Stage) -> (Judgement, u64) {
        let path = self.signature().path.as_str();
        let Some(function) = after.outline.find(path).filter(|&it| after.outline.functions[it].has_body) else {
            return (Judgement::Different(Mismatch::new("the function", "defined", "gone")), 0);
        };
        let Some(link) = links.of(&after.outline.functions[function]) else {
            let message = msg!("the signature of `@{}` changes in a way that the check cannot follow", path);
            return (Judgement::Unknown(message.into()), 0);
        };
        let mut actual = self.rerun(after, links, function, &link);
        let judgement = match (&self.expected.ending, &actual.ending) {
            (Err(_), Ok(_)) => Judgement::Different(Mismatch::new("how the run ends", "it aborts", "it returns")),
            (Ok(_), Ok(_)) => {
                self.first_mismatch(after, &mut actual, &link, stage).map_or(Judgement::Same, Judgement::Different)
            }
            (Err(_), Err(stop)) if stop.kind == StopKind::Aborted => Judgement::Void(stop.clone()),
            (Ok(_), Err(stop)) if stop.kind == StopKind::Undefined && self.returns_unusable_buffer() => {
                Judgement::Void(Stop::undefined(msg!("returns a memref that cannot be read")))
            }
            (Ok(results), Err(stop)) if stop.kind == StopKind::Undefined && self.has_unreadable(results) => {
                Judgement::Same
            }
            (expected, Err(stop)) if matches!(stop.kind, StopKind::Undefined | StopKind::Aborted) => {
                let before = if expected.is_ok() { "it returns" } else { "it aborts" };
                Judgement::Different(Mismatch {
                    after: Err(stop.clone()),
                    ..Mismatch::new("how the run ends", before, "")
                })
            }
            (_, Err(stop)) => Judgement::Unknown(Doubt {
                message: msg!("after the pipeline, `@{}` cannot be run to its end", path),
                stop: Some((stop.clone(), true)),
            }),
        };
        (judgement, actual.work)
    }

    /// No caller could read such a result, so a copy of it into an out-parameter need not work.
    fn returns_unusable_buffer(&self) -> bool {
        let is_readable = |view: &View| view.addresses().all(|address| view.load(address).is_ok());
        let mut results = self.expected.ending.iter().flatten().zip(&self.signature().results);
        results.any(|(result, (_, sort))| sort.is_buffer() && !result.as_view().is_some_and(is_readable))
    }

    /// Whether a buffer among `results` is one that no caller could read. A pass may then copy it, and fail.
    fn has_unreadable(&self, results: &[Datum]) -> bool {
        let mut buffers = results.iter().zip(&self.signature().results).filter(|(_, (_, sort))| sort.is_buffer());
        buffers.any(|(result, _)| result.as_view().is_none_or(View::overhangs))
    }

    /// Runs another program on the same input, with out-parameters as large as the results that they stand for.
    pub fn rerun(&self, after: &Program, links: &Links, function: usize, link: &Link) -> Observation {
        let results = self.expected.ending.as_deref().unwrap_or_default();
        let model = |argument| results.get(link.result_behind(argument)?)?.as_view().cloned();
        // No pass makes a program this much slower, so one that needs more most likely never ends.
        let fuel = (1_000_000 + 1_000 * self.expected.work).min(limits::FUEL);
        self.input.run(after, links, function, fuel, &model)
    }

    pub fn comparer(&self) -> Comparer {
        Comparer { latitude: self.program.latitude }
    }

    fn first_mismatch(&self, after: &Program, actual: &mut Observation, link: &Link, stage: Stage) -> Option<Mismatch> {
        let callees = |run: &Observation, call: usize| {
            run.machine.calls.get(call).map_or("no call".to_owned(), |call| format!("@{}", call.callee))
        };
        let mut calls = 0..self.expected.machine.calls.len().max(actual.machine.calls.len());
        if let Some(call) = calls.find(|&call| callees(&self.expected, call) != callees(actual, call)) {
            let what = format!("external call {}", call + 1);
            return Some(Mismatch::new(&what, &callees(&self.expected, call), &callees(actual, call)));
        }
        self.counterparts(after, actual, link, stage).iter().find_map(|pair| self.comparer().mismatch(pair))
    }

    /// Results, arguments, globals, and what external functions were given.
    pub fn counterparts(
        &self,
        after: &Program,
        actual: &mut Observation,
        link: &Link,
        stage: Stage,
    ) -> Vec<Counterparts> {
        let mut pairs = Vec::new();
        let mut pair = |what: String, sort: &Sort, before: &Datum, after: Option<&Datum>| {
            let (sort, before, after) = (sort.clone(), before.clone(), after.cloned().unwrap_or(Datum::UNWRITTEN));
            pairs.push(Counterparts { what, sort, before, after });
        };
        let (signature, results) = (self.signature(), self.expected.ending.as_deref().unwrap_or_default());
        for (number, ((expected, (_, sort)), place)) in
            results.iter().zip(&signature.results).zip(&link.results).enumerate()
        {
            for &argument in place.arguments.iter().filter(|_| stage == Stage::Finished || place.result.is_none()) {
                pair(
                    format!("result {number} (now argument {argument})"),
                    sort,
                    expected,
                    actual.arguments.get(argument),
                );
            }
            if let (Some(result), Ok(results)) = (place.result, &actual.ending) {
                pair(format!("result {number}"), sort, expected, results.get(result));
            }
        }
        for (number, (expected, (_, sort))) in self.expected.arguments.iter().zip(&signature.inputs).enumerate() {
            if sort.is_buffer() {
                pair(format!("argument {number}"), sort, expected, actual.arguments.get(number));
            }
        }
        for (path, expected, found) in self.globals(after, actual) {
            pair(format!("global @{path}"), &Sort::Opaque, &expected, Some(&found));
        }
        for (number, (expected, found)) in self.expected.machine.calls.iter().zip(&actual.machine.calls).enumerate() {
            for (position, (argument, sort)) in expected.arguments.iter().enumerate() {
                let what = format!("argument {position} of external call {} (@{})", number + 1, expected.callee);
                pair(what, sort, argument, found.arguments.get(position).map(|found| &found.0));
            }
        }
        pairs
    }

    /// The globals that both programs have and either run used. One that a run left alone holds what it started with.
    fn globals(&self, after: &Program, actual: &mut Observation) -> Vec<(String, Datum, Datum)> {
        let only_after =
            actual.machine.globals.iter().filter(|(path, _)| self.expected.machine.used_global(path).is_none());
        let paths: Vec<String> =
            self.expected.machine.globals.iter().chain(only_after).map(|it| it.0.clone()).collect();
        let mut untouched = Machine::new(self.input.trial, limits::FUEL);
        let both = |path: String| {
            let expected = match self.expected.machine.used_global(&path) {
                Some(datum) => datum.clone(),
                None => untouched.global(self.program.globals.get(&path)?).ok()?,
            };
            let found = actual.machine.global(after.globals.get(&path)?).ok()?;
            Some((path, expected, found))
        };
        paths.into_iter().filter_map(both).collect()
    }
}
