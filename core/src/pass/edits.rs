//! The editor's edits. Each is checked as it is made, and undone if it leaves an op invalid.

use super::{Editor, Error, Mention, Op, Result, Value};
use crate::ir::{self, Ir, Message, Trait, bail, count_holes, counted, ensure};
use crate::rewrite::{Cursor, Rewriter};
use crate::verify::verify_ops;

impl<'p> Editor<'p> {
    /// Makes the ops that `text` spells, puts them before `next` with its location, and gives the last.
    ///
    /// In `text`, `%0`, `%1` and so on stand for `values`: `%sum = arith.addi %0, %1 : i32`. Ops have their full names,
    /// may be in custom or generic form, and may have regions. The panes take over the names of results.
    pub fn insert(&mut self, next: Op<'p>, text: &str, values: &[Value<'p>]) -> Result<Op<'p>> {
        self.edit_inside(next, |rewriter| insert_snippet(rewriter, next.0, text, values)).map(Op::new)
    }

    /// Like [`insert`](Self::insert), and the last new op takes the place of `op`, whose results it must match.
    /// This is also how a terminator is changed.
    pub fn rewrite(&mut self, op: Op<'p>, text: &str, values: &[Value<'p>]) -> Result<Op<'p>> {
        let made = self.edit_inside(op, |rewriter| {
            let new = insert_snippet(rewriter, op.0, text, values)?;
            let results = rewriter.results(new).to_vec();
            rewriter.note_successor(op.0, new);
            replace_op(rewriter, op.0, &results).map(|()| new)
        });
        made.map(Op::new)
    }

    /// Gives the uses of the results of `op` to `values`, which must have the same types, and erases it.
    pub fn replace(&mut self, op: Op<'p>, values: &[Value<'p>]) -> Result {
        self.edit_inside(op, |rewriter| {
            let values = live(rewriter, values)?;
            replace_op(rewriter, op.0, &values)
        })
    }

    /// Erases `op` and all inside it. Nothing may still use its results.
    pub fn erase(&mut self, op: Op<'p>) -> Result {
        self.edit_inside(op, |rewriter| erase_op(rewriter, op.0))
    }

    /// Moves `op`, with all inside it, before `next`.
    pub fn move_before(&mut self, op: Op<'p>, next: Op<'p>) -> Result {
        let scope = self.scope;
        self.edit_inside(op, |rewriter| {
            require_inside(rewriter, scope, next.0)?;
            ensure!(op == next || !rewriter.contains(op.0, next.0), "{} cannot be moved into itself", op.0);
            rewriter.move_op(op.0, Cursor::Before(next.0));
            rewriter.check_nesting(op.0)
        })
    }

    /// Makes `value` the operand of `op` at `position`, counted from 0.
    pub fn set_operand(&mut self, op: Op<'p>, position: usize, value: Value<'p>) -> Result {
        self.edit_inside(op, |rewriter| {
            let count = rewriter.operands(op.0).len();
            ensure!(position < count, "{} has {}, so none at position {}", op.0, counted(count, "operand"), position);
            let value = live(rewriter, &[value])?[0];
            rewriter.set_operand(op.0, position, value);
            Ok(())
        })
    }

    /// Sets the property or attribute `name` of `op` to what `text` spells or, given `None`, removes it.
    pub fn set_attribute(&mut self, op: Op<'p>, name: &str, text: Option<&str>) -> Result {
        self.edit(op, |rewriter| {
            ensure!(!name.is_empty(), "an attribute needs a name");
            let attr = text.map(|text| rewriter.parse_attr(text)).transpose()?;
            if rewriter.def(op.0).prop_def(name).is_some() || rewriter.prop(op.0, name).is_some() {
                rewriter.set_prop(op.0, name, attr);
            } else {
                rewriter.set_attr(op.0, name, attr);
            }
            Ok(())
        })
    }

    /// Ends a step, which is all that was edited since the last one. If that is nothing, the step is a note.
    /// A pass that leaves edits outside any step fails.
    ///
    /// `title` says what kind of step it is, and `reason` why it is right here. In `reason`, backticks set off code,
    /// and each `{}` takes the next of `mentions`.
    pub fn step(&mut self, title: &'static str, reason: &'static str, mentions: &[Mention<'p>]) -> Result {
        let ended = end_step(&mut self.rewriter, title, reason, mentions);
        ended.map_err(|fault| Error::at(&self.rewriter, self.scope, &fault))
    }

    fn edit_inside<T>(&mut self, op: Op<'p>, change: impl FnOnce(&mut Rewriter) -> ir::Result<T>) -> Result<T> {
        let scope = self.scope;
        self.edit(op, |rewriter| require_inside(rewriter, scope, op.0).and_then(|()| change(rewriter)))
    }

    fn edit<T>(&mut self, op: Op<'p>, change: impl FnOnce(&mut Rewriter) -> ir::Result<T>) -> Result<T> {
        let (op, dominance) = (op.0, &self.dominance);
        let outcome = self.rewriter.all_or_nothing(|rewriter| {
            require_live(rewriter, op)?;
            let old_parent = concerned_parent(rewriter, op);
            rewriter.focus(op);
            let (made, touched) = rewriter.noting_edits(change);
            let made = made?;
            verify_ops(rewriter, &affected(rewriter, touched, old_parent), dominance)?;
            rewriter.check_size().map(|()| made)
        });
        outcome.map_err(|fault| Error::at(&self.rewriter, op, &fault))
    }
}

fn end_step(rewriter: &mut Rewriter, title: &'static str, template: &'static str, mentions: &[Mention]) -> ir::Result {
    let (holes, given) = (count_holes(template), mentions.len());
    ensure!(holes == given, "the reason of \"{}\" needs {}, but has {}", title, counted(holes, "mention"), given);
    rewriter.valid_step(title, |_| Message { template, args: mentions.iter().map(Mention::to_arg).collect() })
}

fn insert_snippet(rewriter: &mut Rewriter, next: ir::Op, text: &str, values: &[Value]) -> ir::Result<ir::Op> {
    let (values, loc) = (live(rewriter, values)?, rewriter.loc(next));
    let ops = rewriter.parse_ops(text, &values, loc)?;
    for &op in &ops {
        rewriter.move_op(op, Cursor::Before(next));
        rewriter.check_nesting(op)?;
    }
    ops.last().copied().ok_or_else(|| ir::error!("the text of new ops is empty"))
}

fn replace_op(rewriter: &mut Rewriter, op: ir::Op, values: &[ir::Value]) -> ir::Result {
    let results = rewriter.results(op).to_vec();
    let (wanted, given) = (rewriter.types_of(&results), rewriter.types_of(values));
    ensure!(wanted == given, "{} gives {}, so it cannot be replaced by {}", op, wanted, given);
    for (old, &new) in results.into_iter().zip(values) {
        rewriter.replace_all_uses(old, new);
        rewriter.inherit_name(old, new);
    }
    erase_op(rewriter, op)
}

fn erase_op(rewriter: &mut Rewriter, op: ir::Op) -> ir::Result {
    // An unreachable block may use a value from anywhere, so the results of `op` are not all there is to ask about.
    for value in rewriter.walk(op).into_iter().flat_map(|inner| rewriter.values_defined_by(inner)) {
        if let Some(user) = rewriter.users(value).find(|&user| !rewriter.contains(op, user)) {
            bail!("{} cannot be erased while {} uses {}", op, user, value);
        }
    }
    rewriter.erase_op(op);
    Ok(())
}

/// The ops that an edit may have made invalid, outer ones first.
fn affected(ir: &Ir, touched: ir::Touched, old_parent: Option<ir::Op>) -> Vec<ir::Op> {
    let mut ops = touched.edited;
    for op in touched.placed.into_iter().filter(|&op| !ir.is_erased(op)) {
        ops.extend(ir.walk(op));
        ops.extend(ir.results(op).iter().flat_map(|&result| ir.users(result)));
    }
    let parents: Vec<_> = ops.iter().filter_map(|&op| concerned_parent(ir, op)).chain(old_parent).collect();
    ops.extend(parents);
    ops.retain(|&op| ir.is_live(op));
    ops.sort_by_cached_key(|&op| (ir.ancestors(op).count(), op));
    ops.dedup();
    ops
}

/// The op around `op`, if its rules may look at `op`. A function or a module is slow to verify, and minds only how
/// its blocks end.
fn concerned_parent(ir: &Ir, op: ir::Op) -> Option<ir::Op> {
    let is_aloof = |parent| ir.has_trait(parent, Trait::Symbol) || ir.has_trait(parent, Trait::SymbolTable);
    ir.parent_op(op).filter(|&parent| !is_aloof(parent) || ir.next_op(op).is_none())
}

fn require_inside(ir: &Ir, scope: ir::Op, op: ir::Op) -> ir::Result {
    ensure!(op != scope, "the pass runs on this {}, and may change only what is inside it", op);
    require_live(ir, op)
}

fn require_live(ir: &Ir, op: ir::Op) -> ir::Result {
    ensure!(!ir.is_erased(op), "this {} is already erased", op);
    Ok(())
}

fn live(ir: &Ir, values: &[Value]) -> ir::Result<Vec<ir::Value>> {
    let check = |value: ir::Value| {
        let holder = ir.defining_op(value).or_else(|| ir.block_owner(ir.defining_block(value)?));
        ensure!(holder.is_some_and(|op| !ir.is_erased(op)), "{} is erased, so nothing can use it", value);
        Ok(value)
    };
    values.iter().map(|value| check(value.0)).collect()
}
