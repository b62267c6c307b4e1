//! Tracks replacements, so that a caller can follow its ops through another's rewrites, as transform handles do.

use rustc_hash::FxHashMap;

use super::Rewriter;
use crate::ir::{Ir, Op, Value};

#[derive(Default)]
pub struct Replacements {
    pub(super) values: FxHashMap<Value, Value>,
    pub(super) ops: FxHashMap<Op, Op>,
}

impl Rewriter<'_> {
    /// Runs `rewrite`, and tells what replaced what, whether or not steps are being recorded.
    pub fn tracking<T>(&mut self, rewrite: impl FnOnce(&mut Self) -> T) -> (T, Replacements) {
        self.replacements = Some(Replacements::default());
        let outcome = rewrite(self);
        (outcome, self.replacements.take().unwrap_or_default())
    }
}

impl Replacements {
    /// The op, still there, that was made to stand for the erased `op`.
    pub fn successor(&self, ir: &Ir, op: Op) -> Option<Op> {
        let chain = std::iter::successors(Some(op), |op| self.ops.get(op).copied());
        chain.take(self.ops.len() + 1).find(|&op| ir.is_live(op))
    }

    /// The value, still there, that took over the uses of `value`.
    pub fn value(&self, ir: &Ir, value: Value) -> Option<Value> {
        let chain = std::iter::successors(Some(value), |value| self.values.get(value).copied());
        chain.take(self.values.len() + 1).find(|&value| ir.defining_op(value).is_none_or(|op| ir.is_live(op)))
    }
}
