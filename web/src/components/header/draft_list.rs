//! The user's drafts, to open again or to delete.

use backview_document::Draft;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use crate::browser::database;
use crate::components::widgets::{IconButton, icon};
use crate::state::App;

const LASTING: &str = "Whatever you edit is kept in this browser, until you delete it or clear the site's data.";
const PASSING: &str = "Whatever you edit is kept in this browser, which may erase it when the disk is full or a private \
    window closes. Safari erases it after a week without a visit. Use Share to keep what matters.";

#[component]
pub fn DraftList() -> impl IntoView {
    let drafts = App::get().drafts;
    on_cleanup(move || drafts.empty_trash());
    let hint = RwSignal::new(PASSING);
    spawn_local(async move {
        if JsFuture::from(database::is_persistent()).await.is_ok_and(|answer| answer.is_truthy()) {
            hint.try_set(LASTING);
        }
    });
    view! {
        <div class="shelf drafts">
            <h3>"Your drafts"</h3>
            <p class="hint">{hint}</p>
            <ul>{drafts.all().into_iter().map(|draft| view! { <DraftRow draft /> }).collect_view()}</ul>
        </div>
    }
}

/// A deleted draft stays in the list until the menu closes, so that a slip can be undone.
#[component]
fn DraftRow(draft: Draft) -> impl IntoView {
    let app = App::get();
    let Draft { key, title, saved, pipeline, bytes, is_unsaved } = draft;
    let saved = js_sys::Date::new(&saved.into()).to_locale_string("default", &js_sys::Object::new());
    let size = if bytes > 0 { format!("{} KB", bytes.div_ceil(1000)) } else { String::new() };
    let warning = if is_unsaved { "only in this tab" } else { "" };
    let details = [warning, &String::from(saved), &size, &pipeline]
        .into_iter()
        .filter(|detail| !detail.is_empty())
        .collect::<Vec<_>>()
        .join(" · ");
    let key = StoredValue::new(key);
    let is_deleted = RwSignal::new(false);
    let toggle = move || {
        is_deleted.update(|is_deleted| *is_deleted = !*is_deleted);
        app.drafts.set_deleted(&key.read_value(), is_deleted.get_untracked());
    };
    view! {
        <li class:deleted=is_deleted>
            <button
                type="button"
                class="entry"
                data-testid="draft"
                disabled=is_deleted
                on:click=move |_| app.navigation.open_draft(key.get_value())
            >
                <span>{title}</span>
                <small>{details}</small>
            </button>
            <IconButton
                icon=Signal::derive(move || if is_deleted.get() { icon::UNDO } else { icon::TRASH })
                label=Signal::derive(move || if is_deleted.get() { "Keep this draft" } else { "Delete this draft" }.to_owned())
                press=toggle
            />
        </li>
    }
}
