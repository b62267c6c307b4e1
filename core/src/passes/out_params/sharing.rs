//! Memory that a call's result used to share, and whether the caller could tell that it no longer does.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::calls::Fate;
use super::summary::{Context, in_caller};
use crate::analysis::{Access, AccessKind, Origin, Subject};
use crate::ir::{Diagnostic, Op, Result, Value, msg};

/// The origins of one function that may have been the same memory before its callees were converted.
pub(super) struct Sharing<'a> {
    cx: &'a Context<'a>,
    /// For each result of a call, all that it may have been and no longer is. The relation is transitive, but not
    /// symmetric: two inputs do not become one because a result may have been either.
    was: BTreeMap<Value, BTreeSet<Origin>>,
}

/// The ops that may read each origin that has been asked about.
type Reads = FxHashMap<Origin, Vec<Op>>;

impl<'a> Sharing<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        let mut sharing = Sharing { cx, was: BTreeMap::new() };
        while cx.function.calls.iter().fold(false, |grew, &call| sharing.learn_from(call) | grew) {}
        sharing
    }

    fn learn_from(&mut self, call: Op) -> bool {
        let (ir, results) = (self.cx.ir, self.cx.ir.results(call));
        let Some((summary, (_, callee))) = self.cx.summary_of(call).zip(self.cx.graph.target(call)) else {
            return false;
        };
        let is_converted = |position: usize| callee.fates[position] == Fate::Converted;
        let mut grew = false;
        for (position, returned) in summary.results.iter().enumerate() {
            let outside = returned.outside.iter().filter(|origin| is_converted(position) && !origin.is_constant(ir));
            let siblings = returned.siblings.iter().filter(|&&other| is_converted(position) || is_converted(other));
            let subjects = outside.map(|&origin| in_caller(ir, call, origin));
            let subjects = subjects.chain(siblings.map(|&other| Subject::Origin(Origin::Made(results[other]))));
            for origin in subjects.flat_map(|subject| self.roots_of(subject)).collect::<Vec<_>>() {
                grew |= self.was.entry(results[position]).or_default().insert(origin);
            }
        }
        grew
    }

    /// What `subject` may refer to, and all that that may have been. Memory that has escaped may be any unknown memory.
    pub(super) fn roots_of(&self, subject: Subject) -> BTreeSet<Origin> {
        let buffers = self.cx.buffers;
        let roots = buffers.origins_of([subject], |_| true).into_iter().flat_map(|origin| {
            let earlier = origin.made().and_then(|value| self.was.get(&value));
            let escaped = buffers.first_access(origin, AccessKind::Escape).map(|_| Origin::Unknown);
            earlier.into_iter().flatten().copied().chain([origin]).chain(escaped)
        });
        roots.collect()
    }

    /// Refuses if a write that was seen through another name no longer is. Gives the pairs that the function's own
    /// callers must keep apart for that to stay so.
    pub(super) fn check(&self) -> Result<BTreeSet<(Origin, Origin)>> {
        let (ir, buffers) = (self.cx.ir, self.cx.buffers);
        let (mut must_differ, mut reads) = (BTreeSet::new(), Reads::default());
        let mut require_apart = |written: Subject, copied: &BTreeSet<Origin>| {
            let written = self.roots_of(written);
            let outside = |origins: &BTreeSet<Origin>| origins.iter().copied().filter(is_outside).collect::<Vec<_>>();
            outside(&written).into_iter().for_each(|a| must_differ.extend(outside(copied).into_iter().map(|b| (a, b))));
            written.is_disjoint(copied)
        };

        let all_writes: Vec<Access> = buffers.all_accesses().iter().copied().filter(|it| may_write(it.kind)).collect();
        for (&result, shared) in &self.was {
            let (Some(call), own) = (ir.defining_op(result), Origin::Made(result)) else { continue };
            let is_later_write = |it: &Access| may_write(it.kind) && self.cx.sequence.may_follow(ir, call, it.op);
            let is_written = WRITES.into_iter().any(|kind| buffers.first_access(own, kind).is_some());
            let own_accesses = if is_written { buffers.accesses(own) } else { Vec::new() };
            for write in own_accesses.into_iter().filter(is_later_write) {
                for &other in shared.iter().filter(|&&other| other != own) {
                    if let Some(read) = self.use_after(write.op, other, &mut reads) {
                        return Err(self.refuse(call, result, other, write.op, read));
                    }
                }
            }
            let writes = all_writes.iter().copied().filter(is_later_write);
            let missed = writes.filter_map(|it| Some((it.through, (it.op, self.use_after(it.op, own, &mut reads)?))));
            let roots = self.roots_of(Subject::Origin(own));
            for (written, (write, read)) in BTreeMap::from_iter(buffers.first_reached(missed)) {
                if written != own && !require_apart(Subject::Origin(written), &roots) {
                    return Err(self.refuse(call, result, written, write, read));
                }
            }
        }

        for &call in &self.cx.function.calls {
            for &(written, copied) in self.cx.summary_of(call).into_iter().flat_map(|it| &it.must_differ) {
                if !require_apart(in_caller(ir, call, written), &self.roots_of(in_caller(ir, call, copied))) {
                    let cause = msg!(
                        "this call may pass it the same memory twice, and it writes that while it uses a result that would be a copy of it"
                    );
                    return Err(self.cx.graph.refuse_call(ir, call, cause));
                }
            }
        }
        must_differ.retain(|(a, b)| a != b);
        Ok(must_differ)
    }

    /// An op at or after `write` that may read `origin`. What outlives the function is read when that ends.
    fn use_after(&self, write: Op, origin: Origin, reads: &mut Reads) -> Option<Op> {
        let Context { ir, buffers, sequence, function, .. } = self.cx;
        let find = || buffers.accesses(origin).into_iter().filter(|it| may_read(it.kind)).map(|it| it.op).collect();
        let outlives = is_outside(&origin) || buffers.first_access(origin, AccessKind::Escape).is_some();
        let mut reads = reads.entry(origin).or_insert_with(find).iter().copied();
        reads.find(|&read| read == write || sequence.may_follow(ir, write, read)).or(outlives.then_some(function.op))
    }

    fn refuse(&self, call: Op, result: Value, other: Origin, write: Op, read: Op) -> Diagnostic {
        let (ir, function) = (self.cx.ir, self.cx.function.op);
        let other = other.describe(ir, function);
        let cause = msg!("{} would no longer share memory with {}, and this caller can tell", result, other);
        let used =
            if read == function { msg!("the other outlives this function") } else { msg!("the other is used here") };
        let refused = self.cx.graph.refuse_call(ir, call, cause);
        refused.note(ir.loc(write), msg!("one is written here")).note(ir.loc(read), used)
    }
}

fn is_outside(origin: &Origin) -> bool {
    origin.made().is_none()
}

const WRITES: [AccessKind; 3] = [AccessKind::Write, AccessKind::Lend, AccessKind::Escape];

fn may_write(kind: AccessKind) -> bool {
    WRITES.contains(&kind)
}

fn may_read(kind: AccessKind) -> bool {
    matches!(kind, AccessKind::Read | AccessKind::Return | AccessKind::Lend | AccessKind::Escape)
}
