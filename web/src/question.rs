//! What the page asks a worker, and what the worker says. Each question is a type that fixes the type of its answer.

use std::ops::Range;

use backview::playground::link::Note;
use backview::playground::page::{self, PanesQuery, PipelinePass, TimelineQuery};
use backview::playground::{
    self, Arguments, Diagnostic, File, Outcome, Request, Selection, Side, Verdict, ViewSettings,
};
use backview_document::notes::Placement;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// Something that the page asks. A worker answers each question once, in order.
pub trait Question: Into<Message> {
    type Answer: Serialize + DeserializeOwned;
}

/// Defines a struct for each question, and the [`Message`] that carries any of them.
macro_rules! questions {
    ($($(#[$doc:meta])* $name:ident $(($($field:ty),+))? -> $answer:ty;)+) => {
        /// A question on its way to a worker.
        #[derive(Serialize, Deserialize)]
        pub enum Message {
            $($name($name)),+
        }

        $(
            $(#[$doc])*
            #[derive(Serialize, Deserialize)]
            pub struct $name $(($(pub $field),+))?;

            impl Question for $name {
                type Answer = $answer;
            }

            impl From<$name> for Message {
                fn from(question: $name) -> Message {
                    Message::$name(question)
                }
            }
        )+
    };
}

questions! {
    /// A job that is rejected leaves the last session in place, for the stale panes.
    Run(Job) -> Outcome;
    /// Gives a new worker the session that its predecessor had, unless it has one already.
    Restore(Job) -> ();

    Timeline(TimelineQuery) -> page::Timeline;
    Panes(PanesQuery) -> page::Panes;
    /// The step with this number.
    Step(u32, ViewSettings) -> Option<playground::Step>;
    /// The step that each note is on.
    PlaceNotes(Vec<Note>) -> Vec<Option<Placement>>;
    /// All of one pane.
    Text(Selection, Side, ViewSettings) -> String;
    /// The same as bytecode.
    Bytecode(Selection, Side) -> Result<Vec<u8>, String>;
    /// The text of a file of bytecode, whose dialects these files may define.
    ReadBytecode(Chosen, Vec<File>) -> Result<String, String>;
    /// All of both panes.
    Texts(Selection) -> [String; 2];
    /// What stands at an offset in this source, which may have errors.
    Hover(String, Vec<File>, u32) -> Option<page::Hover>;

    /// What the steps did to this op.
    History(u32) -> Option<page::OpHistory>;
    /// The same in a log, for an op in the panes of this selection.
    HistoryInLog(u32, Selection) -> Option<page::OpHistory>;
    /// What each pattern says to an op, as it stands in one pane.
    WhyNot(u32, Selection, Side) -> Vec<page::Attempt>;
    ControlFlow(Selection) -> Option<page::ControlFlow>;
    /// The map has contents if there are arguments to run on.
    BufferMap(Selection, ViewSettings, Option<Arguments>) -> Option<page::BufferMap>;
    CSource -> Result<page::CSource, Box<Diagnostic>>;
    /// What keeps the result from being llvm alone.
    Leftovers -> Option<page::Leftovers>;
    /// Whether the source is a whole program, with a `@main` to run.
    HasMain -> bool;
    /// What the program prints, as the selection left it.
    Execute(Selection, Arguments) -> Option<playground::Printout>;

    /// What is said beside the verdict.
    Notes(Arguments) -> Vec<String>;
    Check(Arguments) -> Verdict;
    /// Asked only after the verdict, so that the tests need not wait for the solver.
    Prove -> playground::Proof;
    /// Those of these steps that are proved.
    ProveSteps(Vec<u32>) -> Vec<u32>;
    /// The verdict on each of these steps of a log that changes something.
    CheckSteps(Range<u32>, Arguments) -> Vec<Option<Verdict>>;
    /// Whether the source has the function that the arguments are for, with room for them all.
    Fits(Arguments) -> bool;
    Signatures -> Vec<page::Signature>;
    Shrink(Case) -> Result<Case, String>;
    /// A bug report in Markdown with this link and verdict, and a lit test. The request may be one that is rejected,
    /// which leaves no session but is well worth a report.
    Exports(Case, String, Option<Verdict>) -> (String, String);

    /// With the ops that these files define.
    Vocabulary(Vec<File>) -> page::Vocabulary;
    /// What this source holds besides a program.
    Offers(String) -> page::Offers;
    /// The passes in a pipeline's text.
    ReadPipeline(String) -> Option<Vec<page::CheckedPass>>;
    WritePipeline(Vec<PipelinePass>) -> String;
}

/// What a session is made from.
#[derive(Clone, Serialize, Deserialize)]
pub enum Job {
    Text(Request, Vec<File>),
    /// A log of IR dumps that is too large for the editor. Only the worker ever reads it.
    Log(#[serde(with = "serde_wasm_bindgen::preserve")] web_sys::File),
}

/// A file of the user's.
#[derive(Serialize, Deserialize)]
pub struct Chosen(#[serde(with = "serde_wasm_bindgen::preserve")] pub web_sys::File);

/// What a bug report is about: a program, its passes, its dialects and patterns, and the user's own inputs for the check.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Case {
    pub request: Request,
    pub files: Vec<File>,
    #[serde(with = "as_json")]
    pub arguments: Arguments,
}

/// For a type that leaves out its default fields, which `postcard` could not read back.
mod as_json {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

    pub fn serialize<S: Serializer>(value: &impl Serialize, serializer: S) -> Result<S::Ok, S::Error> {
        serde_json::to_string(value).map_err(ser::Error::custom)?.serialize(serializer)
    }

    pub fn deserialize<'de, T: de::DeserializeOwned, D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error> {
        serde_json::from_slice(String::deserialize(deserializer)?.as_bytes()).map_err(de::Error::custom)
    }
}

/// What a worker says. It goes as the bytes of `postcard`, which take far less time and code to read than objects do.
#[derive(Serialize, Deserialize)]
pub enum Report {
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
    Shrunk(Case, u32),
}
