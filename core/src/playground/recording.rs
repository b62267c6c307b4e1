//! A pipeline that was run with the journal on, so that the program can be put back to any of its steps.

use std::ops::Range;

use super::document::Document;
use super::pipeline::{Ending, options_text};
use super::{Diagnostic, Fragment, PassRun, Pipeline, ViewSettings};
use crate::ir::{Entity, Ir, Mark, Op};
use crate::rewrite::{History, Step};
use crate::syntax::{self, PrintOptions, Printer, print};

/// A *point* of a recording is the number of steps taken: 0 is the source, and `steps.len()` the result.
pub(super) struct Recording {
    pub document: Document,
    /// As it was at the point last sought.
    pub ir: Ir,
    pub steps: Vec<Step>,
    pub passes: Vec<PassRun>,
    start: Mark,
    /// The last point that is known to be printable in custom form, if a pass left the program invalid.
    last_sound_point: Option<usize>,
}

impl Recording {
    /// Runs `pipeline` on `ir`, which was read from `document`.
    pub fn make(document: Document, mut ir: Ir, pipeline: &Pipeline, diagnostics: &mut Vec<Diagnostic>) -> Recording {
        ir.start_recording();
        let (start, mut history) = (ir.mark(), History::default());
        let (mut passes, mut last_sound_point) = (Vec::new(), None);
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
                last_sound_point = (ending == Ending::Broken).then_some(first);
                break;
            }
        }
        Recording { document, ir, steps: history.steps, passes, start, last_sound_point }
    }

    pub fn mark(&self, point: usize) -> Mark {
        self.steps[..point].last().map_or(self.start, |step| step.to)
    }

    pub fn seek(&mut self, point: usize) -> &mut Ir {
        self.ir.seek(self.mark(point));
        &mut self.ir
    }

    pub fn print_options(&self, point: usize, view: ViewSettings) -> PrintOptions<'_> {
        let is_broken = self.last_sound_point.is_some_and(|sound| point > sound);
        self.document.print_options(ViewSettings { generic: view.generic || is_broken, ..view })
    }

    pub fn text(&mut self, point: usize, view: ViewSettings) -> String {
        self.seek(point);
        print(&self.ir, self.ir.root(), self.print_options(point, view))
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

    /// The name of the function that a step works in.
    pub fn function(&self, step: &Step) -> Option<&str> {
        self.ir.symbol_name(step.scope).filter(|_| step.scope != self.ir.root())
    }

    /// The op with an id that came from a front end.
    pub fn op(&self, id: u32) -> Option<Op> {
        ((id as usize) < self.ir.op_count()).then(|| Op::from_index(id as usize))
    }

    pub fn touched(&self, steps: &Range<usize>) -> crate::ir::Touched {
        self.ir.touched(self.mark(steps.start), self.mark(steps.end))
    }
}
