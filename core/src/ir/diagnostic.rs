//! Places in the input, and what is said about them.

use std::ops::{Deref, DerefMut};

use super::{Attr, Message};

/// A range of bytes of the input. An empty one stands for the token that starts there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

/// Where an op or a value came from. What a pass makes inherits this from what it replaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loc {
    /// Where it stands in the input, which is where diagnostics point.
    pub offset: u32,
    /// Its `loc(...)`, if it has one other than that place.
    pub attr: Option<Attr>,
}

impl From<Loc> for Span {
    fn from(loc: Loc) -> Span {
        Span { start: loc.offset, end: loc.offset }
    }
}

impl From<Span> for Loc {
    fn from(span: Span) -> Loc {
        Loc { offset: span.start, attr: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    Remark,
}

/// Boxed, so that a `Result` stays small on the path where nothing is wrong.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Report>);

#[derive(Clone, Debug)]
pub struct Report {
    pub severity: Severity,
    pub message: Message,
    /// Without a span, the diagnostic is placed at the op that was being read, verified or rewritten.
    pub span: Option<Span>,
    /// Related places: the definition, the callee.
    pub notes: Vec<(Span, Message)>,
    pub help: Option<Message>,
}

pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// An error [`Diagnostic`], from the arguments of [`msg!`](super::msg).
macro_rules! error {
    ($($message:tt)*) => { $crate::ir::Diagnostic::new($crate::ir::Severity::Error, $crate::ir::msg!($($message)*)) };
}

/// Returns an error.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::ir::error!($($message)*).into()) };
}

/// Returns an error unless a condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            $crate::ir::bail!($($message)*);
        }
    };
}
pub(crate) use {bail, ensure, error};

impl Diagnostic {
    #[cold]
    pub fn new(severity: Severity, message: Message) -> Diagnostic {
        Diagnostic(Box::new(Report { severity, message, span: None, notes: Vec::new(), help: None }))
    }

    /// Gives it a place, unless it has one.
    pub fn at(mut self, place: impl Into<Span>) -> Diagnostic {
        self.span.get_or_insert(place.into());
        self
    }

    pub fn note(mut self, place: impl Into<Span>, message: Message) -> Diagnostic {
        self.notes.push((place.into(), message));
        self
    }

    /// Sets the help line. `None` keeps the present one.
    pub fn help(mut self, help: impl Into<Option<Message>>) -> Diagnostic {
        self.help = help.into().or(self.help.take());
        self
    }
}

impl Deref for Diagnostic {
    type Target = Report;

    fn deref(&self) -> &Report {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Report {
        &mut self.0
    }
}

/// "did you mean ...?", if one of `candidates` is a likely misspelling of `given`.
pub fn suggest<'a>(given: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<Message> {
    let tolerance = given.len().div_ceil(4).min(3);
    let near = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(given.len()) <= tolerance);
    let (distance, best) = near.map(|candidate| (strsim::osa_distance(given, candidate), candidate)).min()?;
    (distance <= tolerance).then(|| super::msg!("did you mean `{}`?", best))
}
