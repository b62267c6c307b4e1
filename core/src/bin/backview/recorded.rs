//! The flags that need a whole session: steps, links, logs, shrinking and exports.

use backview::playground::link::{Link, MAX_STATE_BYTES, State, Target};
use backview::playground::{self, LogReader, READ_DUMP, Request, Session, Shrinker, read_text};
use clap::ValueEnum;

use crate::Status;
use crate::arguments::Arguments;
use crate::files::{Input, read_in_chunks, read_input, write_output};
use crate::steps::{StepFormat, print_steps};
use crate::terminal::{Terminal, refuse};

/// Where `scripts/serve` listens.
const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

#[derive(Clone, Copy, ValueEnum)]
pub enum ExportFormat {
    Markdown,
    Lit,
}

/// A request that has been run, and whose diagnostics have been reported.
pub struct Recorded {
    /// What diagnostics call the input.
    pub name: String,
    pub request: Request,
    pub session: Session,
    pub status: Status,
}

impl Recorded {
    pub fn run(arguments: &Arguments) -> Result<Recorded, Status> {
        if arguments.read_dump {
            return Recorded::read_log(arguments);
        }
        let Input { name, text } = read_input(arguments.input.as_deref())?;
        let request = Request { source: text, pipeline: arguments.pipeline.to_string() };
        if arguments.reduce {
            let request = shrink(&request)?;
            return Ok(Recorded { name, session: Session::run(&request), request, status: Status::Done });
        }
        let session = Session::run_named(&name, &request);
        let status = if session.succeeded() { Status::Done } else { Status::Failed };
        Ok(Recorded { name, request, session, status }.reported())
    }

    /// A pass that failed in the log is no failure of ours.
    fn read_log(arguments: &Arguments) -> Result<Recorded, Status> {
        if !arguments.pipeline.is_empty() {
            return Err(refuse(Status::Usage, "`--read-dump` shows the passes of the log, and runs none"));
        }
        let (mut reader, mut kept) = (LogReader::default(), Vec::new());
        let name = read_in_chunks(arguments.input.as_deref(), |chunk| {
            reader.feed(chunk);
            if arguments.link.is_some() && kept.len() <= MAX_STATE_BYTES {
                kept.extend_from_slice(chunk);
            }
        })?;
        if kept.len() > MAX_STATE_BYTES {
            return Err(too_large_for_a_link());
        }
        let request = Request { source: read_text(kept).unwrap_or_default(), pipeline: READ_DUMP.to_owned() };
        let session = reader.finish();
        let status = if session.outcome().ran { Status::Done } else { Status::Failed };
        Ok(Recorded { name, request, session, status }.reported())
    }

    fn reported(self) -> Recorded {
        let mut terminal = Terminal::new(&self.name);
        self.session.outcome().diagnostics.iter().for_each(|said| terminal.report(said, &self.request.source));
        self
    }

    pub fn url(&self, arguments: &Arguments) -> Result<String, Status> {
        let outcome = self.session.outcome();
        if let Some(step) = arguments.step.filter(|&step| outcome.ran && step > outcome.step_count) {
            return Err(refuse(Status::Usage, &format!("there is no step {step}: the run has {}", outcome.step_count)));
        }
        let view = arguments.view().with_mlir_names(false);
        let state = State { step: arguments.step, view, ..State::new(self.request.clone(), outcome.digest.clone()) };
        if state.to_json().len() > MAX_STATE_BYTES {
            return Err(too_large_for_a_link());
        }
        let bases = [arguments.link.clone(), std::env::var("BACKVIEW_URL").ok()];
        let base = bases.into_iter().flatten().find(|base| !base.is_empty());
        Ok(Link { target: Target::State(state), embed: false }.url(base.as_deref().unwrap_or(LOCAL_PAGE)))
    }
}

pub fn steps(arguments: &Arguments, format: StepFormat) -> Result<Status, Status> {
    let Recorded { mut session, status, .. } = Recorded::run(arguments)?;
    let text = if session.outcome().ran { print_steps(&mut session, format, arguments.view()) } else { String::new() };
    write_output(arguments.output_file(), &text, status)
}

/// A link to a run that fails is worth sharing too.
pub fn link(arguments: &Arguments) -> Result<Status, Status> {
    let recorded = Recorded::run(arguments)?;
    write_output(arguments.output_file(), &(recorded.url(arguments)? + "\n"), recorded.status)
}

/// A report of a failure is itself a success.
pub fn export(arguments: &Arguments, format: ExportFormat) -> Result<Status, Status> {
    let mut recorded = Recorded::run(arguments)?;
    let text = match format {
        ExportFormat::Lit => recorded.session.lit_test(),
        ExportFormat::Markdown => {
            let verdict =
                recorded.session.succeeded().then(|| recorded.session.check(&playground::Arguments::default()));
            recorded.session.markdown(&recorded.url(arguments)?, verdict.as_ref())
        }
    };
    write_output(arguments.output_file(), &text, Status::Done)
}

/// The pipeline may have shrunk too, so a RUN line says what is left of it.
pub fn reduce(arguments: &Arguments) -> Result<Status, Status> {
    let Recorded { request, status, .. } = Recorded::run(arguments)?;
    write_output(arguments.output_file(), &format!("// RUN: {}\n{}", request.command("%s"), request.source), status)
}

fn shrink(request: &Request) -> Result<Request, Status> {
    let mut shrinker =
        Shrinker::new(request).map_err(|why| refuse(Status::Failed, &format!("cannot reduce: {why}")))?;
    while shrinker.advance() {}
    Ok(shrinker.best().clone())
}

fn too_large_for_a_link() -> Status {
    refuse(Status::Failed, &format!("a link holds {} MiB at most; open the file in the page", MAX_STATE_BYTES >> 20))
}
