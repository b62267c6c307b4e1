//! Patterns: small named rewrites of one op, which either apply or say why they do not.

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Rewriter;
use crate::ir::{Arg, Message, Op, OpDef};

/// Starts with the rewriter focused on the op. If it declines, it has changed nothing.
pub type PatternFn = fn(&mut Rewriter, Op) -> Attempt;

type PatternClosure = dyn Fn(&mut Rewriter, Op) -> Attempt + Send + Sync;

pub type Attempt<T = ()> = Result<T, Declined>;

/// One rewrite, for either driver.
#[derive(Clone)]
pub struct Pattern {
    /// The title of its steps: "Compose two casts".
    pub title: Cow<'static, str>,
    /// One sentence on why the rewrite is right.
    pub explanation: Cow<'static, str>,
    /// Patterns with a higher benefit are tried first.
    pub benefit: u16,
    /// Further names by which it can be enabled or disabled. Several patterns may share one.
    pub labels: Vec<Cow<'static, str>>,
    body: Body,
}

/// A table of functions is a constant, and needs no allocation.
#[derive(Clone)]
enum Body {
    Function(PatternFn),
    Closure(Arc<PatternClosure>),
}

impl Pattern {
    pub const fn new(title: &'static str, explanation: &'static str, apply: PatternFn) -> Pattern {
        Pattern::of(Cow::Borrowed(title), Cow::Borrowed(explanation), Body::Function(apply))
    }

    /// A pattern that is made at run time, and may hold data of its own.
    pub fn from_closure(
        title: impl Into<Cow<'static, str>>,
        explanation: impl Into<Cow<'static, str>>,
        apply: impl Fn(&mut Rewriter, Op) -> Attempt + Send + Sync + 'static,
    ) -> Pattern {
        Pattern::of(title.into(), explanation.into(), Body::Closure(Arc::new(apply)))
    }

    const fn of(title: Cow<'static, str>, explanation: Cow<'static, str>, body: Body) -> Pattern {
        Pattern { title, explanation, benefit: 1, labels: Vec::new(), body }
    }

    /// Whether `name` is its title or one of its labels.
    pub fn is_called(&self, name: &str) -> bool {
        self.title == name || self.labels.iter().any(|label| label == name)
    }

    #[inline]
    pub(super) fn apply(&self, rewriter: &mut Rewriter, op: Op) -> Attempt {
        match &self.body {
            Body::Function(apply) => apply(rewriter, op),
            Body::Closure(apply) => apply(rewriter, op),
        }
    }
}

/// An op's record: the patterns that `canonicalize` tries on it.
#[derive(Default)]
pub(super) struct Canonicalizations(pub Vec<Pattern>);

impl OpDef {
    /// Adds a canonicalization pattern.
    pub fn pattern(&mut self, title: &'static str, explanation: &'static str, apply: PatternFn) -> &mut Self {
        self.patterns(&[Pattern::new(title, explanation, apply)])
    }

    pub fn patterns(&mut self, patterns: &[Pattern]) -> &mut Self {
        self.update(|all: &mut Canonicalizations| all.0.extend_from_slice(patterns))
    }

    /// The title and the explanation of each of its folds and patterns.
    pub fn rewrites(&self) -> impl Iterator<Item = (&str, &str)> {
        let patterns = self.record::<Canonicalizations>().into_iter().flat_map(|patterns| &patterns.0);
        self.fold_rules().map(|it| (it.title, it.explanation)).chain(patterns.map(|it| (&*it.title, &*it.explanation)))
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
