//! A finished run, kept so that a front end can ask about any part of it.

use std::ops::Range;

use super::document::Document;
use super::dump::{LogReader, READ_DUMP, Replay};
use super::page::{Timeline, TimelineQuery};
use super::panes::Shown;
use super::recording::Recording;
use super::timeline::Headings;
use super::{Diagnostic, Input, Outcome, PassRun, Pipeline, Request, Selection, Severity, Side, Step, ViewSettings};
use crate::pass::Pass;
use crate::syntax::check_length;

/// More diagnostics than anyone reads would only slow the page down.
const MAX_DIAGNOSTICS: usize = 500;

/// A program, a pipeline and all that happened between them.
pub struct Session {
    /// Empty for a log.
    pub(super) request: Request,
    pub(super) outcome: Outcome,
    pub(super) story: Story,
    headings: Headings,
    /// The last comparison, since scrolling asks for it again and stepping needs one of its sides.
    pub(super) shown: Option<Shown>,
}

pub(super) enum Story {
    /// The source or the pipeline was refused.
    Refused,
    Recorded(Box<Recording>),
    Dumped(Replay),
}

impl Session {
    /// Runs a request. Whatever goes wrong is in the [`outcome`](Self::outcome).
    pub fn run(request: &Request) -> Session {
        Session::run_with(request, &[])
    }

    /// The same, where the pipeline may also name the passes of `outside`. A link, a report or a test that is made
    /// from the session names them too, though the page and the `backview` command do not have them.
    pub fn run_with(request: &Request, outside: &[Pass]) -> Session {
        Session::start("input.mlir", request, outside)
    }

    /// Like [`run`](Self::run), for a source that locations call `name`.
    pub fn run_named(name: &str, request: &Request) -> Session {
        Session::start(name, request, &[])
    }

    fn start(name: &str, request: &Request, outside: &[Pass]) -> Session {
        if request.pipeline.trim() == READ_DUMP {
            let mut reader = LogReader::default();
            reader.feed(request.source.as_bytes());
            return reader.finish();
        }
        let document = Document::new(Input::Source, name, request.source.clone());
        let mut diagnostics = Vec::new();
        let program = document.load_part(0..request.source.len(), &mut diagnostics);
        let session = match (program, Pipeline::parse_with(&request.pipeline, outside)) {
            (Some(ir), Ok(pipeline)) => {
                let recording = Recording::make(document, ir, &pipeline, &mut diagnostics);
                Session::new(Story::Recorded(Box::new(recording)), diagnostics)
            }
            (_, pipeline) => {
                diagnostics.extend(pipeline.err().map(|error| *error));
                Session::new(Story::Refused, diagnostics)
            }
        };
        Session { request: request.clone(), ..session }
    }

    pub(super) fn new(story: Story, diagnostics: Vec<Diagnostic>) -> Session {
        let (passes, headings): (&[PassRun], _) = match &story {
            Story::Refused => (&[], Headings::default()),
            Story::Recorded(recording) => {
                let steps = recording.steps.iter();
                (&recording.passes, steps.map(|step| (step.title, recording.function(step), step.is_note())).collect())
            }
            Story::Dumped(replay) => (&replay.passes, replay.headings().collect()),
        };
        let outcome = Outcome {
            diagnostics: abridged(diagnostics),
            ran: !matches!(story, Story::Refused),
            passes: passes.to_vec(),
            step_count: headings.count(),
            first_change: headings.first_change(),
            digest: String::new(),
        };
        let mut session = Session { request: Request::default(), outcome, story, headings, shown: None };
        if session.outcome.ran {
            let view = ViewSettings { mlir_names: true, ..ViewSettings::default() };
            let text = session.text(Selection::Pipeline, Side::After, view);
            if let (Some(recording), Err(error)) = (session.recording(), check_length(&text)) {
                return Session::new(Story::Refused, vec![recording.document.describe_alone(&error)]);
            }
            session.outcome.digest = digest(&text);
        }
        session
    }

    /// How it went.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Whether the request was accepted and every pass finished.
    pub fn succeeded(&self) -> bool {
        self.outcome.ran && !self.outcome.passes.iter().any(|pass| pass.failed)
    }

    /// The step with a number, counted from 1.
    pub fn step(&self, number: u32) -> Option<Step> {
        let index = (number as usize).checked_sub(1).filter(|_| number <= self.outcome.step_count)?;
        let reason = match &self.story {
            Story::Refused => return None,
            Story::Recorded(recording) => recording.reason(index),
            Story::Dumped(replay) => replay.reason(index),
        };
        Some(self.headings.step(index, &self.outcome.passes, reason))
    }

    /// The same, with the values in its reason spelt as panes with `view` spell them.
    #[doc(hidden)]
    pub fn step_in_view(&mut self, number: u32, view: ViewSettings) -> Option<Step> {
        let mut step = self.step(number)?;
        if let Some(recording) = self.recording().filter(|_| view.mlir_names) {
            recording.respell(number as usize - 1, view, &mut step.reason);
        }
        Some(step)
    }

    /// The number of the step that has `title`, after `occurrence` others that have it.
    #[doc(hidden)]
    pub fn find_step(&self, title: &str, occurrence: u32) -> Option<u32> {
        self.headings.find(title, occurrence)
    }

    /// Some rows of the list of passes and steps.
    #[doc(hidden)]
    pub fn timeline(&self, query: &TimelineQuery) -> Timeline {
        self.headings.timeline(&self.outcome.passes, query, self.steps_of(query.selection), |number| self.step(number))
    }

    /// All of one pane, as a file that reads back.
    pub fn text(&mut self, selection: Selection, side: Side, view: ViewSettings) -> String {
        let steps = self.steps_of(selection);
        match &mut self.story {
            Story::Refused => String::new(),
            Story::Recorded(recording) => recording.text(side.of(&steps), view),
            Story::Dumped(replay) => replay.text(steps, side),
        }
    }

    /// What one step changed: its lines after `-` and `+`, with a few around them.
    pub fn diff(&mut self, number: u32, view: ViewSettings) -> String {
        let Some(index) = (number as usize).checked_sub(1).filter(|_| number <= self.outcome.step_count) else {
            return String::new();
        };
        match &mut self.story {
            Story::Refused => String::new(),
            Story::Recorded(recording) => recording.compare_locally(index, view).unified(),
            Story::Dumped(replay) => replay.compare_locally(index).unified(),
        }
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.outcome.diagnostics.iter().filter(|said| said.severity == Severity::Error)
    }

    /// The recording, unless the request was refused or was a log.
    pub(super) fn recording(&mut self) -> Option<&mut Recording> {
        if let Story::Recorded(recording) = &mut self.story { Some(recording) } else { None }
    }

    /// The indices of the steps of a selection, whose ends are also the points before and after it.
    pub(super) fn steps_of(&self, selection: Selection) -> Range<usize> {
        let all = 0..self.outcome.step_count as usize;
        match selection {
            Selection::Pipeline => all,
            Selection::Pass(index) => self.outcome.passes.get(index as usize).map_or(all, PassRun::steps),
            Selection::Step(number) if (1..=all.end).contains(&(number as usize)) => {
                number as usize - 1..number as usize
            }
            Selection::Step(_) => all,
        }
    }
}

impl Side {
    /// The point on this side of `steps`.
    pub(super) fn of(self, steps: &Range<usize>) -> usize {
        if self == Side::Before { steps.start } else { steps.end }
    }
}

impl PassRun {
    /// The indices of its steps.
    pub(super) fn steps(&self) -> Range<usize> {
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
