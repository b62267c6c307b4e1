//! Ops as earlier releases of MLIR spelt them. They are read into today's form, with a remark.

use super::Parser;
use crate::ir::{Diagnostic, Message, OpSpec, Result, Severity, Span, Value, msg};
use crate::syntax::ParseFn;

/// The `builtin` dialect's record: how earlier releases of MLIR spelt what is now written otherwise.
pub enum FormerSpelling {
    /// A spelling that is still read.
    Read(FormerOp),
    /// An op that is gone, and that nothing quite replaces. It is taken as an unknown dialect's op is.
    Removed(&'static str),
    /// The attributes that bytecode held as an op's properties, with spaces between them. A `?` marks an optional one.
    Stored(&'static str, &'static str),
    /// An op's former name, and today's, for the help under an error.
    Named(&'static str, &'static str),
    /// An op that cannot be read, and whose text `lacks` something, is probably in its former syntax.
    Written { op: &'static str, lacks: &'static str, today: &'static str },
}

pub struct FormerOp {
    pub op: &'static str,
    /// The first release that spelt it as today's does.
    pub release: u32,
    pub today: &'static str,
    /// Reads its custom form where today's cannot. That form has no region, unless the name has changed too.
    pub parse: Option<ParseFn>,
    pub upgrade: Option<UpgradeFn>,
}

/// Brings an op up to date that was read in custom or generic form, and tells whether it had to. It is not verified.
pub type UpgradeFn = for<'a> fn(&mut Parser<'a>, &FormerOp, &mut OpSpec<'a>) -> Result<bool>;

/// A dialect's record: what a [`FormerOp`] calls where only that dialect has the means.
#[derive(Clone, Copy)]
pub struct FormerOps {
    pub parse: Option<ParseFn>,
    pub upgrade: UpgradeFn,
}

impl<'a> Parser<'a> {
    pub fn former_spellings(&self) -> impl Iterator<Item = &'static FormerSpelling> + use<'a> {
        let lists = self.registry.dialect("builtin").into_iter().flat_map(|it| it.records::<&[FormerSpelling]>());
        lists.flat_map(|&list| list)
    }

    pub fn former_op(&self, name: &str) -> Option<&'static FormerOp> {
        self.former_spellings().find_map(|spelling| match spelling {
            FormerSpelling::Read(former) if former.op == name && self.registry.op(former.today).is_some() => {
                Some(former)
            }
            _ => None,
        })
    }

    pub(super) fn is_removed_op(&self, name: &str) -> bool {
        self.former_spellings().any(|spelling| matches!(*spelling, FormerSpelling::Removed(op) if op == name))
    }

    /// Brings `spec` up to date, and notes that for the remark. `is_former` says that its syntax was the former one.
    #[inline(never)]
    pub(super) fn upgrade(&mut self, former: &'static FormerOp, is_former: bool, spec: &mut OpSpec<'a>) -> Result {
        let has_changed = former.upgrade.map_or(Ok(false), |upgrade| upgrade(self, former, spec))?;
        if is_former || has_changed || former.op != former.today {
            self.note_former_op(former);
        }
        Ok(())
    }

    /// Says that the op being read is in the syntax of an earlier release, which its own parser has coped with.
    pub fn note_former_syntax(&mut self) {
        self.former_op(&self.def.name).into_iter().for_each(|former| self.note_former_op(former));
    }

    pub fn has_read_former_ops(&self) -> bool {
        !self.former_ops.is_empty()
    }

    fn note_former_op(&mut self, former: &'static FormerOp) {
        if self.former_ops.iter().all(|(other, _)| other.op != former.op) {
            self.former_ops.push((former, Span::from(self.op_loc)));
        }
    }

    /// Makes an op that the op being read has come to need, and puts it before that one.
    pub fn insert_before_op(&mut self, spec: &OpSpec, name: &str) -> Value {
        let op = self.ir.create_op(spec, self.op_loc);
        self.block.into_iter().for_each(|block| self.ir.place_op(op, block, None));
        self.ir.set_value_name(self.ir.result(op), self.ir.name(name));
        self.ir.result(op)
    }

    pub(super) fn report_former_ops(&mut self) {
        let Some(&(_, first)) = self.former_ops.first() else { return };
        let describe = |(former, _): &(&FormerOp, Span)| msg!("`{}` (before MLIR {})", former.op, former.release);
        let ops: Vec<Message> = self.former_ops.iter().map(describe).collect();
        let remark = msg!("the earlier spelling of {} is read, and today's is printed", ops);
        self.warnings.push(Diagnostic::new(Severity::Remark, remark).at(first));
    }
}
