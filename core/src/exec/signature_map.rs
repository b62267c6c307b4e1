//! Follows changes of signature, so that a function can be called and observed as it was before them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Convention, Outline, Signature};
use crate::rewrite::{SignatureChange, Whereabouts};

/// How a function's signature relates to the one that it had at first.
#[derive(Clone)]
pub struct SignatureMap {
    /// How many arguments it had. Any after those are out-parameters.
    pub inputs: usize,
    /// One for each result that it had.
    pub results: Vec<Whereabouts>,
    /// How it is called since it was lowered. The two fields above speak of the signature that it had until then.
    pub convention: Option<Rc<Convention>>,
}

/// The signature maps of the functions whose signatures have changed; `None` where that cannot be followed.
#[derive(Clone, Default)]
pub struct SignatureMaps(FxHashMap<String, Option<SignatureMap>>);

impl SignatureMaps {
    /// The signature map of a function as it is now.
    pub fn of(&self, function: &Signature) -> Option<SignatureMap> {
        self.0.get(&function.path).cloned().unwrap_or_else(|| Some(SignatureMap::unchanged(function)))
    }

    /// Whether `function` was an unknown declaration, and has a body only so as to call its interface for C.
    pub(super) fn was_external(&self, function: &Signature) -> bool {
        let convention =
            self.0.get(&function.path).and_then(|signature_map| signature_map.as_ref()?.convention.as_ref());
        convention.is_some_and(|it| !it.before.has_body && it.before.routine.is_none())
    }

    /// The signature maps after one more pass, which turned `old` into `new`. Given a function as it was and as it is,
    /// `changes` has what was done to its signature, in order.
    pub fn then(
        mut self,
        old: &Outline,
        new: &Outline,
        changes: impl Fn(&Signature, &Signature) -> Vec<SignatureChange>,
    ) -> SignatureMaps {
        for new in &new.functions {
            let Some(old) = old.find(&new.path).map(|number| &old.functions[number]) else { continue };
            let changes = changes(old, new);
            if !changes.is_empty() || arity(old) != arity(new) {
                let signature_map = self.of(old).filter(|_| lead_from_to(&changes, old, new));
                let followed = signature_map.filter(|it| it.convention.is_none()).and_then(|map| match &changes[..] {
                    [only] if only.fields.is_some() => {
                        Some(SignatureMap { convention: Convention::between(old, new, only).map(Rc::new), ..map })
                    }
                    changes => changes.iter().try_fold(map, SignatureMap::across),
                });
                self.0.insert(new.path.clone(), followed);
            }
        }
        self
    }
}

impl SignatureMap {
    fn unchanged(function: &Signature) -> SignatureMap {
        let (inputs, results) = arity(function);
        SignatureMap { inputs, results: SignatureChange::none(0, results).results, convention: None }
    }

    /// This signature map, carried on by a `change` that leaves each argument in its place and packs no results.
    fn across(mut self, change: &SignatureChange) -> Option<SignatureMap> {
        let are_in_place = change.arguments.iter().enumerate().all(|(old, new)| *new == (old..old + 1));
        let returned = change.results.iter().filter(|place| place.result.is_some()).count();
        for place in &mut self.results {
            let Some(next) = place.result.map(|result| &change.results[result]) else { continue };
            place.result = next.result;
            for argument in &next.arguments {
                if !place.arguments.contains(argument) {
                    place.arguments.push(*argument);
                }
            }
        }
        (are_in_place && returned + change.added_results == change.result_count()).then_some(self)
    }

    /// The result that an out-parameter stands for.
    pub fn result_behind(&self, argument: usize) -> Option<usize> {
        self.results.iter().position(|place| place.arguments.contains(&argument))
    }
}

fn arity(function: &Signature) -> (usize, usize) {
    (function.inputs.len(), function.results.len())
}

/// Whether each change starts from as many arguments and results as the one before it leaves.
fn lead_from_to(changes: &[SignatureChange], old: &Signature, new: &Signature) -> bool {
    let starts = changes.iter().map(|change| (change.arguments.len(), change.results.len()));
    let ends = changes.iter().map(|change| (change.argument_count, change.result_count()));
    starts.chain([arity(new)]).eq([arity(old)].into_iter().chain(ends))
}
