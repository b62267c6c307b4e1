//! Step, play and scrub.

use backview::playground::Selection;
use leptos::prelude::*;

use crate::browser::history;
use crate::components::widgets::{Icon, IconButton, TextButton, counted, icon};
use crate::state::App;

#[component]
pub fn Controls() -> impl IntoView {
    let App { cursor, run, annotating, presenting, navigation, .. } = App::get();
    let step_count = Memo::new(move |_| run.outcome.read().step_count);
    // The scrubber's left end is the whole pipeline, and a pass stands just before its first step.
    let position = move || match cursor.selection.get() {
        Selection::Step(number) => number,
        Selection::Pass(_) | Selection::Pipeline => cursor.previous.get().unwrap_or(0),
    };
    let scrub = move |event| match event_target_value(&event).parse() {
        Ok(0) | Err(_) => cursor.select(Selection::Pipeline),
        Ok(number) => cursor.select(Selection::Step(number)),
    };
    let counter = move || match cursor.selection.get() {
        Selection::Step(number) => format!("Step {number} of {}", step_count.get()),
        Selection::Pass(_) | Selection::Pipeline => counted(step_count.get(), "step"),
    };
    let is_missing = |step: Memo<Option<u32>>| move || step.read().is_none().to_string();
    view! {
        <div class="controls">
            <IconButton
                icon=icon::PREVIOUS
                label="Previous step"
                attr:aria-keyshortcuts="ArrowLeft"
                attr:aria-disabled=is_missing(cursor.previous)
                press=move || cursor.step_back()
            />
            <IconButton
                icon=Signal::derive(move || if cursor.is_playing.get() { icon::PAUSE } else { icon::PLAY })
                label=Signal::derive(move || if cursor.is_playing.get() { "Pause" } else { "Play" }.to_owned())
                attr:disabled=move || step_count.get() == 0
                press=move || cursor.toggle_playing()
            />
            <IconButton
                icon=icon::NEXT
                label="Next step"
                attr:aria-keyshortcuts="ArrowRight"
                attr:aria-disabled=is_missing(cursor.next)
                press=move || cursor.step_forward()
            />
            <input
                type="range"
                aria-label="Step"
                aria-valuetext=counter
                min="0"
                max=step_count
                prop:value=move || (step_count.track(), position()).1
                on:input=scrub
            />
            <span class="counter">{counter}</span>
            <TextButton
                icon=icon::PENCIL
                label="Notes"
                class:when-working=true
                attr:aria-pressed=move || annotating.get().to_string()
                press=move || annotating.update(|is_on| *is_on = !*is_on)
            />
            <Show when=move || presenting.get()>
                <IconButton icon=icon::CLOSE label="Leave the presentation" press=move || presenting.set(false) />
            </Show>
            <Show when=move || navigation.is_embedded.get()>
                <a class="button" target="_blank" href=move || navigation.link(false).url(&history::url())>
                    <Icon path=icon::EXTERNAL />
                    <span class="button-label">"Open in Backview"</span>
                </a>
            </Show>
        </div>
    }
}
