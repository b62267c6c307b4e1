//! What the first program does on one input, and whether another does the same.

use std::rc::Rc;

use super::compare::{Comparer, Counterparts, Freedom, Mismatch, Place};
use super::leaks::Leak;
use super::printed::printed_mismatch;
use super::variants::{Variants, strays_as_far, take_one_course};
use crate::exec::scalar::Format;
use crate::exec::{
    Datum, Input, Layout, Machine, Observation, Program, Role, Signature, SignatureMap, SignatureMaps, Sort, Stop,
    StopKind, View, row_major,
};
use crate::ir::{Message, msg};

/// What a run gets that cannot reach its end: enough to meet a fault in its first rounds.
const FUEL_FOR_THE_HOPELESS: u64 = 100_000;

pub struct Baseline<'p> {
    pub program: &'p Program,
    pub function: usize,
    pub input: Input,
    pub expected: Observation,
    variants: Variants,
}

/// Whether a program stands between two passes or in the middle of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Finished,
    /// A new out-parameter may not be connected yet, so it need not hold a result that is still returned.
    Unfinished,
}

pub enum Judgement {
    /// Perhaps with a new leak that makes no difference.
    Same(Option<Leak>),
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

impl Doubt {
    /// The function at `path` stops in the second program.
    pub(super) fn about_second(path: &str, stop: Stop) -> Doubt {
        Doubt { message: msg!("after the pipeline, `@{}` cannot be run to its end", path), stop: Some((stop, true)) }
    }
}

impl From<Message> for Doubt {
    fn from(message: Message) -> Doubt {
        Doubt { message, stop: None }
    }
}

impl Freedom for Baseline<'_> {
    fn leaves_open(&self, at: (&Place, Option<&[i64]>), values: [&Datum; 2], format: Option<Format>) -> bool {
        self.variants().any(|variant| strays_as_far(variant, at, values, format))
    }
}

impl<'p> Baseline<'p> {
    pub fn new(program: &'p Program, function: usize, input: Input, fuel: u64) -> Baseline<'p> {
        let needed = program.least_fuel[function];
        let granted = if needed > fuel { fuel.min(FUEL_FOR_THE_HOPELESS) } else { fuel };
        let mut machine = input.machine(granted);
        machine.role = Role::First;
        let mut expected = input.run(program, &SignatureMaps::default(), function, machine, &|_| None);
        if granted < fuel && expected.ending.as_ref().is_err_and(|stop| stop.kind == StopKind::OutOfFuel) {
            let why = msg!("takes at least {} instructions, past the cap of {}", needed.to_string(), fuel as i64);
            expected.ending = Err(Stop::new(StopKind::OutOfFuel, why));
        }
        Baseline { program, function, input, expected, variants: Variants::default() }
    }

    pub fn signature(&self) -> &'p Signature {
        &self.program.outline.functions[self.function]
    }

    /// What is particular about the input and does not show in the values of its arguments, as sentences.
    pub fn circumstances(&self) -> Vec<String> {
        let mut notes = self.input.circumstances(self.signature());
        let is_tensor = |argument: &Datum| argument.as_view().is_some_and(|view| !view.allocation.is_buffer());
        if self.input.trial.layout != Layout::Packed && self.input.arguments.iter().any(is_tensor) {
            notes.push("a buffer that stands for a tensor has gaps, where its type leaves the strides open".to_owned());
        }
        let writer = self.expected.machine.calls.iter().find(|call| !call.writes.is_empty());
        notes.extend(writer.map(|call| format!("the external `@{}` writes what it is handed", call.callee)));
        let written = self.expected.machine.globals.iter().filter(|(path, _)| self.input.trial.has_written(path));
        notes.extend(written.map(|(path, _)| format!("the public `@{path}` was written before the call")));
        notes
    }

    /// Why nothing can be asked of another program on this input, if that is so.
    pub fn exclusion(&self) -> Option<&Stop> {
        self.expected.ending.as_ref().err().filter(|stop| stop.kind != StopKind::Aborted)
    }

    /// Also gives the fuel that it took.
    pub fn judge(&self, after: &Program, signature_maps: &SignatureMaps, stage: Stage) -> (Judgement, u64) {
        let path = self.signature().path.as_str();
        let Some(function) = after.outline.find(path).filter(|&it| after.outline.functions[it].has_body) else {
            return (Judgement::Different(Mismatch::new("the function", "defined", "gone")), 0);
        };
        let Some(signature_map) = signature_maps.of(&after.outline.functions[function]) else {
            let message = msg!("the signature of `@{}` changes in a way that the check cannot follow", path);
            return (Judgement::Unknown(message.into()), 0);
        };
        let (mut actual, earlier_work) =
            (self.rerun(after, signature_maps, function, &signature_map), self.variants.work());
        let judgement = match (&self.expected.ending, &actual.ending) {
            (Err(_), Ok(_)) => Judgement::Different(Mismatch::new("how the run ends", "it aborts", "it returns")),
            (Ok(_), Ok(_)) => {
                let leak = Leak::between(&self.expected, &actual);
                let mismatch =
                    self.first_mismatch(after, &mut actual, &signature_map, stage).or_else(|| leak?.mismatch());
                mismatch.map_or(Judgement::Same(leak), Judgement::Different)
            }
            (Err(_), Err(stop)) if stop.kind == StopKind::Aborted => Judgement::Void(stop.clone()),
            (Ok(_), Err(stop)) if stop.kind == StopKind::Undefined && self.returns_unusable_buffer() => {
                Judgement::Void(Stop::undefined(msg!("returns a memref that cannot be read")))
            }
            (Ok(results), Err(stop)) if stop.kind == StopKind::Undefined && self.has_unreadable(results) => {
                Judgement::Same(None)
            }
            (expected, Err(stop)) if matches!(stop.kind, StopKind::Undefined | StopKind::Aborted) => {
                let before = if expected.is_ok() { "it returns" } else { "it aborts" };
                Judgement::Different(Mismatch {
                    after: Err(stop.clone()),
                    is_from_overflow: stop.poison.is_some_and(|poison| poison.is_from_overflow()),
                    ..Mismatch::new("how the run ends", before, "")
                })
            }
            (_, Err(stop)) => Judgement::Unknown(Doubt::about_second(path, stop.clone())),
        };
        let judgement = match judgement {
            Judgement::Different(mismatch) => {
                self.excuse(&mismatch).map_or(Judgement::Different(mismatch), Judgement::Void)
            }
            other => other,
        };
        (judgement, actual.work + self.variants.work() - earlier_work)
    }

    /// Why a right rewrite may show `mismatch` on this input, if it may.
    fn excuse(&self, mismatch: &Mismatch) -> Option<Stop> {
        if mismatch.is_from_overflow && self.input.strains_affine_arithmetic(self.signature()) {
            return Some(Stop::undefined(msg!("has indices so large that regrouping them overflows")));
        }
        self.variants()
            .any(|variant| !take_one_course(&self.expected, variant))
            .then(|| Stop::undefined(msg!("takes a course that depends on fast-math flags, or on the bits of a NaN")))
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
    pub fn rerun(
        &self,
        after: &Program,
        signature_maps: &SignatureMaps,
        function: usize,
        signature_map: &SignatureMap,
    ) -> Observation {
        let results = self.expected.ending.as_deref().unwrap_or_default();
        let model = |argument| results.get(signature_map.result_behind(argument)?)?.as_view().cloned();
        self.input.run(after, signature_maps, function, self.machine_for_rerun(Role::Second), &model)
    }

    fn variants(&self) -> impl Iterator<Item = &Observation> {
        self.variants.of(&self.expected, |variant| {
            let mut machine = self.machine_for_rerun(Role::First);
            machine.variant = Some(Rc::new(variant));
            self.input.run(self.program, &SignatureMaps::default(), self.function, machine, &|_| None)
        })
    }

    /// A machine whose external functions write what they did in the first run.
    fn machine_for_rerun(&self, role: Role) -> Machine {
        // No pass makes a program this much slower, so one that needs more most likely never ends.
        let fuel = self.input.trial.caps.raise(1_000_000 + 1_000 * self.expected.work);
        let mut machine = self.input.machine(fuel.min(self.input.cap()));
        machine.role = role;
        machine.earlier_writes = Some(self.expected.machine.calls.iter().map(|call| call.writes.clone()).collect());
        machine
    }

    fn first_mismatch(
        &self,
        after: &Program,
        actual: &mut Observation,
        signature_map: &SignatureMap,
        stage: Stage,
    ) -> Option<Mismatch> {
        let callees = |run: &Observation, call: usize| {
            run.machine.calls.get(call).map_or("no call".to_owned(), |call| format!("@{}", call.callee))
        };
        let mut calls = 0..self.expected.machine.calls.len().max(actual.machine.calls.len());
        if let Some(call) = calls.find(|&call| callees(&self.expected, call) != callees(actual, call)) {
            let what = format!("external call {}", call + 1);
            return Some(Mismatch::new(&what, &callees(&self.expected, call), &callees(actual, call)));
        }
        self.counterparts(after, actual, signature_map, stage)
            .iter()
            .find_map(|pair| Comparer::at(self, &pair.place).mismatch(pair))
            .or_else(|| printed_mismatch(self, &self.expected.machine.output, &actual.machine.output))
    }

    /// Results, arguments, globals, and what external functions were given.
    pub fn counterparts(
        &self,
        after: &Program,
        actual: &mut Observation,
        signature_map: &SignatureMap,
        stage: Stage,
    ) -> Vec<Counterparts> {
        let mut pairs = Vec::new();
        let mut pair = |place: Place, moved_to: Option<usize>, sort: &Sort, before: &Datum, after: Option<&Datum>| {
            let (sort, before, after) = (sort.clone(), before.clone(), after.cloned().unwrap_or(Datum::UNWRITTEN));
            pairs.push(Counterparts { place, moved_to, sort, before, after });
        };
        let (signature, results) = (self.signature(), self.expected.ending.as_deref().unwrap_or_default());
        for (number, ((expected, (_, sort)), place)) in
            results.iter().zip(&signature.results).zip(&signature_map.results).enumerate()
        {
            for &argument in place.arguments.iter().filter(|_| stage == Stage::Finished || place.result.is_none()) {
                pair(Place::Result(number), Some(argument), sort, expected, actual.arguments.get(argument));
            }
            if let (Some(result), Ok(results)) = (place.result, &actual.ending) {
                pair(Place::Result(number), None, sort, expected, results.get(result));
            }
        }
        for (number, (expected, (_, sort))) in self.expected.arguments.iter().zip(&signature.inputs).enumerate() {
            if sort.is_buffer() || signature.unwritable.contains(&number) {
                pair(Place::Argument(number), None, sort, expected, actual.arguments.get(number));
            }
        }
        for (path, expected, found) in self.globals(after, actual) {
            pair(Place::Global(path), None, &Sort::Opaque, &expected, Some(&unflattened(found, &expected)));
        }
        for (number, (expected, found)) in self.expected.machine.calls.iter().zip(&actual.machine.calls).enumerate() {
            for (position, (argument, sort)) in expected.arguments.iter().enumerate() {
                let place = Place::Call { number, callee: expected.callee.clone(), position };
                pair(place, None, sort, argument, found.arguments.get(position).map(|found| &found.0));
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
        let mut untouched = self.input.machine(self.input.cap());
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

/// A global that C declares with one dimension, as the rows that it had before.
fn unflattened(found: Datum, expected: &Datum) -> Datum {
    let (Some(new), Some(old)) = (found.as_view(), expected.as_view()) else { return found };
    let is_flattened = old.sizes.len() > 1 && new.sizes[..] == [old.count() as i64] && new.is_contiguous();
    let rows = new.relaid(new.offset, old.sizes.clone(), row_major(&old.sizes)).filter(|_| is_flattened);
    rows.map_or(found, Datum::from)
}
