//! The decisions for one function: which operands are used in place, and what follows for its loops and its callers.

use rustc_hash::FxHashMap;

use super::alias_sets::AliasSets;
use super::conflicts::{Conflict, Judge};
use super::survey::{OperandId, Survey, TensorId, TensorOp};
use super::{Heuristic, Settings, reasons};
use crate::dialects::bufferization::TO_TENSOR;
use crate::interfaces::{ArgumentSummary, BufferRelation, BufferizationState, FunctionSummary, Lane, ResultSummary};
use crate::ir::{Ir, Op, Result, Use, Value, error, msg};

pub(super) struct Analysis {
    pub survey: Survey,
    pub sets: AliasSets,
    /// For each operand, why it is not used in place, if it is not.
    pub conflicts: Vec<Option<Conflict>>,
    /// The operands that have a conflict, in the order of the decisions.
    pub refused: Vec<OperandId>,
    /// For each tensor, the first one that is sure to have the same buffer.
    equivalents: Vec<TensorId>,
}

/// Analyzes the unit `root`. The operand `fresh` gets a new buffer whether it needs one or not.
pub(super) fn analyze(
    ir: &Ir,
    state: &BufferizationState,
    settings: &Settings,
    root: Op,
    fresh: Option<Use>,
) -> Result<Analysis> {
    let survey = Survey::of(ir, state, settings, root)?;
    if !settings.copies_before_write {
        refuse_unrestricted_tensors(ir, &survey)?;
    }
    let (mut sets, mut judge) = (AliasSets::new(&survey), Judge::new(ir, &survey));
    let (mut conflicts, mut refused) = (vec![None; survey.operands.len()], Vec::new());
    for (id, operand) in survey.operands.iter().enumerate().filter(|(_, operand)| operand.must_be_in_place) {
        while let Some(conflict) = sets.conflict(&survey, &mut judge, id) {
            if let Some(read) = judge.copy_early(conflict) {
                conflicts[read] = Some(conflict);
                continue;
            }
            let error = error!("{} cannot be bufferized: no copy can stand in for {}", operand.op, survey.value(id));
            return Err(reasons::with_notes(ir, &survey, conflict, error.at(ir.loc(operand.op))));
        }
        sets.use_in_place(&survey, id);
    }
    for id in decision_order(ir, &survey, settings.heuristic).into_iter().flat_map(|op| survey.ops[op].operands.clone())
    {
        let operand = &survey.operands[id];
        if operand.must_be_in_place || conflicts[id].is_some() {
            continue;
        }
        let is_forced = operand.writes && (settings.copies_before_write || fresh == Some(operand.slot));
        conflicts[id] = if is_forced { Some(Conflict::Forced) } else { sets.conflict(&survey, &mut judge, id) };
        match conflicts[id] {
            Some(_) => refused.push(id),
            None => sets.use_in_place(&survey, id),
        }
    }
    let equivalents = equivalents(ir, &survey, |operand| conflicts[operand].is_none());
    let mut analysis = Analysis { survey, sets, conflicts, refused, equivalents };
    if !settings.copies_before_write {
        analysis.settle_loops(ir, settings)?;
    }
    Ok(analysis)
}

fn refuse_unrestricted_tensors(ir: &Ir, survey: &Survey) -> Result {
    let is_unrestricted = |op| ir.is(op, TO_TENSOR) && ir.prop(op, "restrict").is_none() && ir.has_used_result(op);
    let Some(&TensorOp { op, .. }) = survey.ops.iter().find(|it| it.is_known && is_unrestricted(it.op)) else {
        return Ok(());
    };
    Err(error!("{} cannot be bufferized without `restrict`, the promise that no other tensor has its buffer", op)
        .at(ir.loc(op))
        .help(msg!("add `restrict`, or set `copy-before-write`")))
}

/// The positions in `survey.ops`, in the order in which their operands are decided.
fn decision_order(ir: &Ir, survey: &Survey, heuristic: Heuristic) -> Vec<usize> {
    let all = 0..survey.ops.len();
    match heuristic {
        Heuristic::BottomUp => all.rev().collect(),
        Heuristic::TopDown => all.collect(),
        Heuristic::FromTerminators => {
            let mut unseen: FxHashMap<Op, usize> = survey.ops.iter().map(|it| it.op).zip(all).collect();
            let mut order = Vec::new();
            for end in survey.ops.iter().filter(|it| ir.is_region_branch_terminator(it.op)) {
                order.extend(unseen.remove(&end.op));
                let region = survey.places[survey.places[end.place].parent].parent;
                let mut pending: Vec<TensorId> = end.operands.clone().map(|id| survey.operands[id].tensor).collect();
                while let Some(tensor) = pending.pop().map(|id| &survey.tensors[id]) {
                    let Some(number) = ir.defining_op(tensor.value).and_then(|op| unseen.remove(&op)) else { continue };
                    order.push(number);
                    let sources = tensor.sources.iter().filter(|_| tensor.place > region);
                    pending.extend(sources.map(|&(operand, _)| survey.operands[operand].tensor));
                }
            }
            let mut rest: Vec<usize> = unseen.into_values().collect();
            rest.sort_unstable_by_key(|&number| std::cmp::Reverse(survey.ops[number].place));
            [order, rest].concat()
        }
    }
}

/// For each tensor, the first one that is sure to have the same buffer.
pub(super) fn equivalents(ir: &Ir, survey: &Survey, is_in_place: impl Fn(OperandId) -> bool) -> Vec<TensorId> {
    let mut equivalents: Vec<TensorId> = (0..survey.tensors.len()).collect();
    for op in survey.ops.iter().filter(|op| op.is_known) {
        let mut is_swapped = vec![false; if op.lanes.is_empty() { 0 } else { ir.results(op.op).len() }];
        for lane in op.lanes.iter().filter(|lane| !keeps_buffer(survey, &equivalents, lane)) {
            is_swapped.get_mut(lane.position).into_iter().for_each(|flag| *flag = true);
        }
        for &result in &op.results {
            let tensor = &survey.tensors[result];
            let mut candidates = tensor.sources.iter().map(|&(operand, relation)| {
                let is_whole = match relation {
                    BufferRelation::Equivalent | BufferRelation::OneOf => true,
                    BufferRelation::Carried => {
                        is_swapped.get(ir.value_position(tensor.value)) == Some(&false)
                            && ir.type_of(tensor.value) == ir.type_of(survey.value(operand))
                    }
                    BufferRelation::Unknown => false,
                };
                (is_whole && is_in_place(operand)).then(|| equivalents[survey.operands[operand].tensor])
            });
            if let Some(first) = candidates.next().flatten().filter(|&first| candidates.all(|it| it == Some(first))) {
                equivalents[result] = first;
            }
        }
    }
    equivalents
}

fn keeps_buffer(survey: &Survey, equivalents: &[TensorId], lane: &Lane) -> bool {
    let yielded = survey.operands[survey.yielded(lane)].tensor;
    lane.argument.is_some_and(|argument| equivalents[survey.id(argument)] == equivalents[yielded])
}

impl Analysis {
    pub fn root(&self) -> Op {
        self.survey.places[0].op
    }

    /// Whether the operand gets a new buffer, into which its elements must be copied.
    pub fn copies(&self, operand: OperandId) -> bool {
        let survey = &self.survey;
        match self.conflicts[operand].filter(|_| survey.operands[operand].is_known) {
            Some(Conflict::Yield { .. }) => true,
            Some(_) => {
                survey.needs_elements(operand)
                    && !survey.tensors[survey.operands[operand].tensor].definitions.is_empty()
            }
            None => false,
        }
    }

    /// The argument of the function whose buffer `value` is sure to have.
    pub fn equivalent_argument(&self, ir: &Ir, value: Value) -> Option<usize> {
        let first = ir.is_tensor_value(value).then(|| self.equivalents[self.survey.id(value)])?;
        ir.argument_position(self.root(), self.survey.tensors[first].value)
    }

    /// Each round of a loop may write the buffers that it gets, so each must be one that nothing else can reach.
    fn settle_loops(&mut self, ir: &Ir, settings: &Settings) -> Result {
        let Analysis { survey, sets, conflicts, equivalents, .. } = self;
        for op in survey.ops.iter().filter(|op| !op.lanes.is_empty()) {
            if !settings.allows_new_buffers_in_loops
                && let Some(lane) = op.lanes.iter().find(|lane| !keeps_buffer(survey, equivalents, lane))
            {
                return Err(reasons::swapped_buffer(ir, survey, conflicts, op.op, lane));
            }
            for lanes in op.lanes.chunk_by(|left, right| ir.user(left.yielded) == ir.user(right.yielded)) {
                let end = &survey.operands[survey.yielded(&lanes[0])];
                let arguments = ir.parent_block(end.op).map_or(&[][..], |block| ir.args(block));
                // For each alias set, the tensors in it that the round gets or has handed on already.
                let mut holders = FxHashMap::<TensorId, Vec<TensorId>>::default();
                for argument in arguments.iter().filter(|&&it| ir.is_tensor_value(it)).map(|&it| survey.id(it)) {
                    holders.entry(sets.root(argument)).or_default().push(argument);
                }
                for lane in lanes {
                    let (operand, own) = (survey.yielded(lane), lane.argument.map(|argument| survey.id(argument)));
                    let tensor = survey.operands[operand].tensor;
                    let (set, holders) = (sets.of(tensor), holders.entry(sets.root(tensor)).or_default());
                    let outer = Some(set.first).filter(|&first| survey.tensors[first].place < op.place);
                    match outer.or(set.read_only).or_else(|| holders.iter().copied().find(|&it| Some(it) != own)) {
                        Some(_) if ir.rank(ir.type_of(survey.value(operand))).is_none() => {
                            let (tensor, place) = (survey.value(operand), ir.loc(end.op));
                            return Err(error!(
                                "{} cannot be bufferized: it needs a copy of {}, whose rank is unknown",
                                op.op, tensor
                            )
                            .at(place));
                        }
                        Some(other) => conflicts[operand] = Some(Conflict::Yield { other }),
                        None => holders.push(tensor),
                    }
                }
            }
        }
        Ok(())
    }

    /// What the callers of the function must know of it.
    pub fn summary(&self, ir: &Ir) -> FunctionSummary {
        let (survey, function) = (&self.survey, self.root());
        let signature = ir.signature(function);
        let mut summary = FunctionSummary {
            arguments: vec![ArgumentSummary { reads: true, writes: true, results: Vec::new() }; signature.inputs.len()],
            results: vec![ResultSummary::default(); signature.results.len()],
        };
        let Some(entry) = ir.body(function) else { return summary };
        let tensors = |values: &[Value]| -> Vec<(usize, TensorId)> {
            (0..values.len())
                .filter(|&at| ir.is_tensor_value(values[at]))
                .map(|at| (at, survey.id(values[at])))
                .collect()
        };
        let mut arguments_in = FxHashMap::<TensorId, Vec<usize>>::default();
        for (position, tensor) in tensors(ir.args(entry)) {
            let argument = &mut summary.arguments[position];
            (argument.reads, argument.writes) = (survey.tensors[tensor].is_read, self.sets.of(tensor).is_written());
            arguments_in.entry(self.sets.root(tensor)).or_default().push(position);
        }
        let argument_at = |tensor: TensorId| ir.argument_position(function, survey.tensors[tensor].value);
        for (number, op) in ir.returns(function).into_iter().enumerate() {
            let mut first_in = FxHashMap::<TensorId, usize>::default();
            for (position, tensor) in tensors(ir.operands(op)) {
                let (result, root) = (&mut summary.results[position], self.sets.root(tensor));
                result.equivalent =
                    argument_at(self.equivalents[tensor]).filter(|&it| number == 0 || result.equivalent == Some(it));
                result.is_read_only |= self.sets.of(tensor).read_only.is_some_and(|it| argument_at(it).is_none());
                let first = *first_in.entry(root).or_insert(position);
                result.shares_with.extend((first != position && !result.shares_with.contains(&first)).then_some(first));
                arguments_in
                    .get(&root)
                    .into_iter()
                    .flatten()
                    .for_each(|&it| summary.arguments[it].results.push(position));
            }
        }
        for argument in &mut summary.arguments {
            argument.results.sort_unstable();
            argument.results.dedup();
        }
        summary
    }
}
