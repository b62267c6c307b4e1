//! Following changes of signature: where each of a function's results has gone.

use rustc_hash::FxHashMap;

use super::{Outline, Signature};

/// Where to look for what was a result.
#[derive(Clone, Default)]
pub struct Whereabouts {
    /// The result that it now is, unless it was dropped.
    pub result: Option<usize>,
    /// The arguments that must hold it after a call: its out-parameters, or the input that it handed back.
    pub arguments: Vec<usize>,
}

/// How a function's signature relates to the one that it had at first.
#[derive(Clone)]
pub struct Link {
    /// How many arguments it had. Any after those are out-parameters.
    pub inputs: usize,
    /// One for each result that it had.
    pub results: Vec<Whereabouts>,
}

/// The links of the functions whose signatures have changed; `None` where that cannot be followed.
#[derive(Clone, Default)]
pub struct Links(FxHashMap<String, Option<Link>>);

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

/// Which other results it drops.
const ALSO_DROPPED: [fn(Facts) -> bool; 4] = [
    |_| false,
    |result| result.is_buffer && result.is_always_an_input(),
    Facts::is_always_an_input,
    |result| result.handed_back.is_some(),
];

impl Links {
    /// The link of a function as it is now.
    pub fn of(&self, function: &Signature) -> Option<Link> {
        self.0.get(&function.path).cloned().unwrap_or_else(|| Some(Link::unchanged(function)))
    }

    /// The links after one more pass, which turned `old` into `new`.
    pub fn then(mut self, old: &Outline, new: &Outline) -> Links {
        for new in &new.functions {
            let Some(old) = old.find(&new.path).map(|number| &old.functions[number]) else { continue };
            if (old.inputs.len(), old.results.len()) != (new.inputs.len(), new.results.len()) {
                let link = self.of(old).and_then(|earlier| earlier.across(old, new));
                self.0.insert(new.path.clone(), link);
            }
        }
        self
    }
}

impl Link {
    fn unchanged(function: &Signature) -> Link {
        let stays = |result| Whereabouts { result: Some(result), arguments: Vec::new() };
        Link { inputs: function.inputs.len(), results: (0..function.results.len()).map(stays).collect() }
    }

    /// This link, which leads to `old`, carried on to `new`.
    fn across(mut self, old: &Signature, new: &Signature) -> Option<Link> {
        let fates = fates(old, new, &self.facts(old))?;
        for place in &mut self.results {
            let Some(next) = place.result.and_then(|result| fates.get(result)) else { continue };
            place.result = next.result;
            place
                .arguments
                .extend(next.arguments.iter().filter(|it| !place.arguments.contains(it)).collect::<Vec<_>>());
        }
        Some(self)
    }

    fn facts(&self, function: &Signature) -> Vec<Facts> {
        let results = function.results.iter().zip(&function.handed_back);
        let mut facts: Vec<Facts> =
            results.map(|((_, sort), &handed_back)| Facts { is_buffer: sort.is_buffer(), handed_back }).collect();
        // A declaration has no return to show that a converted result is its out-parameter.
        for place in self.results.iter().filter(|_| !function.has_body) {
            if let (Some(result), Some(&argument)) =
                (place.result.and_then(|result| facts.get_mut(result)), place.arguments.first())
            {
                result.handed_back = Some((argument, true));
            }
        }
        facts
    }

    /// The result that an out-parameter stands for.
    pub fn result_behind(&self, argument: usize) -> Option<usize> {
        self.results.iter().position(|place| place.arguments.contains(&argument))
    }
}

/// Where one pass has put each result of `old`.
fn fates(old: &Signature, new: &Signature, facts: &[Facts]) -> Option<Vec<Whereabouts>> {
    let (inputs, all) = (old.inputs.len(), 0..facts.len());
    let gained = new.inputs.get(inputs..)?.iter().map(|(_, sort)| sort);
    let choices = CONVERTED.map(|rule| all.clone().filter(|&result| rule(facts[result])).collect::<Vec<_>>());
    let converted =
        choices.into_iter().find(|chosen| chosen.iter().map(|&it| &old.results[it].1).eq(gained.clone()))?;

    let unconverted = all.clone().filter(|result| converted.binary_search(result).is_err());
    let survivors = ALSO_DROPPED.map(|rule| unconverted.clone().filter(|&result| !rule(facts[result])).collect());
    let kept: Vec<usize> =
        [all.clone().collect()].into_iter().chain(survivors).find(|kept: &Vec<_>| kept.len() == new.results.len())?;

    let whereabouts = |original: usize| {
        let result = kept.binary_search(&original).ok();
        let out_parameter = converted.binary_search(&original).ok().map(|position| inputs + position);
        let handed_back = facts[original].handed_back.filter(|_| result.is_none()).map(|(argument, _)| argument);
        Whereabouts { result, arguments: out_parameter.or(handed_back).into_iter().collect() }
    };
    Some(all.clone().map(whereabouts).collect())
}
