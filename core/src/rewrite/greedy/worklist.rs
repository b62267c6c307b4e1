//! The ops that are yet to be looked at: a stack that holds each at most once.

use smallvec::SmallVec;

use crate::ir::{EntitySet, Ir, Op};
use crate::rewrite::{Event, Rewriter};

pub(super) struct Worklist {
    scope: Op,
    stack: Vec<Op>,
    waiting: EntitySet<Op>,
}

impl Worklist {
    /// An empty worklist that takes only ops inside `scope`.
    pub fn new(scope: Op) -> Worklist {
        Worklist { scope, stack: Vec::new(), waiting: EntitySet::default() }
    }

    pub fn len(&self) -> usize {
        self.stack.len()
    }

    pub fn contains(&self, op: Op) -> bool {
        self.waiting.contains(op)
    }

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// An op that is already waiting keeps its place.
    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.waiting.insert(op) {
            self.stack.push(op);
        }
    }

    /// A change inside an op may let a pattern apply to that op, so it is looked at again, and sooner.
    pub fn push_with_ancestors(&mut self, ir: &Ir, op: Op) {
        let path: SmallVec<[Op; 8]> = ir.ancestors(op).take_while(|&ancestor| ancestor != self.scope).collect();
        if path.last().is_some_and(|&outermost| ir.parent_op(outermost).is_some()) {
            path.into_iter().for_each(|op| self.push(op));
        }
    }

    #[inline]
    pub fn pop(&mut self, ir: &Ir) -> Option<Op> {
        let op = std::iter::from_fn(|| self.stack.pop()).find(|&op| !ir.is_erased(op))?;
        self.waiting.remove(op);
        Some(op)
    }

    pub fn follow_events(&mut self, rewriter: &mut Rewriter) {
        for Event::Inserted(op) | Event::Modified(op) | Event::NearlyUnused(op) in rewriter.take_events() {
            self.push_with_ancestors(rewriter, op);
        }
    }
}
