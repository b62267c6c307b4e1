//! Opening a file that the user picks or drops, two to compare, and dialects and patterns with them or alone.

use backview::playground::page::{is_bytecode, is_dump_log, join_pair};
use backview::playground::{self, FileKind};
use backview_web::question::{self, Chosen};
use leptos::prelude::*;
use leptos::task::spawn_local;
use leptos::{ev, html};
use web_sys::{DragEvent, File, FileList, HtmlInputElement};

use crate::browser::files;
use crate::components::widgets::{TextButton, icon};
use crate::state::{App, Topic};

/// The most that the editor is asked to hold, in bytes.
const LARGEST_PROGRAM: u32 = 64 << 20;

/// A log of more bytes than this goes straight to the worker. It is also how much is read to tell a log from a program.
const LARGEST_LOG_TO_EDIT: u32 = 1 << 20;

/// The most that the worker is asked to read, in bytes.
const LARGEST_LOG: u32 = 1 << 30;

#[component]
pub fn OpenButton() -> impl IntoView {
    let app = App::get();
    let picker = NodeRef::<html::Input>::new();
    let pick = move || picker.get_untracked().iter().for_each(|picker| picker.click());
    let picked = move |event| {
        let picker: HtmlInputElement = event_target(&event);
        open_chosen(app, picker.files());
        // Otherwise, picking the same file again would not count as a change.
        picker.set_value("");
    };
    view! {
        <TextButton icon=icon::FOLDER label="Open" press=pick />
        <input type="file" multiple hidden node_ref=picker on:change=picked />
    }
}

/// Covers the page while a file is dragged over it, so that no part of it takes the file for itself.
#[component]
pub fn DropZone() -> impl IntoView {
    let app = App::get();
    let is_shown = RwSignal::new(false);
    let has_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        if has_files(&event) {
            event.prevent_default();
            is_shown.set(true);
        }
    });
    window_event_listener(ev::drop, move |event| {
        if has_files(&event) {
            event.prevent_default();
            is_shown.set(false);
            open_chosen(app, event.data_transfer().and_then(|data| data.files()));
        }
    });
    view! {
        <div class="drop-zone" hidden=move || !is_shown.get() on:dragleave=move |_| is_shown.set(false)>
            <p>"Drop the file to open it, or two programs to compare them. Dialects (.td) and patterns (.pdll) can come too"</p>
        </div>
    }
}

fn open_chosen(app: App, files: Option<FileList>) {
    let Some(list) = files else { return };
    let chosen: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    spawn_local(async move {
        if let Err(cause) = open_all(app, &chosen).await {
            let names = match &chosen[..] {
                [file] => file.name(),
                [one, other] => format!("{} and {}", one.name(), other.name()),
                _ => format!("{} files", chosen.len()),
            };
            app.notices.error(Topic::Opening, format!("{names} did not open: {cause}."));
        }
    });
}

async fn open_all(app: App, chosen: &[File]) -> Result<(), String> {
    if chosen.len() > 1 && chosen.iter().map(|file| file.size()).sum::<f64>() > f64::from(LARGEST_PROGRAM) {
        return Err(format!("together they are larger than the limit of {} MiB", LARGEST_PROGRAM >> 20));
    }
    let (mut beside, mut programs) = (Vec::<playground::File>::new(), Vec::new());
    for file in chosen {
        let name = file.name();
        if FileKind::of(&name).is_none() {
            programs.push(file);
        } else if beside.iter().any(|other| other.name == name) {
            return Err(format!("two of them are called {name}"));
        } else {
            beside.push(playground::File { name, text: read(app, file, &[]).await? });
        }
    }
    match programs[..] {
        [] => open_beside(app, beside),
        [file] => open(app, file, beside).await?,
        [one, other] => open_pair(app, [one, other], beside).await?,
        _ => return Err("choose one program, or two to compare, with any .td and .pdll files".to_owned()),
    }
    Ok(())
}

/// Adds files to the open document, and shows the first of them.
fn open_beside(app: App, files: Vec<playground::File>) {
    let Some(first) = files.first().map(|file| file.name.clone()) else { return };
    app.document.change(|workspace| workspace.open_files(files));
    let position = app.document.files().read_untracked().iter().position(|file| file.name == first);
    // A new document opens at its program first.
    request_animation_frame(move || app.files.chosen.set(position.map(|position| position as u32)));
}

/// All the text of a file. The engine turns bytecode into text, with the dialects of `beside` or else of the document.
async fn read(app: App, file: &File, beside: &[playground::File]) -> Result<String, String> {
    if file.size() > f64::from(LARGEST_PROGRAM) {
        return Err(too_large(LARGEST_PROGRAM));
    }
    if !holds_bytecode(file).await? {
        return files::read(file, LARGEST_PROGRAM).await;
    }
    let dialects = if beside.is_empty() { app.document.files().get_untracked() } else { beside.to_vec() };
    let answer = app.engine.ask(question::ReadBytecode(Chosen(file.clone()), dialects)).await;
    let text = answer.unwrap_or_else(|_| Err("the engine did not get to the end of it".to_owned()))?;
    if text.len() > LARGEST_PROGRAM as usize {
        Err(format!("as text, {}", too_large(LARGEST_PROGRAM)))
    } else {
        Ok(text)
    }
}

async fn holds_bytecode(file: &File) -> Result<bool, String> {
    Ok(is_bytecode(&files::read_bytes(file, 4).await?))
}

fn too_large(limit: u32) -> String {
    format!("it is larger than the limit of {} MiB", limit >> 20)
}

/// A browser does not say which file was chosen first, so the names decide which is the earlier program, or else the dates.
async fn open_pair(app: App, mut pair: [&File; 2], beside: Vec<playground::File>) -> Result<(), String> {
    let lateness = |file: &File| {
        let name = file.name().to_lowercase();
        (i8::from(name.contains("after")) - i8::from(name.contains("before")), file.last_modified())
    };
    if lateness(pair[0]) > lateness(pair[1]) {
        pair.swap(0, 1);
    }
    let (before, after) = (read(app, pair[0], &beside).await?, read(app, pair[1], &beside).await?);
    app.navigation.open_text(&join_pair(&before, &after), beside);
    Ok(())
}

async fn open(app: App, file: &File, beside: Vec<playground::File>) -> Result<(), String> {
    let start =
        if holds_bytecode(file).await? { String::new() } else { files::read(file, LARGEST_LOG_TO_EDIT).await? };
    let is_large_log = !is_saved_link(&start) && is_dump_log(&start) && file.size() > f64::from(LARGEST_LOG_TO_EDIT);
    if is_large_log && !beside.is_empty() {
        return Err("a log is read as text, and takes no dialects or patterns".to_owned());
    }
    if is_large_log {
        return (file.size() <= f64::from(LARGEST_LOG))
            .then(|| app.navigation.open_large_log(file.clone()))
            .ok_or_else(|| too_large(LARGEST_LOG));
    }

    let source = read(app, file, &beside).await?;
    if is_saved_link(&source) {
        let state = serde_json::from_slice(source.as_bytes());
        app.navigation.open(state.map_err(|error| format!("it is a saved link, but a damaged one ({error})"))?);
        open_beside(app, beside);
    } else {
        app.navigation.open_text(&source, beside);
    }
    Ok(())
}

/// No MLIR file starts like this.
fn is_saved_link(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"source\""))
}
