//! The menu of lessons, examples and drafts.

use backview::playground::link::{Link, Target};
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::MouseEvent;

use super::draft_list::DraftList;
use crate::components::widgets::{Dialog, Icon, TextButton, icon};
use crate::state::App;
use crate::state::catalogue::{self, Entry, Shelf};

#[component]
pub fn Library() -> impl IntoView {
    let app = App::get();
    let is_open = RwSignal::new(false);
    let shelves = RwSignal::new(Ok(Vec::new()));
    let open = move || {
        is_open.set(true);
        spawn_local(async move { shelves.set(catalogue::shelves().await) });
    };
    Effect::new(move || {
        app.document.openings();
        is_open.set(false);
    });
    view! {
        <TextButton icon=icon::BOOK label="Examples" attr:aria-haspopup="dialog" press=open />
        <Dialog title="Lessons, examples and drafts" is_open attr:class="library">
            <p class="hint">"One course, to be taken in order. A book marks a lesson, which has notes and an exercise."</p>
            <div class="shelves">
                {move || match shelves.get() {
                    Ok(shelves) => shelves.into_iter().map(|shelf| view! { <ShelfList shelf /> }).collect_view().into_any(),
                    Err(message) => view! { <p role="alert">{message}</p> }.into_any(),
                }}
            </div>
            <DraftList />
        </Dialog>
    }
}

#[component]
fn ShelfList(shelf: Shelf) -> impl IntoView {
    let app = App::get();
    let item = move |Entry { name, title, pipeline }| {
        let address =
            Link { target: Target::Example { name: name.clone(), step: None, tab: String::new() }, embed: false }
                .fragment();
        let is_shown = untrack(|| app.document.example()).as_ref() == Some(&name);
        let open = move |event: MouseEvent| {
            // With a modifier, the browser opens the address in another tab.
            if !(event.ctrl_key() || event.meta_key() || event.shift_key()) {
                event.prevent_default();
                app.navigation.open_example(name.clone());
            }
        };
        let mark = pipeline.is_none().then(|| view! { <Icon path=icon::BOOK /> });
        view! { <li><a class="entry" href=address aria-current=is_shown.then_some("page") on:click=open>{mark}{title}</a></li> }
    };
    view! {
        <div class="shelf">
            <h3>{shelf.heading}</h3>
            <p class="hint">{shelf.summary}</p>
            <ul>{shelf.entries.into_iter().map(item).collect_view()}</ul>
        </div>
    }
}
