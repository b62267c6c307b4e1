//! The list of errors, warnings and remarks under the editor.

use backview::playground::{Diagnostic, Input, Place, Related, Severity};
use leptos::prelude::*;

use crate::components::widgets::{Prose, SeverityMark};
use crate::state::App;

/// A pass may remark on each of thousands of functions. All are underlined in the editor, and this many are listed.
const MOST_LISTED: usize = 100;

#[component]
pub fn DiagnosticList() -> impl IntoView {
    let all = App::get().run.diagnostics;
    // Errors come first, so that no number of remarks can push them off the list.
    let listed = Memo::new(move |_| {
        let all = all.read();
        let of = |severity| all.iter().filter(move |diagnostic| diagnostic.severity == severity);
        let sorted = of(Severity::Error).chain(of(Severity::Warning)).chain(of(Severity::Remark));
        sorted.take(MOST_LISTED).cloned().collect::<Vec<_>>()
    });
    let unlisted = move || all.read().len().checked_sub(MOST_LISTED).filter(|&count| count > 0);
    view! {
        <div class="diagnostics" role="log" aria-label="Diagnostics" tabindex="0" hidden=move || listed.read().is_empty()>
            {move || listed.get().into_iter().map(|diagnostic| view! { <Message diagnostic /> }).collect_view()}
            {move || unlisted().map(|count| view! { <p class="hint">{format!("And {count} more.")}</p> })}
        </div>
    }
}

#[component]
pub fn Message(diagnostic: Diagnostic) -> impl IntoView {
    let Diagnostic { severity, message, place, related, help, .. } = diagnostic;
    let note = |Related { message, place, .. }| view! { <Aside word="note" text=message place /> };
    view! {
        <div class="diagnostic" data-testid="diagnostic">
            <SeverityMark severity />
            <div class="prose"><Prose text=message /></div>
            <PlaceButton place />
            {related.into_iter().map(note).collect_view()}
            {help.map(|text| view! { <Aside word="help" text place=None /> })}
        </div>
    }
}

#[component]
fn Aside(word: &'static str, text: String, place: Option<Place>) -> impl IntoView {
    view! {
        <span class="aside">{word} " "</span>
        <div class="prose"><Prose text /></div>
        <PlaceButton place />
    }
}

#[component]
pub fn PlaceButton(place: Option<Place>) -> impl IntoView {
    let App { document, revealed, .. } = App::get();
    place.map(|place| {
        let files = document.files().read_untracked();
        let text = match place.input {
            _ if let Some(file) = place.file.and_then(|index| files.get(index as usize)) => {
                format!("{}:{}", file.name, place.line)
            }
            Input::Source => format!("{}:{}", place.line, place.column),
            Input::Pipeline => format!("pipeline:{}", place.column),
        };
        view! { " " <button type="button" class="place" title="Go there" on:click=move |_| revealed.set(Some(place))>{text}</button> " " }
    })
}
