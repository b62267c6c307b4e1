//! Infers how a signature has changed, where no built-in pass has declared it.

use crate::exec::Signature;
use crate::rewrite::SignatureChange;

/// What decides a result's fate in a pass.
#[derive(Clone, Copy)]
struct Facts {
    is_buffer: bool,
    /// As in [`Signature::handed_back`].
    handed_back: Option<(usize, bool)>,
}

impl Facts {
    fn is_always_an_input(self) -> bool {
        self.handed_back.is_some_and(|(_, always)| always)
    }
}

/// Which results a pass gives out-parameters. The first rule that accounts for the new arguments is taken.
const CONVERTED: [fn(Facts) -> bool; 4] = [
    |result| result.is_buffer && !result.is_always_an_input(),
    |result| result.is_buffer,
    |result| result.handed_back.is_none(),
    |_| false,
];

/// Which other results it drops. The first rule that accounts for the new results is taken.
const ALSO_DROPPED: [fn(Facts) -> bool; 4] = [
    |_| false,
    |result| result.is_buffer && result.is_always_an_input(),
    Facts::is_always_an_input,
    |result| result.handed_back.is_some(),
];

/// The change from `old` to `new`, if new trailing arguments are out-parameters and no dropped result is lost.
pub fn infer_change(old: &Signature, new: &Signature) -> Option<SignatureChange> {
    let facts = old.results.iter().zip(&old.handed_back);
    let facts: Vec<_> =
        facts.map(|((_, sort), &handed_back)| Facts { is_buffer: sort.is_buffer(), handed_back }).collect();
    let all = 0..facts.len();

    let gained = new.inputs.get(old.inputs.len()..)?.iter().map(|(_, sort)| sort);
    let mut choices = CONVERTED.iter().map(|rule| all.clone().filter(|&it| rule(facts[it])).collect::<Vec<_>>());
    let converted = choices.find(|chosen| chosen.iter().map(|&it| &old.results[it].1).eq(gained.clone()))?;

    let fate = |result: usize, rule: fn(Facts) -> bool| match converted.binary_search(&result) {
        Ok(_) => Some((result, None)),
        Err(_) => rule(facts[result]).then(|| (result, facts[result].handed_back.map(|(argument, _)| argument))),
    };
    let choices = ALSO_DROPPED.map(|rule| all.clone().filter_map(|result| fate(result, rule)).collect::<Vec<_>>());
    let dropped = [Vec::new()].into_iter().chain(choices).find(|it| it.len() + new.results.len() == facts.len())?;
    Some(SignatureChange::none(old.inputs.len(), facts.len()).with_out_parameters(converted).without_results(dropped))
}
