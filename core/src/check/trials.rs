//! Which functions of two programs are tested, and what their conclusions add up to.

use super::tester::Check;
pub use super::tester::Conclusion;
use crate::exec::{Given, Program, SignatureMaps};
use crate::ir::msg;

/// How many notes stand beside a verdict.
const NOTES: usize = 5;
/// How many levels of calls are run below a function in the middle of a long chain. Running all of the chain from each
/// of its functions would take time that grows with the square of its length.
const HORIZON: usize = 16;

/// Compares every function that has a body. `given` are the user's arguments for one of them.
pub fn check_programs<'p>(
    before: &'p Program,
    after: &Program,
    signature_maps: &SignatureMaps,
    given: Option<(usize, &Given)>,
) -> Conclusion<'p> {
    let (signatures, chosen) = (&before.outline.functions, given.map(|(function, _)| function));
    let others = (0..signatures.len()).filter(|&function| Some(function) != chosen);
    let bodies = chosen.into_iter().chain(others).filter(|&function| signatures[function].has_body);
    let (removed, compared): (Vec<usize>, Vec<usize>) = bodies.partition(|&function| {
        signatures[function].is_private && after.outline.find(&signatures[function].path).is_none()
    });
    if compared.is_empty() && removed.is_empty() {
        return Conclusion::Unknown(msg!("there is no function that can be run").into());
    }
    let mut check = Check { before, after, signature_maps, functions: compared.len() as u64, changed: 0, work: 0 };
    check.changed = compared.iter().filter(|&&function| check.has_changed(function)).count() as u64;
    let (mut total, mut all_notes, mut first_doubt, mut helpers_doubt) = (0, Vec::new(), None, None);
    let (depths, mut has_horizon) = (before.call_depths(), false);
    for function in compared {
        let given = given.filter(|given| given.0 == function).map(|given| given.1);
        let is_in_chain = depths[function] > HORIZON && before.callees.contains(&function) && given.is_none();
        // A stand-in may give what the callee never would, so only a plain `same` counts.
        let is_plain = |it: &Conclusion| matches!(it, Conclusion::Same { notes, .. } if notes.is_empty());
        let near = is_in_chain.then(|| check.function_within(HORIZON, function, None, &[])).filter(is_plain);
        has_horizon |= near.is_some();
        match near.unwrap_or_else(|| check.function_or_its_calls(function, given)) {
            Conclusion::Same { inputs, notes } => {
                total += inputs;
                all_notes.extend(notes);
            }
            // A helper may need inputs that only its callers can make, and it is tried through those.
            Conclusion::Unknown(doubt) if check.is_helper(function) => helpers_doubt = helpers_doubt.or(Some(doubt)),
            Conclusion::Unknown(doubt) => first_doubt = first_doubt.or(Some(doubt)),
            different => return different,
        }
    }
    if let Some(doubt) = first_doubt.or(helpers_doubt.filter(|_| total == 0)) {
        return Conclusion::Unknown(doubt);
    }
    if all_notes.len() > NOTES {
        let more = all_notes.drain(NOTES - 1..).count();
        all_notes.push(format!("{more} more notes are left out"));
    }
    all_notes.extend(has_horizon.then(|| {
        format!("a function in the middle of a chain of calls was run {HORIZON} calls deep, and the deeper ones were compared")
    }));
    all_notes.extend((total == 0).then(|| "only private functions that nothing can call were removed".to_owned()));
    Conclusion::Same { inputs: total, notes: all_notes }
}

/// The same for one function.
pub fn check_function<'p>(
    before: &'p Program,
    after: &Program,
    signature_maps: &SignatureMaps,
    function: usize,
    given: Option<&Given>,
) -> Conclusion<'p> {
    Check { before, after, signature_maps, functions: 1, changed: 1, work: 0 }.function(function, given, &[])
}

impl<'p> Check<'p, '_> {
    /// A pass may specialize a helper for the constants that all of its calls pass.
    fn function_or_its_calls(&mut self, function: usize, given: Option<&Given>) -> Conclusion<'p> {
        let alone = self.function(function, given, &[]);
        let constants =
            self.before.constant_arguments(function).filter(|_| self.is_helper(function) && given.is_none());
        let (Conclusion::Different(..), Some(constants)) = (&alone, constants) else { return alone };
        match self.function(function, None, constants) {
            Conclusion::Same { inputs, mut notes } => {
                let path = &self.before.outline.functions[function].path;
                notes.push(format!("the private `@{path}` differs, but not for the constants that all its calls pass"));
                Conclusion::Same { inputs, notes }
            }
            Conclusion::Unknown(_) => alone,
            different => different,
        }
    }
}
