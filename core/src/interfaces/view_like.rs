//! `ViewLikeOpInterface`: results that are the memory of an operand.

use crate::ir::{Ir, Op, OpDef, Value};

/// Which operand a result shares its memory with.
enum ViewLike {
    FirstResultOf(String),
    Custom(fn(&Ir, Op, Value) -> Option<Value>),
}

/// The operand by which a view's base lies past its source's.
struct BaseShift(String);

impl OpDef {
    /// The view's aligned pointer is not its source's, but lies further on by the operand `shift`.
    pub fn shifts_base_by(&mut self, shift: &str) -> &mut Self {
        self.with(BaseShift(shift.into()))
    }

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
    /// Whether `op` gives a view whose address may differ from its source's.
    pub fn shifts_base(&self, op: Op) -> bool {
        self.record::<BaseShift>(op).is_some_and(|shift| self.constant_int(self.get(op, &shift.0)) != Some(0))
    }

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
