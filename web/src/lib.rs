//! The messages that pass between the page and its workers.

use backview::playground::page::{PanesQuery, PipelinePass, TimelineQuery};
use backview::playground::{Arguments, Request, Selection, Side, Verdict, ViewSettings};
use serde::{Deserialize, Serialize};

/// What a session is made from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    Text(Request),
    /// A log of IR dumps that is too large for the editor. Only the worker ever reads it.
    Log(#[serde(with = "serde_wasm_bindgen::preserve")] web_sys::File),
}

/// What the page asks. A worker answers each question once, in order, with the type named here.
#[derive(Serialize, Deserialize)]
pub enum Question {
    /// `Outcome`. A job that is rejected leaves the last session in place, for the stale panes.
    Run(Job),
    /// `()`. Gives a new worker the session that its predecessor had, unless it has one already.
    Restore(Job),

    /// `Timeline`.
    Timeline(TimelineQuery),
    /// `Panes`.
    Panes(PanesQuery),
    /// `Option<Step>`, by number.
    Step(u32, ViewSettings),
    /// `Vec<Option<u32>>`: the number of the step with each title and occurrence.
    FindSteps(Vec<(String, u32)>),
    /// `String`: all of one pane.
    Text(Selection, Side, ViewSettings),
    /// `(String, String)`: all of both panes.
    Texts(Selection),
    /// `Option<Hover>`, at an offset in the source.
    Hover(u32),

    /// `Option<OpHistory>`.
    History(u32),
    /// `Vec<Attempt>`, on an op as it stands in one pane.
    WhyNot(u32, Selection, Side),
    /// `Option<ControlFlow>`.
    ControlFlow(Selection),
    /// `Option<BufferMap>`, with contents if there are arguments to run on.
    BufferMap(Selection, ViewSettings, Option<Arguments>),
    /// `Result<CSource, Diagnostic>`.
    CSource,

    /// `Verdict`.
    Check(Arguments),
    /// `Verdict`, on two programs that no session relates.
    CheckTexts(String, String, Arguments),
    /// `Vec<Signature>`.
    Signatures,
    /// `Result<Request, String>`.
    Shrink(Request),
    /// `(String, String)`: a bug report in Markdown with this link and verdict, and a lit test. The request may be
    /// one that is rejected, which leaves no session but is well worth a report.
    Exports(Request, String, Option<Verdict>),

    /// `Vocabulary`.
    Vocabulary,
    /// `Offers`, for a source.
    Offers(String),
    /// `Option<Vec<PipelinePass>>`, from a pipeline's text.
    ReadPipeline(String),
    /// `String`.
    WritePipeline(Vec<PipelinePass>),
}

/// What a worker says. It goes as the bytes of `postcard`, which take far less time and code to read than objects do.
#[derive(Serialize, Deserialize)]
pub enum Report {
    /// It is listening. Anything posted sooner would be lost.
    Ready,
    /// The open question is a long one, and is getting on.
    Progress(Progress),
    /// The answer to the open question follows, in the same message.
    Answer,
    /// Its last words.
    Panicked(String),
}

/// How far a long question has come.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Progress {
    /// This fraction of a log has been read.
    Read(f32),
    /// The smallest failing program so far, and how many have been tried.
    Shrunk(Request, u32),
}
