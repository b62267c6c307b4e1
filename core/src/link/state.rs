//! What a link holds. Fields are only ever added, and each has a default.

use serde::{Deserialize, Serialize};

use crate::check::Arguments;
use crate::document::{File, ViewSettings};
use crate::pipeline::{Request, Selection};

/// The release that a link records as its maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// All that is needed to show someone else the same thing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct State {
    /// The program.
    pub source: String,
    /// The passes.
    pub pipeline: String,
    /// The dialects and patterns that stand beside the program.
    #[serde(skip_serializing_if = "is_default")]
    pub files: Vec<File>,
    /// The step to open at, counted from 1; 0 is the whole pipeline.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<u32>,
    /// The index of the pass to open at, if no step is given.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pass: Option<u32>,
    /// How the panes print.
    #[serde(skip_serializing_if = "is_default")]
    pub view: ViewSettings,
    /// The tab of the dock to open: `buffers`, `flow`, `op`, `c` or `output`. Any other word leaves the choice to the page.
    #[serde(skip_serializing_if = "is_default")]
    pub tab: String,
    /// The function that the Output tab runs, or empty for `@main`.
    #[serde(skip_serializing_if = "is_default")]
    pub entry: String,
    /// A teacher's prose.
    #[serde(skip_serializing_if = "is_default")]
    pub lesson: Lesson,
    /// The user's own inputs for the check.
    #[serde(skip_serializing_if = "is_default")]
    pub arguments: Arguments,
    /// The release that made the link.
    pub engine: String,
    /// The digest of the result that its maker saw, or empty.
    pub digest: String,
}

/// Prose that goes with a program. All of it is plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lesson {
    /// A heading.
    pub title: String,
    /// What to read first.
    pub introduction: String,
    /// What to read at particular steps.
    pub notes: Vec<Note>,
    /// Something to try afterwards.
    pub exercise: String,
    /// Whether the introduction and the notes are about a run in which the check finds a difference.
    #[serde(skip_serializing_if = "is_default")]
    pub shows_fault: bool,
}

/// Prose on one step. It names the step by title, so that it stays in place when other steps come and go.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    /// The step's title.
    pub title: String,
    /// How many earlier steps have that title.
    pub occurrence: u32,
    /// The function that the step works in, if `line` is given.
    #[serde(skip_serializing_if = "is_default")]
    pub function: String,
    /// The first line that the step changed, or empty. It tells the step from others of its title after an edit.
    #[serde(skip_serializing_if = "is_default")]
    pub line: String,
    /// What the teacher wrote.
    pub text: String,
}

impl State {
    /// The state of this release after running `request` to a result with `digest`.
    pub fn new(request: Request, digest: String) -> State {
        let Request { source, pipeline } = request;
        State { source, pipeline, digest, engine: ENGINE_VERSION.to_owned(), ..State::default() }
    }

    /// What to open at, if the state says.
    pub fn selection(&self) -> Option<Selection> {
        match self.step {
            Some(0) => Some(Selection::Pipeline),
            Some(number) => Some(Selection::Step(number)),
            None => self.pass.map(Selection::Pass),
        }
    }

    /// Makes the state open at `selection`.
    pub fn select(&mut self, selection: Selection) {
        (self.step, self.pass) = match selection {
            Selection::Pipeline => (Some(0), None),
            Selection::Pass(index) => (None, Some(index)),
            Selection::Step(number) => (Some(number), None),
        };
    }

    /// The JSON that a link packs. Saved as a file, it stands in for a link that is too long.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a state holds only strings, numbers and flags")
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
