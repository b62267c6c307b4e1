//! Completing a pipeline, so that it ends in the llvm dialect alone. Each pass is tried on the program before it is added.

use super::run::Ending;
use super::{Pipeline, PipelinePass, pipeline_passes, pipeline_text};
use crate::document::Document;
use crate::ir::{Entity, Ir, Op, Severity};
use crate::passes::lowerings::{LOWERINGS, Lowering, kind_to_lower};

/// No program needs half as many. Declarations that went round in a circle would otherwise never end.
const MOST_ADDED_PASSES: usize = 60;

/// A program, as far as some passes have taken it.
pub(super) struct Trial<'a> {
    document: &'a Document,
    pub ir: Ir,
    pub ran: Vec<Ran>,
    /// The ops that are still to be lowered.
    pub left: Vec<Op>,
    /// The passes that failed when they were added, each with its error.
    pub failures: Vec<(&'static str, String)>,
}

pub(super) struct Ran {
    pub pass: PipelinePass,
    /// The ops with a lower index had been made when it ended.
    pub op_count: usize,
    /// The ops that were still to be lowered when it began, and no longer when it ended.
    pub removed: Vec<Op>,
}

impl<'a> Trial<'a> {
    /// `None` if the program does not load, or a pass fails.
    pub fn after(document: &'a Document, passes: &[PipelinePass]) -> Option<Trial<'a>> {
        let ir = document.load().ok()?;
        let mut trial = Trial { document, left: left_in(&ir), ir, ran: Vec::new(), failures: Vec::new() };
        passes.iter().try_for_each(|pass| trial.run(pass.clone())).ok()?;
        Some(trial)
    }

    pub fn passes(&self) -> Vec<PipelinePass> {
        self.ran.iter().map(|ran| ran.pass.clone()).collect()
    }

    /// After an error the program is of no more use.
    pub fn run(&mut self, pass: PipelinePass) -> Result<(), String> {
        let mut history = self.document.new_history();
        let pipeline = Pipeline::parse(&pipeline_text(std::slice::from_ref(&pass))).map_err(|error| error.message)?;
        if pipeline.calls.iter().any(|call| call.run(&mut self.ir, &mut history) != Ending::Done) {
            let error = history.diagnostics.iter().find(|said| said.severity == Severity::Error);
            return Err(error.map(|error| self.document.describe(&self.ir, error).sentence()).unwrap_or_default());
        }
        let mut removed = std::mem::replace(&mut self.left, left_in(&self.ir));
        removed.retain(|op| self.left.binary_search(op).is_err());
        self.ran.push(Ran { pass, op_count: self.ir.op_count(), removed });
        Ok(())
    }

    /// Adds those of the wanted passes that the program calls for, each once nothing that it calls for has to precede it.
    pub fn lower(&mut self, is_wanted: &dyn Fn(&Lowering) -> bool) {
        // A pass that has had its turn gets another only for ops that have been made since.
        let mut seen = vec![0; LOWERINGS.len()];
        for _ in 0..MOST_ADDED_PASSES {
            let is_due = |&(index, lowering): &(usize, &Lowering)| {
                let new = &self.left[self.left.partition_point(|op| op.index() < seen[index])..];
                is_wanted(lowering) && new.iter().any(|&op| self.is_for(lowering, op))
            };
            let due: Vec<_> = LOWERINGS.iter().enumerate().filter(is_due).collect();
            let waits = |lowering| due.iter().filter(|(_, other)| other.precedes(lowering)).count();
            let Some(&(index, next)) = due.iter().min_by_key(|(_, lowering)| waits(lowering)) else { return };
            match self.add(next.pass) {
                Ok(()) if self.ran.last().is_some_and(|ran| ran.removed.is_empty()) => self.take_back(),
                Ok(()) => _ = next.companion.map(|companion| self.add(companion)),
                Err(error) => self.failures.push((next.name(), error)),
            }
            seen[index] = self.ir.op_count();
        }
    }

    pub fn is_for(&self, lowering: &Lowering, op: Op) -> bool {
        kind_to_lower(&self.ir, op).is_some_and(|kind| lowering.removes(kind))
    }

    /// Leaves the program as it was if the pass fails.
    fn add(&mut self, text: &str) -> Result<(), String> {
        let passes = pipeline_passes(text).expect("a lowering is spelt as a pipeline");
        passes.into_iter().try_for_each(|pass| self.run(pass)).inspect_err(|_| self.run_again())
    }

    /// Drops the last pass, which removed nothing.
    fn take_back(&mut self) {
        self.ran.pop();
        if self.ran.last().is_none_or(|ran| ran.op_count != self.ir.op_count()) {
            self.run_again();
        }
    }

    /// The same passes make the same ops, with the same ids.
    fn run_again(&mut self) {
        let again = Trial::after(self.document, &self.passes()).expect("these passes have succeeded before");
        (self.ir, self.left) = (again.ir, again.left);
    }
}

/// In the order of their ids.
fn left_in(ir: &Ir) -> Vec<Op> {
    let mut left = ir.find_all_that(ir.root(), |op| kind_to_lower(ir, op).is_some());
    left.sort();
    left
}
