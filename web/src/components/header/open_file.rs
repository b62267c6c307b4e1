//! Opening a file that the user picks or drops, or two to compare.

use backview::playground::page::{is_dump_log, join_pair};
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
            <p>"Drop the file to open it, or two programs to compare them"</p>
        </div>
    }
}

fn open_chosen(app: App, files: Option<FileList>) {
    let Some(list) = files else { return };
    let chosen: Vec<File> = (0..list.length()).filter_map(|index| list.get(index)).collect();
    spawn_local(async move {
        let (names, opened) = match &chosen[..] {
            [] => return,
            [file] => (file.name(), open(app, file).await),
            [one, other] => (format!("{} and {}", one.name(), other.name()), open_pair(app, [one, other]).await),
            _ => (format!("{} files", chosen.len()), Err("choose one, or two programs to compare".to_owned())),
        };
        if let Err(cause) = opened {
            app.notices.error(Topic::Opening, format!("{names} did not open: {cause}."));
        }
    });
}

/// A browser does not say which file was chosen first, so the names decide which is the earlier program, or else the dates.
async fn open_pair(app: App, mut pair: [&File; 2]) -> Result<(), String> {
    let lateness = |file: &File| {
        let name = file.name().to_lowercase();
        (i8::from(name.contains("after")) - i8::from(name.contains("before")), file.last_modified())
    };
    if lateness(pair[0]) > lateness(pair[1]) {
        pair.swap(0, 1);
    }
    if pair[0].size() + pair[1].size() > f64::from(LARGEST_PROGRAM) {
        return Err(format!("together they are larger than the limit of {} MiB", LARGEST_PROGRAM >> 20));
    }
    let (before, after) = (files::read(pair[0], LARGEST_PROGRAM).await?, files::read(pair[1], LARGEST_PROGRAM).await?);
    app.navigation.open_text(&join_pair(&before, &after));
    Ok(())
}

async fn open(app: App, file: &File) -> Result<(), String> {
    let start = files::read(file, LARGEST_LOG_TO_EDIT).await?;
    let is_log = !is_saved_link(&start) && is_dump_log(&start);
    let limit = if is_log { LARGEST_LOG } else { LARGEST_PROGRAM };
    if file.size() > f64::from(limit) {
        return Err(format!("it is larger than the limit of {} MiB", limit >> 20));
    }
    if is_log && file.size() > f64::from(LARGEST_LOG_TO_EDIT) {
        app.navigation.open_large_log(file.clone());
        return Ok(());
    }

    let source = files::read(file, limit).await?;
    if is_saved_link(&source) {
        let state = serde_json::from_slice(source.as_bytes());
        app.navigation.open(state.map_err(|error| format!("it is a saved link, but a damaged one ({error})"))?);
    } else {
        app.navigation.open_text(&source);
    }
    Ok(())
}

/// No MLIR file starts like this.
fn is_saved_link(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"source\""))
}
