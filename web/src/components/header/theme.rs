//! Light or dark: the system's choice, unless the user has made the other.

use leptos::prelude::*;

use crate::browser::storage;
use crate::components::widgets::{IconButton, icon};

const KEY: &str = "backview.theme";

#[component]
pub fn ThemeButton() -> impl IntoView {
    let chosen = RwSignal::new(storage::get(KEY));
    Effect::new(move || {
        let root = document().document_element().expect("the page has a root");
        _ = root.set_attribute("data-theme", chosen.read().as_deref().unwrap_or("system"));
    });
    let switch = move || {
        let prefers_dark = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let other = if prefers_dark.is_some_and(|query| query.matches()) { "light" } else { "dark" };
        if chosen.read_untracked().as_deref() == Some(other) {
            storage::remove(KEY);
            chosen.set(None);
        } else {
            // Where storage refuses, the choice still holds for this visit.
            _ = storage::set(KEY, other);
            chosen.set(Some(other.to_owned()));
        }
    };
    view! { <IconButton icon=icon::THEME label="Switch between light and dark" press=switch /> }
}
