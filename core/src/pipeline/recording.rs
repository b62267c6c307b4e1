//! A pipeline that was run with the journal on, so that the program can be put back to any of its steps.

use std::ops::Range;

use super::run::Ending;
use super::written::options_text;
use super::{Fragment, Outcome, PassRun, Pipeline, Request};
use crate::document::{Diagnostic, Document, Files, Input, ViewSettings};
use crate::ir::{Entity, Ir, Mark, Op, Touched, Value};
use crate::pass::Pass;
use crate::rewrite::{Driver, Step};
use crate::syntax::{self, PrintOptions, Printer, check_length, print};
use crate::verify::is_printable;

/// A *point* of a recording is the number of steps taken: 0 is the source, and `steps.len()` the result.
pub struct Recording {
    pub document: Document,
    /// The program, as it is at the point that was last sought.
    pub ir: Ir,
    pub steps: Vec<Step>,
    pub passes: Vec<PassRun>,
    /// For each pass, the drivers that it ran, each with the point at which it began.
    pub drivers: Vec<Vec<(usize, Box<dyn Driver>)>>,
    /// For each pass, whether it is defined outside the crate.
    pub are_outside: Vec<bool>,
    start: Mark,
    /// Whether a pass left an op that only generic form can print. Panes compare like with like, so all are generic.
    needs_generic_form: bool,
}

/// Runs `request`, whose source is called `name` in locations. There is no recording if the request is refused.
pub fn record(name: &str, request: &Request, files: &Files, outside: &[Pass]) -> (Outcome, Option<Recording>) {
    let document = Document::new(Input::Source, name, request.source.clone()).with_files(files);
    let mut diagnostics = files.diagnostics().to_vec();
    let program = if files.has_errors() { None } else { document.load_first(&mut diagnostics) };
    let pipeline = Pipeline::parse_with(&request.pipeline, outside).map_err(|error| diagnostics.push(*error));
    let (Some(ir), Ok(pipeline)) = (program, pipeline) else { return (Outcome::refused(diagnostics), None) };

    let mut recording = Recording::make(document, ir, &pipeline, &mut diagnostics);
    let result = recording.text(recording.steps.len(), ViewSettings::default().with_mlir_names(true));
    if let Err(error) = check_length(&result) {
        return (Outcome::refused(vec![recording.document.describe_alone(&error)]), None);
    }
    let first_change = recording.steps.iter().position(|step| !step.is_note());
    (Outcome::new(&recording.passes, first_change, &result, diagnostics), Some(recording))
}

impl Recording {
    /// Runs `pipeline` on `ir`, which was read from `document`.
    fn make(document: Document, mut ir: Ir, pipeline: &Pipeline, diagnostics: &mut Vec<Diagnostic>) -> Recording {
        ir.start_recording();
        let (start, mut history) = (ir.mark(), document.new_history());
        let (mut passes, mut drivers, mut needs_generic_form) = (Vec::new(), Vec::new(), false);
        for call in &pipeline.calls {
            let first = history.steps.len();
            let ending = call.run(&mut ir, &mut history);
            diagnostics.extend(history.diagnostics.drain(..).map(|said| document.describe(&ir, &said)));
            drivers.push(std::mem::take(&mut history.drivers));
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
        let are_outside = pipeline.calls.iter().map(|call| call.pass.is_outside()).collect();
        Recording { document, ir, steps: history.steps, passes, drivers, are_outside, start, needs_generic_form }
    }

    /// Whether every pass finished.
    pub fn succeeded(&self) -> bool {
        !self.passes.iter().any(|pass| pass.failed)
    }

    /// Each step's title, its function, and whether it is a note.
    pub fn headings(&self) -> impl Iterator<Item = (&str, Option<&str>, bool)> {
        self.steps.iter().map(|step| (&*step.title, self.function(step), step.is_note()))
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
    fn function(&self, step: &Step) -> Option<&str> {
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
