//! Where a teacher writes a lesson's prose.

use backview::playground::Step;
use backview::playground::link::{Lesson, Note};
use leptos::prelude::*;

use super::lesson::is_on;
use crate::state::App;

#[component]
pub fn LessonEditor() -> impl IntoView {
    let App { cursor, document, .. } = App::get();
    let lesson = document.lesson();
    let note = move || {
        let step = cursor.step.get()?;
        lesson.read().notes.iter().find(|note| is_on(note, &step)).map(|note| note.text.clone())
    };
    let write_note = move |text| {
        if let Some(step) = cursor.step.get_untracked() {
            document.edit_lesson(|lesson| set_note(lesson, step, text));
        }
    };
    let field = move |label, rows, part: fn(&mut Lesson) -> &mut String| {
        let text = Signal::derive(move || std::mem::take(part(&mut lesson.get())));
        view! { <Field label rows text write=Callback::new(move |text| document.edit_lesson(|lesson| *part(lesson) = text)) /> }
    };
    let frame = move || {
        (
            field("Title", 1, |lesson| &mut lesson.title),
            field("Introduction", 3, |lesson| &mut lesson.introduction),
            field("Something to try, shown at the last step", 2, |lesson| &mut lesson.exercise),
        )
    };
    view! {
        <div class="lesson lesson-editor when-working">
            <Show when=move || cursor.step.read().is_some() fallback=frame>
                <Field label="Your note on this step" rows=3 text=Signal::derive(move || note().unwrap_or_default()) write=Callback::new(write_note) />
            </Show>
            <p class="hint">
                "Notes are plain text, with `backticks` for code, and travel in the link. "
                "Choose a step to write on it, or the whole pipeline for the title and the introduction."
            </p>
        </div>
    }
}

#[component]
fn Field(label: &'static str, rows: u32, text: Signal<String>, write: Callback<String>) -> impl IntoView {
    view! {
        <label>
            <span class="caption">{label}</span>
            <textarea rows=rows prop:value=text on:input=move |event| write.run(event_target_value(&event)) />
        </label>
    }
}

fn set_note(lesson: &mut Lesson, step: Step, text: String) {
    lesson.notes.retain(|note| !is_on(note, &step));
    if !text.is_empty() {
        lesson.notes.push(Note { title: step.title, occurrence: step.occurrence, text });
    }
}
