//! Ops that are written like an earlier one but for the names of their operands. Most ops of a large program are, and
//! they are made without running their format again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{Operand, Parser};
use crate::ir::{Entity, Op, OpParts, OperationName, SideTable, Span, Type, Value};
use crate::syntax::lexer::{end_of_name, read_token};
use crate::syntax::{Token, TokenKind, token_at, tokens_from};

const SLOTS: usize = 1024;
const LONGEST_LINE: usize = 256;
const MOST_OPERANDS: usize = 8;

/// A cache of fixed size, by the hash of an [`Ending`]. An op gets a template when it is met for the second time.
#[derive(Default)]
pub(super) struct Templates<'a> {
    slots: Vec<(u64, Option<Box<Template<'a>>>)>,
    /// For each kind of op, the slot that fitted last. It mostly fits again, which saves looking for the op's ending.
    latest: SideTable<OperationName, usize>,
    /// Where a format last looked past the next token. An op that ends there gets no template.
    pub looked_past: Option<u32>,
}

/// What an op on one line is looked up by.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    kind: OperationName,
    /// Its text after its last operand, less its location.
    tail: &'a str,
    /// The next token, which a format may look at before it stops. Of a value it sees only the kind.
    follower: Token<'a>,
    end: u32,
    hash: u64,
}

impl Ending<'_> {
    fn slot(&self) -> usize {
        self.hash as usize % SLOTS
    }
}

struct Template<'a> {
    ending: Ending<'a>,
    /// The text up to the name of each operand, and its type.
    operands: Vec<(&'a str, Type)>,
    results: Vec<Type>,
    parts: OpParts<'static>,
}

impl<'a> Parser<'a> {
    /// Reads the op whose name is next, if a template fits it. If none does, gives the ending that one would be kept by.
    #[inline]
    pub(super) fn repeated_op(&mut self, kind: OperationName) -> Result<Op, Option<Ending<'a>>> {
        if let Some(op) = self.op_from_template(kind, self.templates.latest[kind]) {
            return Ok(op);
        }
        let ending = self.guess_ending(kind).ok_or(None)?;
        self.templates.latest[kind] = ending.slot();
        self.op_from_template(kind, ending.slot()).ok_or(Some(ending))
    }

    /// The ending of the op whose name is next, if that op ends with its line. A wrong guess only misses the cache.
    #[inline(never)]
    fn guess_ending(&self, kind: OperationName) -> Option<Ending<'a>> {
        let start = self.here().end as usize;
        let rest = &self.text.as_bytes()[start..];
        let mut line = &rest[..memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_LINE)])?];
        if line.ends_with(b")") {
            line = &line[..line.windows(5).rposition(|it| it == b" loc(").unwrap_or(line.len())];
        }
        let last_operand = memchr::memrchr(b'%', line).map(|at| end_of_name(line, at + 1));
        let end = start + line.len();
        let tail = self.text.get(start + last_operand.unwrap_or(0)..end)?;
        let follower = token_at(self.text, end);
        let hash =
            FxBuildHasher.hash_one((kind, tail, (follower.kind != TokenKind::Value).then_some(follower.text.len())));
        Some(Ending { kind, tail, follower, end: end as u32, hash })
    }

    /// Anything unusual, such as an error, does not fit, and is left to the op's format.
    #[inline(never)]
    fn op_from_template(&mut self, kind: OperationName, slot: usize) -> Option<Op> {
        let template = self.templates.slots.get(slot)?.1.as_ref().filter(|template| template.ending.kind == kind)?;
        let (bytes, mut offset) = (self.text.as_bytes(), self.here().end as usize);
        let mut operands = [Value::from_index(0); MOST_OPERANDS];
        for (&(gap, ty), operand) in template.operands.iter().zip(&mut operands) {
            let start = offset + gap.len();
            bytes.get(offset..start).filter(|found| found.iter().zip(gap.bytes()).all(|(&a, b)| a == b))?;
            offset = end_of_name(bytes, start);
            let name = self.ir.name(&self.text[start..offset]);
            let value = self.visible_value(Operand { name, number: 0, span: Span::default() });
            *operand = value.filter(|&value| self.ir.type_of(value) == ty)?;
        }
        let Ending { tail, follower: expected, .. } = &template.ending;
        let rest = bytes[offset..].strip_prefix(tail.as_bytes())?;
        let end = (rest.starts_with(b"\n") || rest.starts_with(b" loc(")).then_some(offset + tail.len())?;
        let name = self.token;
        read_token(self.text, end, &mut self.token);
        let have_values_next = self.token.kind == TokenKind::Value && expected.kind == TokenKind::Value;
        if !have_values_next && self.token.text != expected.text {
            self.token = name;
            return None;
        }
        self.consumed = end as u32;
        let (operands, results) = (&operands[..template.operands.len()], &template.results[..]);
        Some(self.ir.add_op(kind, OpParts { operands, results, loc: self.op_loc, ..template.parts }))
    }

    /// Notes that `op` has been read from `start` on by a format that depends on nothing but its text.
    #[inline(never)]
    pub(super) fn note_template(&mut self, op: Op, start: u32, ending: Ending<'a>) {
        let has_looked_past = self.templates.looked_past == Some(self.token.start);
        if has_looked_past || self.consumed != ending.end || self.ir.operands(op).len() > MOST_OPERANDS {
            return;
        }
        self.templates.slots.resize_with(SLOTS, Default::default);
        let slot = ending.slot();
        if std::mem::replace(&mut self.templates.slots[slot].0, ending.hash) == ending.hash
            && let Some(template) = self.template_of(op, start as usize, ending)
        {
            self.templates.slots[slot].1 = Some(Box::new(template));
        }
    }

    /// `None` unless the text shows that the op's operands stand in their order, for which they must all differ.
    fn template_of(&self, op: Op, mut offset: usize, ending: Ending<'a>) -> Option<Template<'a>> {
        let (ir, text) = (&*self.ir, &self.text[..ending.end as usize]);
        let (values, mut operands) = (ir.operands(op), Vec::new());
        for token in tokens_from(text, offset).filter(|token| token.kind == TokenKind::Value) {
            let gap = &text[std::mem::replace(&mut offset, token.span().end as usize)..=token.start as usize];
            let value =
                self.visible_value(Operand { name: ir.name(&token.text[1..]), number: 0, span: token.span() })?;
            let is_numbered = token_at(text, offset).kind == TokenKind::Hash;
            let is_in_order = values.iter().position(|&other| other == value) == Some(operands.len());
            operands.push((is_in_order && !is_numbered).then(|| (gap, ir.type_of(value)))?);
        }
        let is_whole = operands.len() == values.len() && text[offset..] == *ending.tail;
        is_whole.then(|| Template { ending, operands, results: ir.types_of(ir.results(op)), parts: ir.bare_parts(op) })
    }
}
