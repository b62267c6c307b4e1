//! The builder's list of passes, kept in step with the pipeline's text.

use backview::playground::Input;
use backview::playground::page::{CheckedPass, PipelinePass};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::state::App;

/// The key follows a pass through edits and moves, so that its row is kept, and the focus in it.
#[derive(Clone, PartialEq)]
struct Entry {
    key: u32,
    checked: CheckedPass,
}

#[derive(Clone, Copy)]
pub struct Passes {
    app: App,
    /// `None` while the text cannot be read.
    entries: RwSignal<Option<Vec<Entry>>>,
    keys_given: StoredValue<u32>,
}

impl Passes {
    pub fn follow(app: App) -> Passes {
        let passes = Passes { app, entries: RwSignal::new(Some(Vec::new())), keys_given: StoredValue::default() };
        // An answer may come after the next edit, which disposes of all that the effect has made.
        let text = app.document.text(Input::Pipeline);
        Effect::new(move || {
            let asked = text.get();
            spawn_local(async move {
                let answer = app.engine.ask(question::ReadPipeline(asked.clone())).await;
                if let (Ok(read), false) = (answer, passes.entries.is_disposed() || *text.read_untracked() != asked) {
                    passes.take(read);
                }
            });
        });
        passes
    }

    /// The key of each pass, or `None` while the text is no pipeline.
    pub fn keys(self) -> Option<Vec<u32>> {
        Some(self.entries.read().as_ref()?.iter().map(|entry| entry.key).collect())
    }

    pub fn find(self, key: u32) -> Option<CheckedPass> {
        Some(self.entries.try_read()?.as_ref()?.iter().find(|entry| entry.key == key)?.checked.clone())
    }

    pub fn add(self, name: String) {
        let entry = self.entry(CheckedPass { pass: PipelinePass { name, ..PipelinePass::default() }, fault: None });
        self.edit(|entries| entries.push(entry));
    }

    pub fn remove(self, key: u32) {
        self.edit(|entries| entries.retain(|entry| entry.key != key));
    }

    /// Moves a pass by `places`, if there is room.
    pub fn shift(self, key: u32, places: isize) {
        self.edit(|entries| {
            let Some(from) = entries.iter().position(|entry| entry.key == key) else { return };
            if let Some(to) = from.checked_add_signed(places).filter(|&to| to < entries.len()) {
                entries.swap(from, to);
            }
        });
    }

    pub fn change(self, key: u32, change: impl FnOnce(&mut PipelinePass)) {
        self.edit(|entries| {
            _ = entries.iter_mut().find(|entry| entry.key == key).map(|entry| change(&mut entry.checked.pass))
        });
    }

    /// Lists what the engine read in the text. A pass that has the name of the one in its place keeps that one's row.
    fn take(self, read: Option<Vec<CheckedPass>>) {
        let mut old = self.entries.get_untracked().unwrap_or_default().into_iter();
        let entry = |checked: CheckedPass| match old.next() {
            Some(Entry { key, checked: was }) if was.pass.name == checked.pass.name => Entry { key, checked },
            _ => self.entry(checked),
        };
        self.entries.set(read.map(|read| read.into_iter().map(entry).collect()));
    }

    fn entry(self, checked: CheckedPass) -> Entry {
        *self.keys_given.write_value() += 1;
        Entry { key: self.keys_given.get_value(), checked }
    }

    fn edit(self, edit: impl FnOnce(&mut Vec<Entry>)) {
        let Some(mut entries) = self.entries.get_untracked() else { return };
        edit(&mut entries);
        let passes = entries.iter().map(|entry| entry.checked.pass.clone()).collect();
        self.entries.set(Some(entries));
        let opening = move || untrack(|| self.app.document.openings());
        let asked_in = opening();
        spawn_local(async move {
            let answer = self.app.engine.ask(question::WritePipeline(passes)).await;
            if let (Ok(text), true) = (answer, asked_in == opening()) {
                self.app.document.edit(Input::Pipeline, text);
            }
        });
    }
}
