//! Remembers which op keeps a loop or a conditional from being dead. The driver asks again after each rewrite inside
//! one, and searching its body every time would be quadratic.

use rustc_hash::FxHashMap;

use crate::ir::{Ir, Op};

/// For each op, the one inside it whose effect last kept it alive.
#[derive(Default)]
pub(super) struct Witnesses(FxHashMap<Op, Op>);

impl Witnesses {
    /// Answers as [`Ir::is_dead`] does, but without a search while the remembered op is still there.
    #[inline]
    pub fn is_dead(&mut self, ir: &Ir, op: Op) -> bool {
        let depends_on_contents = ir.has_regions(op) && !ir.has_used_result(op) && ir.has_effects_of_regions(op);
        !(depends_on_contents && self.has_witness(ir, op)) && ir.is_dead(op)
    }

    fn has_witness(&mut self, ir: &Ir, op: Op) -> bool {
        let testifies = |&inner: &Op| {
            !ir.is_erased(inner) && ir.has_lasting_effect(inner) && holders(ir, inner).any(|holder| holder == op)
        };
        if self.0.get(&op).is_some_and(testifies) {
            return true;
        }
        let Some(witness) = ir.descendants(op).find(testifies) else { return false };
        self.0.extend(holders(ir, witness).map(|holder| (holder, witness)));
        true
    }
}

/// The ops around `inner` that have its effects.
fn holders(ir: &Ir, inner: Op) -> impl Iterator<Item = Op> {
    ir.ancestors(inner).skip(1).take_while(|&holder| ir.has_effects_of_regions(holder))
}
