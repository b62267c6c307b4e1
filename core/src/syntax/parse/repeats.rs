//! Ops that are written like an earlier one but for the names of their operands. Most ops of a large program are, and
//! they are made without running their format again.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::{Operand, Parser};
use crate::ir::{Attr, Op, OpSpec, OperationName, Type};
use crate::syntax::{Token, TokenKind, token_at, tokens_from};

const SLOTS: usize = 1024;
const LONGEST_LINE: usize = 256;

/// A cache of fixed size, by the hash of an [`Ending`]. An op gets a template when it is met for the second time.
#[derive(Default)]
pub(super) struct Templates<'a>(Vec<(u64, Option<Box<Template<'a>>>)>);

/// What an op on one line is looked up by.
#[derive(Clone, Copy)]
pub(super) struct Ending<'a> {
    kind: OperationName,
    /// Its text after its last operand, less its location.
    tail: &'a str,
    /// The next token, which a format may look at before it stops.
    follower: Token<'a>,
    end: u32,
    hash: u64,
}

struct Template<'a> {
    ending: Ending<'a>,
    /// The text before each operand, and its type.
    operands: Vec<(&'a str, Type)>,
    results: SmallVec<[Type; 2]>,
    props: Attr,
    attrs: Attr,
}

/// A format goes by the kind of a value's token, and not by its name.
fn lookahead(follower: Token<'_>) -> &str {
    if follower.kind == TokenKind::Value { "%" } else { follower.text }
}

impl<'a> Parser<'a> {
    /// The ending of the op whose name is next, if that op ends with its line. A wrong guess only misses the cache.
    #[inline]
    pub(super) fn guess_ending(&self, kind: OperationName) -> Option<Ending<'a>> {
        let start = self.here().end as usize;
        let rest = &self.text.as_bytes()[start..];
        let mut line = &rest[..memchr::memchr(b'\n', &rest[..rest.len().min(LONGEST_LINE)])?];
        if line.ends_with(b")") {
            line = &line[..line.windows(5).rposition(|it| it == b" loc(").unwrap_or(line.len())];
        }
        let last_operand = line.iter().rposition(|&byte| byte == b'%').map(|at| token_at(self.text, start + at));
        let end = start + line.len();
        let tail = self.text.get(last_operand.map_or(start, |operand| operand.span().end as usize)..end)?;
        let follower = token_at(self.text, end);
        let hash = FxBuildHasher.hash_one((kind, tail, lookahead(follower).len()));
        Some(Ending { kind, tail, follower, end: end as u32, hash })
    }

    /// Reads the op whose name is next, if a template fits it. Anything unusual, such as an error, is left to its format.
    #[inline]
    pub(super) fn repeated_op(&mut self, ending: &Ending<'a>) -> Option<Op> {
        let template = self.templates.0.get(ending.hash as usize % SLOTS)?.1.as_ref()?;
        let known = &template.ending;
        if (known.kind, known.tail, lookahead(known.follower)) != (ending.kind, ending.tail, lookahead(ending.follower))
        {
            return None;
        }
        let (mut spec, mut offset) = (OpSpec::default(), self.here().end as usize);
        for &(gap, ty) in &template.operands {
            let start = offset + gap.len();
            let token = self.text[offset..].starts_with(gap).then(|| token_at(self.text, start))?;
            let name = (token.kind == TokenKind::Value).then(|| self.ir.name(&token.text[1..]))?;
            let value = self.visible_value(Operand { name, number: 0, span: token.span() });
            spec.operands.push(value.filter(|&value| self.ir.type_of(value) == ty)?);
            offset = token.span().end as usize;
        }
        if offset + ending.tail.len() != ending.end as usize {
            return None;
        }
        (spec.results, spec.attrs) = (SmallVec::from_slice(&template.results), Some(template.attrs));
        let props = template.props;
        (self.consumed, self.token) = (ending.end, ending.follower);
        Some(self.ir.create_op_with_props(ending.kind, &spec, props, self.op_loc))
    }

    /// Notes that `op` has been read from `start` on by a format that depends on nothing but its text.
    #[inline(never)]
    pub(super) fn note_template(&mut self, op: Op, start: u32, ending: Ending<'a>) {
        if self.consumed != ending.end {
            return;
        }
        self.templates.0.resize_with(SLOTS, Default::default);
        let slot = ending.hash as usize % SLOTS;
        if std::mem::replace(&mut self.templates.0[slot].0, ending.hash) == ending.hash
            && let Some(template) = self.template_of(op, start as usize, ending)
        {
            self.templates.0[slot].1 = Some(Box::new(template));
        }
    }

    /// `None` unless the text shows that the op's operands stand in their order, for which they must all differ.
    fn template_of(&self, op: Op, mut offset: usize, ending: Ending<'a>) -> Option<Template<'a>> {
        let (ir, text) = (&*self.ir, &self.text[..ending.end as usize]);
        let (values, mut operands) = (ir.operands(op), Vec::new());
        for token in tokens_from(text, offset).filter(|token| token.kind == TokenKind::Value) {
            let gap = &text[std::mem::replace(&mut offset, token.span().end as usize)..token.start as usize];
            let value =
                self.visible_value(Operand { name: ir.name(&token.text[1..]), number: 0, span: token.span() })?;
            let is_numbered = token_at(text, offset).kind == TokenKind::Hash;
            let is_in_order = values.iter().position(|&other| other == value) == Some(operands.len());
            operands.push((is_in_order && !is_numbered).then(|| (gap, ir.type_of(value)))?);
        }
        let (results, props, attrs) = (ir.types_of(ir.results(op)).into(), ir.props(op), ir.attrs(op));
        let is_whole = operands.len() == values.len() && text[offset..] == *ending.tail;
        is_whole.then_some(Template { ending, operands, results, props, attrs })
    }
}
