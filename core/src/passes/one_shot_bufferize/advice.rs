//! What would avoid a copy. Each idea is tried, by analyzing the function as it would then be, and is told only if it works.

use super::analysis::{Analysis, analyze};
use super::conflicts::Conflict;
use super::moves::movable_before;
use super::reasons::described;
use super::survey::OperandId;
use super::{Heuristic, Settings};
use crate::interfaces::BufferizationState;
use crate::ir::{Ir, Message, Op, Use, error, limits, msg};
use crate::rewrite::{Cursor, Rewriter};

/// How many reads may be moved ahead of their writes for the sake of one copy.
const MOST_MOVES: usize = 4;

#[derive(Default)]
pub(super) struct Adviser {
    /// How many operands have been analyzed again so far.
    spent: usize,
}

/// One copy in question, and what it takes to analyze its function again.
struct Trial<'a> {
    state: &'a BufferizationState,
    settings: &'a Settings<'a>,
    analysis: &'a Analysis,
    slot: Use,
    spent: &'a mut usize,
}

impl Adviser {
    /// A sentence for each way to avoid the copy of `operand`.
    pub fn advise(
        &mut self,
        rw: &mut Rewriter,
        state: &BufferizationState,
        settings: &Settings,
        analysis: &Analysis,
        operand: OperandId,
    ) -> Vec<Message> {
        let Some(conflict) = analysis.conflicts[operand].filter(|_| analysis.copies(operand)) else {
            return Vec::new();
        };
        let slot = analysis.survey.operands[operand].slot;
        let mut trial = Trial { state, settings, analysis, slot, spent: &mut self.spent };
        let ideas = [
            trial.empty_destination(rw, conflict),
            repeated_fill(rw, analysis, operand),
            trial.reads_first(rw, conflict),
        ];
        let ideas: Vec<Message> = ideas.into_iter().flatten().collect();
        if ideas.is_empty() { trial.other_heuristic(rw).into_iter().collect() } else { ideas }
    }
}

impl Trial<'_> {
    fn analyze(&mut self, ir: &Ir, settings: &Settings, fresh: Option<Use>) -> Option<Analysis> {
        *self.spent = self.spent.saturating_add(self.analysis.survey.places.len());
        (*self.spent <= limits::ADVICE).then(|| analyze(ir, self.state, settings, self.analysis.root(), fresh).ok())?
    }

    /// Whether `other` lacks the copy, and has not gained one elsewhere for it.
    fn is_better(&self, other: &Analysis) -> bool {
        let copies = |analysis: &Analysis| -> Vec<Use> {
            let operands = analysis.survey.operands.iter().enumerate();
            operands.filter(|&(id, _)| analysis.copies(id)).map(|(_, operand)| operand.slot).collect()
        };
        let left = copies(other);
        !left.contains(&self.slot) && left.len() < copies(self.analysis).len()
    }

    /// A write that ignores the old elements of its destination could have any other.
    fn empty_destination(&mut self, ir: &Ir, conflict: Conflict) -> Option<Message> {
        let (Conflict::ReadAfterWrite { write, .. } | Conflict::ReadOnly { write, .. } | Conflict::Race { write }) =
            conflict
        else {
            return None;
        };
        let (writer, dest) = (&self.analysis.survey.operands[write], self.analysis.survey.value(write));
        let has_outs = ir.dps_init_range(writer.op).contains(&ir.use_position(writer.slot));
        if writer.reads || writer.must_be_in_place || !has_outs {
            return None;
        }
        self.analyze(ir, self.settings, Some(writer.slot)).filter(|other| self.is_better(other))?;
        Some(msg!(
            "To avoid the copy, give {} a `tensor.empty` of its own as its destination: it does not read {}.",
            described(ir, writer.op),
            dest
        ))
    }

    /// A read that does not depend on the write could come before it.
    fn reads_first(&mut self, rw: &mut Rewriter, conflict: Conflict) -> Option<Message> {
        let (mut moves, mut is_avoided) = (Vec::new(), false);
        let mut next = read_and_write(self.analysis, conflict);
        // Failing takes the moves back.
        let _ = rw.all_or_nothing::<()>(|rw| {
            while let Some((read, write)) = next.take().filter(|_| moves.len() < MOST_MOVES) {
                let Some(moved) = move_before(rw, read, write) else { break };
                moves.push(moved);
                let Some(other) = self.analyze(rw, self.settings, None) else { break };
                is_avoided = self.is_better(&other);
                let operand = other.survey.operands.iter().position(|operand| operand.slot == self.slot);
                let conflict = operand.and_then(|operand| other.conflicts[operand]).filter(|_| !is_avoided);
                next = conflict.and_then(|conflict| read_and_write(&other, conflict));
            }
            Err(error!("the trial is over"))
        });
        is_avoided.then(|| msg!("Another order would avoid the copy: move {}.", moves))
    }

    fn other_heuristic(&mut self, ir: &Ir) -> Option<Message> {
        let others = [(Heuristic::BottomUp, "bottom-up"), (Heuristic::TopDown, "top-down")];
        let (heuristic, name) = others.into_iter().find(|(other, _)| *other != self.settings.heuristic)?;
        let settings = Settings { heuristic, ..self.settings.clone() };
        self.analyze(ir, &settings, None).filter(|other| self.is_better(other))?;
        Some(msg!("Deciding in another order, with `analysis-heuristic={}`, would avoid the copy.", name))
    }
}

/// What an op computes from no tensor at all, as a fill does, can be computed again instead of being copied.
fn repeated_fill(ir: &Ir, analysis: &Analysis, id: OperandId) -> Option<Message> {
    let (survey, operand) = (&analysis.survey, &analysis.survey.operands[id]);
    let &[(dest, _)] = &survey.tensors[operand.tensor].sources[..] else { return None };
    let (maker, is_overwritten) =
        (survey.operands[dest].op, survey.operands[dest].writes && !survey.operands[dest].reads);
    let tensors_taken =
        ir.walk(maker).into_iter().flat_map(|op| ir.operands(op)).filter(|&&it| ir.is_tensor_value(it)).count();
    let is_fill =
        is_overwritten && tensors_taken == 1 && !ir.dps_init_range(maker).is_empty() && ir.is_effect_free(maker);
    // Another use of the result by the same op, or a conflict further on, would remain.
    let is_cause = matches!(analysis.conflicts[id], Some(Conflict::ReadAfterWrite { definition, write, .. }) if definition == operand.tensor && write == id);
    (is_fill && is_cause).then(|| {
        msg!(
            "To avoid the copy, repeat the {} just before this op, with an `outs` of a `tensor.empty` of its own.",
            maker
        )
    })
}

fn read_and_write(analysis: &Analysis, conflict: Conflict) -> Option<(Op, Op)> {
    let Conflict::ReadAfterWrite { write, read, is_in_later_round: false, .. } = conflict else { return None };
    Some((analysis.survey.operands[read].op, analysis.survey.operands[write].op))
}

/// Moves `read`, or the op around it, before `write`, together with what it needs, if that changes no result.
fn move_before(rw: &mut Rewriter, read: Op, write: Op) -> Option<Message> {
    let beside =
        |write: Op| Some((rw.ancestors(read).find(|&it| rw.parent_block(it) == rw.parent_block(write))?, write));
    let (read, write) = rw.ancestors(write).find_map(beside).filter(|(read, write)| read != write)?;
    let moved = movable_before(rw, vec![read], write)?;
    moved.iter().for_each(|&op| rw.move_op(op, Cursor::Before(write)));
    let rest = if moved.len() > 1 { ", with the ops that it needs," } else { "" };
    Some(msg!("{}{} before {}", described(rw, read), rest, described(rw, write)))
}
