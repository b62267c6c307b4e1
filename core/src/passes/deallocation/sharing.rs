//! Calls that could tell if a result became a copy.
//!
//! A function that does not own what it returns gives a copy. Where a caller in the module writes the one and then uses
//! the other, it calls a function that returns the buffer itself, with an ownership flag.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ownership::{Plan, changeable_functions, returns_out_parameter};
use super::summaries::Summaries;
use crate::analysis::{Access, AccessKind, Buffers, Sequence, Subject};
use crate::interfaces::Callee;
use crate::ir::{Attr, AttrKind, Ir, Mapping, Op, OpParts, Trait, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

/// On the private copy of a function that exists so that its results are not copied.
pub const SHARES_RESULTS: &str = "backview.shares_results";

/// The results of `op`, if it is a call, that its callee may have to copy although they share memory.
fn shared_results(ir: &Ir, summaries: &Summaries, op: Op) -> Vec<Value> {
    let Some((Callee::Symbol(_), callee)) = ir.callee(op).zip(summaries.callee(ir, op)) else { return Vec::new() };
    let may_be_copied = |&position: &usize| {
        let is_own = |&it: &Op| ir.is_allocation(ir.view_root(ir.operand(it, position)));
        !returns_out_parameter(ir, callee, position) && !ir.returns(callee).iter().all(is_own)
    };
    summaries.shared_results(callee).filter(may_be_copied).map(|position| ir.results(op)[position]).collect()
}

/// The calls in `function` after which it matters that a result shares memory.
pub fn observant_calls(ir: &Ir, summaries: &Summaries, function: Op) -> Vec<Op> {
    let calls = ir.descendants(function).map(|op| (op, shared_results(ir, summaries, op)));
    let calls: Vec<_> = calls.filter(|(_, results)| !results.is_empty()).collect();
    if calls.is_empty() {
        return Vec::new();
    }
    let caller = Caller::new(ir, summaries.buffers(function));
    let can_tell = |(call, results): &(Op, Vec<Value>)| results.iter().any(|&result| caller.can_tell(*call, result));
    calls.into_iter().filter(can_tell).map(|(call, _)| call).collect()
}

struct Caller<'a> {
    ir: &'a Ir,
    buffers: &'a Buffers,
    sequence: Sequence,
    targets: FxHashMap<Subject, Vec<Value>>,
}

impl<'a> Caller<'a> {
    fn new(ir: &'a Ir, buffers: &'a Buffers) -> Self {
        let mut targets = FxHashMap::<_, Vec<Value>>::default();
        buffers.flows().iter().for_each(|&(source, target)| targets.entry(source).or_default().push(target));
        Caller { ir, buffers, sequence: Sequence::default(), targets }
    }

    fn can_tell(&self, call: Op, result: Value) -> bool {
        let origins = self.buffers.origins(result);
        let outlives = origins.iter().any(|origin| origin.made().is_none());
        let of_copy = self.later_accesses(call, vec![Subject::Value(result)], None);
        let of_original = self.later_accesses(call, origins.into_iter().map(Subject::Origin).collect(), Some(result));
        let is_seen = |write: &Access, others: &[Access]| {
            others.iter().any(|other| other.op == write.op || self.sequence.may_follow(self.ir, write.op, other.op))
        };
        let changes = |access: &&Access| !matches!(access.kind, AccessKind::Read | AccessKind::Return);
        of_copy.iter().filter(changes).any(|it| outlives || it.kind == AccessKind::Escape || is_seen(it, &of_original))
            || of_original.iter().filter(changes).any(|write| is_seen(write, &of_copy))
    }

    /// What may be done after `call` to the elements of `pending` and their aliases, but not by way of `barrier`.
    fn later_accesses(&self, call: Op, mut pending: Vec<Subject>, barrier: Option<Value>) -> Vec<Access> {
        let mut reached: FxHashSet<Subject> = pending.iter().copied().collect();
        while let Some(subject) = pending.pop() {
            let next = self.targets.get(&subject).into_iter().flatten().filter(|&&it| Some(it) != barrier);
            pending.extend(next.map(|&it| Subject::Value(it)).filter(|&it| reached.insert(it)));
        }
        let touches_elements = |access: &Access| match access.kind {
            AccessKind::Layout | AccessKind::Align(_) | AccessKind::Address => false,
            // The pass replaces a plain free, and cannot do that for a callee's.
            AccessKind::Free => self.ir.callee(access.op).is_some(),
            _ => true,
        };
        let counts = |access: &Access| {
            reached.contains(&access.through)
                && touches_elements(access)
                && self.sequence.may_follow(self.ir, call, access.op)
        };
        self.buffers.all_accesses().iter().copied().filter(counts).collect()
    }
}

/// Has each of `calls` go to a function with dynamic ownership, and so those that such a function makes.
pub fn keep_shared(rw: &mut Rewriter, summaries: &Summaries, mut calls: Vec<Op>, plan: &mut Plan) {
    if calls.is_empty() {
        return;
    }
    let (changeable, mut versions) = (changeable_functions(rw), FxHashMap::default());
    calls.reverse();
    while let Some(call) = calls.pop() {
        let Some(callee) = summaries.callee(rw, call) else { continue };
        rw.focus(call);
        let version = *versions.entry(callee).or_insert_with(|| {
            let version = if changeable.contains(&callee) { callee } else { private_copy(rw, callee, plan) };
            plan.dynamic.insert(version);
            calls.extend(rw.descendants(version).filter(|&op| !shared_results(rw, summaries, op).is_empty()));
            version
        });
        let name = rw.symbol_name(version).unwrap_or_default().to_owned();
        if version != callee {
            rw.set_prop(call, "callee", rw.make_attr(AttrKind::SymbolRef(vec![rw.name(&name)])));
        }
        rw.step("Keep a result shared", |_| {
            msg!(
                "A write after this call must show in memory that its result shares, so a copy will not do. `@{}` \
                 returns the buffer itself, and says who owns it.",
                &name
            )
        });
    }
}

/// Callers outside the module keep the function as it is.
fn private_copy(rw: &mut Rewriter, function: Op, plan: &mut Plan) -> Op {
    let mut mapping = Mapping::default();
    let body = rw.clone_region(rw.regions(function)[0], &mut mapping);
    let copy = rw.assemble_op(OpParts { regions: &[body], origin: Some(function), ..rw.bare_parts(function) });
    let table = rw.enclosing(function, Trait::SymbolTable).unwrap_or(rw.root());
    let name = rw.unused_symbol(table, &format!("{}_shared", rw.symbol_name(function).unwrap_or_default()));
    rw.set_prop(copy, "sym_name", rw.string_attr(&name));
    rw.set_prop(copy, "sym_visibility", rw.string_attr("private"));
    rw.set_attr(copy, SHARES_RESULTS, Attr::UNIT);
    rw.move_op(copy, Cursor::after(rw, function));
    let copies: Vec<Value> = plan.manual.iter().map(|&buffer| mapping.value(buffer)).collect();
    plan.manual.extend(copies);
    copy
}
