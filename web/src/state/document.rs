//! The open document as signals. The model in `web/document` decides all that happens to it, and these follow.

use backview::playground::link::Lesson;
use backview::playground::page::Part;
use backview::playground::{self, Arguments, Input, Request, Selection, ViewSettings};
use backview_document::{Edit, Refusal};
use backview_web::question::{Case, Job};
use leptos::prelude::*;
use web_sys::File;

use super::catalogue::FIRST_EXAMPLE;
use super::host::Browser;
use super::notices::Notices;
use super::tab::Tab;

pub type Workspace = backview_document::Workspace<Browser>;

#[derive(Clone, Copy, Default)]
pub struct Document {
    workspace: StoredValue<Option<Workspace>, LocalStorage>,
    source: RwSignal<String>,
    pipeline: RwSignal<String>,
    files: RwSignal<Vec<playground::File>>,
    entry: RwSignal<String>,
    lesson: RwSignal<Lesson>,
    typed_arguments: RwSignal<Arguments>,
    /// The typed arguments, or none while they do not fit the program.
    arguments: RwSignal<Arguments>,
    /// The arguments that were last found not to fit.
    misfits: StoredValue<Option<Arguments>>,
    large_log: RwSignal<Option<File>, LocalStorage>,
    openings: RwSignal<u32>,
    loads: RwSignal<u32>,
    edits: RwSignal<u32>,
    revision: RwSignal<u32>,
    is_log: RwSignal<bool>,
    is_pair: RwSignal<bool>,
    is_exercising: RwSignal<bool>,
    pub(super) is_embedded: RwSignal<bool>,
    pub(super) refusal: RwSignal<Option<Refusal>>,
    /// What the user or the link chose. The run may have no such step; [`Cursor`](super::Cursor) has what is shown.
    pub selection: RwSignal<Option<Selection>>,
    pub view: RwSignal<ViewSettings>,
    pub(super) tab: RwSignal<Option<Tab>>,
}

impl Document {
    /// It is blank until [`Navigation`](super::Navigation) opens one.
    pub fn new(notices: Notices) -> Document {
        let document = Document::default();
        let finish = UnsyncCallback::new(move |done| document.change(|workspace| workspace.finish(done)));
        document.workspace.set_value(Some(Workspace::new(Browser { notices, finish }, FIRST_EXAMPLE)));
        document
    }

    pub fn text(self, input: Input) -> Signal<String> {
        match input {
            Input::Source => self.source.into(),
            Input::Pipeline => self.pipeline.into(),
        }
    }

    pub fn edit(self, input: Input, text: String) {
        self.edit_by(input, text, Edit::Within);
    }

    pub fn edit_by(self, input: Input, text: String, edit: Edit) {
        self.change(|workspace| match input {
            Input::Source => workspace.edit_source(&text, edit),
            Input::Pipeline => workspace.edit_pipeline(text),
        });
    }

    /// All of the file of which the source may be one part. It changes with the [`revision`](Self::revision).
    pub fn file(self) -> String {
        self.read(|workspace| workspace.document().file().to_owned())
    }

    /// The line of the file on which the source starts, if that is one part.
    pub fn part_line(self) -> Option<u32> {
        self.openings.track();
        self.read(|workspace| workspace.document().part_line())
    }

    /// Opens a part of the file, or with `None` all of it.
    pub fn choose_part(self, part: Option<&Part>) {
        self.change(|workspace| workspace.choose_part(part));
    }

    /// The dialects and patterns beside the program.
    pub fn files(self) -> Signal<Vec<playground::File>> {
        self.files.into()
    }

    /// The name of the file that was removed last, while that can be undone.
    pub fn removed_file(self) -> Option<String> {
        self.files.track();
        self.read(|workspace| workspace.removed_file().map(str::to_owned))
    }

    /// The function that the Output tab runs, or empty for `@main`.
    pub fn entry(self) -> Signal<String> {
        self.entry.into()
    }

    pub fn choose_entry(self, name: String) {
        self.change(|workspace| workspace.choose_entry(name));
    }

    pub fn lesson(self) -> Signal<Lesson> {
        self.lesson.into()
    }

    pub fn edit_lesson(self, edit: impl FnOnce(&mut Lesson)) {
        let mut lesson = self.lesson.get_untracked();
        edit(&mut lesson);
        self.change(|workspace| workspace.edit_lesson(lesson));
    }

    /// Whether the lesson's exercise shows at every step.
    pub fn is_exercising(self) -> bool {
        self.is_exercising.get()
    }

    pub fn set_exercising(self, is_exercising: bool) {
        self.change(|workspace| workspace.set_exercising(is_exercising));
    }

    /// The user's arguments, or none while the program has no function that takes them.
    pub fn arguments(self) -> Signal<Arguments> {
        self.arguments.into()
    }

    /// The user's arguments, whether or not they fit.
    pub fn typed_arguments(self) -> Signal<Arguments> {
        self.typed_arguments.into()
    }

    pub fn edit_arguments(self, edit: impl FnOnce(&mut Arguments)) {
        let mut arguments = self.typed_arguments.get_untracked();
        edit(&mut arguments);
        self.change(|workspace| workspace.edit_arguments(arguments));
    }

    /// Takes the arguments that the last run found not to fit, if it did.
    pub(super) fn set_misfits(self, misfits: Option<Arguments>) {
        self.misfits.set_value(misfits);
        self.change(|_| ());
    }

    /// Whether the steps are read from a log, and not made by our own passes.
    pub fn is_log(self) -> bool {
        self.is_log.get()
    }

    /// Whether the text is two programs to compare.
    pub fn is_pair(self) -> bool {
        self.is_pair.get()
    }

    /// A log that stands in for the source, being too large to edit.
    pub fn large_log(self) -> Option<File> {
        self.large_log.get()
    }

    /// The built-in example that this is, until it is edited.
    pub fn example(self) -> Option<String> {
        let _changes = (self.openings(), self.edits());
        self.read(|workspace| workspace.document().example().map(str::to_owned))
    }

    /// How many documents and parts have been opened, which tells one from the next.
    pub fn openings(self) -> u32 {
        self.openings.get()
    }

    /// How many of those came from outside the editor, which then has nothing left to undo.
    pub fn loads(self) -> u32 {
        self.loads.get()
    }

    /// How many edits this one has had since it was opened.
    pub fn edits(self) -> u32 {
        self.edits.get()
    }

    /// A number that changes whenever the [`job`](Self::job) does. It is 0 until a document has been opened.
    pub fn revision(self) -> u32 {
        self.revision.get()
    }

    pub fn request(self) -> Request {
        Request { source: self.source.get(), pipeline: self.pipeline.get() }
    }

    pub fn case(self) -> Case {
        Case { request: self.request(), files: self.files.get(), arguments: self.arguments.get() }
    }

    pub fn job(self) -> Job {
        self.large_log().map_or_else(|| Job::Text(self.request(), self.files.get()), Job::Log)
    }

    /// Makes the caller depend on all that a link holds.
    pub(super) fn track(self) {
        let _changes = (self.revision(), self.edits(), self.selection.get(), self.view.get(), self.tab.get());
        self.entry.track();
        self.lesson.track();
    }

    /// Asks the model something, without making the caller depend on it.
    pub(super) fn read<T>(self, read: impl FnOnce(&mut Workspace) -> T) -> T {
        self.send_view();
        read(self.workspace.write_value().as_mut().expect("`new` has made the workspace"))
    }

    /// Has the model do something, and brings the signals up to date with it.
    pub fn change(self, change: impl FnOnce(&mut Workspace)) {
        self.read(change);
        self.follow_model();
    }

    /// Components set the selection, the view and the tab by themselves.
    fn send_view(self) {
        if let Some(workspace) = &mut *self.workspace.write_value() {
            let tab = Tab::name_of(self.tab.get_untracked());
            workspace.look(self.selection.get_untracked(), self.view.get_untracked(), tab);
        }
    }

    fn follow_model(self) {
        let Some(workspace) = &*self.workspace.read_value() else { return };
        let document = workspace.document();
        let is_new = renew(self.openings, &workspace.openings());
        if is_new {
            self.large_log.set(workspace.large_log().cloned());
        }
        let is_edited = renew(self.source, document.source()) | renew(self.pipeline, document.pipeline());
        if renew(self.files, document.files()) || is_edited || is_new {
            renew(self.is_log, &(workspace.large_log().is_some() || document.is_log()));
            renew(self.is_pair, &document.is_pair());
            *self.revision.write() += 1;
        }
        let mut arguments = document.arguments().clone();
        if self.misfits.read_value().as_ref() == Some(&arguments) {
            (arguments.function, arguments.values) = Default::default();
        }
        renew(self.arguments, &arguments);
        renew(self.typed_arguments, document.arguments());
        renew(self.entry, document.entry());
        renew(self.lesson, document.lesson());
        renew(self.loads, &workspace.loads());
        renew(self.edits, &workspace.edits());
        renew(self.is_exercising, &document.is_exercising());
        renew(self.is_embedded, &workspace.is_embedded());
        renew(self.refusal, &workspace.refusal());
        renew(self.selection, &document.selection());
        renew(self.view, &document.view());
        renew(self.tab, &Tab::named(document.tab()));
    }
}

/// Sets a signal only if that changes it, and tells whether it did.
fn renew<T>(signal: RwSignal<T::Owned>, value: &T) -> bool
where
    T: ToOwned<Owned: PartialEq<T> + Send + Sync + 'static> + ?Sized,
{
    let is_changed = *signal.read_untracked() != *value;
    if is_changed {
        signal.set(value.to_owned());
    }
    is_changed
}
