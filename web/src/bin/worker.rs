//! The worker: it holds one session and answers the page's questions about it.

use backview::playground::{self, LogReader, Request, Session, Shrinker, Side, ViewSettings};
use backview_web::{Job, Progress, Question, Report};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, File, FileReaderSync, MessageEvent};

/// The least time between two reports of progress, in milliseconds.
const PROGRESS_INTERVAL: f64 = 50.0;

const LOG_PIECE_BYTES: f64 = 2e6;

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        post(&Report::Panicked(panic.to_string()));
    }));

    let mut session = None;
    let listener = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let question = serde_wasm_bindgen::from_value(event.data()).expect("the page sends only questions");
        post(&Report::Answer(answer(question, &mut session)));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(&Report::Ready);
}

fn answer(question: Question, kept: &mut Option<Session>) -> JsValue {
    match question {
        Question::Run(job) => {
            let session = run(&job);
            let outcome = encode(&session.outcome());
            if session.outcome().ran {
                *kept = Some(session);
            }
            outcome
        }
        Question::Restore(job) => {
            kept.get_or_insert_with(|| run(&job));
            JsValue::UNDEFINED
        }
        Question::Timeline(query) => encode(&session(kept).timeline(&query)),
        Question::Panes(query) => encode(&session(kept).panes(&query)),
        Question::Step(number, view) => encode(&session(kept).step_in_view(number, view)),
        Question::FindSteps(names) => {
            let numbers = names.iter().map(|(title, occurrence)| session(kept).find_step(title, *occurrence));
            encode(&numbers.collect::<Vec<_>>())
        }
        Question::Text(selection, side, view) => encode(&session(kept).text(selection, side, view)),
        Question::Hover(offset) => encode(&session(kept).hover(offset)),
        Question::Texts(selection) => {
            let mut text = |side| session(kept).text(selection, side, ViewSettings::default());
            encode(&(text(Side::Before), text(Side::After)))
        }
        Question::History(op) => encode(&session(kept).history(op)),
        Question::WhyNot(op, selection, side) => encode(&session(kept).why_not(op, selection, side)),
        Question::ControlFlow(selection) => encode(&session(kept).control_flow(selection)),
        Question::BufferMap(selection, view, inputs) => {
            encode(&session(kept).buffer_map(selection, view, inputs.as_ref()))
        }
        Question::CSource => encode(&session(kept).c_source()),
        Question::Check(arguments) => encode(&session(kept).check(&arguments)),
        Question::CheckTexts(before, after, arguments) => encode(&playground::check_texts(&before, &after, &arguments)),
        Question::Signatures => encode(&session(kept).signatures()),
        Question::Shrink(request) => encode(&shrink(&request)),
        Question::Exports(request, link, verdict) => {
            let mut session = Session::run(&request);
            encode(&(session.markdown(&link, verdict.as_ref()), session.lit_test()))
        }
        Question::ReadPipeline(text) => encode(&playground::pipeline_passes(&text)),
        Question::WritePipeline(passes) => encode(&playground::pipeline_text(&passes)),
        Question::Vocabulary => encode(&playground::vocabulary()),
        Question::Offers(source) => encode(&playground::offers(&source)),
    }
}

fn run(job: &Job) -> Session {
    match job {
        Job::Text(request) => Session::run(request),
        Job::Log(file) => read_log(file),
    }
}

/// A piece at a time, so that the whole file is never in memory.
fn read_log(file: &File) -> Session {
    let mut report = progress_reporter();
    let mut log = LogReader::default();
    let mut start = 0.0;
    while start < file.size() {
        report(&|| Progress::Read((start / file.size()) as f32));
        let piece = file.slice_with_f64_and_f64(start, start + LOG_PIECE_BYTES);
        let bytes = piece.and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece));
        let Ok(bytes) = bytes else { wasm_bindgen::throw_str("the file was changed or removed after it was chosen") };
        log.feed(&js_sys::Uint8Array::new(&bytes).to_vec());
        start += LOG_PIECE_BYTES;
    }
    log.finish()
}

fn shrink(request: &Request) -> Result<Request, String> {
    let mut report = progress_reporter();
    let mut shrinker = Shrinker::new(request)?;
    while shrinker.advance() {
        report(&|| Progress::Shrunk(shrinker.best().clone(), shrinker.tries()));
    }
    Ok(shrinker.best().clone())
}

/// Passes progress on, but no more often than the page can draw it.
fn progress_reporter() -> impl FnMut(&dyn Fn() -> Progress) {
    let mut last = 0.0;
    move |progress| {
        if js_sys::Date::now() - last >= PROGRESS_INTERVAL {
            last = js_sys::Date::now();
            post(&Report::Progress(progress()));
        }
    }
}

/// Until a run has been accepted, questions are about the empty program.
fn session(kept: &mut Option<Session>) -> &mut Session {
    kept.get_or_insert_with(|| Session::run(&Request::default()))
}

fn post(report: &Report) {
    scope().post_message(&encode(report)).expect("reports are plain data");
}

fn encode(value: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).expect("views hold no integer wider than 32 bits")
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
