//! Asks the prover about a pipeline, a pair of programs or a step, and replays what it finds in the interpreter.

use serde::{Deserialize, Serialize};

use super::baseline::{Baseline, Judgement, Stage};
use super::blame::{Blame, Trail};
use super::inference::infer_change;
use super::trials::Conclusion;
use super::verdict::{Difference, Verdict, explain, verdict};
use crate::document::Document;
use crate::exec::{Input, Program, SignatureMaps};
use crate::ir::Ir;
use crate::pipeline::Recording;
use crate::prove::{Budget, Coverage, Failure, Prover};
use crate::verify::verify;

/// The budget of one step of `canonicalize`.
const WORK_PER_STEP: u64 = 200_000;
/// The steps of a program with more ops than this are not proved, since each compiles all of it twice.
const MOST_OPS_FOR_STEPS: usize = 1_000;
/// What the first program may take on a counterexample. The prover has followed that run, so it is short.
const FUEL_FOR_REPLAY: u64 = 20_000_000;

/// How much work the prover may do. Work is counted, not timed, so the answer is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Effort {
    /// A fraction of a second: what `--check` gives it.
    Short,
    /// Several seconds: what `--prove` gives it.
    Long,
}

/// What the prover found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Proof {
    /// Wherever the first program is defined, the second does the same.
    Proved {
        /// Follows the word "proved": "for all inputs".
        covers: String,
    },
    /// The same, but only up to a size or a number of rounds.
    Bounded {
        /// "for all contents, at sizes up to 8".
        covers: String,
    },
    /// The solver found an input on which the programs differ, and running them confirmed it.
    Refuted(Difference),
    /// There is neither a proof nor a counterexample.
    Unproved {
        /// Why not, with IR between backticks.
        reason: String,
    },
}

impl Effort {
    fn budget(self) -> Budget {
        Budget::new(if self == Effort::Short { 1_500_000 } else { 20_000_000 })
    }
}

impl Proof {
    pub(crate) fn unproved(reason: &str) -> Proof {
        Proof::Unproved { reason: reason.to_owned() }
    }
}

impl Verdict {
    /// What `--check` ends with: this verdict of the tests, unless it is `same` and `prove` finds a counterexample.
    #[doc(hidden)]
    pub fn unless_refuted(self, prove: impl FnOnce(Effort) -> Proof) -> Verdict {
        match matches!(self, Verdict::Same { inputs: 1.. }).then(|| prove(Effort::Short)) {
            Some(Proof::Refuted(difference)) => Verdict::Different(difference),
            _ => self,
        }
    }
}

enum Finding<'p> {
    Covered(Coverage),
    Refuted(Conclusion<'p>),
    /// With the path of the function.
    Failed(&'p str, Failure),
    Refused(String),
}

/// Proves that the final program does what the source does.
pub fn prove_recording(recording: &mut Recording, effort: Effort) -> Proof {
    if !recording.succeeded() {
        return Proof::unproved("the pipeline did not run to its end");
    }
    let (trail, ir, document) = Trail::of(recording);
    trail.seek(ir, 0);
    let (before, definitions) = document.as_defined(ir, &Program::describe);
    let signature_maps = trail.follow(ir, trail.steps.len());
    let (after, later_definitions) = document.as_defined(ir, &Program::describe);
    let found = prove_programs(&before, &after, &signature_maps, &effort.budget());
    let blame = match &found {
        Finding::Refuted(Conclusion::Different(baseline, _)) => trail.blame(ir, baseline),
        _ => Blame::default(),
    };
    let mut proof = in_words(found, blame, [(ir, document); 2]);
    if let (Proof::Proved { covers } | Proof::Bounded { covers }, Some(given)) =
        (&mut proof, definitions.or(later_definitions))
    {
        *covers += &format!(", if {given}");
    }
    proof
}

/// The same for two programs whose changes of signature have to be inferred.
pub fn prove_pair(sides: [(&Ir, &Document); 2], effort: Effort) -> Proof {
    let [before, after] = sides.map(|(ir, _)| Program::describe(ir));
    let signature_maps = SignatureMaps::default()
        .then(&before.outline, &after.outline, |old, new| Vec::from_iter(infer_change(old, new)));
    in_words(prove_programs(&before, &after, &signature_maps, &effort.budget()), Blame::default(), sides)
}

/// Whether the step at `index` is one of `canonicalize` or `apply-patterns`, and is proved to keep what its function does for all inputs.
pub fn is_step_proved(recording: &mut Recording, index: usize) -> bool {
    let is_greedy = |name: &str| matches!(name, "canonicalize" | "apply-patterns");
    let is_rewrite = recording.passes.iter().any(|pass| is_greedy(&pass.name) && pass.steps().contains(&index));
    let Some(scope) = recording.steps.get(index).filter(|step| is_rewrite && !step.is_note()).map(|step| step.scope)
    else {
        return false;
    };
    let mut program_at = |point| {
        let ir = recording.seek(point);
        let is_provable = ir.descendants(ir.root()).nth(MOST_OPS_FOR_STEPS).is_none() && verify(ir).is_empty();
        is_provable.then(|| recording.document.as_defined(&mut recording.ir, &Program::describe).0)
    };
    let Some((before, after)) = program_at(index).and_then(|before| Some((before, program_at(index + 1)?))) else {
        return false;
    };
    let (function, signature_maps) =
        (before.outline.functions.iter().position(|function| function.op == scope), SignatureMaps::default());
    let coverage = function
        .and_then(|it| Prover::new(&before, &after, &signature_maps).prove(it, &Budget::new(WORK_PER_STEP)).ok());
    coverage.is_some_and(|coverage| !coverage.is_bounded())
}

/// Goes on past a function that is not proved, since a later one may have a counterexample.
fn prove_programs<'p>(
    before: &'p Program,
    after: &Program,
    signature_maps: &SignatureMaps,
    budget: &Budget,
) -> Finding<'p> {
    let prover = Prover::new(before, after, signature_maps);
    let functions = prover.functions();
    let (mut coverage, mut first_failure) = (Coverage::default(), None);
    for (position, &function) in functions.iter().enumerate() {
        let path = before.outline.functions[function].path.as_str();
        // One hard function must leave some work for the others.
        let parts = if position + 1 == functions.len() { 1 } else { 2 };
        match budget.share(parts, || prover.prove(function, budget)) {
            Ok(more) => coverage = coverage.and(more),
            Err(failure) => {
                if let Failure::Suspect(input) = &failure
                    && let Some(different) = replay(before, after, signature_maps, function, input)
                {
                    return Finding::Refuted(different);
                }
                first_failure.get_or_insert(Finding::Failed(path, failure));
            }
        }
    }
    first_failure.unwrap_or_else(|| {
        match (before.stranger.as_ref().or(after.stranger.as_ref()), prover.changed_global()) {
            (Some(name), _) => Finding::Refused(format!("`{name}` holds code that is in no function that can be run")),
            (_, Some(path)) => Finding::Refused(format!("the global `@{path}` has another type or initial value")),
            _ if functions.is_empty() => Finding::Refused("there is no function that can be run".to_owned()),
            _ => Finding::Covered(coverage),
        }
    })
}

/// The difference that running both programs on `input` shows, if it shows one.
pub fn replay<'p>(
    before: &'p Program,
    after: &Program,
    signature_maps: &SignatureMaps,
    function: usize,
    input: &Input,
) -> Option<Conclusion<'p>> {
    let input = Input { trial: input.trial.clone(), arguments: input.arguments.clone() };
    let baseline = Baseline::new(before, function, input, FUEL_FOR_REPLAY);
    match baseline.exclusion().is_none().then(|| baseline.judge(after, signature_maps, Stage::Finished).0)? {
        Judgement::Different(mismatch) => Some(Conclusion::Different(Box::new(baseline), mismatch)),
        _ => None,
    }
}

fn in_words(found: Finding, blame: Blame, sides: [(&Ir, &Document); 2]) -> Proof {
    let (path, failure) = match found {
        Finding::Covered(coverage) if coverage.is_bounded() => return Proof::Bounded { covers: coverage.to_string() },
        Finding::Covered(coverage) => return Proof::Proved { covers: coverage.to_string() },
        Finding::Refuted(conclusion) => match verdict(conclusion, blame, sides) {
            Verdict::Different(difference) => return Proof::Refuted(difference),
            _ => return Proof::unproved("the programs may differ"),
        },
        Finding::Refused(reason) => return Proof::Unproved { reason },
        Finding::Failed(path, failure) => (path, failure),
    };
    let reason = match failure {
        Failure::Budget => format!("`@{path}` takes more work than the prover's budget"),
        Failure::Library => format!("`@{path}` depends on float functions whose bits the prover does not model"),
        Failure::Other(predicate) => format!("`@{path}` {predicate}"),
        Failure::Suspect(_) => format!(
            "`@{path}` may differ through what a run cannot choose, such as fast-math flags, a global or an external function"
        ),
        Failure::Obstacle(stop, is_after) => {
            let (ir, document) = sides[usize::from(is_after)];
            format!("in `@{path}`, {}", explain(&stop, ir, document))
        }
    };
    Proof::Unproved { reason }
}
