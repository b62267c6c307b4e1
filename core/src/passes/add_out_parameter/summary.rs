//! What each function does to memory, as its callers see it.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use super::calls::{CallGraph, Function, arguments};
use super::sharing::Sharing;
use super::signature::Fate;
use crate::analysis::{AccessKind, Behaviour, Buffers, Origin, Subject};
use crate::dialects::func;
use crate::ir::{Ir, Op, Result};

/// Ops whose meaning depends on where a buffer is, which moving it into an out-parameter would change.
const ADDRESS_OPS: [&str; 2] = ["memref.assume_alignment", "memref.extract_aligned_pointer_as_index"];

/// Its origins are arguments, globals and unknown memory: never what the function makes.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Summary {
    pub(super) accesses: BTreeSet<(Origin, AccessKind)>,
    /// Results, each with memory that it may have shared before it got an out-parameter.
    pub(super) results_shared_with: BTreeSet<(usize, Origin)>,
    /// Pairs of results that may have shared memory with each other.
    pub(super) shared_results: BTreeSet<(usize, usize)>,
    /// Pairs that must not be the same memory: the first is written while a copy of the second is in use.
    pub(super) must_differ: BTreeSet<(Origin, Origin)>,
}

/// The buffers of each function, as they will be once its callees are converted.
/// Refuses if a caller could tell that a result has stopped sharing memory.
pub(super) fn analyse<'a>(ir: &'a Ir, graph: &'a CallGraph) -> Result<impl Iterator<Item = Buffers>> {
    let count = graph.functions.len();
    let buffers_of = |function: &Function, summaries: &[Summary]| {
        Buffers::of(ir, function.op, &|op| describe(ir, graph, summaries, op))
    };
    let (mut summaries, mut memory) = (vec![Summary::default(); count], FxHashMap::default());
    let mut is_pending: Vec<bool> =
        graph.functions.iter().map(|it| !it.calls.is_empty() || !it.callers.is_empty()).collect();
    let mut pending: VecDeque<usize> = (0..count).filter(|&number| is_pending[number]).collect();
    // Summaries only grow, so recursion ends at a fixed point.
    while let Some(number) = pending.pop_front() {
        is_pending[number] = false;
        let function = &graph.functions[number];
        let buffers = buffers_of(function, &summaries);
        let summary = summarise(ir, graph, &summaries, function, &buffers)?;
        memory.insert(number, buffers);
        if summary != std::mem::replace(&mut summaries[number], summary.clone()) {
            pending
                .extend(function.callers.iter().filter(|&&caller| !std::mem::replace(&mut is_pending[caller], true)));
        }
    }
    // A function that stands alone waits until it is asked for, so that not all are in memory at once.
    let functions = graph.functions.iter().enumerate();
    Ok(functions
        .map(move |(number, function)| memory.remove(&number).unwrap_or_else(|| buffers_of(function, &summaries))))
}

fn summarise(
    ir: &Ir,
    graph: &CallGraph,
    summaries: &[Summary],
    function: &Function,
    buffers: &Buffers,
) -> Result<Summary> {
    let mut summary = Summary::default();
    if ir.body(function.op).is_none() {
        let inputs = 0..ir.signature(function.op).inputs.len();
        summary.accesses.extend(inputs.map(|position| (Origin::Argument(position), AccessKind::Lend)));
        return Ok(summary);
    }
    for (origin, access) in buffers.all_accesses().filter(|(origin, _)| !matches!(origin, Origin::Made(_))) {
        let is_copied = |(&value, &fate)| Some(value) == access.through && fate == Fate::Converted;
        match access.kind {
            AccessKind::Return if !ir.operands(access.op).iter().zip(&function.fates).any(is_copied) => {}
            AccessKind::Return => _ = summary.accesses.insert((origin, AccessKind::Read)),
            kind => _ = summary.accesses.insert((origin, kind)),
        }
    }
    let sharing = Sharing::new(ir, graph, summaries, function, buffers);
    summary.must_differ = sharing.check()?;
    func::returns(ir, function.op).into_iter().for_each(|op| sharing.summarise_results(op, &mut summary));
    Ok(summary)
}

/// What the alias analysis cannot know from an op's definition.
fn describe(ir: &Ir, graph: &CallGraph, summaries: &[Summary], op: Op) -> Option<Behaviour> {
    match ir.op_name(op) {
        func::CALL | func::CALL_INDIRECT => {
            graph.target(op).map(|(number, callee)| describe_call(ir, op, &callee.fates, &summaries[number]))
        }
        "memref.get_global" => {
            let global = graph.symbols.resolve(ir, op, ir.prop(op, "name")?)?;
            Some(Behaviour {
                flows: vec![(Subject::Origin(Origin::Global(global)), ir.result(op))],
                ..Behaviour::default()
            })
        }
        name if ADDRESS_OPS.contains(&name) => {
            let buffer = Subject::Value(ir.operand(op, 0));
            let kind = if ir.view_source(ir.result(op)).is_some() { AccessKind::Pin } else { AccessKind::Escape };
            Some(Behaviour { accesses: vec![(buffer, kind)], flows: vec![(buffer, ir.result(op))] })
        }
        _ => None,
    }
}

fn describe_call(ir: &Ir, call: Op, fates: &[Fate], callee: &Summary) -> Behaviour {
    let flow = |(&result, &fate)| match fate {
        Fate::Converted => (Subject::Origin(Origin::Made(result)), result),
        Fate::HandedBack(position) => (Subject::Value(arguments(ir, call)[position]), result),
        Fate::Kept => (Subject::Origin(Origin::Unknown), result),
    };
    Behaviour {
        accesses: callee.accesses.iter().map(|&(origin, kind)| (in_caller(ir, call, origin), kind)).collect(),
        flows: ir.results(call).iter().zip(fates).map(flow).collect(),
    }
}

/// What a callee's `origin` is to the function that makes `call`.
pub(super) fn in_caller(ir: &Ir, call: Op, origin: Origin) -> Subject {
    match origin {
        Origin::Argument(position) => Subject::Value(arguments(ir, call)[position]),
        other => Subject::Origin(other),
    }
}
