//! Where a teacher writes a lesson's prose.

use backview::playground::Verdict;
use backview::playground::link::{Lesson, Note};
use leptos::prelude::*;

use super::orphans::Orphans;
use crate::state::App;

#[component]
pub fn LessonEditor() -> impl IntoView {
    let App { check, cursor, document, notes, .. } = App::get();
    let lesson = document.lesson();
    // Prose that is written while the check finds a difference is taken to be about that fault.
    let describe_run = move |lesson: &mut Lesson| {
        let is_empty = lesson.notes.is_empty() && lesson.introduction.is_empty();
        let is_different = check.verdict.get_untracked().map(|verdict| matches!(verdict, Verdict::Different(_)));
        lesson.shows_fault = is_different.unwrap_or(lesson.shows_fault) && !is_empty;
    };
    let note = move || notes.text_on(cursor.step.read().as_ref()?);
    let write_note = move |text: String| {
        let Some(step) = cursor.step.get_untracked() else { return };
        let index = untrack(|| notes.index_on(&step));
        document.edit_lesson(|lesson| {
            let blank = Note { title: step.title, occurrence: step.occurrence, ..Note::default() };
            let note = index.map_or(blank, |index| lesson.notes.remove(index));
            if !text.is_empty() {
                lesson.notes.insert(index.unwrap_or(lesson.notes.len()), Note { text, ..note });
            }
            describe_run(lesson);
        });
    };
    let field = move |label, rows, part: fn(&mut Lesson) -> &mut String| {
        let text = Signal::derive(move || std::mem::take(part(&mut lesson.get())));
        let write = move |text| {
            document.edit_lesson(|lesson| {
                let introduction = lesson.introduction.clone();
                *part(lesson) = text;
                if lesson.introduction != introduction {
                    describe_run(lesson);
                }
            });
        };
        view! { <Field label rows text write=Callback::new(write) /> }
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
            <Orphans />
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
