//! The program, its pipeline and its prose: what the user edits, and what a link carries.

use backview::playground::link::{Lesson, State};
use backview::playground::{Arguments, Input, READ_DUMP, Request, Selection, ViewSettings};
use backview_web::question::Job;
use leptos::prelude::*;
use web_sys::File;

#[derive(Clone, Copy, Default)]
pub struct Document {
    source: RwSignal<String>,
    pipeline: RwSignal<String>,
    lesson: RwSignal<Lesson>,
    arguments: RwSignal<Arguments>,
    /// A log that stands in for the source, being too large to edit.
    large_log: RwSignal<Option<File>, LocalStorage>,
    example: RwSignal<Option<String>>,
    openings: RwSignal<u32>,
    edits: RwSignal<u32>,
    /// The release and the digest that the document came with, until a run has been held against them.
    made_with: StoredValue<Option<(String, String)>>,
    /// What the user or the link chose. The run may have no such step; [`Cursor`](super::Cursor) has what is shown.
    pub selection: RwSignal<Option<Selection>>,
    pub view: RwSignal<ViewSettings>,
}

impl Document {
    /// Replaces the whole document. Only [`Navigation`](super::Navigation) calls this, once the old one is safe.
    pub(super) fn open(self, state: State, example: Option<String>) {
        self.selection.set(state.selection());
        self.source.set(with_plain_line_ends(&state.source));
        self.pipeline.set(with_plain_line_ends(&state.pipeline).replace('\n', " "));
        self.lesson.set(state.lesson);
        self.arguments.set(state.arguments);
        self.large_log.set(None);
        self.view.set(state.view);
        self.made_with.set_value(Some((state.engine, state.digest)));
        self.example.set(example);
        self.edits.set(0);
        *self.openings.write() += 1;
    }

    pub fn text(self, input: Input) -> Signal<String> {
        self.field(input).into()
    }

    pub fn edit(self, input: Input, text: String) {
        self.field(input).set(text);
        self.count_edit();
    }

    pub fn lesson(self) -> Signal<Lesson> {
        self.lesson.into()
    }

    pub fn edit_lesson(self, edit: impl FnOnce(&mut Lesson)) {
        self.lesson.update(edit);
        self.count_edit();
    }

    pub fn arguments(self) -> Signal<Arguments> {
        self.arguments.into()
    }

    pub fn edit_arguments(self, edit: impl FnOnce(&mut Arguments)) {
        self.arguments.update(edit);
        self.count_edit();
    }

    /// Whether the steps are read from a log, and not made by our own passes.
    pub fn is_log(self) -> bool {
        self.pipeline.read().trim() == READ_DUMP
    }

    pub fn large_log(self) -> Option<File> {
        self.large_log.get()
    }

    pub(super) fn attach_log(self, file: File) {
        self.large_log.set(Some(file));
    }

    /// The built-in example that this is, until it is edited.
    pub fn example(self) -> Option<String> {
        self.example.get()
    }

    /// How many documents have been opened, which tells one from the next.
    pub fn openings(self) -> u32 {
        self.openings.get()
    }

    /// How many edits this one has had since it was opened.
    pub fn edits(self) -> u32 {
        self.edits.get()
    }

    /// The length of the source, in bytes.
    pub fn size(self) -> usize {
        self.source.read().len()
    }

    pub fn request(self) -> Request {
        Request { source: self.source.get(), pipeline: self.pipeline.get() }
    }

    pub fn job(self) -> Job {
        self.large_log().map_or_else(|| Job::Text(self.request()), Job::Log)
    }

    /// The document as a link or a draft holds it, still without a digest.
    pub fn state(self) -> State {
        let plain = State::new(self.request(), String::new());
        let mut state =
            State { view: self.view.get(), lesson: self.lesson.get(), arguments: self.arguments.get(), ..plain };
        if let Some(selection) = self.selection.get() {
            state.select(selection);
        }
        state
    }

    pub(super) fn take_made_with(self) -> Option<(String, String)> {
        self.made_with.write_value().take()
    }

    fn field(self, input: Input) -> RwSignal<String> {
        match input {
            Input::Source => self.source,
            Input::Pipeline => self.pipeline,
        }
    }

    fn count_edit(self) {
        self.made_with.set_value(None);
        self.example.set(None);
        *self.edits.write() += 1;
    }
}

/// The editor does the same to its copy, and offsets must mean the same in both.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
