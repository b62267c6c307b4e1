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
        let verdict = session.succeeded().then(|| session.check(&Arguments::default()));
        let passes = &session.outcome().passes;
        match (verdict, session.errors().next()) {
            (Some(Verdict::Different(Difference { function, pass, .. })), _) => {
                let blamed_pass = pass.and_then(|index| Some(passes.get(index as usize)?.name.clone()));
                Ok(Failure::Different { function, blamed_pass })
            }
            (_, Some(error)) => Ok(Failure::Error { is_in_source: passes.is_empty(), gist: gist(&error.message) }),
            (Some(Verdict::Unknown { reason }), _) => {
                Err(format!("the passes succeed, and the check cannot tell: {reason}"))
            }
            _ => Err("nothing fails: the passes succeed, and the result behaves the same".into()),
        }
    }
}

/// A message less its numbers and value names, which shrinking changes.
fn gist(message: &str) -> String {
    let pieces = message.split('`').filter(|piece| !piece.starts_with('%'));
    pieces.flat_map(str::chars).filter(|character| !character.is_ascii_digit()).collect()
}
