//! What a pasted test file has to offer: its parts, and the pipelines of its RUN lines.

use backview::playground::Input;
use backview::playground::page::{Offers, Part};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::state::App;

#[component]
pub fn OfferList() -> impl IntoView {
    let App { document, engine, run, .. } = App::get();
    let offers = RwSignal::new(Offers::default());
    // The revision of the document that the offers were made for.
    let offered_for = RwSignal::new(0);
    // The row of the menu that the user chose, until offers that know of the last edit let it be opened.
    let chosen = RwSignal::new(None::<usize>);
    let mut own_opening = 0;
    Effect::new(move || {
        if own_opening != document.openings() {
            offers.set(Offers::default());
            chosen.set(None);
        }
        if let Some(row) = chosen.get().filter(|_| offered_for.get() == document.revision()) {
            chosen.set(None);
            let offers = offers.read_untracked();
            document.choose_part(row.checked_sub(1).and_then(|index| offers.parts.get(index)));
        }
        own_opening = document.openings();
    });
    Effect::new(move || {
        // Once the run has ended, so that this is not asked ahead of the panes.
        let revision = document.revision();
        if run.is_busy.get() || document.is_log() {
            return;
        }
        spawn_local(async move {
            let answer = engine.ask(question::Offers(document.file())).await;
            if let (Ok(found), true) = (answer, revision == untrack(|| document.revision())) {
                offers.try_set(found);
                offered_for.try_set(revision);
            }
        });
    });

    let part_names = Memo::new(move |_| offers.read().parts.iter().enumerate().map(name_of).collect::<Vec<_>>());
    let open_row = Memo::new(move |_| {
        let line = document.part_line()?;
        Some(offers.read().parts.iter().position(|part| part.line >= line)? + 1)
    });
    let row = move |(row, name): (usize, String)| {
        let is_open = move || chosen.get().or(open_row.get()).unwrap_or(0) == row;
        view! { <option value=row prop:selected=is_open>{name}</option> }
    };
    let rows = move || {
        let whole = std::iter::once("The whole file".to_owned());
        whole.chain(part_names.get()).enumerate().map(row).collect_view()
    };
    let heading = move || match part_names.read().len() {
        0 => "This is one part of a file".to_owned(),
        count => format!("This file has {count} parts"),
    };

    let pipeline = document.text(Input::Pipeline);
    let pipelines = Memo::new(move |_| {
        let offered = offers.read().pipelines.clone();
        offered.into_iter().filter(|offered| offered != pipeline.read().trim()).collect::<Vec<_>>()
    });
    let pipeline_offer = move |offered: String| {
        let text = offered.clone();
        let accept = move |_| document.edit(Input::Pipeline, text.clone());
        view! {
            <div class="offer">
                <span>"This file asks for " <code>{offered}</code></span>
                <button type="button" class="button outlined" on:click=accept>"Use this pipeline"</button>
            </div>
        }
    };
    view! {
        <Show when=move || document.part_line().is_some() || !part_names.read().is_empty() && !document.is_log()>
            <label class="offer">
                <span>{heading}</span>
                <select on:change=move |event| chosen.set(event_target_value(&event).parse().ok())>{rows}</select>
            </label>
        </Show>
        {move || pipelines.get().into_iter().filter(|_| !document.is_log()).map(pipeline_offer).collect_view()}
    }
}

fn name_of((index, part): (usize, &Part)) -> String {
    let symbol = part.symbol.as_ref().map(|symbol| format!("{symbol}, ")).unwrap_or_default();
    format!("{}. {symbol}line {}", index + 1, part.line)
}
