//! Memory that a call's result used to share, and whether the caller could tell that it no longer does.

use std::collections::{BTreeMap, BTreeSet};

use super::calls::{CallGraph, Function, refusal};
use super::signature::Fate;
use super::summary::{Summary, in_caller};
use crate::analysis::{AccessKind, Buffers, Origin, Sequence, Subject};
use crate::ir::{Diagnostic, Ir, Op, Result, Value, msg};

/// The origins of one function that may have been the same memory before its callees were converted.
pub(super) struct Sharing<'a> {
    ir: &'a Ir,
    graph: &'a CallGraph,
    summaries: &'a [Summary],
    function: &'a Function,
    buffers: &'a Buffers,
    sequence: Sequence,
    /// For each converted result of a call, all that it may have been. The relation is transitive, but not symmetric:
    /// two inputs do not become one because a result may have been either.
    was: BTreeMap<Value, BTreeSet<Origin>>,
}

impl<'a> Sharing<'a> {
    pub(super) fn new(
        ir: &'a Ir,
        graph: &'a CallGraph,
        summaries: &'a [Summary],
        function: &'a Function,
        buffers: &'a Buffers,
    ) -> Self {
        let mut sharing =
            Sharing { ir, graph, summaries, function, buffers, sequence: Sequence::default(), was: BTreeMap::new() };
        while function.calls.iter().fold(false, |grew, &call| sharing.learn_from(call) | grew) {}
        sharing
    }

    fn learn_from(&mut self, call: Op) -> bool {
        let (summary, results) = (self.summary_of(call), self.ir.results(call));
        let outside =
            summary.results_shared_with.iter().map(|&(result, origin)| (result, self.passed_as(call, origin)));
        let each_other = summary.shared_results.iter().map(|&(a, b)| (a, self.roots(Origin::Made(results[b]))));
        let learnt: Vec<(usize, BTreeSet<Origin>)> = outside.chain(each_other).collect();
        learnt.into_iter().fold(false, |grew, (result, origins)| {
            let known = self.was.entry(results[result]).or_default();
            origins.into_iter().fold(grew, |grew, origin| known.insert(origin) | grew)
        })
    }

    fn summary_of(&self, call: Op) -> &'a Summary {
        &self.summaries[self.graph.target(call).map_or(0, |(number, _)| number)]
    }

    /// `origin`, and all that it may have been. Memory that has escaped may be any unknown memory.
    fn roots(&self, origin: Origin) -> BTreeSet<Origin> {
        let earlier = if let Origin::Made(value) = origin { self.was.get(&value) } else { None };
        let escaped = self.buffers.first_access(origin, AccessKind::Escape).map(|_| Origin::Unknown);
        earlier.into_iter().flatten().copied().chain([origin]).chain(escaped).collect()
    }

    fn roots_of(&self, value: Value) -> BTreeSet<Origin> {
        self.buffers.origins(value).iter().flat_map(|&origin| self.roots(origin)).collect()
    }

    /// The roots of what the callee of `call` knows as `origin`.
    fn passed_as(&self, call: Op, origin: Origin) -> BTreeSet<Origin> {
        match in_caller(self.ir, call, origin) {
            Subject::Value(value) => self.roots_of(value),
            Subject::Origin(origin) => self.roots(origin),
        }
    }

    /// Refuses if a write that was seen through another name no longer is. Gives the pairs that the function's own
    /// callers must keep apart for that to stay so.
    pub(super) fn check(&self) -> Result<BTreeSet<(Origin, Origin)>> {
        let mut must_differ = BTreeSet::new();
        let mut require_apart = |written: &BTreeSet<Origin>, copied: &BTreeSet<Origin>| {
            let outside = |origins: &BTreeSet<Origin>| origins.iter().copied().filter(is_outside).collect::<Vec<_>>();
            outside(written).into_iter().for_each(|a| must_differ.extend(outside(copied).into_iter().map(|b| (a, b))));
            written.is_disjoint(copied)
        };
        let writes: Vec<(Origin, Op)> = self
            .buffers
            .all_accesses()
            .filter(|(_, access)| may_write(access.kind))
            .map(|(origin, access)| (origin, access.op))
            .collect();

        for (&result, shared) in &self.was {
            let Some(call) = self.ir.defining_op(result) else { continue };
            let roots = self.roots(Origin::Made(result));
            for &(written, write) in writes.iter().filter(|&&(_, write)| self.sequence.may_follow(self.ir, call, write))
            {
                let seen = if written == Origin::Made(result) {
                    shared
                        .iter()
                        .find_map(|&other| Some((other, self.use_after(write, other)?)).filter(|_| other != written))
                } else {
                    let stale_read = self.use_after(write, Origin::Made(result));
                    stale_read.filter(|_| !require_apart(&self.roots(written), &roots)).map(|read| (written, read))
                };
                if let Some((other, read)) = seen {
                    return Err(self.refuse(call, result, other, write, read));
                }
            }
        }

        for &call in &self.function.calls {
            for &(written, copied) in &self.summary_of(call).must_differ {
                if !require_apart(&self.passed_as(call, written), &self.passed_as(call, copied)) {
                    let cause = msg!(
                        "this call may pass it the same memory twice, and it writes that while it uses a result that would be a copy of it"
                    );
                    return Err(refusal(self.ir, self.callee(call), call, cause));
                }
            }
        }
        must_differ.retain(|(a, b)| a != b);
        Ok(must_differ)
    }

    /// An op at or after `write` that may read `origin`. What outlives the function is read when that ends.
    fn use_after(&self, write: Op, origin: Origin) -> Option<Op> {
        let accesses = self.buffers.accesses(origin);
        let mut reads = accesses.iter().filter(|access| may_read(access.kind)).map(|access| access.op);
        let outlives = is_outside(&origin) || accesses.iter().any(|access| access.kind == AccessKind::Escape);
        reads
            .find(|&read| read == write || self.sequence.may_follow(self.ir, write, read))
            .or(outlives.then_some(self.function.op))
    }

    fn callee(&self, call: Op) -> Op {
        self.graph.target(call).map_or(call, |(_, callee)| callee.op)
    }

    fn refuse(&self, call: Op, result: Value, other: Origin, write: Op, read: Op) -> Diagnostic {
        let ir = self.ir;
        let other = other.describe(ir, self.function.op);
        let cause = msg!("{} would no longer share memory with {}, and this caller can tell", result, other);
        let used = if read == self.function.op {
            msg!("the other outlives this function")
        } else {
            msg!("the other is used here")
        };
        refusal(ir, self.callee(call), call, cause)
            .note(ir.loc(write), msg!("one is written here"))
            .note(ir.loc(read), used)
    }

    /// Adds what the converted results of `return_op` share, with the outside and with each other.
    pub(super) fn summarise_results(&self, return_op: Op, summary: &mut Summary) {
        let mut holders = BTreeMap::<Origin, Vec<usize>>::new();
        for (position, (&value, &fate)) in self.ir.operands(return_op).iter().zip(&self.function.fates).enumerate() {
            let roots = if fate == Fate::Converted { self.roots_of(value) } else { BTreeSet::new() };
            for root in roots.into_iter().filter(|&root| !root.is_constant(self.ir)) {
                if is_outside(&root) {
                    summary.results_shared_with.insert((position, root));
                }
                let others = holders.entry(root).or_default();
                summary.shared_results.extend(others.iter().flat_map(|&other| [(position, other), (other, position)]));
                others.push(position);
            }
        }
    }
}

fn is_outside(origin: &Origin) -> bool {
    !matches!(origin, Origin::Made(_))
}

fn may_write(kind: AccessKind) -> bool {
    matches!(kind, AccessKind::Write | AccessKind::Lend | AccessKind::Escape)
}

fn may_read(kind: AccessKind) -> bool {
    matches!(kind, AccessKind::Read | AccessKind::Return | AccessKind::Lend | AccessKind::Escape)
}
