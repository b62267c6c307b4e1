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

/// A way to choose among a function's results.
type Rule = fn(&Signature, usize) -> bool;

/// Which results a pass gives out-parameters. The first rule that accounts for the new arguments is taken.
const CONVERTED: [Rule; 3] = [
    |old, result| is_buffer(old, result) && !is_always_an_input(old, result),
    is_buffer,
    |old, result| old.handed_back[result].is_none(),
];

/// Which other results it drops.
const ALSO_DROPPED: [Rule; 4] = [
    |_, _| false,
    |old, result| is_buffer(old, result) && is_always_an_input(old, result),
    is_always_an_input,
    |old, result| old.handed_back[result].is_some(),
];

fn is_buffer(function: &Signature, result: usize) -> bool {
    function.results[result].1.is_buffer()
}

fn is_always_an_input(function: &Signature, result: usize) -> bool {
    function.handed_back[result].is_some_and(|(_, always)| always)
}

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
                let link = self.of(old).zip(Link::between(old, new)).map(|(earlier, later)| earlier.then(&later));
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

    fn between(old: &Signature, new: &Signature) -> Option<Link> {
        let (inputs, all) = (old.inputs.len(), 0..old.results.len());
        let gained = new.inputs.get(inputs..)?;
        let choices = CONVERTED.map(|rule| all.clone().filter(|&result| rule(old, result)).collect::<Vec<_>>());
        let accounts_for_gained =
            |chosen: &Vec<usize>| chosen.iter().map(|&result| &old.results[result].1).eq(gained.iter().map(|it| &it.1));
        let converted = choices.into_iter().chain([Vec::new()]).find(accounts_for_gained)?;

        let survivors =
            |rule: Rule| all.clone().filter(|&it| converted.binary_search(&it).is_err() && !rule(old, it)).collect();
        let mut choices = std::iter::once(all.clone().collect()).chain(ALSO_DROPPED.map(survivors));
        let kept: Vec<usize> = choices.find(|kept: &Vec<usize>| kept.len() == new.results.len())?;

        let whereabouts = |original: usize| {
            let result = kept.binary_search(&original).ok();
            let out_parameter = converted.binary_search(&original).ok().map(|position| inputs + position);
            let handed_back = old.handed_back[original].filter(|_| result.is_none()).map(|(argument, _)| argument);
            Whereabouts { result, arguments: out_parameter.or(handed_back).into_iter().collect() }
        };
        Some(Link { inputs, results: all.clone().map(whereabouts).collect() })
    }

    fn then(mut self, later: &Link) -> Link {
        for place in &mut self.results {
            let Some(next) = place.result.and_then(|result| later.results.get(result)) else { continue };
            place.result = next.result;
            place.arguments.extend(&next.arguments);
        }
        self
    }

    /// The result that an out-parameter stands for.
    pub fn result_behind(&self, argument: usize) -> Option<usize> {
        self.results.iter().position(|place| place.arguments.contains(&argument))
    }
}
