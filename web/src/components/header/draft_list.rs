//! The user's drafts, to open again or to delete.

use backview::playground::link::State;
use leptos::prelude::*;

use crate::components::widgets::{IconButton, counted, icon};
use crate::state::{App, Draft};

#[component]
pub fn DraftList() -> impl IntoView {
    let drafts = App::get().drafts;
    drafts.save();
    let all = drafts.all();
    let hint = if all.is_empty() { "Whatever you edit is kept here." } else { "They are kept in this browser only." };
    view! {
        <div class="shelf drafts">
            <h3>"Your drafts"</h3>
            <p class="hint">{hint}</p>
            <ul>{all.into_iter().map(|draft| view! { <DraftRow draft /> }).collect_view()}</ul>
        </div>
    }
}

/// A deleted draft stays in the list until the menu closes, so that a slip can be undone.
#[component]
fn DraftRow(draft: Draft) -> impl IntoView {
    let app = App::get();
    let title = title_of(&draft.state);
    let saved = js_sys::Date::new(&draft.saved.into()).to_locale_string("default", &js_sys::Object::new());
    let lines = counted(draft.state.source.lines().count() as u32, "line");
    let details = format!("{} · {lines} · {}", String::from(saved), draft.state.pipeline);
    let draft = StoredValue::new(draft);
    let is_deleted = RwSignal::new(false);
    let toggle = move || {
        if is_deleted.get_untracked() {
            app.drafts.keep(draft.get_value());
        } else {
            app.drafts.delete(&draft.read_value().key);
        }
        is_deleted.update(|is_deleted| *is_deleted = !*is_deleted);
    };
    view! {
        <li class:deleted=is_deleted>
            <button
                type="button"
                class="entry"
                data-testid="draft"
                disabled=is_deleted
                on:click=move |_| app.navigation.open_draft(draft.get_value())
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

fn title_of(state: &State) -> String {
    let mut lines = state.lesson.title.lines().chain(state.source.lines());
    let first = lines.find_map(|line| Some(line.trim_start_matches(['/', ' ']).trim()).filter(|line| !line.is_empty()));
    first.unwrap_or("An empty program").chars().take(120).collect()
}
