//! Which accesses take a buffer out of its function's hands, by freeing it or by keeping it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Access, AccessKind, Buffers, Origin};
use crate::ir::{Ir, Op, Symbols};

/// Remembers for each function whether it frees or keeps an argument, itself or through a call.
#[derive(Default)]
pub struct Takers {
    symbols: Symbols,
    known: FxHashMap<Op, bool>,
}

impl Takers {
    /// A function that is only declared is taken to borrow its arguments.
    pub fn may_take(&mut self, ir: &Ir, access: &Access) -> bool {
        match ir.resolve_callable(access.op, &self.symbols) {
            Some(callee) => *self.known.entry(callee).or_insert_with(|| takes_an_argument(ir, callee, &self.symbols)),
            None => takes_directly(ir, access),
        }
    }
}

fn takes_directly(ir: &Ir, access: &Access) -> bool {
    access.kind == AccessKind::Free || access.kind == AccessKind::Escape && !ir.is_effect_free(access.op)
}

fn takes_an_argument(ir: &Ir, first: Op, symbols: &Symbols) -> bool {
    let (mut pending, mut seen) = (vec![first], FxHashSet::from_iter([first]));
    while let Some(function) = pending.pop() {
        let buffers = Buffers::of(ir, function, symbols, &|_| None);
        let arguments = ir.body(function).map_or(0, |entry| ir.args(entry).len());
        for access in (0..arguments).flat_map(|position| buffers.accesses(Origin::Argument(position))) {
            // After deallocation, a free of what may be the function's own is guarded by a flag.
            let is_foreign = || buffers.origins_of([access.through], |_| true).iter().all(|it| it.made().is_none());
            if takes_directly(ir, &access) && (access.kind != AccessKind::Free || is_foreign()) {
                return true;
            }
            pending.extend(ir.resolve_callable(access.op, symbols).filter(|&callee| seen.insert(callee)));
        }
    }
    false
}
