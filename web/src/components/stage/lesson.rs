//! A lesson's prose for the selected step, and the way to its other stops.

use backview::playground::link::{Lesson, Note};
use backview::playground::{Selection, Step};
use backview_web::question;
use leptos::prelude::*;

use crate::components::widgets::Prose;
use crate::state::App;

#[component]
pub fn LessonCard() -> impl IntoView {
    let App { cursor, document, run, .. } = App::get();
    let lesson = document.lesson();
    let prose = move || match &*cursor.step.read() {
        Some(step) => lesson.read().notes.iter().find(|note| is_on(note, step)).map(|note| note.text.clone()),
        None => Some(lesson.read().introduction.clone()),
    };
    let exercise = move || {
        let is_at_end = cursor.selection.get() == Selection::Step(run.outcome.read().step_count)
            || run.outcome.read().step_count == 0;
        Some(lesson.read().exercise.clone()).filter(|text| is_at_end && !text.is_empty())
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
                </div>
            </div>
        </Show>
    }
}

pub fn is_on(note: &Note, step: &Step) -> bool {
    (&note.title, note.occurrence) == (&step.title, step.occurrence)
}

/// A button for each place that has prose. A note whose step is gone, as after an edit, is counted and kept.
#[component]
fn Stops() -> impl IntoView {
    let App { cursor, document, run, .. } = App::get();
    let lesson = document.lesson();
    let numbers = RwSignal::new(Vec::<Option<u32>>::new());
    let names = move || lesson.read().notes.iter().map(|note| (note.title.clone(), note.occurrence)).collect();
    run.watch(move || Some(question::FindSteps(names())), move |found| _ = numbers.try_set(found));

    let stops = move || {
        let mut steps: Vec<_> = numbers.get().into_iter().flatten().collect();
        steps.sort_unstable();
        let lesson = lesson.read();
        let start = (!lesson.introduction.is_empty()).then(|| ("Start".to_owned(), Selection::Pipeline));
        let end = (!lesson.exercise.is_empty())
            .then(|| ("Try it".to_owned(), Selection::Step(run.outcome.read().step_count.max(1))));
        let notes = steps.into_iter().map(|number| (format!("Step {number}"), Selection::Step(number)));
        start.into_iter().chain(notes).chain(end).collect::<Vec<_>>()
    };
    let stop = move |(label, selection): (String, Selection)| {
        let is_here = move || (cursor.selection.get() == selection).to_string();
        view! { <button type="button" class="toggle" aria-pressed=is_here on:click=move |_| cursor.select(selection)>{label}</button> }
    };
    let orphans = move || match numbers.read().iter().filter(|number| number.is_none()).count() {
        0 => None,
        1 => Some("1 note is on a step that this run does not take".to_owned()),
        count => Some(format!("{count} notes are on steps that this run does not take")),
    };
    view! {
        <div class="stops" role="group" aria-label="Stops of the lesson">
            {move || stops().into_iter().map(stop).collect_view()}
            {move || orphans().map(|text| view! { <span class="hint">{text}</span> })}
        </div>
    }
}
