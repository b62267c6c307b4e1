//! Handles on the parts of a program.

use std::marker::PhantomData;

use crate::ir::{self, Arg};

/// An op of the program that an [`Editor`](super::Editor) edits.
///
/// It stays valid when the op is moved or erased. Its lifetime keeps it from reaching another program:
///
/// ```compile_fail,E0521
/// use backview::pass::{Op, Pass};
///
/// let kept = std::sync::Mutex::new(Vec::<Op<'static>>::new());
/// Pass::new("hoard", "Keeps an op for later.", move |editor| Ok(kept.lock().unwrap().push(editor.scope())));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Op<'p>(pub(super) ir::Op, PhantomData<&'p ()>);

/// The result of an op, or the argument of a block. It lives as an [`Op`] does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value<'p>(pub(super) ir::Value, PhantomData<&'p ()>);

impl Op<'_> {
    pub(super) fn new(op: ir::Op) -> Self {
        Op(op, PhantomData)
    }
}

impl Value<'_> {
    pub(super) fn all(values: &[ir::Value]) -> Vec<Self> {
        values.iter().map(|&value| Value(value, PhantomData)).collect()
    }
}

/// What fills a `{}` in the reason of a [step](super::Editor::step). Each kind converts with `into()`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mention<'p> {
    /// Shown as the op's name.
    Op(Op<'p>),
    /// Shown as the panes spell it.
    Value(Value<'p>),
    /// Shown as it is.
    Text(String),
}

impl Mention<'_> {
    pub(super) fn to_arg(&self) -> Arg {
        match self {
            Mention::Op(op) => op.0.into(),
            Mention::Value(value) => value.0.into(),
            Mention::Text(text) => text.as_str().into(),
        }
    }
}

impl<'p> From<Op<'p>> for Mention<'p> {
    fn from(op: Op<'p>) -> Self {
        Mention::Op(op)
    }
}

impl<'p> From<Value<'p>> for Mention<'p> {
    fn from(value: Value<'p>) -> Self {
        Mention::Value(value)
    }
}

impl From<String> for Mention<'_> {
    fn from(text: String) -> Self {
        Mention::Text(text)
    }
}
