//! Passes the browser's events and the user's choices of a document to the model, and keeps the address bar up to date.

use std::time::Duration;

use backview::playground::File;
use backview::playground::link::{Link, State};
use backview_document::Shown;
use leptos::ev;
use leptos::prelude::*;

use super::cursor::Cursor;
use super::document::{Document, Workspace};
use super::run::Run;
use crate::browser::{Delay, history};

/// Browsers limit how often the address may be rewritten.
const ADDRESS_DELAY: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
pub struct Navigation {
    document: Document,
    run: Run,
    cursor: Cursor,
    pub is_embedded: RwSignal<bool>,
}

impl Navigation {
    pub fn start(document: Document, run: Run, cursor: Cursor) -> Navigation {
        let navigation = Navigation { document, run, cursor, is_embedded: document.is_embedded };
        navigation.visit(history::first_memo());
        window_event_listener(ev::popstate, move |_| navigation.visit(history::memo()));
        // A phone may end a hidden tab without a word, and a page that was asleep has missed other tabs' writes.
        for name in ["storage", "visibilitychange", "pagehide", "pageshow"] {
            window_event_listener_untyped(name, move |_| document.change(Workspace::check_storage));
        }
        window_event_listener(ev::beforeunload, move |event| {
            navigation.write_address();
            if document.read(|workspace| workspace.has_unsaved_edits()) {
                event.prevent_default();
            }
        });
        let delay = Delay::default();
        Effect::new(move || {
            navigation.shown();
            delay.start(ADDRESS_DELAY, move || navigation.write_address());
        });
        navigation
    }

    /// Opens what a link holds, in a new entry of the history.
    pub fn open(self, state: State) {
        self.document.change(|workspace| workspace.open(state));
    }

    /// Opens a log, or a program with the passes that are there. It gets `files` or, without any, those that are there.
    pub fn open_text(self, text: &str, files: Vec<File>) {
        self.document.change(|workspace| workspace.open_text_with(text, files));
    }

    /// Opens a program that was made from the open one, with its dialects but with no passes.
    pub fn open_derived(self, source: String) {
        self.open(State { source, files: self.document.files().get_untracked(), ..State::default() });
    }

    /// Opens a log that is too large for the editor and for a link.
    pub fn open_large_log(self, file: web_sys::File) {
        self.document.change(|workspace| workspace.open_large_log(file.clone(), file.name()));
    }

    pub fn open_draft(self, key: String) {
        self.document.change(|workspace| workspace.open_draft(key));
    }

    pub fn open_example(self, name: String) {
        self.document.change(|workspace| workspace.open_example(name));
    }

    /// All that is shown, with the digest of the result if that is known.
    pub fn state(self) -> State {
        let shown = self.shown();
        self.document.read(|workspace| workspace.document().state(shown.as_ref()))
    }

    /// A link to what is shown, in the readable form where that says it all.
    pub fn link(self, embed: bool) -> Link {
        let shown = self.shown();
        self.document.read(|workspace| workspace.document().link(shown.as_ref(), embed))
    }

    /// What the run came to, if it is of the text as it stands. The caller comes to depend on all that a link holds.
    fn shown(self) -> Option<Shown> {
        self.document.track();
        let shown = || Shown { digest: self.run.outcome.read().digest.clone(), selection: self.cursor.selection.get() };
        self.run.is_current().then(shown)
    }

    fn visit(self, memo: Option<String>) {
        self.document.change(|workspace| workspace.visit(&history::fragment(), memo.as_deref()));
    }

    fn write_address(self) {
        let shown = untrack(|| self.shown());
        self.document.change(|workspace| workspace.write_address(shown.as_ref()));
    }
}
