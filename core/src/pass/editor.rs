//! The editor, and what it can tell about a program.

use super::{Error, Op, Value};
use crate::analysis::Dominance;
use crate::ir::{self, error};
use crate::rewrite::Rewriter;
use crate::syntax::Printer;

/// A pass's view of the program, and its only way to change it.
///
/// Types and attributes go in and out as MLIR text. Lists are copies, so the program may be edited while going through
/// one. Each edit is verified with the ops next to it, and one that fails changes nothing. What only the whole
/// program shows, such as a call of an erased function, is found when the pass ends.
pub struct Editor<'p> {
    pub(crate) rewriter: Rewriter<'p>,
    pub(super) scope: ir::Op,
    /// No edit adds an edge to an existing region, so what this says dominates stays so.
    pub(super) dominance: Dominance,
}

impl<'p> Editor<'p> {
    pub(super) fn new(mut rewriter: Rewriter<'p>, scope: ir::Op) -> Self {
        rewriter.allow_undoing();
        rewriter.focus(scope);
        Editor { rewriter, scope, dominance: Dominance::default() }
    }

    /// The op that the pass runs on: the module, or one function under `func.func(...)`. Nothing outside it is in reach.
    pub fn scope(&self) -> Op<'p> {
        Op::new(self.scope)
    }

    /// All ops inside `op`, at any depth, in the order of the text.
    pub fn walk(&self, op: Op<'p>) -> Vec<Op<'p>> {
        self.rewriter.walk(op.0).into_iter().skip(1).map(Op::new).collect()
    }

    /// The ops directly inside `op`, across its regions and blocks.
    pub fn children(&self, op: Op<'p>) -> Vec<Op<'p>> {
        self.rewriter.children(op.0).map(Op::new).collect()
    }

    /// The op around `op`. The scope has none, and nor has an erased op.
    pub fn parent(&self, op: Op<'p>) -> Option<Op<'p>> {
        self.rewriter.parent_op(op.0).filter(|_| op.0 != self.scope).map(Op::new)
    }

    /// The op after `op` in its block.
    pub fn next(&self, op: Op<'p>) -> Option<Op<'p>> {
        self.parent(op).and_then(|_| self.rewriter.next_op(op.0)).map(Op::new)
    }

    /// Whether `op`, or an op around it, was erased or replaced. It can still be looked at, but not edited.
    pub fn is_erased(&self, op: Op<'p>) -> bool {
        self.rewriter.is_erased(op.0)
    }

    /// The op's full name: `arith.addi`.
    pub fn name(&self, op: Op<'p>) -> &str {
        self.rewriter.op_name(op.0)
    }

    /// The values that `op` uses, in the order of its generic form.
    pub fn operands(&self, op: Op<'p>) -> Vec<Value<'p>> {
        Value::all(self.rewriter.operands(op.0))
    }

    /// The values that `op` defines.
    pub fn results(&self, op: Op<'p>) -> Vec<Value<'p>> {
        Value::all(self.rewriter.results(op.0))
    }

    /// The arguments of the first block inside `op`: a function's parameters, a loop's counter and carried values.
    pub fn arguments(&self, op: Op<'p>) -> Vec<Value<'p>> {
        let ir = &self.rewriter;
        let entry = ir.regions(op.0).first().and_then(|&region| ir.entry_block(region));
        Value::all(entry.map_or(&[], |block| ir.args(block)))
    }

    /// The property or attribute `name` of `op`, as generic form prints it: `4 : i32`, `"main"`.
    pub fn attribute(&self, op: Op<'p>, name: &str) -> Option<String> {
        let attr = self.rewriter.prop(op.0, name).or_else(|| self.rewriter.attr(op.0, name))?;
        Some(Printer::new(&self.rewriter).attr(attr).take_text())
    }

    /// Whether `op` has no effect on memory, and is safe to run where it did not. An erased op is not.
    pub fn is_pure(&self, op: Op<'p>) -> bool {
        !self.is_erased(op) && self.rewriter.is_hoistable(op.0)
    }

    /// The type of `value`: `memref<2x3xf32>`.
    pub fn type_of(&self, value: Value<'p>) -> String {
        Printer::new(&self.rewriter).ty(self.rewriter.type_of(value.0)).take_text()
    }

    /// The op that has `value` as a result. A block's argument has none.
    pub fn defining_op(&self, value: Value<'p>) -> Option<Op<'p>> {
        self.rewriter.defining_op(value.0).map(Op::new)
    }

    /// The ops that use `value`, once for each use.
    pub fn users(&self, value: Value<'p>) -> Vec<Op<'p>> {
        self.rewriter.users(value.0).map(Op::new).collect()
    }

    /// What `value` is, read as signed, if it is a constant integer or `index` that fits.
    pub fn constant_int(&self, value: Value<'p>) -> Option<i64> {
        self.rewriter.constant_int(value.0)
    }

    /// An error for the pass to return, which points at `op` in the source.
    pub fn error(&self, op: Op<'p>, message: &str) -> Error {
        Error::at(&self.rewriter, op.0, &error!("{}", message))
    }
}
