//! The two kinds of button. Callers add `on:click` and any further attributes.

use leptos::prelude::*;

use super::Icon;

/// An icon, whose label is its tooltip and its name for screen readers.
#[component]
pub fn IconButton(#[prop(into)] icon: Signal<&'static str>, #[prop(into)] label: Signal<String>) -> impl IntoView {
    view! {
        <button type="button" class="button icon-only" aria-label=label title=label>
            <Icon path=icon />
        </button>
    }
}

/// An icon and a label.
#[component]
pub fn TextButton(#[prop(into)] icon: Signal<&'static str>, #[prop(into)] label: Signal<String>) -> impl IntoView {
    view! {
        <button type="button" class="button">
            <Icon path=icon />
            <span class="button-label">{label}</span>
        </button>
    }
}
