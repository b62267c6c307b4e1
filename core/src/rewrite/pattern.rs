//! Patterns: small named rewrites of one op, which either apply or say why they do not.

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Arg, Message, Op, OpDef};

/// Starts with the rewriter focused on the op. If it declines, it has changed nothing.
pub type PatternFn = fn(&mut Rewriter, Op) -> Attempt;

pub type Attempt<T = ()> = Result<T, Declined>;

#[derive(Clone, Copy)]
pub struct Pattern {
    /// The title of its steps: "Compose two casts".
    pub name: &'static str,
    /// One sentence on why the rewrite is right.
    pub explanation: &'static str,
    pub apply: PatternFn,
}

/// The patterns that `canonicalize` tries on an op, in order.
#[derive(Default)]
pub struct Patterns(pub Vec<Pattern>);

impl OpDef {
    pub fn pattern(&mut self, name: &'static str, explanation: &'static str, apply: PatternFn) -> &mut Self {
        self.patterns(&[Pattern { name, explanation, apply }])
    }

    pub fn patterns(&mut self, patterns: &[Pattern]) -> &mut Self {
        self.update(|all: &mut Patterns| all.0.extend_from_slice(patterns))
    }

    /// The title and the explanation of each of its folds and patterns.
    pub fn rewrites(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let patterns = self.record::<Patterns>().into_iter().flat_map(|patterns| &patterns.0);
        self.fold_rules().map(|it| (it.name, it.explanation)).chain(patterns.map(|it| (it.name, it.explanation)))
    }
}

/// Why a pattern does not apply: "its source is not a cast". It costs no allocation until someone asks for the words.
pub struct Declined {
    pub template: &'static str,
    pub args: SmallVec<[Arg; 2]>,
}

impl Declined {
    pub fn reason(self) -> Message {
        Message { template: self.template, args: self.args.into_vec() }
    }
}

/// So that `option.ok_or("its source is not a cast")?` declines.
impl From<&'static str> for Declined {
    fn from(template: &'static str) -> Declined {
        Declined { template, args: SmallVec::new() }
    }
}

/// Returns from a pattern with a reason, written as for [`msg!`](crate::ir::msg).
macro_rules! decline {
    ($template:literal $(, $arg:expr)* $(,)?) => {{
        const { assert!($crate::ir::count_holes($template) == <[&str]>::len(&[$(stringify!($arg)),*])) };
        let args = smallvec::smallvec![$($crate::ir::Arg::from($arg)),*];
        return Err($crate::rewrite::Declined { template: $template, args });
    }};
}

/// Declines unless a condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)*) => {
        if !$condition {
            $crate::rewrite::decline!($($reason)*);
        }
    };
}
pub(crate) use {decline, require};
