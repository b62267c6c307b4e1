//! A lesson's prose for the selected step, and the way to its other stops.

use backview::playground::link::Lesson;
use backview::playground::{Selection, Verdict};
use leptos::prelude::*;

use super::orphans::Orphans;
use crate::components::widgets::Prose;
use crate::state::App;

const MENDED: &str = "The check finds no difference now, so the fault that this lesson describes is mended.";

#[component]
pub fn LessonCard() -> impl IntoView {
    let App { check, cursor, document, navigation, notes, run, .. } = App::get();
    let lesson = document.lesson();
    // While a check is under way, the last verdict on this document stands.
    let is_same = Memo::new(move |last: Option<&(u32, bool)>| {
        let opening = document.openings();
        let verdict =
            check.verdict.read().as_ref().filter(|_| run.is_current()).map(|it| matches!(it, Verdict::Same { .. }));
        (opening, verdict.unwrap_or(last == Some(&(opening, true))))
    });
    let prose = move || match cursor.selection.get() {
        _ if lesson.read().shows_fault && is_same.get().1 => Some(MENDED.to_owned()),
        Selection::Step(_) => notes.text_on(cursor.step.read().as_ref()?),
        Selection::Pass(_) | Selection::Pipeline => Some(lesson.read().introduction.clone()),
    };
    let exercise = move || {
        let step_count = run.outcome.read().step_count;
        let is_at_end = cursor.selection.get() == Selection::Step(step_count) || step_count == 0 && !run.is_busy.get();
        Some(lesson.read().exercise.clone()).filter(|text| !text.is_empty() && (is_at_end || document.is_exercising()))
    };
    view! {
        <Show when=move || *lesson.read() != Lesson::default()>
            <div class="lesson" data-testid="lesson">
                <div class="lesson-heading">
                    <h3>{move || Some(lesson.read().title.clone()).filter(|title| !title.trim().is_empty()).unwrap_or("Notes".to_owned())}</h3>
                    <Stops />
                </div>
                <div class="prose" role="group" aria-label="The lesson's text" tabindex="0" aria-live="polite">
                    {move || prose().map(|text| view! { <Prose text /> })}
                    {move || exercise().map(|text| view! { <div class="exercise"><strong>"Try it. "</strong><Prose text /></div> })}
                    <p class="hint" hidden=move || !navigation.is_embedded.get() || exercise().is_none()>
                        "This frame has no editor. “Open in Backview” has one."
                    </p>
                </div>
                <Orphans />
            </div>
        </Show>
    }
}

/// A button for each place that has prose. The last one also keeps the exercise in view, until it is pressed again.
#[component]
fn Stops() -> impl IntoView {
    let App { cursor, document, notes, run, .. } = App::get();
    let lesson = document.lesson();
    let stops = Memo::new(move |_| {
        let start = (!lesson.read().introduction.is_empty()).then_some(0);
        start.into_iter().chain(notes.steps.get()).collect::<Vec<_>>()
    });
    let stop = move |number: u32| {
        let (label, selection) = match number {
            0 => ("Start".to_owned(), Selection::Pipeline),
            _ => (format!("Step {number}"), Selection::Step(number)),
        };
        let is_here = move || (cursor.selection.get() == selection).to_string();
        view! { <button type="button" class="toggle" aria-pressed=is_here on:click=move |_| cursor.select(selection)>{label}</button> }
    };
    let try_it = move |_| {
        let was_exercising = untrack(|| document.is_exercising());
        if !was_exercising {
            cursor.select(Selection::Step(run.outcome.read_untracked().step_count.max(1)));
        }
        document.set_exercising(!was_exercising);
    };
    view! {
        <div class="stops" role="group" aria-label="Stops of the lesson">
            {move || stops.get().into_iter().map(stop).collect_view()}
            <button
                type="button"
                class="toggle"
                hidden=move || lesson.read().exercise.is_empty()
                aria-pressed=move || document.is_exercising().to_string()
                on:click=try_it
            >
                "Try it"
            </button>
        </div>
    }
}
