//! Proves that a second program does all that a first does, or finds an input on which it may not.
//!
//! Both run on symbolic inputs, as terms of the scalar arithmetic, and a SAT solver is asked for an input that tells them
//! apart. Whatever is not modelled here means that there is no proof.

mod arithmetic;
mod budget;
mod case;
mod choices;
mod circuits;
mod coverage;
mod floats;
mod gates;
mod graph;
mod memory;
mod outside;
mod polynomial;
mod refinement;
mod run;
mod simplify;
mod solver;
mod steps;
mod value;

pub use budget::Budget;
pub use coverage::Coverage;
#[cfg(test)]
pub use {
    floats::definition,
    gates::Gates,
    graph::{Graph, Model, Node, Origin},
    solver::{Answer, solve},
};

use self::case::Subject;
use crate::exec::{Input, Program, Signature, SignatureMaps, Start, Stop};
use crate::rewrite::Whereabouts;

/// Why a function is not proved.
pub enum Failure {
    /// The solver has an input on which the programs may differ. Only running them tells.
    Suspect(Box<Input>),
    Budget,
    /// It depends on what a function of the math library gives.
    Library,
    /// A path cannot be followed, in the second program if so marked.
    Obstacle(Stop, bool),
    /// Completes a sentence about the function.
    Other(&'static str),
}

/// Two programs that were compiled with [`Program::describe`].
pub struct Prover<'p> {
    programs: [&'p Program; 2],
    signature_maps: &'p SignatureMaps,
    global_paths: Vec<&'p str>,
}

impl<'p> Prover<'p> {
    pub fn new(before: &'p Program, after: &'p Program, signature_maps: &'p SignatureMaps) -> Prover<'p> {
        let mut global_paths: Vec<&str> =
            before.globals.keys().chain(after.globals.keys()).map(String::as_str).collect();
        global_paths.sort_unstable();
        global_paths.dedup();
        Prover { programs: [before, after], signature_maps, global_paths }
    }

    /// The functions of the first program that a proof is about. A private one is covered through its callers, if it
    /// has any or is gone.
    pub fn functions(&self) -> Vec<usize> {
        let [before, after] = self.programs;
        let is_wanted = |&function: &usize| {
            let signature = &before.outline.functions[function];
            let is_covered = || before.callees.contains(&function) || after.outline.find(&signature.path).is_none();
            signature.has_body && !(signature.is_private && is_covered())
        };
        (0..before.outline.functions.len()).filter(is_wanted).collect()
    }

    /// A global that can be written, and that the second program lays out or starts differently. A proof takes it to
    /// hold anything, but the same in both.
    pub fn changed_global(&self) -> Option<&'p str> {
        self.global_paths.iter().copied().find(|&path| {
            let [Some(old), Some(new)] = self.programs.map(|program| program.globals.get(path)) else { return false };
            let starts_alike = match (&old.start, &new.start) {
                (Start::Given(old), Start::Given(new)) => old.numbers == new.numbers,
                (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
            };
            old.shape != new.shape || !(starts_alike || old.is_constant && new.is_constant)
        })
    }

    pub fn prove(&self, function: usize, budget: &Budget) -> Result<Coverage, Failure> {
        let [before, after] = self.programs;
        let old = &before.outline.functions[function];
        let other = after.outline.find(&old.path).ok_or(Failure::Other("is gone"))?;
        let new = &after.outline.functions[other];
        let signature_map = self.signature_maps.of(new).filter(|signature_map| {
            signature_map.convention.is_none()
                && signature_map.inputs == old.inputs.len()
                && signature_map.results.len() == old.results.len()
        });
        let keeps_result = |(place, (_, sort)): (&Whereabouts, &(_, _))| {
            place.result.is_none_or(|result| new.results[result].1 == *sort)
                && (place.result.is_some() || !place.arguments.is_empty())
        };
        let keeps_inputs = new.takes_all_that(old);
        let signature_map = signature_map
            .filter(|signature_map| keeps_inputs && signature_map.results.iter().zip(&old.results).all(keeps_result));
        let signature_map =
            signature_map.ok_or(Failure::Other("changes its signature in a way that the prover does not follow"))?;
        // A large kernel is given up before it starts. Each instruction takes at least four units.
        if !budget.covers(before.least_fuel[function].saturating_add(after.least_fuel[other]).saturating_mul(4)) {
            return Err(Failure::Budget);
        }
        Subject {
            programs: self.programs,
            functions: [function, other],
            signature_map,
            global_paths: &self.global_paths,
        }
        .cover(budget)
    }
}

impl Signature {
    /// Whether its first arguments have the sorts and the promises that those of `other` have.
    fn takes_all_that(&self, other: &Signature) -> bool {
        let has_sorts = self.inputs.iter().zip(&other.inputs).all(|(own, theirs)| own.1 == theirs.1);
        has_sorts && self.promises.starts_with(&other.promises)
    }

    fn has_sorts_of(&self, other: &Signature) -> bool {
        let results = [self, other].map(|function| function.results.iter().map(|result| &result.1).collect::<Vec<_>>());
        self.takes_all_that(other) && self.inputs.len() == other.inputs.len() && results[0] == results[1]
    }
}
