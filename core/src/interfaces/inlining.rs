//! `DialectInlinerInterface`: which ops may move from a function to the place of a call, and into which ops.

use crate::ir::{Dialect, Ir, Op, OpDef};
use crate::rewrite::{Attempt, Rewriter};

/// The record of an op that may be inlined, and inlined into. The default sets no conditions.
#[derive(Clone, Copy)]
pub struct InlinerInterface {
    /// Asked of the op around `call`: whether `op`, of the callee, may stand in it.
    pub admits: fn(ir: &Ir, op: Op, call: Op) -> Attempt,
    /// Asked of `op`, of the callee: whether it means the same at `call`.
    pub may_move: fn(ir: &Ir, op: Op, call: Op) -> Attempt,
    /// Fits an op from the top level of the callee to where it now stands.
    pub process_inlined: fn(&mut Rewriter, Op),
}

impl Default for InlinerInterface {
    fn default() -> Self {
        InlinerInterface { admits: |_, _, _| Ok(()), may_move: |_, _, _| Ok(()), process_inlined: |_, _| {} }
    }
}

impl OpDef {
    /// The op means the same wherever it stands, and anything may be inlined into its regions.
    pub fn inlinable(&mut self) -> &mut Self {
        self.with(InlinerInterface::default())
    }
}

impl Dialect {
    /// Makes each op that the dialect has defined so far [`OpDef::inlinable`].
    pub fn inlinable(&mut self) {
        self.inlinable_with(InlinerInterface::default());
    }

    pub fn inlinable_with(&mut self, interface: InlinerInterface) {
        self.ops_mut().for_each(|def| _ = def.with(interface));
    }
}

impl Ir {
    /// `None` for an op that may depend on the function that it is in.
    pub fn inliner_interface(&self, op: Op) -> Option<InlinerInterface> {
        self.record::<InlinerInterface>(op).copied()
    }
}
