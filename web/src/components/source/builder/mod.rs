//! The pipeline as a list, to be put together without knowing its syntax.

mod passes;
mod row;

use backview::playground::page::Preset;
use backview::playground::{Input, PassTerm};
use leptos::prelude::*;
use web_sys::HtmlSelectElement;

use self::passes::Passes;
use self::row::PassRow;
use crate::state::App;

#[component]
pub fn Builder() -> impl IntoView {
    let app = App::get();
    let passes = Passes::follow(app);
    let vocabulary = app.vocabulary();
    let row = move |key| {
        let name = untrack(|| passes.find(key))?.name;
        let term = Memo::new(move |_| vocabulary.read().passes.iter().find(|term| term.name == name).cloned());
        Some(view! { <PassRow passes key term /> })
    };
    let add = move |event| {
        let menu: HtmlSelectElement = event_target(&event);
        passes.add(menu.value());
        menu.set_selected_index(0);
    };
    let choice = |term: PassTerm| view! { <option title=term.summary>{term.name}</option> };
    let keys = move || passes.keys().unwrap_or_default();
    view! {
        <div class="builder" role="group" aria-label="The passes of the pipeline">
            <ol><For each=keys key=|key| *key children=row /></ol>
            <Show when=move || passes.keys().is_none()>
                <p class="hint">"The passes are listed here once the text above is a pipeline."</p>
            </Show>
            <div class="actions">
                <select aria-label="Add a pass" disabled=move || passes.keys().is_none() on:change=add>
                    <option disabled selected>"Add a pass…"</option>
                    {move || vocabulary.get().passes.into_iter().map(choice).collect_view()}
                </select>
                <Presets />
            </div>
        </div>
    }
}

/// A button for each ready-made pipeline, or for `only` one of them.
#[component]
pub fn Presets(#[prop(optional)] only: Option<&'static str>) -> impl IntoView {
    let app = App::get();
    let vocabulary = app.vocabulary();
    let button = move |Preset { name, summary, pipeline }| {
        let apply = move |_| app.document.edit(Input::Pipeline, pipeline.clone());
        view! {
            <button type="button" class="button outlined" title=summary on:click=apply>
                {format!("Preset: {name}")}
            </button>
        }
    };
    let is_wanted = move |preset: &Preset| only.is_none_or(|name| name == preset.name);
    move || vocabulary.get().presets.into_iter().filter(is_wanted).map(button).collect_view()
}
