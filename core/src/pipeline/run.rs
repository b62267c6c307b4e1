//! Running one pass of a pipeline, and checking what it leaves.

use super::resolve::PassCall;
use super::written::ANY;
use crate::ir::{Diagnostic, Ir, Mark, Op, Result, Trait, error, msg};
use crate::rewrite::{History, Rewriter};
use crate::verify::{Assumptions, verify};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Done,
    /// The pass stopped with an error, on this op.
    Refused(Op),
    /// What the pass left does not verify.
    Broken,
}

impl PassCall {
    pub fn targets(&self, ir: &Ir) -> Vec<Op> {
        let mut ops = vec![ir.root()];
        let path = self.path();
        // A root other than a module may be the first op on the path.
        let starts_at_root = !ir.is_root_a_module() && path.first().is_some_and(|name| ir.is(ir.root(), name));
        for name in path.into_iter().skip(starts_at_root.into()) {
            let fits =
                |&op: &Op| if name == ANY { ir.has_trait(op, Trait::IsolatedFromAbove) } else { ir.is(op, &name) };
            ops = ops.into_iter().flat_map(|op| ir.children(op)).filter(fits).collect();
        }
        ops.retain(|&op| self.pass.anchor.is_none_or(|anchor| ir.is(op, anchor)));
        ops
    }

    /// Steps and diagnostics go to `history`.
    pub fn run(&self, ir: &mut Ir, history: &mut History) -> Ending {
        self.run_on_each(&self.targets(ir), ir, history)
    }

    /// The same, on some of its targets.
    pub fn run_on_each(&self, targets: &[Op], ir: &mut Ir, history: &mut History) -> Ending {
        let (assumptions, start) = (Assumptions::of(ir), (ir.mark(), history.steps.len()));
        ir.take_edited();
        let failure = targets.iter().find_map(|&it| Some((it, self.run_on(it, ir, history).err()?)));
        if let Some(Err(mut error)) = assumptions.map(|assumptions| assumptions.check(ir)) {
            error.message = msg!("`{}` declines, since it would {}", self.pass.name, error.message.clone());
            history.diagnostics.push(error);
            take_back(ir, history, start);
            return Ending::Refused(ir.root());
        }
        if let Some((target, error)) = failure {
            history.diagnostics.push(error.at(ir.loc(target)));
            return if verify(ir).is_empty() { Ending::Refused(target) } else { Ending::Broken };
        }
        // A pass starts from a valid program, so one that changes nothing leaves a valid one.
        let errors = if ir.take_edited() { verify(ir) } else { Vec::new() };
        let ending = if errors.is_empty() { Ending::Done } else { Ending::Broken };
        history.diagnostics.extend(errors.into_iter().map(|error| self.blame(error)));
        ending
    }

    fn run_on(&self, target: Op, ir: &mut Ir, history: &mut History) -> Result {
        let is_strict = history.verifies_each_rewrite || self.pass.is_outside();
        let nestings = ir.nestings();
        let mut rewriter = Rewriter::new(ir, history);
        rewriter.focus(target);
        let (mut rewriter, outcome) = self.pass.run(rewriter, target, &self.options);
        let outcome = outcome.and_then(|()| rewriter.check_size());
        let may_be_deeper = rewriter.nestings() != nestings;
        let outcome = outcome.and_then(|()| if may_be_deeper { rewriter.check_nesting(target) } else { Ok(()) });
        if !rewriter.has_open_edits() {
            return outcome;
        }
        // Every edit must belong to a step, or a pane would show an edit under the wrong title.
        rewriter.step("Unfinished work", |_| msg!("The pass stopped in the middle of a step."));
        outcome.and(if is_strict {
            Err(error!("`{}` made edits that belong to no step", self.pass.name))
        } else {
            Ok(())
        })
    }

    fn blame(&self, mut error: Diagnostic) -> Diagnostic {
        error.message = msg!("`{}` left the program invalid: {}", self.pass.name, error.message.clone());
        error
    }
}

/// Undoes a pass that began at `mark`, after so many steps. Without a recording, nobody gets to see the program again.
fn take_back(ir: &mut Ir, history: &mut History, (mark, steps): (Mark, usize)) {
    if ir.is_recording() {
        ir.seek(mark);
        history.steps.truncate(steps);
        history.drivers.retain(|driver| driver.0 < steps);
    }
}
