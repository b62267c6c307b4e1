//! When two requests fail "in the same way".

use crate::playground::{Arguments, Request, Session, Severity, Verdict};

#[derive(PartialEq, Eq)]
pub enum Failure {
    /// From a pass, or else from reading the source.
    Error { pass: Option<String>, gist: String },
    /// With the pass to blame.
    Different(Option<String>),
}

impl Failure {
    /// The error says why `request` is no failure.
    pub fn of(request: &Request) -> Result<Failure, String> {
        let mut session = Session::run(request);
        let outcome = session.outcome();
        if let Some(error) = outcome.diagnostics.iter().find(|said| said.severity == Severity::Error) {
            let pass = outcome.passes.last().map(|pass| pass.name.clone());
            return Ok(Failure::Error { pass, gist: gist(&error.message) });
        }
        match session.check(&Arguments::default()) {
            Verdict::Different(difference) => {
                let blamed = difference.pass.and_then(|index| session.outcome().passes.get(index as usize));
                Ok(Failure::Different(blamed.map(|pass| pass.name.clone())))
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
