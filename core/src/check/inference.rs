//! Infers how a signature has changed, where no built-in pass has declared it.

use crate::exec::{Signature, Sort};
use crate::interfaces::Field;
use crate::ir::shapes_agree;
use crate::rewrite::SignatureChange;

/// With more results than this that are updates of arguments, none is taken to be dropped.
const MOST_UPDATES: usize = 10;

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
    if let Some(lowering) = infer_lowering(old, new) {
        return Some(lowering);
    }
    let facts = old.results.iter().zip(&old.handed_back);
    let mut facts: Vec<_> =
        facts.map(|((_, sort), &handed_back)| Facts { is_buffer: sort.is_buffer(), handed_back }).collect();
    if old.tensor_results.is_empty() || !new.tensor_results.is_empty() {
        return infer_from(old, new, &facts);
    }
    old.tensor_results.iter().for_each(|&(result, _)| facts[result].is_buffer = true);

    // An update of an argument is that argument's buffer only if it was done in place, which the old program does not say.
    // So every choice is tried, and the change is followed if just one fits.
    let updates = old.tensor_results.iter().filter(|it| facts[it.0].handed_back.is_none());
    let updates: Vec<(usize, usize)> = updates.filter_map(|&(result, argument)| Some((result, argument?))).collect();
    let choice = |in_place: u32| {
        let mut facts = facts.clone();
        for (_, &(result, argument)) in updates.iter().enumerate().filter(|(bit, _)| in_place >> bit & 1 == 1) {
            facts[result].handed_back = Some((argument, true));
        }
        let change = infer_from(old, new, &facts)?;
        let mut places = change.results.iter().zip(&old.results);
        places
            .all(|(place, old)| place.result.is_none_or(|at| stands_for(&new.results[at].1, &old.1)))
            .then_some(change)
    };
    if new.results.len() == old.results.len() || updates.len() > MOST_UPDATES {
        return infer_from(old, new, &facts).filter(|_| new.results.len() == old.results.len());
    }
    let mut changes = (0..1 << updates.len()).filter_map(choice);
    changes.next().filter(|first| changes.all(|other| other == *first))
}

/// The change to LLVM's calling convention, if `new` has pointers or aggregates where `old` has none. Either every
/// buffer has become the fields of its descriptor, or every one a bare pointer.
fn infer_lowering(old: &Signature, new: &Signature) -> Option<SignatureChange> {
    let sorts = |it: &Signature| it.inputs.iter().chain(&it.results).map(|(_, sort)| sort.clone()).collect::<Vec<_>>();
    let is_lowered = |sort: &Sort| matches!(sort, Sort::Pointer | Sort::Aggregate(_));
    let gains_body = new.has_body && !old.has_body;
    let has_results = match (old.results.len(), &new.results[..]) {
        (count @ 2.., [(_, Sort::Aggregate(packed))]) => packed.length == count as u64,
        (count, results) => count <= 1 && count == results.len(),
    };
    if !has_results || !gains_body && (sorts(old) == sorts(new) || !sorts(new).iter().any(is_lowered)) {
        return None;
    }
    [false, true].into_iter().find_map(|is_bare| {
        let mut rest = new.inputs.iter().map(|(_, sort)| sort).peekable();
        let carriers = |(_, sort): &(_, Sort)| {
            let is_whole = matches!(rest.peek()?, Sort::Shaped(_) | Sort::Aggregate(_));
            let Some(shape) = sort.shape().filter(|_| !is_whole) else { return rest.next().map(|_| Vec::new()) };
            let fields =
                if is_bare { vec![Field::Aligned] } else { Field::all(shape.sizes.as_ref().map(|it| it.len())) };
            let fits = |field: &Field| rest.next().is_some_and(|sort| (*sort == Sort::Pointer) == field.is_pointer());
            fields.iter().all(fits).then_some(fields)
        };
        let fields = old.inputs.iter().map(carriers).collect::<Option<_>>()?;
        rest.next().is_none().then(|| SignatureChange::lowering(fields, old.results.len()))
    })
}

/// Whether `new` is `old`, or a buffer for that tensor, with as much of its sizes known as bufferization could tell.
fn stands_for(new: &Sort, old: &Sort) -> bool {
    match (new.shape(), old.shape()) {
        (Some(new), Some(old)) if new.is_buffer && !old.is_buffer => {
            let sizes = new.sizes.as_ref().zip(old.sizes.as_ref());
            new.element == old.element && sizes.is_none_or(|(new, old)| shapes_agree(new, old))
        }
        _ => new == old,
    }
}

fn infer_from(old: &Signature, new: &Signature, facts: &[Facts]) -> Option<SignatureChange> {
    let all = 0..facts.len();

    let gained = new.inputs.get(old.inputs.len()..)?;
    let mut choices = CONVERTED.iter().map(|rule| all.clone().filter(|&it| rule(facts[it])).collect::<Vec<_>>());
    let converted = choices.find(|chosen| {
        chosen.len() == gained.len()
            && chosen.iter().zip(gained).all(|(&it, new)| stands_for(&new.1, &old.results[it].1))
    })?;

    let fate = |result: usize, rule: fn(Facts) -> bool| match converted.binary_search(&result) {
        Ok(_) => Some((result, None)),
        Err(_) => rule(facts[result]).then(|| (result, facts[result].handed_back.map(|(argument, _)| argument))),
    };
    let choices = ALSO_DROPPED.map(|rule| all.clone().filter_map(|result| fate(result, rule)).collect::<Vec<_>>());
    let dropped = [Vec::new()].into_iter().chain(choices).find(|it| it.len() + new.results.len() == facts.len())?;
    Some(SignatureChange::none(old.inputs.len(), facts.len()).with_out_parameters(converted).without_results(dropped))
}
