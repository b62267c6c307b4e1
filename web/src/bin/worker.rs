//! The engine: it holds one session and answers the page's questions about it. web/glue/workers/start-worker.ts runs it.

use std::cell::RefCell;

use backview::playground::{self, Arguments, Effort, Files, Request, Session, Shrinker, Side, ViewSettings, page};
use backview_web::decoder::Decoder;
use backview_web::question::{self, Case, Job, Message, Progress, Question, Report};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, File, FileReaderSync};

/// The least time between two reports of progress, in milliseconds.
const PROGRESS_INTERVAL: f64 = 50.0;

const LOG_PIECE_BYTES: f64 = 2e6;

thread_local! {
    static KEPT: RefCell<Option<Session>> = const { RefCell::new(None) };
}

fn main() {
    std::panic::set_hook(Box::new(|panic| {
        console_error_panic_hook::hook(panic);
        post(&encode(&Report::Panicked(panic.to_string())));
    }));
}

/// Posts the answer to a question. Gives whether the session is now that of the question's job.
#[wasm_bindgen]
pub fn answer(question: JsValue) -> bool {
    let message = serde_wasm_bindgen::from_value(question).expect("the page sends only questions");
    KEPT.with_borrow_mut(|kept| {
        let is_job = matches!((&message, &kept), (Message::Run(_), _) | (Message::Restore(_), None));
        let mut made = None;
        post(&answer_to(message, if is_job { &mut made } else { kept }));
        made.map(|session| *kept = Some(session)).is_some()
    })
}

/// Makes the session that an earlier instance had, without a word to the page.
#[wasm_bindgen]
pub fn restore(job: JsValue) {
    KEPT.set(Some(run(&serde_wasm_bindgen::from_value(job).expect("the job has been run before"))));
}

fn answer_to(message: Message, kept: &mut Option<Session>) -> Vec<u8> {
    use question::*;

    /// Matches each question to the expression that answers it, which must have the type that the question names.
    macro_rules! answers {
        ($($name:ident $(($($field:ident),+))? => $answer:expr,)+) => {
            match message {
                $(Message::$name(asked) => reply(asked, |$name $(($($field),+))?| $answer),)+
            }
        };
    }
    answers! {
        Run(job) => {
            let session = run(&job);
            let outcome = session.outcome().clone();
            if outcome.ran {
                *kept = Some(session);
            }
            outcome
        },
        Restore(job) => _ = kept.get_or_insert_with(|| run(&job)),
        Timeline(query) => session(kept).timeline(&query),
        Panes(query) => session(kept).panes(&query),
        Step(number, view) => session(kept).step_in_view(number, view),
        PlaceNotes(notes) => backview_document::notes::place(session(kept), &notes),
        Text(selection, side, view) => session(kept).text(selection, side, view),
        Hover(source, files, offset) => page::hover_with(&load(&files), source, offset),
        Bytecode(selection, side) => session(kept).bytecode(selection, side),
        ReadBytecode(chosen, files) => page::bytecode_to_text(&read(&chosen.0, 0.0, chosen.0.size()), &load(&files)),
        Texts(selection) => [Side::Before, Side::After].map(|side| session(kept).text(selection, side, ViewSettings::default())),
        History(op) => session(kept).history(op),
        HistoryInLog(op, selection) => session(kept).history_in_log(op, selection),
        WhyNot(op, selection, side) => session(kept).why_not(op, selection, side),
        ControlFlow(selection) => session(kept).control_flow(selection),
        BufferMap(selection, view, inputs) => session(kept).buffer_map(selection, view, inputs.as_ref()),
        CSource => session(kept).c_source(),
        Leftovers => session(kept).leftovers(),
        HasMain => session(kept).has_main(),
        Execute(selection, entry) => session(kept).execute(selection, &entry),
        Notes(arguments) => session(kept).assess(&arguments).notes,
        Check(arguments) => session(kept).check(&arguments),
        Prove => session(kept).prove(Effort::Short),
        ProveSteps(numbers) => session(kept).proved_steps(&numbers),
        CheckSteps(numbers, arguments) => numbers.map(|number| session(kept).check_step(number, &arguments)).collect(),
        Fits(arguments) => fits(&arguments, &session(kept).signatures()),
        Signatures => session(kept).signatures(),
        Shrink(case) => shrink(&case),
        Exports(case, link, verdict) => {
            let mut session = Session::run_with_files(&case.request, &load(&case.files));
            (session.markdown_with(&link, verdict.as_ref(), &case.arguments), session.lit_test_with(&case.arguments))
        },
        ReadPipeline(text) => page::checked_passes(&text),
        WritePipeline(passes) => page::pipeline_text(&passes),
        Vocabulary(files) => page::vocabulary_with(&load(&files)),
        Offers(source) => page::offers(&source),
    }
}

/// Each kind of answer stays a function of its own, so that the rare ones can be downloaded later.
#[inline(never)]
fn reply<Q: Question>(question: Q, work_out: impl FnOnce(Q) -> Q::Answer) -> Vec<u8> {
    encode(&(Report::Answer, work_out(question)))
}

fn run(job: &Job) -> Session {
    match job {
        Job::Text(request, files) => Session::run_with_files(request, &load(files)),
        Job::Log(file) => read_log(file),
    }
}

/// Most edits are of the program, so the last files are kept as they were read.
fn load(files: &[playground::File]) -> Files {
    thread_local! {
        static LAST: RefCell<Files> = RefCell::default();
    }
    if files.is_empty() {
        return Files::default();
    }
    LAST.with_borrow_mut(|last| {
        if last.given() != files {
            *last = Files::load(files);
        }
        last.clone()
    })
}

/// Up to `length` bytes of a file, from `start`.
fn read(file: &File, start: f64, length: f64) -> Vec<u8> {
    let piece = file.slice_with_f64_and_f64(start, start + length);
    let bytes = piece.and_then(|piece| FileReaderSync::new()?.read_as_array_buffer(&piece));
    let Ok(bytes) = bytes else { wasm_bindgen::throw_str("the file was changed or removed after it was chosen") };
    js_sys::Uint8Array::new(&bytes).to_vec()
}

/// A piece at a time, so that the whole file is never in memory.
#[inline(never)]
fn read_log(file: &File) -> Session {
    let mut report = progress_reporter();
    let (mut log, mut decoder) = (page::TextLogReader::default(), Decoder::default());
    let mut start = 0.0;
    while start < file.size() {
        report(&|| Progress::Read((start / file.size()) as f32));
        let bytes = read(file, start, LOG_PIECE_BYTES);
        start += LOG_PIECE_BYTES;
        let text = decoder.decode(&bytes, start >= file.size());
        log.feed(&text.expect("the decoder replaces what is no character"));
    }
    Session::of_log(log)
}

fn fits(arguments: &Arguments, signatures: &[page::Signature]) -> bool {
    let name = arguments.function.replace('@', "");
    let is_named = |signature: &&page::Signature| name.is_empty() || signature.function.replace('@', "") == name;
    let beyond = |signature: &page::Signature| arguments.values.iter().skip(signature.arguments.len());
    signatures.iter().find(is_named).is_some_and(|signature| beyond(signature).all(|value| value.trim().is_empty()))
}

fn shrink(case: &Case) -> Result<Case, String> {
    let mut report = progress_reporter();
    let mut shrinker = Shrinker::with_files(&case.request, &case.arguments, &load(&case.files))?;
    let best = |shrinker: &Shrinker| Case {
        request: shrinker.best().clone(),
        arguments: shrinker.arguments().clone(),
        files: case.files.clone(),
    };
    while shrinker.advance() {
        report(&|| Progress::Shrunk(best(&shrinker), shrinker.tries()));
    }
    Ok(best(&shrinker))
}

/// Passes progress on, but no more often than the page can draw it.
fn progress_reporter() -> impl FnMut(&dyn Fn() -> Progress) {
    let mut last = 0.0;
    move |progress| {
        if js_sys::Date::now() - last >= PROGRESS_INTERVAL {
            last = js_sys::Date::now();
            post(&encode(&Report::Progress(progress())));
        }
    }
}

/// Until a run has been accepted, questions are about the empty program.
fn session(kept: &mut Option<Session>) -> &mut Session {
    kept.get_or_insert_with(|| Session::run(&Request::default()))
}

fn post(report: &[u8]) {
    scope().post_message(&js_sys::Uint8Array::from(report)).expect("bytes can be posted");
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("views are plain data")
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
