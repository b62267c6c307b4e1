//! Which buffers of a caller the pass has to free.
//!
//! A new buffer takes the place of each converted result. If the caller owned that result, whatever freed it now frees
//! the buffer. If it did not, nothing would. And an allocation that the caller passed in, got back and then freed or
//! returned is now left behind.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::lifetimes::{Lifetime, Lifetimes};
use super::summary::{Context, Homes, Returned};
use crate::analysis::{AccessKind, Origin, Subject};
use crate::ir::{Diagnostic, Op, Result, Value, msg};

pub(super) struct Temporaries<'a> {
    cx: &'a Context<'a>,
    homes: &'a Homes,
    lifetimes: Lifetimes<'a>,
    /// The buffers that are freed in the block that defines them, and so whatever else happens.
    surely_freed: FxHashSet<Value>,
    /// Of results that may have been one buffer and that nothing frees, the one that is left as that buffer was.
    heirs: FxHashSet<Value>,
    pub(super) found: BTreeMap<Value, Lifetime>,
}

impl<'a> Temporaries<'a> {
    pub(super) fn new(cx: &'a Context, homes: &'a Homes) -> Self {
        let ir = cx.ir;
        let frees = cx.buffers.all_accesses().iter().filter(|it| it.kind == AccessKind::Free);
        let surely_freed = frees.filter_map(|access| match access.through {
            Subject::Value(value) if ir.callee(access.op).is_none() => {
                Some(ir.view_root(value)).filter(|&root| ir.defining_block(root) == ir.parent_block(access.op))
            }
            _ => None,
        });
        let (heirs, found) = Default::default();
        Temporaries { cx, homes, lifetimes: Lifetimes::new(cx), surely_freed: surely_freed.collect(), heirs, found }
    }

    /// `roots` is all that `result` may have been. Refuses if something would leak, or be freed while it is needed.
    pub(super) fn add_result(
        &mut self,
        call: Op,
        result: Value,
        returned: &Returned,
        roots: &BTreeSet<Origin>,
    ) -> Result {
        let (cx, origin) = (self.cx, Origin::Made(result));
        let siblings = || returned.siblings.iter().map(|&other| cx.ir.results(call)[other]);
        let passed =
            || roots.iter().copied().filter(|root| root.made().is_none_or(|it| cx.ir.defining_op(it) != Some(call)));
        let may_own = !returned.is_borrowed()
            && !siblings().any(|other| cx.taker(Origin::Made(other)).is_some() || self.heirs.contains(&other));
        let taker = cx.taker(origin);
        if let Some(taker) = taker.filter(|_| !may_own) {
            let is_orphaned = |root: Origin| root.made().is_some_and(|buffer| self.is_unclaimed(buffer));
            if returned.is_unowned || !self.surely_freed.contains(&result) || !passed().all(is_orphaned) {
                return Err(self.refuse(call, result).note(cx.ir.loc(taker), msg!("it is freed or passed on here")));
            }
        }
        if taker.is_some() || cx.buffers.first_access(origin, AccessKind::Return).is_some() {
            for buffer in passed().filter_map(Origin::made) {
                if self.is_unclaimed(buffer) && !self.homes.contains_key(&buffer) && !self.add(buffer) {
                    return Err(self.refuse(call, buffer));
                }
            }
        }

        let is_plainly_owned = may_own && !returned.is_external && returned.siblings.is_empty();
        if taker.is_some() || is_plainly_owned || self.homes.contains_key(&result) {
            return Ok(());
        }
        // A program may free what it owns by a function that we cannot see.
        let is_lent = cx.buffers.first_access(origin, AccessKind::Lend).is_some();
        if may_own && is_lent || !self.add(result) {
            if !may_own {
                return Err(self
                    .refuse(call, result)
                    .help(msg!("a copy from one round of a loop may be needed in a later one")));
            }
            self.heirs.insert(result);
        }
        Ok(())
    }

    /// Whether `buffer` is an allocation that nothing else frees or keeps.
    fn is_unclaimed(&self, buffer: Value) -> bool {
        self.cx.is_allocation(buffer, false) && self.cx.taker(Origin::Made(buffer)).is_none()
    }

    /// Tells whether `buffer` has a lifetime that the pass can end.
    fn add(&mut self, buffer: Value) -> bool {
        let Context { ir, graph, .. } = self.cx;
        let Some(definition) = ir.defining_op(buffer).filter(|_| !self.found.contains_key(&buffer)) else {
            return true;
        };
        let can_be_made_earlier = match graph.is_converted_result(ir, buffer) {
            true => ir.has_static_shape(ir.type_of(buffer)),
            false => ir.operands(definition).is_empty() && ir.is_removable(definition),
        };
        let lifetime = self.lifetimes.of(definition, buffer, can_be_made_earlier);
        lifetime.map(|lifetime| self.found.insert(buffer, lifetime)).is_some()
    }

    fn refuse(&self, call: Op, buffer: Value) -> Diagnostic {
        let cause = msg!("this caller cannot tell when to free {}, once the result is a copy", buffer);
        self.cx.graph.refuse_call(self.cx.ir, call, cause)
    }
}
