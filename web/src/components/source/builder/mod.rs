//! The pipeline as a list, to be put together without knowing its syntax.

mod menu;
mod passes;
mod row;

use backview::playground::Input;
use backview::playground::page::Preset;
use leptos::prelude::*;
use web_sys::MouseEvent;

use self::menu::PassMenu;
use self::passes::Passes;
use self::row::PassRow;
use crate::browser::closest;
use crate::state::App;

#[component]
pub fn Builder() -> impl IntoView {
    let app = App::get();
    let passes = Passes::follow(app);
    let vocabulary = app.vocabulary();
    let row = move |key| {
        let name = untrack(|| passes.find(key))?.pass.name;
        let term = Memo::new(move |_| vocabulary.read().passes.iter().find(|term| term.name == name).cloned());
        Some(view! { <PassRow passes key term /> })
    };
    let keys = move || passes.keys().unwrap_or_default();
    view! {
        <div class="builder" role="group" aria-label="The passes of the pipeline">
            <PassMenu passes />
            <div class="actions"><Presets /></div>
            <ol on:click:capture=ignore_second_click><For each=keys key=|key| *key children=row /></ol>
            <Show when=move || passes.keys().is_none()>
                <p class="hint">"The passes are listed here once the text above is a pipeline."</p>
            </Show>
        </div>
    }
}

/// The first click of a double click moves the rows, so the second would land on the button of another pass.
fn ignore_second_click(event: MouseEvent) {
    if event.detail() > 1 && closest(&event, "button").is_some() {
        event.stop_propagation();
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
