//! Printed text with its meaning attached: what highlighting, hovering and diffs are made from.

use std::ops::Range;

use super::Printer;
use crate::ir::{Attr, Block, Op, Type, Value};

#[derive(Default)]
pub struct Listing {
    pub text: String,
    /// In order, and never one inside another.
    pub spans: Vec<(Range<usize>, Role)>,
    /// Where each line of an op or block starts. The lines before and after those are the file's.
    pub lines: Vec<(usize, LineOwner)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    OpName(Op),
    /// For `%r:2`, the first of the group.
    Definition(Value),
    Use(Value),
    Block(Block),
    Type(Type),
    Attr(Attr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineOwner {
    File,
    /// Its first line, or a later one such as `} else {`.
    Op(Op),
    /// Its label.
    Block(Block),
}

impl Printer<'_> {
    /// Runs `print`, and notes what the text it wrote stands for. An enclosing role replaces those inside it.
    #[inline]
    pub(super) fn annotated(&mut self, role: Role, print: impl FnOnce(&mut Self)) -> &mut Self {
        let (start, spans) = (self.out.text.len(), self.out.spans.len());
        print(self);
        if self.is_annotating {
            self.out.spans.truncate(spans);
            self.out.spans.push((start..self.out.text.len(), role));
        }
        self
    }

    #[inline]
    pub(super) fn start_line(&mut self) -> &mut Self {
        if self.is_annotating {
            self.out.lines.push((self.out.text.len(), self.owner));
        }
        self.spaces(self.indent)
    }
}
