//! The verdict on a pipeline or on two texts, in words that a front end can show.

use serde::{Deserialize, Serialize};

use super::arguments::{Arguments, Call};
use super::baseline::Baseline;
use super::blame::{Blame, Trail};
use super::trials::{Conclusion, check_programs};
use crate::document::Document;
use crate::exec::{Program, SignatureMaps, Stop, spell_value};
use crate::ir::Ir;
use crate::pipeline::Recording;
use crate::syntax::Printer;

/// How many cells of an argument are shown where it only illustrates a finding.
const CELLS_SHOWN: u64 = 48;

/// What the check found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// No difference showed. That is no proof.
    Same {
        /// On how many inputs.
        inputs: u32,
    },
    /// The two programs differ.
    Different(Difference),
    /// The check could not tell.
    Unknown {
        /// Why not, with IR between backticks.
        reason: String,
    },
}

/// A verdict, with what is said beside it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Assessment {
    /// What the check found.
    pub verdict: Verdict,
    /// What changed without being a difference, such as a new leak, with IR between backticks.
    pub notes: Vec<String>,
}

impl From<Verdict> for Assessment {
    fn from(verdict: Verdict) -> Assessment {
        Assessment { verdict, notes: Vec::new() }
    }
}

/// The first thing that two programs did differently.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// The function that was run, without the `@`.
    pub function: String,
    /// The input, an MLIR attribute for each argument; large ones are abridged.
    pub arguments: Vec<String>,
    /// What else the input is made of: which arguments are the same buffer, and their strides.
    #[serde(default)]
    pub notes: Vec<String>,
    /// What differs: "result 1 at [0, 2]".
    pub what: String,
    /// What the program gave there before the pipeline.
    pub before: String,
    /// What it gives there afterwards.
    pub after: String,
    /// The index of the pass to blame.
    pub pass: Option<u32>,
    /// The number of the step to blame, where steps can be judged singly.
    pub step: Option<u32>,
}

impl Verdict {
    /// The verdict on a pipeline that has no result to compare.
    pub(crate) fn unfinished() -> Verdict {
        unknown("the pipeline did not run to its end")
    }
}

/// Runs the source and the final program on the same inputs, and compares.
pub fn check_recording(recording: &mut Recording, arguments: &Arguments) -> Assessment {
    if !recording.succeeded() {
        return Verdict::unfinished().into();
    }
    let (trail, ir, document) = Trail::of(recording);
    trail.seek(ir, 0);
    let (mut before, definitions) = document.as_defined(ir, &Program::compile);
    before.caps = arguments.caps();
    let call = match arguments.read(ir, &before.outline) {
        Ok(call) => call,
        Err(reason) => return Verdict::Unknown { reason }.into(),
    };
    let signature_maps = trail.follow(ir, trail.steps.len());
    let found = compare(&before, &document.as_defined(ir, &Program::compile).0, &signature_maps, call.as_ref());
    let blame =
        if let Conclusion::Different(baseline, _) = &found { trail.blame(ir, baseline) } else { Blame::default() };
    let mut assessment = assessment(found, blame, [(ir, document); 2]);
    assessment.notes.extend(definitions);
    assessment
}

pub fn compare<'p>(
    before: &'p Program,
    after: &Program,
    signature_maps: &SignatureMaps,
    call: Option<&Call>,
) -> Conclusion<'p> {
    check_programs(before, after, signature_maps, call.map(|call| (call.function, &call.given[..])))
}

fn unknown(reason: &str) -> Verdict {
    Verdict::Unknown { reason: reason.to_owned() }
}

pub(super) fn assessment(found: Conclusion, blame: Blame, sides: [(&Ir, &Document); 2]) -> Assessment {
    let notes = if let Conclusion::Same { notes, .. } = &found { notes.clone() } else { Vec::new() };
    Assessment { verdict: verdict(found, blame, sides), notes }
}

/// `sides` are where the two programs came from.
pub(super) fn verdict(found: Conclusion, blame: Blame, sides: [(&Ir, &Document); 2]) -> Verdict {
    let why = |stop: &Stop, is_after: bool| {
        let (ir, document) = sides[usize::from(is_after)];
        explain(stop, ir, document)
    };
    match found {
        Conclusion::Same { inputs, .. } => Verdict::Same { inputs },
        Conclusion::Unknown(doubt) => {
            let cause = doubt.stop.map(|(stop, is_after)| format!(": {}", why(&stop, is_after)));
            unknown(&(Printer::new(sides[0].0).plain_text(&doubt.message) + &cause.unwrap_or_default()))
        }
        Conclusion::Different(baseline, mismatch) => Verdict::Different(Difference {
            function: baseline.signature().path.clone(),
            arguments: spell_input(&baseline),
            notes: baseline.circumstances(),
            what: mismatch.what,
            before: mismatch.before,
            after: mismatch.after.unwrap_or_else(|stop| why(&stop, true)),
            pass: blame.pass.map(|pass| pass as u32),
            step: blame.step.map(|step| step as u32 + 1),
        }),
    }
}

fn spell_input(baseline: &Baseline) -> Vec<String> {
    let arguments = baseline.input.arguments.iter().zip(&baseline.signature().inputs);
    arguments.map(|(datum, (_, sort))| spell_value(datum, sort, CELLS_SHOWN)).collect()
}

/// Why a run stopped, in one sentence that has the places in it.
pub fn explain(stop: &Stop, ir: &Ir, document: &Document) -> String {
    let said = document.describe(ir, &stop.diagnostic(ir));
    let related = said.related.into_iter().map(|related| (related.message, related.place));
    let clauses = [(said.message, said.place)].into_iter().chain(related).map(|(message, place)| match place {
        Some(place) => format!("{message} (line {})", place.line),
        None => message,
    });
    clauses.collect::<Vec<_>>().join("; ")
}
