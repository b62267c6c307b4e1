//! The pipeline's result as C.

use backview::playground::Diagnostic;
use backview::playground::page::{CPiece, CSource};
use leptos::prelude::*;

use super::{PENDING, empty};
use crate::components::source::Presets;
use crate::components::stage::picking::from_ops;
use crate::components::widgets::{Sentence, TextButton, icon};
use crate::state::App;

/// The download has them all.
const MOST_PIECES: usize = 5000;

#[component]
pub fn CPane(c: Memo<Option<Result<CSource, Box<Diagnostic>>>>) -> impl IntoView {
    let content = |c: Option<Result<_, Box<_>>>| match c {
        Some(Ok(source)) => view! { <Listing source /> }.into_any(),
        Some(Err(obstacle)) => view! { <Obstacle obstacle=*obstacle /> }.into_any(),
        None => empty(PENDING),
    };
    view! { <div class="c-pane" data-testid="c">{move || content(c.get())}</div> }
}

#[component]
fn Listing(source: CSource) -> impl IntoView {
    let app = App::get();
    let name = if source.is_cpp { "kernel.cpp" } else { "kernel.c" };
    let text: String = source.pieces.iter().map(|piece| piece.text.as_str()).collect();
    let is_cut = source.pieces.len() > MOST_PIECES;
    let piece = |CPiece { text, ops }| view! { <span data-from=from_ops(&ops)>{text}</span> };
    view! {
        <TextButton icon=icon::DOWNLOAD label=format!("Download {name}") class:outlined=true press=move || app.download(name, &text) />
        <pre><code>{source.pieces.into_iter().take(MOST_PIECES).map(piece).collect_view()}</code></pre>
        {is_cut.then(|| view! { <p class="hint">"The rest is in the download."</p> })}
    }
}

#[component]
fn Obstacle(obstacle: Diagnostic) -> impl IntoView {
    let revealed = App::get().revealed;
    let Diagnostic { message, place, help, .. } = obstacle;
    let place = place.map(|place| {
        view! { " " <button type="button" class="link" on:click=move |_| revealed.set(Some(place))>"line " {place.line}</button> }
    });
    view! {
        <div class="prose">
            <p><strong>"No C yet: "</strong><Sentence text=message />{place}</p>
            {help.map(|text| view! { <p class="hint"><Sentence text /></p> })}
        </div>
        <div class="actions when-working"><Presets only="to C" /></div>
    }
}
