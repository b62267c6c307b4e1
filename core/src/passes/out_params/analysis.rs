//! Works out the summary of each function from those of its callees.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::{CallGraph, Fate, Function};
use super::sharing::Sharing;
use super::summary::{Context, Returned, Summary};
use crate::analysis::{AccessKind, Buffers, Origin, Subject};
use crate::dialects::function_like::{ARG_ATTRS, RESULT_ATTRS};
use crate::ir::{Ir, Op, Result};

pub struct Analysis<'a> {
    ir: &'a Ir,
    graph: &'a CallGraph,
    summaries: Vec<Summary>,
    /// Those of the functions that call or are called. Any other waits until it is asked for, to save memory.
    buffers: FxHashMap<usize, Buffers>,
    /// The results that a caller in the module frees, by function and position.
    freed: FxHashSet<(Op, usize)>,
}

impl<'a> Analysis<'a> {
    /// Refuses if a caller could tell that a result has stopped sharing memory.
    pub fn new(ir: &'a Ir, graph: &'a CallGraph) -> Result<Analysis<'a>> {
        let (summaries, (buffers, freed)) = (graph.functions.iter().map(Summary::empty).collect(), Default::default());
        let mut analysis = Analysis { ir, graph, summaries, buffers, freed };
        let mut is_pending: Vec<bool> =
            graph.functions.iter().map(|it| !it.calls.is_empty() || !it.callers.is_empty()).collect();
        let mut pending: VecDeque<usize> = graph.callees_first().filter(|&number| is_pending[number]).collect();
        // Summaries only grow, so recursion ends at a fixed point.
        while let Some(number) = pending.pop_front() {
            is_pending[number] = false;
            let function = &graph.functions[number];
            let buffers = analysis.buffers_of(function);
            let summary = summarise(&Context::new(ir, graph, &analysis.summaries, function, &buffers))?;
            analysis.buffers.insert(number, buffers);
            if summary != analysis.summaries[number] {
                analysis.summaries[number] = summary;
                let callers = function.callers.iter();
                pending.extend(callers.filter(|&&caller| !std::mem::replace(&mut is_pending[caller], true)));
            }
        }
        analysis.find_freed_results();
        Ok(analysis)
    }

    /// Makes a plan for each function of the call graph. `plan` also learns which of its results a caller frees.
    pub fn plan_each<T>(mut self, plan: impl Fn(&Context, &dyn Fn(usize) -> bool) -> Result<T>) -> Result<Vec<T>> {
        let functions = self.graph.functions.iter().enumerate();
        let plans = functions.map(|(number, function)| {
            let buffers = self.buffers.remove(&number).unwrap_or_else(|| self.buffers_of(function));
            let is_freed = |position| self.freed.contains(&(function.op, position));
            plan(&Context::new(self.ir, self.graph, &self.summaries, function, &buffers), &is_freed)
        });
        plans.collect()
    }

    fn buffers_of(&self, function: &Function) -> Buffers {
        let describe = |call| {
            let (number, callee) = self.graph.target(call)?;
            Some(self.summaries[number].describe_call(self.ir, call, &callee.fates))
        };
        Buffers::of(self.ir, function.op, &self.graph.symbols, &describe)
    }

    /// A result is freed if a caller frees it, or returns it as a result that is freed.
    fn find_freed_results(&mut self) {
        let (ir, graph) = (self.ir, self.graph);
        let mut pending: BTreeSet<usize> = self.buffers.keys().copied().collect();
        while let Some(number) = pending.pop_last() {
            let (function, buffers) = (graph.functions[number].op, &self.buffers[&number]);
            let frees = buffers.all_accesses().iter().filter(|it| it.kind == AccessKind::Free).map(|it| it.through);
            let returned = ir.returns(function).into_iter().flat_map(|op| ir.operands(op).iter().enumerate());
            let returned = returned.filter(|&(position, _)| self.freed.contains(&(function, position)));
            let origins = buffers.origins_of(frees.chain(returned.map(|(_, &it)| Subject::Value(it))), |_| true);
            for value in origins.into_iter().filter_map(Origin::made) {
                if let Some((number, callee)) = ir.defining_op(value).and_then(|call| graph.target(call))
                    && self.freed.insert((callee.op, ir.value_position(value)))
                {
                    pending.insert(number);
                }
            }
        }
    }
}

fn summarise(cx: &Context) -> Result<Summary> {
    if cx.ir.body(cx.function.op).is_none() {
        return Ok(summarise_declaration(cx.ir, cx.function.op));
    }
    let sharing = Sharing::new(cx);
    let mut summary = Summary { must_differ: sharing.check()?, ..Summary::empty(cx.function) };
    if !cx.function.callers.is_empty() {
        summary.accesses = accesses_to_outside(cx);
        cx.returns.iter().for_each(|&op| summarise_results(cx, &sharing, op, &mut summary.results));
    }
    Ok(summary)
}

/// An external function may read and write what it is passed. As in MLIR's convention for calls, it does not free or
/// keep that, and each buffer that it returns is a new one.
fn summarise_declaration(ir: &Ir, function: Op) -> Summary {
    let signature = ir.signature(function);
    let alignment = |prop, position| {
        let attr = ir.lookup(ir.signature_attrs(function, prop, position), "llvm.align")?;
        u64::try_from(ir.as_int(attr)?).ok().filter(|alignment| alignment.is_power_of_two())
    };
    let accesses = (0..signature.inputs.len()).flat_map(|position| {
        let kinds = [AccessKind::Lend].into_iter().chain(alignment(ARG_ATTRS, position).map(AccessKind::Align));
        kinds.map(move |kind| (Origin::Argument(position), kind))
    });
    let returned = |position| Returned {
        is_made: true,
        is_external: true,
        alignment: alignment(RESULT_ATTRS, position),
        ..Returned::default()
    };
    let results = (0..signature.results.len()).map(returned).collect();
    Summary { accesses: accesses.collect(), results, must_differ: BTreeSet::new() }
}

fn accesses_to_outside(cx: &Context) -> BTreeSet<(Origin, AccessKind)> {
    let mut by_kind = BTreeMap::<AccessKind, Vec<Subject>>::new();
    for access in cx.buffers.all_accesses().iter().filter(|access| access.kind != AccessKind::Return) {
        by_kind.entry(access.kind).or_default().push(access.through);
    }
    let returned = cx.returns.iter().flat_map(|&op| cx.ir.operands(op).iter().zip(&cx.function.fates));
    let copied = returned.filter(|(_, fate)| **fate == Fate::Converted).map(|(&value, _)| Subject::Value(value));
    by_kind.entry(AccessKind::Read).or_default().extend(copied);
    let accesses = by_kind.into_iter().flat_map(|(kind, subjects)| {
        cx.buffers.origins_of(subjects, |_| true).into_iter().map(move |origin| (origin, kind))
    });
    accesses.filter(|(origin, _)| origin.made().is_none()).collect()
}

/// Adds what the buffers that `return_op` gives may be.
fn summarise_results(cx: &Context, sharing: &Sharing, return_op: Op, results: &mut [Returned]) {
    let (ir, fates) = (cx.ir, &cx.function.fates);
    let mut holders = BTreeMap::<Origin, Vec<usize>>::new();
    for (position, &value) in ir.operands(return_op).iter().enumerate() {
        let (fate, returned) = (fates[position], &mut results[position]);
        if matches!(fate, Fate::HandedBack(_) | Fate::InputView(_)) {
            continue;
        }
        let direct = cx.buffers.origins(value);
        for root in sharing.roots_of(Subject::Value(value)) {
            returned.alignment = returned.alignment.max(cx.alignment(root));
            if !root.is_constant(ir) {
                holders.entry(root).or_default().push(position);
            }
            let Some(made) = root.made() else {
                returned.outside.insert(root);
                returned.is_unowned |= root.is_constant(ir);
                continue;
            };
            returned.is_made = true;
            returned.is_external |= cx.returned(made).is_some_and(|earlier| earlier.is_external);
            // What was returned only by way of a call's result is freed by the pass, unless the program may free it.
            let is_in_doubt =
                direct.binary_search(&root).is_err() && (cx.taker(root).is_some() || !cx.is_allocation(made, false));
            returned.is_unowned |= is_in_doubt
                || cx.returned(made).is_some_and(|earlier| earlier.is_unowned)
                || ir.defining_op(made).is_some_and(|op| ir.allocates_on_stack(op))
                || fate == Fate::Converted && cx.keeper(root).is_some();
            returned.needs_alignment |= !cx.is_visible_outside() && cx.relies_on_address(root).is_some();
        }
    }
    for positions in holders.into_values().collect::<BTreeSet<_>>() {
        for &position in &positions {
            let others = positions.iter().copied().filter(|&other| other != position);
            results[position].is_unowned |= others.clone().any(|other| fates[other] == Fate::Kept);
            results[position].siblings.extend(others);
        }
    }
}
