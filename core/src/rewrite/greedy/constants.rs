//! Gathers constants at the top of their function, one op for each value.

use rustc_hash::FxHashMap;

use crate::ir::{Attr, Block, EntitySet, Ir, Loc, Name, Op, Result, Trait, Type, msg};
use crate::rewrite::Rewriter;

#[derive(Default)]
pub(super) struct Constants {
    by_value: FxHashMap<(Block, Name, Attr, Type), Op>,
    gathered: EntitySet<Op>,
}

impl Constants {
    /// Moves or replaces `op`, if it is a constant that is not where it belongs.
    pub fn gather(&mut self, rewriter: &mut Rewriter, op: Op) -> Result {
        let &[result] = rewriter.results(op) else { return Ok(()) };
        let Some((value, home)) = rewriter.constant(result).and_then(|it| Some((it, home(rewriter, op)?))) else {
            return Ok(());
        };
        let first = *self.by_value.entry((home, rewriter.op_kind(op), value, rewriter.type_of(result))).or_insert(op);
        rewriter.focus(op);
        if first != op {
            let kept = rewriter.result(first);
            rewriter.replace_op(op, &[kept]);
            forget_location(rewriter.ir, first);
            return rewriter.valid_step("Share a constant", |_| msg!("{} is {}, and so is {}.", result, value, kept));
        }
        let is_in_place = rewriter.parent_block(op) == Some(home)
            && rewriter.prev_op(op).is_none_or(|previous| self.gathered.contains(previous));
        self.gathered.insert(op);
        if is_in_place {
            return Ok(());
        }
        let top = rewriter.first_op(home);
        rewriter.ir.place_op(op, home, top);
        forget_location(rewriter.ir, op);
        rewriter.valid_step("Hoist a constant", |_| {
            msg!("{} depends on nothing, so it moves to the top, where all that needs {} can share it.", result, value)
        })
    }
}

/// The outermost entry block whose values `op` is sure to be allowed to use.
fn home(ir: &Ir, op: Op) -> Option<Block> {
    let is_boundary = |parent| ir.might_have_trait(parent, Trait::IsolatedFromAbove) || ir.parent_op(parent).is_none();
    let outermost = ir.ancestors(op).find(|&op| ir.parent_op(op).is_some_and(is_boundary))?;
    ir.entry_block(ir.parent_region(outermost)?)
}

/// A shared constant belongs to no single line, so its location prints as unknown. Diagnostics still point at where it came from.
fn forget_location(ir: &mut Ir, op: Op) {
    if ir.loc(op).attr != Some(Attr::UNKNOWN_LOC) {
        ir.set_loc(op, Loc { attr: Some(Attr::UNKNOWN_LOC), ..ir.loc(op) });
    }
}
