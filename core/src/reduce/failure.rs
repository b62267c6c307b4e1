//! When two cases fail "in the same way".

use super::case::Case;
use crate::check::{Arguments, Difference, Verdict, check_recording, check_texts, prove_recording};
use crate::pipeline::{Outcome, PassRun, Recording, record};

/// What stands in for the pipeline: given a program, it gives another or says how it failed.
pub type Tool = dyn Fn(&str) -> Result<String, String> + Send + Sync;

#[derive(PartialEq, Eq)]
pub enum Failure {
    /// The source does not parse or verify. Only whole lines are removed from such a text, so the message stays as it
    /// is, and so does the line that it points at.
    InSource {
        message: String,
        line: Option<String>,
    },
    InPass {
        gist: String,
    },
    Different {
        function: String,
        blamed_pass: Option<String>,
        /// Whether the tests missed the difference in the first case. Only then is the solver asked about each smaller one.
        needs_solver: bool,
    },
}

impl Failure {
    /// The error says why `case` is no failure.
    pub fn of(case: &Case, tool: Option<&Tool>) -> Result<Failure, String> {
        if let Some(tool) = tool {
            return Failure::under_tool(case, tool, true);
        }
        let (outcome, recording) = record("", &case.request, &case.files, &[]);
        if let Some(error) = Failure::error(case, &outcome) {
            return Ok(error);
        }
        let mut recording = recording.ok_or("the request is refused")?;
        let tested = check_recording(&mut recording, &case.arguments).verdict;
        let needs_solver = matches!(tested, Verdict::Same { .. });
        let verdict = tested.unless_refuted(|effort| prove_recording(&mut recording, effort));
        Failure::of_verdict(verdict, &recording.passes, needs_solver)
    }

    /// The check is the costly part, so it runs only where a difference is what is wanted.
    pub fn is_shown_by(&self, case: &Case, tool: Option<&Tool>) -> bool {
        if let Some(tool) = tool {
            return Failure::under_tool(case, tool, matches!(self, Failure::Different { .. })).as_ref() == Ok(self);
        }
        let (outcome, recording) = record("", &case.request, &case.files, &[]);
        let found = match self {
            Failure::Different { needs_solver, .. } => {
                recording.and_then(|mut it| Failure::difference(&mut it, &case.arguments, *needs_solver).ok())
            }
            _ => Failure::error(case, &outcome),
        };
        found.as_ref() == Some(self)
    }

    fn error(case: &Case, outcome: &Outcome) -> Option<Failure> {
        let error = outcome.errors().next()?;
        if outcome.ran {
            return Some(Failure::InPass { gist: gist(&error.message) });
        }
        let line = error.place.and_then(|place| case.request.source.lines().nth(place.line as usize - 1));
        Some(Failure::InSource { message: error.message.clone(), line: line.map(str::to_owned) })
    }

    fn difference(recording: &mut Recording, arguments: &Arguments, needs_solver: bool) -> Result<Failure, String> {
        let mut verdict = check_recording(recording, arguments).verdict;
        if needs_solver {
            verdict = verdict.unless_refuted(|effort| prove_recording(recording, effort));
        }
        Failure::of_verdict(verdict, &recording.passes, needs_solver)
    }

    fn under_tool(case: &Case, tool: &Tool, checks: bool) -> Result<Failure, String> {
        match tool(&case.request.source) {
            Err(message) => Ok(Failure::InPass { gist: gist(&message) }),
            Ok(after) if checks => {
                Failure::of_verdict(check_texts(&case.request.source, &after, &case.arguments), &[], false)
            }
            Ok(_) => Err("the tool succeeds".into()),
        }
    }

    fn of_verdict(verdict: Verdict, passes: &[PassRun], needs_solver: bool) -> Result<Failure, String> {
        match verdict {
            Verdict::Different(Difference { function, pass, .. }) => {
                let blamed = pass.and_then(|index| passes.get(index as usize));
                Ok(Failure::Different { function, blamed_pass: blamed.map(|pass| pass.name.clone()), needs_solver })
            }
            Verdict::Same { .. } => Err("nothing fails: the passes succeed, and the result behaves the same".into()),
            Verdict::Unknown { reason } => Err(format!("the passes succeed, and the check cannot tell: {reason}")),
        }
    }
}

/// A message less its numbers and value names, which shrinking changes. It does not change the names of symbols.
fn gist(message: &str) -> String {
    let pieces = message.split('`').filter(|piece| !piece.starts_with('%'));
    pieces.flat_map(|piece| piece.chars().filter(|letter| piece.starts_with('@') || !letter.is_ascii_digit())).collect()
}
