//! Writes the decisions into the program: an operand that is not used in place gets an `alloc_tensor`.

use std::sync::Arc;

use super::analysis::Analysis;
use super::annotations::Annotation;
use super::conflicts::holding_terminator;
use super::reasons::{self, Account};
use super::survey::OperandId;
use super::{Settings, sharing, types};
use crate::dialects::bufferization::{alloc_tensor, copy_tensor, for_dynamic_dims};
use crate::dialects::tensor;
use crate::interfaces::BufferizationState;
use crate::ir::{Ir, Message, Op, Result, Use, Value, msg};
use crate::rewrite::{Cursor, Rewriter, SharedBuffer};

/// What is left of the analysis of a unit once the next one begins.
pub(super) struct Plan {
    pub root: Op,
    /// Each op comes after those inside it. The decisions that need no edit are there only if steps are recorded.
    decisions: Vec<Decision>,
    has_memory_spaces: bool,
    pub annotations: Vec<Annotation>,
    pub buffers: Option<Arc<[SharedBuffer]>>,
}

struct Decision {
    operand: OperandId,
    slot: Use,
    new_buffer: Option<NewBuffer>,
    account: Option<Account>,
}

#[derive(Clone, Copy)]
struct NewBuffer {
    /// The result that is copied in place of the operand, being no larger and often smaller.
    view: Option<Value>,
    keeps_elements: bool,
}

impl Plan {
    pub fn of(ir: &Ir, analysis: &Analysis) -> Plan {
        let survey = &analysis.survey;
        let decide = |id: OperandId| {
            let new_buffer = analysis.conflicts[id]
                .map(|_| NewBuffer { view: copied_view(ir, analysis, id), keeps_elements: analysis.copies(id) });
            let decision = Decision { operand: id, slot: survey.operands[id].slot, new_buffer, account: None };
            (new_buffer.is_some() || ir.is_recording()).then_some(decision)
        };
        let decisions =
            survey.ops.iter().filter(|op| op.is_known).flat_map(|op| op.operands.clone()).filter_map(decide).collect();
        let has_space = |op: Op| {
            ir.prop(op, "memory_space").is_some()
                || ir.operands(op).iter().any(|&it| ir.memory_space(ir.type_of(it)).is_some())
        };
        let has_memory_spaces = survey.ops.iter().any(|op| has_space(op.op));
        Plan { root: analysis.root(), decisions, has_memory_spaces, annotations: Vec::new(), buffers: None }
    }

    /// Finds the words for each decision, while the program still is what was analyzed.
    pub fn explain(
        &mut self,
        rw: &mut Rewriter,
        analysis: &Analysis,
        advise: &mut dyn FnMut(&mut Rewriter, OperandId) -> Vec<Message>,
    ) {
        for Decision { operand, new_buffer, account, .. } in &mut self.decisions {
            *account = match analysis.conflicts[*operand].zip(*new_buffer) {
                Some((conflict, new)) => {
                    let account = reasons::out_of_place(rw, analysis, *operand, conflict, new.view.is_some());
                    let reason = advise(rw, *operand)
                        .into_iter()
                        .fold(account.reason, |so_far, idea| msg!("{} {}", so_far, idea));
                    Some(Account { reason, ..account })
                }
                None => reasons::in_place(rw, &analysis.survey, *operand),
            };
        }
        self.buffers = Some(sharing::buffers(rw, analysis).into());
    }

    /// Takes a step for each decision. With `only_annotates`, they are notes, and one more step adds the attributes.
    pub fn carry_out(
        &mut self,
        rw: &mut Rewriter,
        state: &mut BufferizationState,
        settings: &Settings,
        only_annotates: bool,
    ) -> Result {
        state.types.clear();
        if self.has_memory_spaces {
            types::infer(rw, state, settings, self.root);
        }
        rw.show_buffers(self.buffers.clone());
        for Decision { slot, new_buffer, account, .. } in std::mem::take(&mut self.decisions) {
            if new_buffer.is_none() && account.is_none() {
                continue;
            }
            rw.focus(rw.user(slot));
            if let Some(new_buffer) = new_buffer.filter(|_| !only_annotates) {
                let new = insert(rw, state, slot, new_buffer);
                state.causes.extend(account.as_ref().map(|account| (new, account.reason.clone())));
            }
            let Account { title, reason, labels } =
                account.unwrap_or(Account { title: "Use a new buffer", reason: msg!(""), labels: Vec::new() });
            labels.into_iter().for_each(|(op, label)| rw.label(op, label));
            rw.valid_step(title, |_| reason)?;
        }
        if !self.annotations.is_empty() {
            rw.focus(self.root);
            std::mem::take(&mut self.annotations).into_iter().for_each(|annotation| annotation.apply(rw));
            rw.valid_step("Write down the decisions", |_| {
                msg!("`__inplace_operands_attr__` says for each operand whether it is used in place; `none` is no tensor.")
            })?;
        }
        Ok(())
    }
}

/// The one result of an op that only passes the buffer of this one operand on to it.
fn copied_view(ir: &Ir, analysis: &Analysis, id: OperandId) -> Option<Value> {
    let operand = &analysis.survey.operands[id];
    let &[alias] = &operand.aliases[..] else { return None };
    let view = &analysis.survey.tensors[alias];
    let is_ranked_result = ir.defining_op(view.value).is_some() && ir.rank(ir.type_of(view.value)).is_some();
    (!operand.writes && view.sources.len() == 1 && is_ranked_result).then_some(view.value)
}

fn insert(
    rw: &mut Rewriter,
    state: &mut BufferizationState,
    slot: Use,
    NewBuffer { view, keeps_elements }: NewBuffer,
) -> Value {
    let old = view.unwrap_or(rw.used_value(slot));
    let slots: Vec<Use> = match view {
        // The sizes of a view are known without waiting for its copy.
        Some(view) => rw.uses(view).filter(|&slot| !rw.is(rw.user(slot), "tensor.dim")).collect(),
        None => vec![slot],
    };
    if view.is_some() {
        rw.cursor = Cursor::after_definition(rw, old);
    } else if let Some(terminator) = holding_terminator(rw, rw.user(slot)) {
        rw.cursor = Cursor::Before(terminator);
    } else if let Some(mask) = rw.parent_op(rw.user(slot)).filter(|&parent| rw.is_masking(parent)) {
        rw.cursor = Cursor::Before(mask);
    }
    let new = if keeps_elements { copy_tensor(rw, old) } else { empty_like(rw, state, old) };
    if let Some(&ty) = state.types.get(&old) {
        state.types.insert(new, ty);
    }
    rw.label(rw.owner_of(new), if keeps_elements { "copy" } else { "new buffer" });
    slots.into_iter().for_each(|slot| rw.set_use(slot, new));
    new
}

fn empty_like(rw: &mut Rewriter, state: &BufferizationState, tensor: Value) -> Value {
    let ty = rw.type_of(tensor);
    let sizes = match rw.defining_op(tensor).and_then(|op| rw.bufferizable(op)?.result_sizes) {
        Some(result_sizes) => result_sizes(rw, tensor),
        None => for_dynamic_dims(rw, ty, |rw, dim| tensor::dim_op(rw, tensor, dim)),
    };
    let space = state.types.get(&tensor).and_then(|&buffer| rw.memory_space(buffer));
    let new = rw.insert_value(alloc_tensor(ty, &sizes).prop("memory_space", space));
    rw.name_value(new, |_| "fresh".into());
    new
}
