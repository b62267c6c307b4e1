//! Steps: stretches of the journal, each with a title and a reason.

use std::borrow::Cow;
use std::sync::Arc;

use super::naming::Namer;
use super::user_patterns::UserPatterns;
use super::{Driver, Rewriter, SharedBuffer, SignatureChange};
use crate::ir::{Diagnostic, Entity, Ir, Mark, Message, Op, Result, Span, Touched, Trait, Value};

/// What the passes of one run have done and said.
#[derive(Default)]
pub struct History {
    /// Each starts where the one before it ends. There are none unless the program is recording.
    pub steps: Vec<Step>,
    /// Remarks and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Each driver that has run, with the number of steps that came before its first.
    pub drivers: Vec<(usize, Box<dyn Driver>)>,
    /// Whether drivers verify the program after each rewrite.
    pub verifies_each_rewrite: bool,
    pub user_patterns: UserPatterns,
    pub(super) namer: Namer,
}

pub struct Step {
    pub title: Cow<'static, str>,
    pub reason: Message,
    pub from: Mark,
    pub to: Mark,
    /// The op that the pass was looking at.
    pub subject: Op,
    /// The function, or other isolated op, that is or holds the subject. The step may change ops outside it.
    pub scope: Op,
    /// Each value that gave up uses, and the one that took them.
    pub replaced_values: Vec<(Value, Value)>,
    /// Each op that was rebuilt, and what it became.
    pub replaced_ops: Vec<(Op, Op)>,
    /// What some ops are to be called in a diff: "back-view".
    pub labels: Vec<(Op, &'static str)>,
    /// Each function whose signature it changed, and how.
    pub signature_changes: Vec<(Op, SignatureChange)>,
    /// Where the user has written the pattern that made it.
    pub origin: Option<Span>,
    /// Which tensors of the scope will share a buffer, if the pass has decided that.
    pub buffers: Option<Arc<[SharedBuffer]>>,
}

impl Step {
    /// Whether the step has no edits, and only reports a decision.
    pub fn is_note(&self) -> bool {
        self.from == self.to
    }

    /// Those of `replaced_values` in which the new value carries on the name of the old.
    pub fn heirs(&self, ir: &Ir) -> impl Iterator<Item = (Value, Value)> {
        let is_heir = move |&(old, new): &(Value, Value)| old < new && ir.value_name(old) == ir.value_name(new);
        self.replaced_values
            .iter()
            .copied()
            .filter(move |pair| is_heir(pair) && ir.defining_op(pair.0).is_none_or(|op| ir.is_erased(op)))
    }
}

/// What is known of the step that is under way.
pub(super) struct OpenStep {
    pub(super) subject: Op,
    pub(super) scope: Op,
    pub(super) from: Mark,
    pub(super) first_value: usize,
    pub(super) first_block: usize,
    replaced_values: Vec<(Value, Value)>,
    replaced_ops: Vec<(Op, Op)>,
    labels: Vec<(Op, &'static str)>,
    signature_changes: Vec<(Op, SignatureChange)>,
    explanations: Vec<Message>,
    pub(super) origin: Option<Span>,
    buffers: Option<Arc<[SharedBuffer]>>,
    /// New values that carry on the name of one that is gone.
    pub(super) heirs: Vec<Value>,
}

impl OpenStep {
    pub(super) fn new(ir: &mut Ir) -> OpenStep {
        OpenStep {
            subject: ir.root(),
            scope: ir.root(),
            from: ir.mark(),
            first_value: ir.value_count(),
            first_block: ir.block_count(),
            replaced_values: Vec::new(),
            replaced_ops: Vec::new(),
            labels: Vec::new(),
            signature_changes: Vec::new(),
            explanations: Vec::new(),
            origin: None,
            buffers: None,
            heirs: Vec::new(),
        }
    }

    pub(super) fn replaced_values(&self) -> impl Iterator<Item = Value> {
        self.replaced_values.iter().map(|&(old, _)| old)
    }
}

impl Rewriter<'_> {
    /// Ends a step, which is all that was edited since the last one; if that is nothing, it is a note.
    /// The title says what kind of step it is, and the reason is built only when steps are recorded.
    pub fn step(&mut self, title: impl Into<Cow<'static, str>>, reason: impl FnOnce(&Ir) -> Message) {
        if self.ir.is_recording() {
            self.close_step(title.into(), reason(self.ir));
        }
    }

    /// Lets a pattern that applies add a sentence about the op at hand to the reason of its step.
    pub fn explain(&mut self, sentence: impl FnOnce(&Ir) -> Message) {
        if self.ir.is_recording() {
            let sentence = sentence(self.ir);
            if !self.open_step.explanations.contains(&sentence) {
                self.open_step.explanations.push(sentence);
            }
        }
    }

    /// The sentences that [`explain`](Self::explain) has gathered since the last call.
    pub fn take_explanations(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.open_step.explanations)
    }

    /// Starts the journal if it is not running, for the sake of the two methods that follow.
    pub fn allow_undoing(&mut self) {
        self.ir.start_recording();
    }

    /// Runs `edit`, and tells what it has touched. The program must be recording.
    pub fn noting_edits<T>(&mut self, edit: impl FnOnce(&mut Self) -> T) -> (T, Touched) {
        let before = self.ir.mark();
        let (outcome, after) = (edit(self), self.ir.mark());
        (outcome, self.ir.touched(before, after))
    }

    /// Runs `edit`, which must not end a step, and takes it back if it fails. The program must be recording.
    pub fn all_or_nothing<T>(&mut self, edit: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (mark, cursor, step) = (self.ir.mark(), self.cursor, &self.open_step);
        let kept = [step.replaced_values.len(), step.replaced_ops.len(), step.labels.len(), step.heirs.len()];
        let declared = step.signature_changes.len();
        edit(self).inspect_err(|_| {
            self.ir.seek(mark);
            self.cursor = cursor;
            self.open_step.replaced_values.truncate(kept[0]);
            self.open_step.replaced_ops.truncate(kept[1]);
            self.open_step.labels.truncate(kept[2]);
            self.open_step.heirs.truncate(kept[3]);
            self.open_step.signature_changes.truncate(declared);
        })
    }

    /// Whether anything recorded was edited since the last step.
    pub fn has_open_edits(&mut self) -> bool {
        self.ir.mark() != self.open_step.from
    }

    /// The values that gave up uses since the last step, each with the one that took them. Empty unless recording.
    pub fn open_replacements(&self) -> &[(Value, Value)] {
        &self.open_step.replaced_values
    }

    pub fn label(&mut self, op: Op, label: &'static str) {
        if self.ir.is_recording() {
            self.open_step.labels.push((op, label));
        }
    }

    /// Says how this step changes the signature of `function`, which is the op that the pass leaves. The check cannot
    /// follow a change in the number of arguments or results that is not declared.
    pub fn declare_signature(&mut self, function: Op, change: impl FnOnce(&Ir) -> SignatureChange) {
        if self.ir.is_recording() {
            self.open_step.signature_changes.push((function, change(self.ir)));
        }
    }

    /// Says, for this step and those that follow, which tensors of their function will share a buffer.
    pub fn show_buffers(&mut self, buffers: Option<Arc<[SharedBuffer]>>) {
        self.open_step.buffers = buffers;
    }

    /// Says that `new` is what became of `old`, so that a diff pairs them and a history goes on.
    pub fn note_successor(&mut self, old: Op, new: Op) {
        self.replacements.iter_mut().for_each(|tracked| _ = tracked.ops.insert(old, new));
        if self.ir.is_recording() {
            self.open_step.replaced_ops.push((old, new));
        }
    }

    /// Proposes what the panes call a new value. It gets a suffix if the name is taken.
    pub fn name_value(&mut self, value: Value, name: impl FnOnce(&Ir) -> String) {
        if self.ir.is_recording() {
            let name = self.ir.name(&name(self.ir));
            self.ir.set_value_name(value, name);
        }
    }

    /// Gives `new`, if this step made it, the name of `old`, which is about to go.
    pub fn inherit_name(&mut self, old: Value, new: Value) {
        if self.ir.is_recording()
            && new.index() >= self.open_step.first_value
            && !self.ir.defining_op(new).is_some_and(|op| self.ir.has_trait(op, Trait::ConstantLike))
            && let (Some(name), None) = (self.ir.value_name(old), self.ir.value_name(new))
        {
            self.ir.set_value_name(new, name);
            self.open_step.heirs.push(new);
        }
    }

    pub(super) fn note_replacement(&mut self, old: Value, new: Value) {
        self.replacements.iter_mut().for_each(|tracked| _ = tracked.values.insert(old, new));
        if self.ir.is_recording() {
            self.open_step.replaced_values.push((old, new));
        }
    }

    fn close_step(&mut self, title: Cow<'static, str>, reason: Message) {
        self.history.namer.name_what_is_new(self.ir, &mut self.open_step);
        let (subject, scope, buffers) = (self.open_step.subject, self.open_step.scope, self.open_step.buffers.clone());
        let next = OpenStep { subject, scope, buffers, ..OpenStep::new(self.ir) };
        let to = next.from;
        let OpenStep { from, replaced_values, replaced_ops, labels, signature_changes, origin, buffers, .. } =
            std::mem::replace(&mut self.open_step, next);
        self.history.steps.push(Step {
            title,
            reason,
            from,
            to,
            subject,
            scope,
            replaced_values,
            replaced_ops,
            labels,
            signature_changes,
            origin,
            buffers,
        });
    }
}
