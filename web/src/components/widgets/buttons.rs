//! The two kinds of button. Callers add any further attributes.
//!
//! The action is the prop `press`, and never an `on:click` on the component. When Leptos rebuilds a view in place, it
//! keeps the old listeners that were put on a component, so they would act on the values that they first captured.

use leptos::prelude::*;

use super::Icon;

/// An icon, whose label is its tooltip and its name for screen readers.
#[component]
pub fn IconButton(
    #[prop(into)] icon: Signal<&'static str>,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] press: UnsyncCallback<()>,
) -> impl IntoView {
    view! {
        <button type="button" class="button icon-only" aria-label=label title=label on:click=move |_| press.run(())>
            <Icon path=icon />
        </button>
    }
}

/// An icon and a label.
#[component]
pub fn TextButton(
    #[prop(into)] icon: Signal<&'static str>,
    #[prop(into)] label: Signal<String>,
    #[prop(into)] press: UnsyncCallback<()>,
) -> impl IntoView {
    view! {
        <button type="button" class="button" on:click=move |_| press.run(())>
            <Icon path=icon />
            <span class="button-label">{label}</span>
        </button>
    }
}
