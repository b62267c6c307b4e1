//! Why a run ends early.

use std::ops::Deref;

use super::Poison;
use crate::ir::{Diagnostic, Ir, Message, Op, error, msg};

pub type Ran<T = ()> = Result<T, Stop>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopKind {
    /// The program did what MLIR leaves undefined.
    Undefined,
    /// The program ended itself, as a failed assertion does.
    Aborted,
    /// The interpreter does not know what the program does here.
    Unsupported,
    OutOfFuel,
    /// The cap on memory or on calls was reached.
    OutOfRoom,
}

/// Boxed, so that [`Ran`] fits a register on the path where nothing is wrong.
#[derive(Clone, Debug)]
pub struct Stop(Box<StopReport>);

#[derive(Clone, Debug)]
pub struct StopReport {
    pub kind: StopKind,
    /// Completes a sentence about the op.
    predicate: Message,
    /// None while the arguments are being made or the results read.
    op: Option<Op>,
    /// The poison that the op could not work with.
    pub poison: Option<Poison>,
}

/// Ends the run as undefined behaviour unless a condition holds. The rest is as for `msg!`.
macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err($crate::exec::Stop::undefined($crate::ir::msg!($($message)*)));
        }
    };
}
pub(crate) use require;

impl Stop {
    #[cold]
    pub fn new(kind: StopKind, predicate: Message) -> Stop {
        Stop(Box::new(StopReport { kind, predicate, op: None, poison: None }))
    }

    pub fn undefined(predicate: Message) -> Stop {
        Stop::new(StopKind::Undefined, predicate)
    }

    pub fn unsupported(predicate: Message) -> Stop {
        Stop::new(StopKind::Unsupported, predicate)
    }

    /// For an op that the interpreter knows, but not on values of these types.
    pub fn unsupported_types() -> Stop {
        Stop::unsupported(msg!("has no semantics in the interpreter for these types"))
    }

    pub fn poisoned(poison: Poison) -> Stop {
        let mut stop = Stop::undefined(msg!("depends on poison"));
        stop.0.poison = Some(poison);
        stop
    }

    pub fn at(mut self, op: Op) -> Stop {
        self.0.op.get_or_insert(op);
        self
    }

    /// The op at which the run stopped, if it was at one.
    pub fn op(&self) -> Option<Op> {
        self.0.op
    }

    /// `ir` holds the program that was run, at any point of its history.
    pub fn diagnostic(&self, ir: &Ir) -> Diagnostic {
        let heading = if self.kind == StopKind::Undefined { "undefined behaviour: " } else { "" };
        let Some(op) = self.op else { return error!("{}the call {}", heading, self.predicate.clone()) };
        let diagnostic = error!("{}{} {}", heading, op, self.predicate.clone()).at(ir.loc(op));
        match self.poison {
            Some(Poison { op: Some(origin), cause }) => {
                diagnostic.note(ir.loc(origin), msg!("the poison arises where {} {}", origin, cause.explanation()))
            }
            _ => diagnostic,
        }
    }
}

impl Deref for Stop {
    type Target = StopReport;

    fn deref(&self) -> &StopReport {
        &self.0
    }
}
