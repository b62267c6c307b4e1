//! The files beside the program: their tabs, their editors, and the dialog that adds, renames and removes them.

use backview::playground::{FileKind, Input, Severity};
use leptos::prelude::*;
use web_sys::Event;

use super::code_editor::CodeEditor;
use crate::components::widgets::{Dialog, Icon, IconButton, Sentence, TextButton, icon};
use crate::state::{App, Region};

/// The position and the name of each file. Unlike the files, these do not change with every key.
fn names(app: App) -> Memo<Vec<(u32, String)>> {
    Memo::new(move |_| (0..).zip(app.document.files().read().iter().map(|file| file.name.clone())).collect())
}

#[component]
pub fn FileTabs() -> impl IntoView {
    let app = App::get();
    let App { files, run, .. } = app;
    let names = names(app);
    let tab = move |file: Option<u32>, name: String| {
        let has_errors = move || {
            let diagnostics = run.diagnostics.read();
            let mut places = diagnostics.iter().filter(|it| it.severity == Severity::Error).filter_map(|it| it.place);
            places.any(|place| (place.input, place.file) == (Input::Source, file)).then_some("It has errors")
        };
        view! {
            <button
                type="button"
                class="file-tab"
                class:has-light=move || files.lit.read().iter().any(|place| place.file == file)
                title=has_errors
                aria-pressed=move || (files.shown.get() == file).to_string()
                on:click=move |_| files.chosen.set(file)
            >
                {name}
            </button>
        }
    };
    let tabs = move || {
        let others = names.get().into_iter().map(|(index, name)| tab(Some(index), name));
        std::iter::once(tab(None, "MLIR".to_owned())).chain(others).collect_view()
    };
    view! { <div class="file-tabs" role="group" aria-label="The files" hidden=move || names.read().is_empty()>{tabs}</div> }
}

/// A file gets its editor when its tab is first opened, and keeps it, with what there is to undo, while it keeps its name.
#[component]
pub fn FileEditors() -> impl IntoView {
    let app = App::get();
    let names = names(app);
    let editor = move |(index, name): (u32, String)| {
        let was_shown = Memo::new(move |was: Option<&bool>| was == Some(&true) || app.files.shown.get() == Some(index));
        move || was_shown.get().then(|| view! { <CodeEditor input=Input::Source file=(index, name.clone()) /> })
    };
    view! { <For each=move || names.get() key=Clone::clone children=editor /> }
}

#[component]
pub fn FilesButton() -> impl IntoView {
    let app = App::get();
    let is_open = RwSignal::new(false);
    view! {
        <button type="button" class="toggle" aria-haspopup="dialog" hidden=move || app.document.is_log() on:click=move |_| is_open.set(true)>
            <Icon path=icon::FILES />
            "Files"
        </button>
        <Dialog title="Your own dialects and patterns" is_open attr:class="files"><FileList is_open /></Dialog>
    }
}

#[component]
fn FileList(is_open: RwSignal<bool>) -> impl IntoView {
    let app = App::get();
    let (document, names, fault) = (app.document, names(app), RwSignal::new(""));
    let add = move |kind| {
        document.change(|workspace| workspace.add_file(kind));
        app.files.chosen.set(Some(document.files().read_untracked().len() as u32 - 1));
        app.layout.set_folded(Region::Program, false);
        is_open.set(false);
    };
    let row = move |index: u32| {
        let name = move || names.read().get(index as usize).map(|(_, name)| name.clone()).unwrap_or_default();
        let rename = move |event: Event| {
            let wanted = event_target_value(&event);
            document.change(|workspace| fault.set(workspace.rename_file(index as usize, &wanted).err().unwrap_or("")));
        };
        let remove = move || {
            fault.set("");
            document.change(|workspace| workspace.remove_file(index as usize));
        };
        view! {
            <li class="copy-field">
                <input type="text" spellcheck="false" aria-label=move || format!("The name of {}", name()) prop:value=name on:change=rename />
                <IconButton icon=icon::TRASH label=Signal::derive(move || format!("Remove {}", name())) press=remove />
            </li>
        }
    };
    let restore = move |name: String| {
        let press = move || document.change(|workspace| workspace.restore_file());
        view! { <TextButton icon=icon::UNDO label=format!("Bring back {name}") press /> }
    };
    view! {
        <p class="hint prose">
            <Sentence text="A `.td` file defines a dialect in TableGen, and a `.pdll` file has patterns for the pass `apply-patterns`. \
                You can also drop such files on the page. Links, drafts and reports carry them.".to_owned() />
        </p>
        <ul><For each=move || 0..names.read().len() as u32 key=|index| *index children=row /></ul>
        <p class="fault prose" role="status">{move || view! { <Sentence text=fault.get().to_owned() /> }}</p>
        <div class="actions">
            <TextButton icon=icon::PLUS label="New dialect" class:outlined=true press=move || add(FileKind::TableGen) />
            <TextButton icon=icon::PLUS label="New patterns" class:outlined=true press=move || add(FileKind::Pdll) />
            {move || document.removed_file().map(restore)}
        </div>
    }
}
