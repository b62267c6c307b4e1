//! The rewriter: a program, an insertion point in it, and the record of the steps so far.

use std::ops::Deref;

use super::conversion::Materializations;
use super::steps::OpenStep;
use super::{ConstantFilter, Event, History, Replacements};
use crate::ir::{Attr, Block, Diagnostic, Ir, Loc, Op, OpSpec, Result, Trait, Value};
use crate::syntax;

/// Where new ops go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cursor {
    Before(Op),
    EndOf(Block),
}

impl Cursor {
    pub fn after(ir: &Ir, op: Op) -> Cursor {
        let end = || Cursor::EndOf(ir.parent_block(op).expect("only a placed op has something after it"));
        ir.next_op(op).map_or_else(end, Cursor::Before)
    }

    pub fn start_of(ir: &Ir, block: Block) -> Cursor {
        ir.first_op(block).map_or(Cursor::EndOf(block), Cursor::Before)
    }

    /// The first place where `value` can be used.
    pub fn after_definition(ir: &Ir, value: Value) -> Cursor {
        match (ir.defining_op(value), ir.defining_block(value)) {
            (Some(op), _) => Cursor::after(ir, op),
            (None, block) => Cursor::start_of(ir, block.expect("a value is a result or an argument")),
        }
    }

    /// The block, and the op that will follow what is inserted.
    pub fn position(self, ir: &Ir) -> (Block, Option<Op>) {
        match self {
            Cursor::Before(op) => (ir.parent_block(op).expect("the cursor stands before a placed op"), Some(op)),
            Cursor::EndOf(block) => (block, None),
        }
    }
}

/// Reads as the [`Ir`] that it edits, but never gives that out to be changed. So a pass cannot move the journal, and
/// a driver hears of each edit that concerns it.
pub struct Rewriter<'a> {
    pub(super) ir: &'a mut Ir,
    pub(super) history: &'a mut History,
    pub(super) open_step: OpenStep,
    /// `None` unless a driver is listening.
    pub(super) events: Option<Vec<Event>>,
    /// `None` unless someone is [`tracking`](Self::tracking).
    pub(super) replacements: Option<Replacements>,
    /// `None` unless a conversion with a type converter is under way.
    pub(super) materializations: Option<Box<Materializations>>,
    /// The constants that a fold may make. Only a conversion refuses any.
    pub(super) accepts_constant: ConstantFilter,
    pub cursor: Cursor,
    /// The location that new ops get.
    pub loc: Loc,
}

impl<'a> Rewriter<'a> {
    /// Steps are kept in `history` if `ir` is recording.
    pub fn new(ir: &'a mut Ir, history: &'a mut History) -> Self {
        let (root, open_step) = (ir.root(), OpenStep::new(ir));
        Rewriter {
            cursor: Cursor::Before(root),
            loc: ir.loc(root),
            ir,
            history,
            open_step,
            events: None,
            replacements: None,
            materializations: None,
            accepts_constant: |_, _| true,
        }
    }

    /// Turns to `op`: new ops go before it and get its location, and the coming steps are about it.
    #[inline]
    pub fn focus(&mut self, op: Op) {
        (self.cursor, self.loc) = (Cursor::Before(op), self.ir.loc(op));
        if self.ir.is_recording() {
            self.make_subject(op);
        }
    }

    fn make_subject(&mut self, op: Op) {
        let scope = self.ir.ancestors(op).find(|&op| self.ir.has_trait(op, Trait::IsolatedFromAbove));
        (self.open_step.subject, self.open_step.scope) = (op, scope.unwrap_or(self.ir.root()));
    }

    pub fn move_cursor(&mut self, cursor: Cursor) -> &mut Self {
        self.cursor = cursor;
        self
    }

    /// Runs `build` with the cursor elsewhere, and puts it back.
    pub fn at<T>(&mut self, cursor: Cursor, build: impl FnOnce(&mut Self) -> T) -> T {
        let saved = std::mem::replace(&mut self.cursor, cursor);
        let built = build(self);
        self.cursor = saved;
        built
    }

    /// Makes an op at the cursor.
    pub fn insert(&mut self, spec: OpSpec) -> Op {
        let op = self.ir.create_op(&spec, self.loc);
        self.move_op(op, self.cursor);
        op
    }

    /// Makes an op at the cursor, and gives its first result.
    pub fn insert_value(&mut self, spec: OpSpec) -> Value {
        let op = self.insert(spec);
        self.ir.result(op)
    }

    /// Makes the ops that `text` spells, in no block yet. There `%0`, `%1` and so on stand for `values`.
    pub fn parse_ops(&mut self, text: &str, values: &[Value], loc: Loc) -> Result<Vec<Op>> {
        syntax::parse_snippet(self.ir, text, values, loc)
    }

    pub fn parse_attr(&mut self, text: &str) -> Result<Attr> {
        syntax::parse_attr(self.ir, text)
    }

    /// Reports a warning or a remark. The pass goes on: it fails only by returning an error.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.history.diagnostics.push(diagnostic.at(self.loc));
    }

    /// Verifies the whole program, if the run asks for that after each rewrite.
    pub fn verify_if_asked(&self) -> Result {
        let errors = if self.history.verifies_each_rewrite { crate::verify::verify(self.ir) } else { Vec::new() };
        errors.into_iter().next().map_or(Ok(()), Err)
    }
}

impl Deref for Rewriter<'_> {
    type Target = Ir;

    fn deref(&self) -> &Ir {
        self.ir
    }
}
