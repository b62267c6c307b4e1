//! The word that opens a message. The style of the whole message follows from it.

use backview::playground::Severity;
use leptos::prelude::*;

#[component]
pub fn SeverityMark(severity: Severity) -> impl IntoView {
    let word = severity.name();
    view! { <span class="severity" data-severity=word>{word}</span> " " }
}
