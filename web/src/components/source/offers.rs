//! What a pasted test file has to offer: its parts, and the pipelines of its RUN lines.

use backview::playground::Input;
use backview::playground::link::State;
use backview::playground::page::{Offers, Part};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::state::App;

#[component]
pub fn OfferList() -> impl IntoView {
    let app = App::get();
    let offers = RwSignal::new(Offers::default());
    // A file's offers stay while one of its parts is open. This is that part's index, and which opening it was.
    let chosen = RwSignal::new(None::<(usize, u32)>);
    Effect::new(move || {
        // Once the run has ended, so that this is not asked ahead of the panes.
        let is_part = chosen.get_untracked().is_some_and(|(_, opening)| opening == untrack(|| app.document.openings()));
        if app.run.is_busy.get() || is_part {
            return;
        }
        chosen.set(None);
        let source = app.document.text(Input::Source).get_untracked();
        spawn_local(async move {
            if let Ok(found) = app.engine.ask(question::Offers(source)).await {
                offers.set(found);
            }
        });
    });

    let pipeline = app.document.text(Input::Pipeline);
    let open_part = move |event| {
        let Ok(index) = event_target_value(&event).parse::<usize>() else { return };
        let Some(source) = offers.read_untracked().parts.get(index).map(|part| part.source.clone()) else { return };
        app.navigation.open(State { source, pipeline: pipeline.get_untracked(), ..State::default() });
        chosen.set(Some((index, untrack(|| app.document.openings()))));
    };
    let part_names = Memo::new(move |_| offers.read().parts.iter().enumerate().map(name_of).collect::<Vec<_>>());
    let pipelines = Memo::new(move |_| {
        let offered = offers.read().pipelines.clone();
        offered.into_iter().filter(|offered| offered != pipeline.read().trim()).collect::<Vec<_>>()
    });
    let pipeline_offer = move |offered: String| {
        let text = offered.clone();
        let accept = move |_| app.document.edit(Input::Pipeline, text.clone());
        view! {
            <div class="offer">
                <span>"This file asks for " <code>{offered}</code></span>
                <button type="button" class="button outlined" on:click=accept>"Use this pipeline"</button>
            </div>
        }
    };
    view! {
        <Show when=move || !part_names.read().is_empty() && !app.document.is_log()>
            <label class="offer">
                <span>{move || format!("This file has {} parts", part_names.read().len())}</span>
                <select on:change=open_part>
                    <option disabled prop:selected=move || chosen.read().is_none()>"Choose one"</option>
                    {move || part_names.get().into_iter().enumerate().map(|(index, name)| view! {
                        <option value=index>{name}</option>
                    }).collect_view()}
                </select>
            </label>
        </Show>
        {move || pipelines.get().into_iter().map(pipeline_offer).collect_view()}
    }
}

fn name_of((index, part): (usize, &Part)) -> String {
    let symbol = part.symbol.as_ref().map(|symbol| format!("{symbol}, ")).unwrap_or_default();
    format!("{}. {symbol}line {}", index + 1, part.line)
}
