//! `ViewLikeOpInterface`: results that are the memory of an operand.

use crate::ir::{Ir, Op, OpDef, Value};

/// Which operand a result shares its memory with.
enum ViewLike {
    FirstResultOf(String),
    Custom(fn(&Ir, Op, Value) -> Option<Value>),
}

impl OpDef {
    /// The first result is a view of the operand `source`. Any other buffer that the op takes is read, as
    /// `memref.reshape` reads its shape.
    pub fn views(&mut self, source: &str) -> &mut Self {
        self.with(ViewLike::FirstResultOf(source.into()))
    }

    /// `source` gives the operand that a result is a view of.
    pub fn views_with(&mut self, source: fn(&Ir, Op, Value) -> Option<Value>) -> &mut Self {
        self.with(ViewLike::Custom(source))
    }
}

impl Ir {
    /// The value that `view` is directly a view of.
    pub fn view_source(&self, view: Value) -> Option<Value> {
        let op = self.defining_op(view)?;
        match self.record::<ViewLike>(op)? {
            ViewLike::FirstResultOf(source) => (view == self.result(op)).then(|| self.get(op, source)),
            ViewLike::Custom(source) => source(self, op, view),
        }
    }

    /// `value`, what it is a view of, and so on.
    pub fn view_chain(&self, value: Value) -> impl Iterator<Item = Value> {
        // In a graph region or an unreachable block, a view may be its own source.
        std::iter::successors(Some(value), |&view| self.view_source(view)).take(self.value_count())
    }

    /// The end of [`Ir::view_chain`].
    pub fn view_root(&self, value: Value) -> Value {
        self.view_chain(value).last().unwrap_or(value)
    }
}
