//! When two requests fail "in the same way".

use crate::check::{Arguments, Difference, Verdict, check_recording};
use crate::pipeline::{Outcome, Recording, Request, record};

#[derive(PartialEq, Eq)]
pub enum Failure {
    Error { is_in_source: bool, gist: String },
    Different { function: String, blamed_pass: Option<String> },
}

impl Failure {
    /// The error says why `request` is no failure.
    pub fn of(request: &Request) -> Result<Failure, String> {
        let (outcome, recording) = record("", request, &[]);
        Failure::difference(recording).or_else(|why_not| Failure::error(&outcome).ok_or(why_not))
    }

    /// The check is the costly part, so it runs only where a difference is what is wanted.
    pub fn is_shown_by(&self, request: &Request) -> bool {
        let (outcome, recording) = record("", request, &[]);
        let found = match self {
            Failure::Error { .. } => Failure::error(&outcome),
            Failure::Different { .. } => Failure::difference(recording).ok(),
        };
        found.as_ref() == Some(self)
    }

    fn error(outcome: &Outcome) -> Option<Failure> {
        let error = outcome.errors().next()?;
        Some(Failure::Error { is_in_source: !outcome.ran, gist: gist(&error.message) })
    }

    fn difference(recording: Option<Recording>) -> Result<Failure, String> {
        let mut recording = recording.ok_or("the request is refused")?;
        match check_recording(&mut recording, &Arguments::default()) {
            Verdict::Different(Difference { function, pass, .. }) => {
                let blamed = pass.and_then(|index| recording.passes.get(index as usize));
                Ok(Failure::Different { function, blamed_pass: blamed.map(|pass| pass.name.clone()) })
            }
            Verdict::Same { .. } => Err("nothing fails: the passes succeed, and the result behaves the same".into()),
            Verdict::Unknown { reason } => Err(format!("the passes succeed, and the check cannot tell: {reason}")),
        }
    }
}

/// A message less its numbers and value names, which shrinking changes.
fn gist(message: &str) -> String {
    let pieces = message.split('`').filter(|piece| !piece.starts_with('%'));
    pieces.flat_map(str::chars).filter(|character| !character.is_ascii_digit()).collect()
}
