//! The buffer map: a picture of each piece of memory, filled in once the function has been run.

use backview::playground::page::BufferMap;
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::MouseEvent;

use super::buffer_notes::{descriptor, tensors};
use super::buffer_picture::picture;
use super::words::empty;
use crate::browser::{Turns, closest, closest_number, glue};
use crate::components::widgets::{Drawn, Sentence, counted};
use crate::state::App;

/// `map` has the shapes alone, and is set anew for each step. The contents take a run, so they follow from the checker.
#[component]
pub fn BufferMapView(map: RwSignal<Option<BufferMap>>) -> impl IntoView {
    let App { check, cursor, document, .. } = App::get();
    let filled = RwSignal::new(None::<BufferMap>);
    Effect::new(move || {
        map.track();
        document.arguments().track();
        filled.set(None);
    });
    let turns = Turns::default();
    Effect::new(move || {
        map.track();
        check.verdict.track();
        let (selection, view) = untrack(|| (cursor.selection.get(), document.view.get()));
        let question = question::BufferMap(selection, view, Some(document.arguments().get_untracked()));
        let turn = turns.next();
        spawn_local(async move {
            if let (Some(Some(answer)), true) = (check.ask(question).await, turn.is_latest()) {
                filled.set(Some(answer));
            }
        });
    });
    let shown = Memo::new(move |_| map.get().map(|bare| filled.get().unwrap_or(bare)));
    Effect::new(move || {
        if filled.read().is_some() {
            glue::scroll_to_show(".dock", ".cell.differs");
        }
    });
    view! {
        <Show when=move || shown.read().is_some() fallback=|| empty("This function has no memrefs.")>
            <div class="buffer-map" data-testid="buffer-map">
                <Pictures map=shown />
                <p class="hint prose">{move || shown.read().as_ref().map(caption)}</p>
            </div>
        </Show>
    }
}

#[component]
fn Pictures(map: Memo<Option<BufferMap>>) -> impl IntoView {
    let lit_value = App::get().focus.lit_value;
    // The buffer under the pointer, and the position in it.
    let pointed = RwSignal::new(None::<(u32, String)>);
    let point = move |event: MouseEvent| {
        let position = closest(&event, ".cell").and_then(|cell| cell.get_attribute("data-position"));
        pointed.set(closest_number(&event, "data-buffer").zip(position));
    };
    let content = move || {
        let (map, pointed) = (map.read(), pointed.read());
        let buffers = map.iter().flat_map(|map| &map.buffers).zip(0..).map(|(buffer, index)| {
            let position = pointed.as_ref().filter(|(other, _)| *other == index).map(|(_, position)| position.as_str());
            picture(buffer, lit_value.get(), position).with("data-buffer", index)
        });
        let shared = map.iter().flat_map(|map| &map.tensors).map(|buffer| tensors(buffer, lit_value.get()));
        let descriptors = map.iter().flat_map(|map| &map.descriptors).map(|it| descriptor(it, lit_value.get()));
        shared.chain(buffers).chain(descriptors).collect()
    };
    view! { <Drawn content=Box::new(content) attr:class="buffers" on:mouseover=point on:mouseleave=move |_| pointed.set(None) /> }
}

fn caption(map: &BufferMap) -> AnyView {
    let omitted = (map.omitted > 0).then(|| format!(" Left out: {}.", counted(map.omitted, "more value")));
    let text = map.remark.iter().chain(&omitted).map(String::as_str).collect();
    view! { "The memory of " <code>{format!("@{}", map.function)}</code> " after this change. " <Sentence text /> }
        .into_any()
}
