//! A pipeline that was run with the journal on, so that the program can be put back to any of its steps.

use std::ops::Range;

use super::document::Document;
use super::pipeline::{Ending, options_text};
use super::{Diagnostic, Fragment, PassRun, Pipeline, ViewSettings};
use crate::ir::{Entity, Ir, Mark, Op, Touched, Value};
use crate::rewrite::{History, Step};
use crate::syntax::{self, PrintOptions, Printer, print};
use crate::verify::is_printable;

/// A *point* of a recording is the number of steps taken: 0 is the source, and `steps.len()` the result.
pub(super) struct Recording {
    pub document: Document,
    /// As it was at the point last sought.
    pub ir: Ir,
    pub steps: Vec<Step>,
    pub passes: Vec<PassRun>,
    start: Mark,
    /// Whether a pass left an op that only generic form can print. Panes compare like with like, so all are generic.
    needs_generic_form: bool,
}

impl Recording {
    /// Runs `pipeline` on `ir`, which was read from `document`.
    pub fn make(document: Document, mut ir: Ir, pipeline: &Pipeline, diagnostics: &mut Vec<Diagnostic>) -> Recording {
        ir.start_recording();
        let (start, mut history) = (ir.mark(), History::default());
        let (mut passes, mut needs_generic_form) = (Vec::new(), false);
        for call in &pipeline.calls {
            let first = history.steps.len();
            let ending = call.run(&mut ir, &mut history);
            diagnostics.extend(history.diagnostics.drain(..).map(|said| document.describe(&ir, &said)));
            passes.push(PassRun {
                name: call.pass.name.to_owned(),
                options: options_text(&call.written),
                summary: call.pass.summary.to_owned(),
                first_step: first as u32 + 1,
                step_count: (history.steps.len() - first) as u32,
                changed: history.steps[first..].iter().any(|step| !step.is_note()),
                failed: ending != Ending::Done,
            });
            if ending != Ending::Done {
                needs_generic_form = ending == Ending::Broken && !is_printable(&ir);
                break;
            }
        }
        Recording { document, ir, steps: history.steps, passes, start, needs_generic_form }
    }

    pub fn mark(&self, point: usize) -> Mark {
        self.steps[..point].last().map_or(self.start, |step| step.to)
    }

    pub fn seek(&mut self, point: usize) -> &mut Ir {
        self.ir.seek(self.mark(point));
        &mut self.ir
    }

    pub fn print_options(&self, view: ViewSettings) -> PrintOptions<'_> {
        self.document.print_options(ViewSettings { generic: view.generic || self.needs_generic_form, ..view })
    }

    pub fn text(&mut self, point: usize, view: ViewSettings) -> String {
        self.seek(point);
        print(&self.ir, self.ir.root(), self.print_options(view))
    }

    pub fn reason(&self, step: usize) -> Vec<Fragment> {
        let fragments = Printer::new(&self.ir).fragments(&self.steps[step].reason).into_iter();
        let convert = |fragment| match fragment {
            syntax::Fragment::Text(text) => Fragment::Text(text),
            syntax::Fragment::Code(code) => Fragment::Code(code),
            syntax::Fragment::Value(value, name) => Fragment::Value { name, id: value.index() as u32 },
        };
        fragments.map(convert).collect()
    }

    /// Spells the values in `reason` as the step's panes do: as before the step or, if it made them, as after it.
    pub fn respell(&mut self, step: usize, view: ViewSettings, reason: &mut [Fragment]) {
        for point in [step + 1, step] {
            self.seek(point);
            let mut printer = Printer::for_op(&self.ir, self.ir.root(), self.print_options(view));
            for fragment in &mut *reason {
                if let Fragment::Value { name, id } = fragment
                    && printer.knows(Value::from_index(*id as usize))
                {
                    *name = printer.value(Value::from_index(*id as usize)).take_text();
                }
            }
        }
    }

    /// The name of the function that a step works in.
    pub fn function(&self, step: &Step) -> Option<&str> {
        self.ir.symbol_name(step.scope).filter(|_| step.scope != self.ir.root())
    }

    /// The op with an id that came from a front end.
    pub fn op(&self, id: u32) -> Option<Op> {
        ((id as usize) < self.ir.op_count()).then(|| Op::from_index(id as usize))
    }

    pub fn touched(&self, steps: &Range<usize>) -> Touched {
        self.ir.touched(self.mark(steps.start), self.mark(steps.end))
    }
}
