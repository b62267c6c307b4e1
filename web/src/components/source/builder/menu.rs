//! The menu from which a pass is added: all passes by stage, or those that match a search.

use backview::playground::PassTerm;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

use super::passes::Passes;
use crate::components::widgets::Sentence;
use crate::state::App;

/// During a search the menu is a list, with this many rows.
const ROWS: u32 = 6;

#[component]
pub fn PassMenu(passes: Passes) -> impl IntoView {
    let vocabulary = App::get().vocabulary();
    // A closed menu changes with every key, so choosing a pass does not add it yet.
    let (search, chosen) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let matches = Memo::new(move |_| {
        let (vocabulary, search) = (vocabulary.read(), search.read());
        let is_match = |term: &&PassTerm| has_words(&format!("{} {} {}", term.name, term.stage, term.summary), &search);
        let mut found = Vec::new();
        for stage in &vocabulary.stages {
            found.extend(vocabulary.passes.iter().filter(|term| term.stage == *stage).filter(is_match).cloned());
        }
        found
    });
    let look_for = move |event| {
        let text = event_target_value(&event);
        search.set(text.clone());
        // The best match has the words in its name, and little else.
        let found = matches.read_untracked();
        let best =
            found.iter().min_by_key(|term| if has_words(&term.name, &text) { term.name.len() } else { usize::MAX });
        chosen.set(best.filter(|_| !text.trim().is_empty()).map(|term| term.name.clone()).unwrap_or_default());
    };
    let can_add = move || !chosen.read().is_empty() && passes.keys().is_some();
    let add = move || {
        if untrack(can_add) {
            passes.add(chosen.get_untracked());
            chosen.set(String::new());
            search.set(String::new());
        }
    };
    let add_on_enter = move |event: KeyboardEvent| {
        if event.key() == "Enter" && untrack(can_add) {
            event.prevent_default();
            add();
        }
    };
    let choice = move |name: String| {
        let label = name.clone();
        view! { <option prop:selected=move || *chosen.read() == name>{label}</option> }
    };
    let stage = move |terms: &[PassTerm]| {
        view! { <optgroup label=terms[0].stage.clone()>{terms.iter().map(|term| choice(term.name.clone())).collect_view()}</optgroup> }
    };
    let is_searching = move || !search.read().trim().is_empty();
    let about = move || match matches.read().iter().find(|term| term.name == *chosen.read()) {
        None if is_searching() => Some("No pass has all these words.".to_owned()),
        found => found.map(|term| term.summary.clone()),
    };
    view! {
        <div class="actions pass-menu" class:searching=is_searching>
            <input type="search" aria-label="Search the passes" placeholder="Search" prop:value=search on:input=look_for on:keydown=add_on_enter />
            <select
                aria-label="Add a pass"
                size=move || is_searching().then_some(ROWS)
                on:change=move |event| chosen.set(event_target_value(&event))
                on:keydown=add_on_enter
            >
                <option value="" disabled hidden=is_searching prop:selected=move || chosen.read().is_empty()>"Choose a pass…"</option>
                {move || matches.read().chunk_by(|one, next| one.stage == next.stage).map(stage).collect_view()}
            </select>
            <button type="button" class="button outlined" aria-disabled=move || (!can_add()).to_string() on:click=move |_| add()>
                "Add"
            </button>
        </div>
        {move || about().map(|text| view! { <p class="hint prose"><Sentence text /></p> })}
    }
}

/// Whether `text` has each word of `search`, in either case.
fn has_words(text: &str, search: &str) -> bool {
    let text = text.to_ascii_lowercase();
    search.to_ascii_lowercase().split(' ').all(|word| text.contains(word.trim_start_matches('-')))
}
