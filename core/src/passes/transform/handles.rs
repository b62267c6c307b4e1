//! Which payload ops each handle of a script stands for, as the payload changes.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::Failure;
use crate::dialects::transform;
use crate::ir::{Block, Diagnostic, Ir, Op, Result, Trait, Use, Value, error, msg};
use crate::rewrite::Replacements;

enum Handle {
    Live(Vec<Op>),
    /// The handle was invalidated by this use of it, or of another handle to its ops or to their ancestors.
    Consumed(Use),
}

#[derive(Default)]
pub(super) struct Handles(BTreeMap<Value, Handle>);

impl Handles {
    pub fn bind(&mut self, ir: &Ir, handle: Value, payload: Vec<Op>) -> Result {
        let ty = ir.type_of(handle);
        let misfit = transform::allowed_name(ir, ty).and_then(|name| payload.iter().find(|&&op| !ir.is(op, name)));
        if let Some(&op) = misfit {
            return Err(error!("a {} cannot stand for {}", ty, op).note(ir.loc(op), msg!("that op is here")));
        }
        self.0.insert(handle, Handle::Live(payload));
        Ok(())
    }

    /// Drops the handles of a sequence that has ended.
    pub fn forget(&mut self, ir: &Ir, body: Block) {
        self.0.retain(|&handle, _| ir.defining_block(handle) != Some(body));
    }

    pub fn payload(&self, ir: &Ir, handle: Value) -> Result<Vec<Op>> {
        match self.0.get(&handle) {
            Some(Handle::Live(payload)) => Ok(payload.clone()),
            Some(&Handle::Consumed(slot)) => Err(use_after_consumption(ir, handle, slot)),
            None => Err(error!("{} stands for nothing yet", handle)),
        }
    }

    /// The ops of `payload` may be about to go, so no handle to them, or to anything inside them, stays valid.
    pub fn consume(&mut self, ir: &Ir, slot: Use, payload: &[Op]) {
        let consumed: FxHashSet<Op> = payload.iter().copied().collect();
        let is_affected = |&op: &Op| ir.ancestors(op).any(|around| consumed.contains(&around));
        for (&value, handle) in &mut self.0 {
            if matches!(handle, Handle::Live(ops) if value == ir.used_value(slot) || ops.iter().any(is_affected)) {
                *handle = Handle::Consumed(slot);
            }
        }
    }

    /// Makes each handle follow the replacements that `current` made, and drop what it erased.
    ///
    /// As in MLIR, it is a failure if an op gave way to one of another kind while its handle is still needed.
    pub fn follow(&mut self, ir: &Ir, replacements: &Replacements, current: Op) -> Result<(), Failure> {
        let mut lost = None;
        for (&value, handle) in &mut self.0 {
            let Handle::Live(payload) = handle else { continue };
            let is_needed = ir.users(value).any(|user| is_still_to_run(ir, user, current));
            payload.retain_mut(|op| match replacement(ir, replacements, *op) {
                Ok(found) => found.map(|new| *op = new).is_some(),
                Err(other) => {
                    lost = lost.or(is_needed.then_some((value, *op, other)));
                    false
                }
            });
        }
        let Some((handle, op, other)) = lost else { return Ok(()) };
        let failure = error!("{} is used later, but its {} was replaced by {}, which is no such op", handle, op, other);
        Err(Failure::Silenceable(failure.note(ir.loc(op), msg!("the replaced op was here"))))
    }
}

fn is_still_to_run(ir: &Ir, user: Op, current: Op) -> bool {
    ir.parent_block(user) != ir.parent_block(current) || ir.is_before(current, user)
}

/// The op that `op` now is, if any; or the value that replaced it, if that comes from something else.
fn replacement(ir: &Ir, replacements: &Replacements, op: Op) -> Result<Option<Op>, Value> {
    let is_same_kind = |&other: &Op| ir.op_kind(other) == ir.op_kind(op);
    if let Some(successor) = replacements.successor(ir, op).filter(is_same_kind) {
        return Ok(Some(successor));
    }
    let Some(value) = ir.results(op).iter().find_map(|&result| replacements.value(ir, result)) else { return Ok(None) };
    // A replacement that keeps an op's old type ends in a cast, behind which is the op that counts.
    let before_cast = |&cast: &Op| ir.defining_op(*ir.operands(cast).first().filter(|_| ir.is_cast_like(cast))?);
    let mut definitions = std::iter::successors(ir.defining_op(value), before_cast).take(ir.op_count());
    definitions.find(|other| is_same_kind(other) || ir.has_trait(*other, Trait::ConstantLike)).map(Some).ok_or(value)
}

fn use_after_consumption(ir: &Ir, handle: Value, slot: Use) -> Diagnostic {
    let (consumer, consumed) = (ir.user(slot), ir.used_value(slot));
    let fault = match consumed == handle {
        true => error!("{} is used after {} consumed it", handle, consumer),
        false => error!(
            "{} is used after {} consumed {}, which stood for the same ops or ones around them",
            handle, consumer, consumed
        ),
    };
    fault.note(ir.loc(consumer), msg!("it is consumed here")).help(msg!("match the ops again, or use that op's result"))
}
