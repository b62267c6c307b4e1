//! What each function does to its caller's memory, and which memory it may give back.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::analysis::{
    Access, AccessKind, Behaviour, Buffers, EffectKind, Origin, Subject, strongly_connected_components,
};
use crate::ir::{Ir, Op, Symbols};

#[derive(Default, PartialEq)]
struct Summary {
    /// To arguments and globals.
    accesses: BTreeSet<(Origin, AccessKind)>,
    results: Vec<Returned>,
}

/// The memory that one result may share.
#[derive(Clone, Default, PartialEq)]
struct Returned {
    /// Arguments and globals that can be written.
    outside: BTreeSet<Origin>,
    /// The other results that it may be the same allocation as.
    siblings: BTreeSet<usize>,
}

/// The given functions and all that they call, as they are before deallocation.
pub struct Summaries {
    functions: FxHashMap<Op, (Summary, Buffers)>,
    symbols: Symbols,
}

impl Summaries {
    pub fn of(ir: &Ir, functions: &[Op]) -> Summaries {
        let mut all = Summaries { functions: FxHashMap::default(), symbols: Symbols::default() };
        let (mut reached, mut pending, mut callees) =
            (Vec::new(), functions.to_vec(), FxHashMap::<Op, Vec<Op>>::default());
        while let Some(function) = pending.pop() {
            callees.entry(function).or_insert_with(|| {
                let called: Vec<Op> = ir.descendants(function).filter_map(|op| all.callee(ir, op)).collect();
                reached.push(function);
                pending.extend(&called);
                called
            });
        }
        for group in strongly_connected_components(&reached, |function| &callees[&function][..]) {
            let is_recursive = group.len() > 1 || callees[&group[0]].contains(&group[0]);
            while group.iter().fold(false, |grew, &function| all.renew(ir, function) | grew) && is_recursive {}
        }
        all
    }

    /// The result of a call has itself as an origin, beside all that it may share.
    pub fn buffers(&self, function: Op) -> &Buffers {
        &self.functions[&function].1
    }

    /// The function with a body that `op` calls.
    pub fn callee(&self, ir: &Ir, op: Op) -> Option<Op> {
        ir.resolve_callable(op, &self.symbols).filter(|&callee| ir.body(callee).is_some())
    }

    /// The positions of the results of `function` that may share memory with something else.
    pub fn shared_results(&self, function: Op) -> impl Iterator<Item = usize> {
        let results = self.functions.get(&function).into_iter().flat_map(|(summary, _)| &summary.results);
        results.enumerate().filter(|(_, it)| **it != Returned::default()).map(|(position, _)| position)
    }

    /// Tells whether the summary has changed.
    fn renew(&mut self, ir: &Ir, function: Op) -> bool {
        let buffers = Buffers::of(ir, function, &self.symbols, &|call| Some(self.describe(ir, call)));
        let summary = summarize(ir, function, &buffers);
        let is_new = self.functions.get(&function).is_none_or(|(old, _)| *old != summary);
        self.functions.insert(function, (summary, buffers));
        is_new
    }

    fn describe(&self, ir: &Ir, call: Op) -> Behaviour {
        let (arguments, results) = (ir.call_arguments(call), ir.results(call));
        let in_caller = |origin| match origin {
            Origin::Argument(position) => Subject::Value(arguments[position]),
            other => Subject::Origin(other),
        };
        let made = |position: usize| Subject::Origin(Origin::Made(results[position]));
        let flows = results.iter().enumerate().map(|(position, &result)| (made(position), result)).collect();
        let mut behaviour = Behaviour { accesses: Vec::new(), flows };
        let Some(callee) = self.callee(ir, call) else {
            behaviour.accesses.extend(arguments.iter().map(|&it| (Subject::Value(it), AccessKind::Lend)));
            return behaviour;
        };
        if let Some((summary, _)) = self.functions.get(&callee) {
            behaviour.accesses.extend(summary.accesses.iter().map(|&(origin, kind)| (in_caller(origin), kind)));
            for (Returned { outside, siblings }, &result) in summary.results.iter().zip(results) {
                let shared = outside.iter().map(|&it| in_caller(it)).chain(siblings.iter().map(|&it| made(it)));
                behaviour.flows.extend(shared.map(|source| (source, result)));
            }
        }
        behaviour
    }
}

/// Whether `access` puts a buffer into memory, from where it may be loaded at any later time.
pub fn is_store(ir: &Ir, access: &Access) -> bool {
    let writes = |op| ir.effect_kinds(op).is_some_and(|kinds| kinds.has(EffectKind::Write));
    access.kind == AccessKind::Escape && (ir.callee(access.op).is_some() || writes(access.op))
}

/// Whether `op` frees a base buffer under a condition, as the pipeline does and people do not. Its flag never holds for
/// an argument.
pub fn is_flagged_free(ir: &Ir, op: Op) -> bool {
    let is_base = |buffer| ir.defined_by(buffer, "memref.extract_strided_metadata").is_some();
    ir.freed_buffer(op).is_some_and(is_base) && ir.parent_op(op).is_some_and(|parent| ir.runs_one_region_once(parent))
}

/// Whether `access` frees memory that is not the function's own.
fn frees_for_others(ir: &Ir, buffers: &Buffers, access: &Access) -> bool {
    let is_foreign = |buffer| buffers.origins(buffer).iter().all(|origin| origin.made().is_none());
    ir.callee(access.op).is_some()
        || !is_flagged_free(ir, access.op) && ir.freed_buffer(access.op).is_some_and(is_foreign)
}

fn summarize(ir: &Ir, function: Op, buffers: &Buffers) -> Summary {
    use AccessKind::{Escape, Free, Lend, Read, Write};
    let is_outside = |origin: &Origin| matches!(origin, Origin::Argument(_) | Origin::Global(_));
    let mut summary = Summary::default();
    for kind in [Read, Write, Lend, Free, Escape] {
        let counts = |access: &&Access| match kind {
            _ if access.kind != kind => false,
            Free => frees_for_others(ir, buffers, access),
            Escape => is_store(ir, access),
            _ => true,
        };
        let reached = buffers.origins_of(buffers.all_accesses().iter().filter(counts).map(|it| it.through), |_| true);
        summary.accesses.extend(reached.into_iter().filter(is_outside).map(|origin| (origin, kind)));
    }
    for op in ir.returns(function) {
        let values = ir.operands(op);
        let origins: Vec<Vec<Origin>> = values.iter().map(|&value| buffers.origins(value)).collect();
        summary.results.resize(values.len(), Returned::default());
        for (position, returned) in summary.results.iter_mut().enumerate() {
            let own = &origins[position];
            returned.outside.extend(own.iter().filter(|it| is_outside(it) && !it.is_constant(ir)));
            let shares = |&other: &usize| origins[other].iter().any(|it| it.made().is_some() && own.contains(it));
            returned.siblings.extend((0..values.len()).filter(|&other| other != position).filter(shares));
        }
    }
    summary
}
