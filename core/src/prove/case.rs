//! Proves one function in one case: with given sizes, and given arguments that are one buffer.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::choices::{Choices, Chooser};
use super::graph::{Graph, Model, Origin};
use super::memory::{Initial, Memory};
use super::outside::{Outside, Shared};
use super::refinement::Differences;
use super::run::{Path, Run};
use super::solver::{Answer, solve};
use super::value::{Value, unmodelled};
use super::{Budget, Failure};
use crate::exec::scalar::Term;
use crate::exec::{Datum, Dims, Input, Machine, Program, Ran, Sharing, Signature, SignatureMap, Stop, Storage, Trial};
use crate::ir::{Int, limits};

/// One function in both programs.
pub struct Subject<'p> {
    pub programs: [&'p Program; 2],
    pub functions: [usize; 2],
    pub signature_map: SignatureMap,
    pub global_paths: &'p [&'p str],
}

pub struct Case {
    /// For each argument; empty for a scalar.
    pub sizes: Vec<Dims>,
    /// For each argument, the first that is the same buffer. That is mostly itself.
    pub leaders: Vec<usize>,
    pub most_rounds: u32,
}

/// What a case was proved for.
#[derive(Default)]
pub struct Proved {
    /// Some inputs go on for more rounds, and are not covered.
    pub is_cut_short: bool,
    /// Inputs on which affine arithmetic overflows in the second program are not covered.
    pub needs_no_overflow: bool,
    /// The arguments whose buffers either program writes or frees, or may require to be apart.
    pub changed: Vec<usize>,
    /// Whether it would matter if two of its buffers overlapped.
    pub minds_overlap: bool,
}

/// A run that has ended.
struct Outcome<'g> {
    run: Run<'g>,
    arguments: Vec<Value<'g>>,
    /// How many buffers there were before the call.
    given_buffers: usize,
    /// `None` if it returns on no input.
    results: Option<Vec<Value<'g>>>,
}

impl Subject<'_> {
    pub fn signature(&self, side: usize) -> &Signature {
        &self.programs[side].outline.functions[self.functions[side]]
    }

    pub fn prove(&self, case: &Case, budget: &Budget) -> Result<Proved, Failure> {
        let graph = Graph::new(budget);
        let failure =
            |is_after| move |stop| if budget.is_spent() { Failure::Budget } else { Failure::Obstacle(stop, is_after) };
        let first = |choices| self.run(&graph, case, Chooser::following(choices), None).map_err(failure(false));
        let mut before = first(Choices::default())?;
        let mut after = self.run(&graph, case, Chooser::free(), Some(&before)).map_err(failure(true))?;
        if !after.run.chooser.made.is_empty() {
            before = first(after.run.chooser.made.clone())?;
        }
        share_globals(&mut before.run, &mut after.run).map_err(failure(false))?;
        let differences = self.differences(&before, &after).map_err(failure(true))?;
        let mut proved = decide(&graph, [&before, &after], differences, &|model| self.input(&graph, case, model))?;

        let has_requirements = before.run.has_requirements || after.run.has_requirements;
        let shared = [&before, &after]
            .map(|it| it.run.outside.shared.iter().map(|(name, &at)| (*name, &it.run.memory.buffers[at])));
        let given = shared.into_iter().flatten().filter(|(name, _)| !matches!(name, Shared::Escaped(_)));
        let (names, changed): (Vec<Shared>, Vec<bool>) =
            given.map(|(name, buffer)| (name, has_requirements || buffer.is_changed())).unzip();
        let arguments = names.iter().zip(&changed).filter_map(|entry| match entry {
            (Shared::Argument(position), true) => Some(*position),
            _ => None,
        });
        proved.changed = arguments.collect();
        let has_argument = names.iter().any(|name| matches!(name, Shared::Argument(_)));
        proved.minds_overlap = has_argument && changed.contains(&true) && names.iter().any(|name| *name != names[0]);
        Ok(proved)
    }

    /// Runs the first program, or the second if the outcome of the `first` is given.
    fn run<'g>(
        &'g self,
        graph: &'g Graph,
        case: &Case,
        chooser: Chooser,
        first: Option<&Outcome<'g>>,
    ) -> Ran<Outcome<'g>> {
        let side = usize::from(first.is_some());
        let (program, function, signature, never) =
            (self.programs[side], self.functions[side], self.signature(side), graph.truth(false));
        let mut run = Run {
            graph,
            program,
            machine: Machine::new(self.trial(case), limits::FUEL),
            memory: Memory::default(),
            outside: Outside { global_paths: self.global_paths, shared: BTreeMap::new(), calls: Vec::new() },
            chooser,
            most_rounds: case.most_rounds,
            calls: Vec::new(),
            undefined: Vec::new(),
            aborts: never,
            is_cut_short: never,
            overflows: never,
            has_requirements: false,
            obstacles: Vec::new(),
        };
        let mut arguments: Vec<Value> = Vec::new();
        for (position, (_, sort)) in signature.inputs.iter().enumerate() {
            arguments.push(match (case.leaders.get(position), sort.shape()) {
                (Some(&leader), _) if leader < position => arguments[leader].clone(),
                (Some(_), _) => run.argument(position, sort, &case.sizes[position])?,
                // An out-parameter starts unwritten, and has the sizes of the result that it stands for.
                (None, shape) => {
                    let result =
                        self.signature_map.result_behind(position).and_then(|at| first?.results.as_ref()?.get(at));
                    let (shape, sizes) =
                        shape.zip(result.and_then(sizes_of)).ok_or_else(|| unmodelled("has a new argument"))?;
                    if !shape.admits_sizes(&sizes) || shape.layout.is_some() || !shape.is_buffer {
                        return Err(unmodelled("has an out-parameter of a type"));
                    }
                    Value::Known(
                        run.allocate(graph.truth(true), shape, sizes, Storage::Heap, Initial::Unwritten)?.into(),
                    )
                }
            });
        }
        let (given_buffers, listing) =
            (run.memory.buffers.len(), program.listing(function).ok_or_else(|| unmodelled("has no body"))?);
        let returned = run.call(function, listing, Path::new(graph.truth(true), arguments.clone(), Vec::new()));
        graph.afford(1)?;
        if returned.as_ref().is_some_and(|path| path.slots.len() != signature.results.len()) {
            return Err(unmodelled("ends without its results"));
        }
        match run.obstacles.iter().find(|obstacle| obstacle.0.is_surely(true)) {
            Some((_, stop)) => Err(stop.clone()),
            None => Ok(Outcome { run, arguments, given_buffers, results: returned.map(|path| path.slots) }),
        }
    }

    /// The input that `model` stands for.
    fn input(&self, graph: &Graph, case: &Case, model: &Model) -> Ran<Input> {
        let (mut machine, mut arguments) = (Machine::new(self.trial(case), limits::FUEL), Vec::<Datum>::new());
        for (position, (_, sort)) in self.signature(0).inputs.iter().enumerate() {
            let format =
                sort.shape().map_or(sort, |shape| &shape.element).format().ok_or_else(Stop::unsupported_types)?;
            let number = |at| graph.find_variable(Origin::Argument(position), at, format).and_then(|id| model.get(&id));
            let datum = |at| Datum::Number(number(at).cloned().unwrap_or(Int::Small(0)));
            arguments.push(match sort.shape() {
                None => datum(0),
                Some(_) if case.leaders[position] < position => arguments[case.leaders[position]].clone(),
                Some(shape) => {
                    let view = machine.reserve(shape, case.sizes[position].clone(), Storage::Heap)?;
                    let size = view.element.size;
                    (0..view.allocation.size() / size)
                        .try_for_each(|cell| view.store((cell * size) as i64, &datum(cell)))?;
                    view.into()
                }
            });
        }
        Ok(Input { trial: self.trial(case), arguments })
    }

    fn trial(&self, case: &Case) -> Trial {
        let has_shared = case.leaders.iter().enumerate().any(|(position, &leader)| leader != position);
        let sharing = if has_shared { Sharing::All } else { Sharing::None };
        Trial { sharing, ..Trial::new(0, self.signature(0)) }
    }

    fn differences<'g>(&self, before: &Outcome<'g>, after: &Outcome<'g>) -> Ran<Vec<Term<'g>>> {
        let (mut differences, returns) = (Differences::new(&before.run, &after.run), !before.run.aborts);
        differences.external_calls()?;
        // If only one of them ever returns, the other aborts or is undefined, and that is the difference.
        if let (Some(old), Some(new)) = (&before.results, &after.results) {
            for ((old, (_, sort)), place) in old.iter().zip(&self.signature(0).results).zip(&self.signature_map.results)
            {
                let places = place
                    .result
                    .map(|at| &new[at])
                    .into_iter()
                    .chain(place.arguments.iter().map(|&at| &after.arguments[at]));
                places.into_iter().try_for_each(|new| differences.values(returns, sort, old, new))?;
            }
            differences.shared_buffers(returns)?;
            differences.leaks(returns, [old, new], [before.given_buffers, after.given_buffers])?;
        }
        Ok(differences.conditions)
    }
}

/// The sizes of a buffer, if they are the same on all paths.
fn sizes_of(value: &Value) -> Option<Dims> {
    let (mut sizes, mut seen, mut pending) = (None, FxHashSet::default(), vec![value]);
    while let Some(value) = pending.pop() {
        match value {
            Value::Known(Datum::View(view)) if *sizes.get_or_insert(&view.sizes) == &view.sizes => {}
            Value::Either(either) => {
                pending.extend(either.choices.iter().filter(|&it| seen.insert(std::ptr::from_ref(it))))
            }
            _ => return None,
        }
    }
    sizes.cloned()
}

/// Gives each run the globals that only the other has written, so that they can be compared.
fn share_globals<'g>(before: &mut Run<'g>, after: &mut Run<'g>) -> Ran {
    let changed = |run: &Run| -> Vec<usize> {
        let shared = run.outside.shared.iter().filter(|(_, number)| run.memory.buffers[**number].is_changed());
        shared.filter_map(|(name, _)| if let Shared::Global(number) = name { Some(*number) } else { None }).collect()
    };
    for number in [changed(before), changed(after)].concat() {
        for run in [&mut *before, &mut *after] {
            if let Some(global) = run.program.globals.get(run.outside.global_paths[number]) {
                run.global(global)?;
            }
        }
    }
    Ok(())
}

/// Asks the solver for an input that shows a difference, and then for one that the runs did not follow to its end.
fn decide<'g>(
    graph: &'g Graph,
    [before, after]: [&Outcome<'g>; 2],
    differences: Vec<Term<'g>>,
    suspect: &dyn Fn(&Model) -> Ran<Input>,
) -> Result<Proved, Failure> {
    let is_unfollowed = |run: &Run<'g>| graph.any(run.obstacles.iter().map(|obstacle| obstacle.0)) | run.is_cut_short;
    let is_defined = !graph.any(before.run.undefined.iter().copied());
    let counts = is_defined & !is_unfollowed(&before.run);
    let has_ended = counts & !is_unfollowed(&after.run);

    let mut known: FxHashSet<u32> = before.run.undefined.iter().map(|condition| condition.id).collect();
    let newly_undefined = after.run.undefined.iter().filter(|condition| known.insert(condition.id));
    let goals: Vec<(Term, Term)> = newly_undefined
        .map(|&goal| (goal, counts))
        .chain(differences.into_iter().map(|goal| (goal, has_ended)))
        .collect();
    let witness = |goal, premise| match solve(graph, goal, premise) {
        Answer::Undecided if graph.budget.is_spent() => Err(Failure::Budget),
        Answer::Undecided => Err(Failure::Library),
        Answer::When(model) => Ok(Some(model)),
        Answer::Never => Ok(None),
    };
    for &(goal, premise) in &goals {
        if let Some(model) = witness(goal, premise & !after.run.overflows)? {
            return Err(suspect(&model).map(Box::new).map_or(Failure::Budget, Failure::Suspect));
        }
    }
    for (is_after, outcome) in [(false, before), (true, after)] {
        for (guard, stop) in &outcome.run.obstacles {
            if witness(*guard, is_defined)?.is_some() {
                return Err(Failure::Obstacle(stop.clone(), is_after));
            }
        }
    }
    // These two only narrow what the proof says, so a question that is too hard is not worth the whole budget.
    let is_ruled_out = |goal, premise| matches!(solve(graph, goal, premise), Answer::Never);
    let overflow_is_harmless =
        || goals.iter().all(|&(goal, premise)| is_ruled_out(goal & after.run.overflows, premise));
    let needs_no_overflow = !graph.budget.share(4, overflow_is_harmless);
    let is_cut_short =
        !graph.budget.share(2, || is_ruled_out(before.run.is_cut_short | after.run.is_cut_short, is_defined));
    Ok(Proved { is_cut_short, needs_no_overflow, ..Proved::default() })
}
