//! A finished run, kept so that a front end can ask about any part of it. Each method hands its question to a layer.

use crate::check::{self, Arguments, Assessment, Effort, Execution, Printout, Proof, Signature, Verdict};
use crate::dialect::DialectRegistry;
use crate::diff::{Comparable, PaneCache, Panes, PanesQuery};
use crate::document::{self, ChunkDecoder, Diagnostic, Files, ViewSettings};
use crate::dump::{Replay, TextLogReader, has_dump};
use crate::export::{self, Report};
use crate::inspect::{self, Attempt, BufferMap, CSource, ControlFlow, Headings, OpHistory, Timeline, TimelineQuery};
use crate::ir::Ir;
use crate::pass::Pass;
use crate::pipeline::{self, Outcome, Recording, Request, Selection, Side, Step};
use crate::validate::{self, LogCheck, Pair, Suspect, join_pair};

/// A program, a pipeline and all that happened between them.
pub struct Session {
    /// Empty for a log.
    request: Request,
    files: Files,
    outcome: Outcome,
    /// `None` if the source or the pipeline was refused.
    trace: Option<Trace>,
    headings: Headings,
    panes: PaneCache,
    log_check: LogCheck,
    /// The last answer of the check, and the arguments that it was for.
    assessed: Option<(Arguments, Assessment)>,
}

/// Where the steps of a session come from.
enum Trace {
    Recording(Box<Recording>),
    Log(Box<Replay>),
    Pair(Box<Pair>),
}

/// Takes a log in chunks of any size, so that a front end can show progress and need not hold all of it.
#[derive(Default)]
pub struct LogReader {
    decoder: ChunkDecoder,
    text: TextLogReader,
}

impl LogReader {
    /// Reads the next bytes, of UTF-8 or of UTF-16 with a byte-order mark. What is neither is replaced.
    pub fn feed(&mut self, chunk: &[u8]) {
        self.text.feed(&self.decoder.decode(chunk));
    }

    /// The log as a session, with a step for each dump.
    pub fn finish(self) -> Session {
        Session::of_log(self.text)
    }
}

impl Session {
    /// Runs a request. Whatever goes wrong is in the [`outcome`](Self::outcome).
    pub fn run(request: &Request) -> Session {
        Session::run_with(request, &[])
    }

    /// The same, where the pipeline may also name the passes of `outside`. A link, a report or a test that is made
    /// from the session names them too, though the page and the `backview` command do not have them.
    pub fn run_with(request: &Request, outside: &[Pass]) -> Session {
        Session::run_in(request, &DialectRegistry::default(), outside)
    }

    /// The same, where the source may also use [dialects of your own](crate::dialect).
    pub fn run_in(request: &Request, dialects: &DialectRegistry, outside: &[Pass]) -> Session {
        Session::start("input.mlir", request, &Files::of_dialects(dialects), outside)
    }

    /// Like [`run`](Self::run), with the dialects and the patterns of some files. Their diagnostics come first in the
    /// outcome, and an error among those refuses the run.
    pub fn run_with_files(request: &Request, files: &Files) -> Session {
        Session::start("input.mlir", request, files, &[])
    }

    /// Like [`run`](Self::run), for a source that locations call `name`.
    pub fn run_named(name: &str, request: &Request) -> Session {
        Session::run_named_with_files(name, request, &Files::default())
    }

    /// Like [`run_with_files`](Self::run_with_files), for a source that locations call `name`.
    pub fn run_named_with_files(name: &str, request: &Request, files: &Files) -> Session {
        Session::start(name, request, files, &[])
    }

    /// Two programs as a run with one step, whose diff is inferred and which [`check`](Self::check) judges. The place of
    /// a diagnostic is in the text that it is about, and those of `before` come first.
    pub fn compare(before: &str, after: &str) -> Session {
        Session::compare_with_files(before, after, &Files::default())
    }

    /// The same, where both may use the dialects of `files`.
    pub fn compare_with_files(before: &str, after: &str, files: &Files) -> Session {
        let request = Request { source: join_pair(before, after), pipeline: String::new() };
        let (outcome, pair) = Pair::of_texts([before, after], files);
        Session { files: files.clone(), ..Session::new(request, outcome, pair.map(Box::new).map(Trace::Pair)) }
    }

    /// How it went.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Whether the request was accepted and every pass finished.
    pub fn succeeded(&self) -> bool {
        self.outcome.succeeded()
    }

    /// The step with a number, counted from 1.
    pub fn step(&self, number: u32) -> Option<Step> {
        let index = self.outcome.step_index(number)?;
        let reason = match self.trace.as_ref()? {
            Trace::Recording(recording) => recording.reason(index),
            Trace::Log(replay) => replay.reason(index),
            Trace::Pair(pair) => pair.reason(),
        };
        let origin =
            if let Some(Trace::Recording(recording)) = &self.trace { recording.steps[index].origin } else { None };
        let origin = origin.and_then(|span| self.files.place(span));
        Some(Step { origin, ..self.headings.step(index, &self.outcome.passes, reason) })
    }

    /// All of one pane, as a file that reads back.
    pub fn text(&mut self, selection: Selection, side: Side, view: ViewSettings) -> String {
        let steps = self.outcome.steps_of(selection);
        match &mut self.trace {
            None => String::new(),
            Some(Trace::Recording(recording)) => recording.text(side.of(&steps), view),
            Some(Trace::Log(replay)) => replay.text(steps, side),
            Some(Trace::Pair(pair)) => pair.text(side, view),
        }
    }

    /// All of one pane as MLIR bytecode. The error says why there is none.
    pub fn bytecode(&mut self, selection: Selection, side: Side) -> Result<Vec<u8>, String> {
        let steps = self.outcome.steps_of(selection);
        match &mut self.trace {
            Some(Trace::Recording(recording)) => {
                recording.seek(side.of(&steps));
                recording.document.bytecode_of(&recording.ir)
            }
            _ => document::text_to_bytecode(self.text(selection, side, ViewSettings::default())),
        }
    }

    /// What one step changed: its lines after `-` and `+`, with a few around them.
    pub fn diff(&mut self, number: u32, view: ViewSettings) -> String {
        let step = self.trace.as_mut().zip(self.outcome.step_index(number));
        step.map_or_else(String::new, |(trace, index)| trace.comparable().compare_locally(index, view).unified())
    }

    /// Runs the source and the final program on the same inputs, and compares. In a log each step is checked on its own,
    /// and the verdict is that of the first that differs.
    pub fn check(&mut self, arguments: &Arguments) -> Verdict {
        self.assess(arguments).verdict
    }

    /// The same verdict, with what is said beside it. Asking again with the same arguments runs nothing.
    pub fn assess(&mut self, arguments: &Arguments) -> Assessment {
        if let Some((_, known)) = self.assessed.as_ref().filter(|(earlier, _)| earlier == arguments) {
            return known.clone();
        }
        let assessment = match &mut self.trace {
            Some(Trace::Recording(recording)) if recording.passes.is_empty() && has_dump(&self.request.source) => {
                Verdict::Unknown { reason: "this is one dump, and it takes two to show what a pass did".to_owned() }
                    .into()
            }
            Some(Trace::Recording(recording)) => check::check_recording(recording, arguments),
            Some(Trace::Log(replay)) => self.log_check.all(replay, arguments),
            Some(Trace::Pair(pair)) => pair.check(arguments),
            None => Verdict::unfinished().into(),
        };
        self.assessed.insert((arguments.clone(), assessment)).1.clone()
    }

    /// Tries to prove what [`check`](Self::check) tests, or to find an input that the tests missed.
    pub fn prove(&mut self, effort: Effort) -> Proof {
        match &mut self.trace {
            Some(Trace::Recording(recording)) => check::prove_recording(recording, effort),
            Some(Trace::Pair(pair)) => pair.prove(effort),
            Some(Trace::Log(_)) => Proof::unproved("a log may not show all of the program"),
            None => Proof::unproved("there is no program to run"),
        }
    }

    /// Calls a function as the pipeline left it. An error is about the arguments.
    pub fn interpret(&mut self, arguments: &Arguments) -> Result<Execution, String> {
        check::interpret(self.recording().ok_or("there is no program to run")?, arguments)
    }

    /// Runs the program as `selection` left it, for what it prints. It starts at the function of `entry`, or else at
    /// `@main`. There is nothing to run in a log, a pair or a refused request.
    pub fn execute(&mut self, selection: Selection, entry: &Arguments) -> Option<Printout> {
        let point = self.outcome.steps_of(selection).end;
        Some(check::execute(self.recording()?, point, entry))
    }

    /// The program, the command, what goes wrong, and `link` unless that is empty.
    pub fn markdown(&self, link: &str, verdict: Option<&Verdict>) -> String {
        self.markdown_with(link, verdict, &Arguments::default())
    }

    /// The same, for a `verdict` that was reached with `arguments`.
    pub fn markdown_with(&self, link: &str, verdict: Option<&Verdict>, arguments: &Arguments) -> String {
        let report = Report {
            outcome: &self.outcome,
            step: &|number| self.step(number),
            link,
            verdict,
            arguments,
            files: &self.files,
        };
        if self.log().is_some() { report.of_log(self.suspect(verdict)) } else { report.of_program(&self.request) }
    }

    /// The source between a RUN line and CHECK lines, for the final IR or else for the errors.
    pub fn lit_test(&mut self) -> String {
        self.lit_test_with(&Arguments::default())
    }

    /// The same, with a second RUN line that expects the verdict of the check on `arguments`, if there are any.
    pub fn lit_test_with(&mut self, arguments: &Arguments) -> String {
        if self.log().is_some() {
            let verdict = self.check(arguments);
            return export::lit_test_of_log(self.suspect(Some(&verdict)), arguments);
        }
        if let Some(Trace::Pair(pair)) = &self.trace {
            let verdict = pair.check(arguments).verdict.unless_refuted(|effort| pair.prove(effort));
            return export::lit_test_of_pair(&self.request, &self.files.portable(), &verdict, arguments);
        }
        let recording = self.trace.as_mut().and_then(Trace::recording);
        export::lit_test(&self.request, &self.files.portable(), &self.outcome, recording, arguments)
    }
}

/// The questions that only Backview's own page and command ask.
#[doc(hidden)]
impl Session {
    /// The session of a log that the caller has decoded.
    pub fn of_log(reader: TextLogReader) -> Session {
        let (outcome, replay) = reader.finish();
        Session::new(Request::default(), outcome, replay.map(Box::new).map(Trace::Log))
    }

    /// The verdict on one step of a log, unless the step changes nothing. Our own steps are not checked one by one.
    pub fn check_step(&mut self, number: u32, arguments: &Arguments) -> Option<Verdict> {
        let Some(Trace::Log(replay)) = &self.trace else { return None };
        self.log_check.step(replay, self.outcome.step_index(number)?, arguments)
    }

    /// The step of a log that `verdict` blames, or else the first whose pass failed.
    pub fn suspect(&self, verdict: Option<&Verdict>) -> Option<Suspect> {
        validate::suspect(self.log()?, verdict)
    }

    /// A step, with the values in its reason spelt as panes with `view` spell them.
    pub fn step_in_view(&mut self, number: u32, view: ViewSettings) -> Option<Step> {
        let mut step = self.step(number)?;
        if let Some(recording) = self.recording().filter(|_| view.mlir_names) {
            recording.respell(number as usize - 1, view, &mut step.reason);
        }
        Some(step)
    }

    /// The number of the step that has `title`, after `occurrence` others that have it.
    pub fn find_step(&self, title: &str, occurrence: u32) -> Option<u32> {
        self.headings.find(title, occurrence)
    }

    /// Those of the steps with these numbers that are steps of `canonicalize` or `apply-patterns`, and are proved for all inputs.
    pub fn proved_steps(&mut self, numbers: &[u32]) -> Vec<u32> {
        let Some(recording) = self.trace.as_mut().and_then(Trace::recording) else { return Vec::new() };
        let mut is_proved =
            |number| self.outcome.step_index(number).is_some_and(|it| check::is_step_proved(recording, it));
        numbers.iter().copied().filter(|&number| is_proved(number)).collect()
    }

    /// Some rows of the list of passes and steps.
    pub fn timeline(&self, query: &TimelineQuery) -> Timeline {
        let selected = self.outcome.steps_of(query.selection);
        let matches = |index| self.matches(index as u32 + 1, &query.filter);
        self.headings.timeline(&self.outcome.passes, query, selected, matches, |number| self.step(number))
    }

    /// Whether a step has each word of `filter` in its row of the timeline, or in the name of an op that it touches.
    pub fn matches(&self, number: u32, filter: &str) -> bool {
        let ops = |step: &Step| match &self.trace {
            Some(Trace::Recording(recording)) => inspect::touched_ops(recording, step),
            Some(Trace::Log(replay)) => replay.touched_ops(step.number as usize - 1),
            _ => Vec::new(),
        };
        let matches = |index| self.headings.matches(index, filter, &self.outcome.passes, &ops, &|it| self.step(it));
        self.outcome.step_index(number).is_some_and(matches)
    }

    /// Some rows of the before and after panes.
    pub fn panes(&mut self, query: &PanesQuery) -> Panes {
        let steps = self.outcome.steps_of(query.selection);
        self.trace.as_mut().map_or_else(Panes::default, |trace| self.panes.panes(trace.comparable(), steps, query))
    }

    /// Where an op came from, and what each step did to it.
    pub fn history(&mut self, op: u32) -> Option<OpHistory> {
        inspect::op_history(self.recording()?, op)
    }

    /// The same for a log, whose ids hold only in the panes of one `selection`.
    pub fn history_in_log(&mut self, op: u32, selection: Selection) -> Option<OpHistory> {
        let Some(Trace::Log(replay)) = &mut self.trace else { return None };
        replay.op_history(self.outcome.steps_of(selection), op)
    }

    /// What each fold and pattern says to an op, as it stands on one side of a selection.
    pub fn why_not(&mut self, op: u32, selection: Selection, side: Side) -> Vec<Attempt> {
        let point = side.of(&self.outcome.steps_of(selection));
        let pass = self.outcome.pass_at(selection, side);
        self.recording().map_or_else(Vec::new, |recording| inspect::why_not(recording, op, pass, point))
    }

    /// The graph of the function that a selection works in.
    pub fn control_flow(&mut self, selection: Selection) -> Option<ControlFlow> {
        let steps = self.outcome.steps_of(selection);
        inspect::control_flow(self.recording()?, steps)
    }

    /// The buffers of the function that a selection works in. Given `contents`, the function is run to fill the cells.
    pub fn buffer_map(
        &mut self,
        selection: Selection,
        view: ViewSettings,
        contents: Option<&Arguments>,
    ) -> Option<BufferMap> {
        let point = self.outcome.steps_of(selection).end;
        let map = inspect::buffer_map(self.recording()?, selection, point, view, contents);
        inspect::with_tensors(map, self.recording()?, selection, view)
    }

    /// The program after the last pass as a file that compiles, or what is in the way of that.
    pub fn c_source(&mut self) -> Result<CSource, Box<Diagnostic>> {
        inspect::c_source(self.recording())
    }

    /// Whether [`execute`](Self::execute) has a `@main` to start at.
    pub fn has_main(&mut self) -> bool {
        self.recording().is_some_and(|recording| check::has_main(&recording.ir))
    }

    /// What keeps the result from being llvm alone, and the pipeline that gets there.
    pub fn leftovers(&self) -> Option<pipeline::Leftovers> {
        pipeline::leftovers(&self.request, &self.files)
    }

    /// The functions of the source that can be run.
    pub fn signatures(&mut self) -> Vec<Signature> {
        self.trace.as_mut().and_then(Trace::source).map_or_else(Vec::new, check::signatures)
    }

    /// What is wrong with `arguments` as an input of the source, if anything is.
    pub fn fault_in(&mut self, arguments: &Arguments) -> Option<String> {
        check::fault_in(self.trace.as_mut()?.source()?, arguments)
    }
}

impl Session {
    fn start(name: &str, request: &Request, files: &Files, outside: &[Pass]) -> Session {
        if request.is_log() {
            let mut reader = TextLogReader::default();
            reader.feed(&request.source);
            return Session::of_log(reader);
        }
        let (outcome, trace) = if request.is_pair() {
            let (outcome, pair) = Pair::read(name, &request.source, files);
            (outcome, pair.map(Box::new).map(Trace::Pair))
        } else {
            let (outcome, recording) = pipeline::record(name, request, files, outside);
            (outcome, recording.map(Box::new).map(Trace::Recording))
        };
        Session { files: files.clone(), ..Session::new(request.clone(), outcome, trace) }
    }

    fn new(request: Request, outcome: Outcome, trace: Option<Trace>) -> Session {
        let headings = match &trace {
            None => Headings::default(),
            Some(Trace::Recording(recording)) => recording.headings().collect(),
            Some(Trace::Log(replay)) => replay.headings().collect(),
            Some(Trace::Pair(pair)) => [pair.heading()].into_iter().collect(),
        };
        Session {
            request,
            files: Files::default(),
            outcome,
            trace,
            headings,
            panes: PaneCache::default(),
            log_check: LogCheck::default(),
            assessed: None,
        }
    }

    fn log(&self) -> Option<&Replay> {
        if let Some(Trace::Log(replay)) = &self.trace { Some(replay) } else { None }
    }

    fn recording(&mut self) -> Option<&mut Recording> {
        self.trace.as_mut()?.recording()
    }
}

impl Trace {
    fn recording(&mut self) -> Option<&mut Recording> {
        if let Trace::Recording(recording) = self { Some(recording) } else { None }
    }

    /// The program before any step. A log has no one such program.
    fn source(&mut self) -> Option<&Ir> {
        match self {
            Trace::Recording(recording) => Some(recording.seek(0)),
            Trace::Log(_) => None,
            Trace::Pair(pair) => Some(pair.source()),
        }
    }

    fn comparable(&mut self) -> &mut dyn Comparable {
        match self {
            Trace::Recording(recording) => &mut **recording,
            Trace::Log(replay) => &mut **replay,
            Trace::Pair(pair) => &mut **pair,
        }
    }
}
