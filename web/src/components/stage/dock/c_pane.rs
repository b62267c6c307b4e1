//! The pipeline's result as C.

use backview::playground::Diagnostic;
use backview::playground::page::{CPiece, CSource};
use leptos::html::Pre;
use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent, MouseEvent};

use super::words::{PENDING, empty};
use crate::browser::{closest, glue, select_all};
use crate::components::source::Presets;
use crate::components::stage::picking::{from_ops, ops_in};
use crate::components::widgets::{IconButton, Sentence, icon};
use crate::state::{App, Focus};

/// The download has them all.
const MOST_PIECES: usize = 5000;

/// The class of the piece whose ops are lit.
const MARK: &str = "pointed";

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
    let node = NodeRef::<Pre>::new();
    let walk = move |event: KeyboardEvent| {
        let by =
            [("ArrowUp", -1), ("ArrowDown", 1)].into_iter().find(|(key, _)| *key == event.key() && !event.alt_key());
        if let Some((listing, (_, by))) = closest(&event, "pre").zip(by) {
            event.prevent_default();
            walk_pieces(app.focus, &listing, by);
        }
    };
    let point = |event: MouseEvent| {
        if let Some(listing) = closest(&event, "pre") {
            mark(&listing, closest(&event, "[data-from]").as_ref());
        }
    };
    Effect::new(move || {
        if let (true, Some(listing)) = (app.focus.lit_ops.read().is_empty(), node.get()) {
            mark(&listing, None);
        }
    });
    view! {
        <div class="c-heading">
            <p class="hint">"Point at the C, or walk it with ↑ and ↓, to light its ops."</p>
            <IconButton icon=icon::DOWNLOAD label=format!("Download {name}") press=move || app.download(name, &text) />
        </div>
        <pre node_ref=node role="group" aria-label=name tabindex="0" on:keydown=walk on:mousemove=point>
            <code>{source.pieces.into_iter().take(MOST_PIECES).map(piece).collect_view()}</code>
        </pre>
        {is_cut.then(|| view! { <p class="hint">"The rest is in the download."</p> })}
    }
}

/// Goes to the piece before the marked one if `by` is -1, or after it if `by` is 1. Mere punctuation is passed over.
fn walk_pieces(focus: Focus, listing: &Element, by: isize) {
    let says_something = |piece: &Element| {
        let text = piece.text_content().unwrap_or_default();
        piece.class_list().contains(MARK) || text.contains(|character| !" \n;,(){}[]".contains(character))
    };
    let pieces: Vec<_> = select_all(listing, "[data-from]").filter(says_something).collect();
    let marked = pieces.iter().position(|piece| piece.class_list().contains(MARK));
    if let Some(piece) = marked.map_or(Some(0), |at| at.checked_add_signed(by)).and_then(|at| pieces.get(at)) {
        mark(listing, Some(piece));
        focus.light(None, ops_in(piece));
        glue::scroll_to_show(".dock", ".pointed");
    }
}

fn mark(listing: &Element, piece: Option<&Element>) {
    select_all(listing, ".pointed").for_each(|other| _ = other.class_list().remove_1(MARK));
    _ = piece.map(|piece| piece.class_list().add_1(MARK));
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
