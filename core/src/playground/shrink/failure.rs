//! When two requests fail "in the same way".

use crate::playground::{Arguments, Difference, Request, Session, Verdict};

#[derive(PartialEq, Eq)]
pub enum Failure {
    Error { is_in_source: bool, gist: String },
    Different { function: String, blamed_pass: Option<String> },
}

impl Failure {
    /// The error says why `request` is no failure.
    pub fn of(request: &Request) -> Result<Failure, String> {
        let mut session = Session::run(request);
        Failure::difference(&mut session).or_else(|why_not| Failure::error(&session).ok_or(why_not))
    }

    /// The check is the costly part, so it runs only where a difference is what is wanted.
    pub fn is_shown_by(&self, request: &Request) -> bool {
        let mut session = Session::run(request);
        let found = match self {
            Failure::Error { .. } => Failure::error(&session),
            Failure::Different { .. } => Failure::difference(&mut session).ok(),
        };
        found.as_ref() == Some(self)
    }

    fn error(session: &Session) -> Option<Failure> {
        let error = session.errors().next()?;
        Some(Failure::Error { is_in_source: !session.outcome().ran, gist: gist(&error.message) })
    }

    fn difference(session: &mut Session) -> Result<Failure, String> {
        match session.check(&Arguments::default()) {
            Verdict::Different(Difference { function, pass, .. }) => {
                let blamed = pass.and_then(|index| session.outcome().passes.get(index as usize));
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
