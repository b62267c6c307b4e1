//! A request to run a pipeline, and the summary of how it went.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Selection, Side};
use crate::document::{Diagnostic, Severity};

/// More diagnostics than anyone reads would only slow the page down.
const MAX_DIAGNOSTICS: usize = 500;

/// A program and the passes to run on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// MLIR text as the user wrote it, or a [log of IR dumps](Self::is_log).
    pub source: String,
    /// Passes as `cse,add-out-parameter{compat}`, inside `builtin.module(...)` or not, or as command-line flags.
    pub pipeline: String,
}

/// The summary of a run. Its size does not grow with the program or with the number of steps.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Errors, warnings and remarks, in the order in which they arose.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the source and the pipeline were accepted, so that there are panes to show. A pass may still have failed.
    pub ran: bool,
    /// The passes that were started, in order.
    pub passes: Vec<PassRun>,
    /// Steps are numbered from 1 to this, across all passes.
    pub step_count: u32,
    /// The first step that is more than a note.
    pub first_change: Option<u32>,
    /// A short hash of the final IR, the same on every platform. Empty unless the pipeline ran.
    pub digest: String,
}

/// One pass of the pipeline, as it ran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PassRun {
    /// The name alone: `add-out-parameter`.
    pub name: String,
    /// The options as they stand between a pipeline's braces; often empty.
    pub options: String,
    /// One sentence on what the pass does.
    pub summary: String,
    /// The number that its first step has, or would have had.
    pub first_step: u32,
    /// How many steps it took, notes included.
    pub step_count: u32,
    /// Whether it changed the IR.
    pub changed: bool,
    /// Whether it stopped with an error, which ends the pipeline.
    pub failed: bool,
}

impl Outcome {
    /// The outcome of `passes`, which left `result`.
    pub(crate) fn new(
        passes: &[PassRun],
        first_change: Option<usize>,
        result: &str,
        diagnostics: Vec<Diagnostic>,
    ) -> Outcome {
        Outcome {
            ran: true,
            passes: passes.to_vec(),
            step_count: passes.iter().map(|pass| pass.step_count).sum(),
            first_change: first_change.map(|index| index as u32 + 1),
            digest: digest(result),
            ..Outcome::refused(diagnostics)
        }
    }

    /// The outcome of a request whose source or pipeline is wrong.
    pub(crate) fn refused(diagnostics: Vec<Diagnostic>) -> Outcome {
        Outcome { diagnostics: abridged(diagnostics), ..Outcome::default() }
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.ran && !self.passes.iter().any(|pass| pass.failed)
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|said| said.severity == Severity::Error)
    }

    /// The index of the step with `number`, if there is such a step.
    pub(crate) fn step_index(&self, number: u32) -> Option<usize> {
        (1..=self.step_count).contains(&number).then(|| number as usize - 1)
    }

    /// The indices of the steps of a selection. The range's ends are also the points before and after it.
    pub(crate) fn steps_of(&self, selection: Selection) -> Range<usize> {
        let selected = match selection {
            Selection::Pipeline => None,
            Selection::Pass(index) => self.passes.get(index as usize).map(PassRun::steps),
            Selection::Step(number) => self.step_index(number).map(|index| index..index + 1),
        };
        selected.unwrap_or(0..self.step_count as usize)
    }

    /// The index of the pass that one side of a selection belongs to.
    pub(crate) fn pass_at(&self, selection: Selection, side: Side) -> usize {
        let selected = match selection {
            Selection::Pipeline => None,
            Selection::Pass(index) => Some(index as usize),
            Selection::Step(number) => {
                self.step_index(number).and_then(|step| self.passes.iter().position(|it| it.steps().contains(&step)))
            }
        };
        selected.unwrap_or(if side == Side::Before { 0 } else { self.passes.len().saturating_sub(1) })
    }
}

impl PassRun {
    /// The indices of its steps.
    pub(crate) fn steps(&self) -> Range<usize> {
        let first = self.first_step as usize - 1;
        first..first + self.step_count as usize
    }
}

/// Leaves out the middle, since the error that ended a run comes last.
fn abridged(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    if diagnostics.len() > MAX_DIAGNOSTICS {
        let middle = MAX_DIAGNOSTICS / 2..diagnostics.len() - MAX_DIAGNOSTICS / 2;
        let message = format!("{} more diagnostics are left out here", middle.len());
        diagnostics.splice(middle, [Diagnostic::new(Severity::Remark, message)]);
    }
    diagnostics
}

/// FNV-1a, which links rely on never to change.
fn digest(text: &str) -> String {
    let hash = text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    format!("{hash:08x}")
}
