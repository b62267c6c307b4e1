//! The notes whose step the run does not take, as after an edit: to read, to move or to delete.

use backview::playground::link::Note;
use leptos::prelude::*;

use crate::components::widgets::Prose;
use crate::state::App;

#[component]
pub fn Orphans() -> impl IntoView {
    let App { cursor, document, notes, .. } = App::get();
    let orphans = Memo::new(move |_| {
        let all = document.lesson().get().notes.into_iter().enumerate();
        all.filter(|(_, note)| notes.is_orphan(note)).collect::<Vec<_>>()
    });
    let summary = move || match orphans.read().len() {
        1 => "1 note is on a step that this run does not take".to_owned(),
        count => format!("{count} notes are on steps that this run does not take"),
    };
    let free_step = move || cursor.step.get().filter(|step| notes.index_on(step).is_none());
    let row = move |(index, Note { title, text, .. }): (usize, Note)| {
        let delete = move |_| document.edit_lesson(|lesson| _ = lesson.notes.remove(index));
        let adopt = move |_| {
            let Some(step) = untrack(free_step) else { return };
            document.edit_lesson(|lesson| {
                let text = lesson.notes.remove(index).text;
                lesson.notes.push(Note { title: step.title, occurrence: step.occurrence, text, ..Note::default() });
            });
        };
        view! {
            <div class="orphan prose" role="group" aria-label=title.clone()>
                <strong>{title.clone()}</strong>
                <button type="button" class="link when-working" hidden=move || free_step().is_none() on:click=adopt>"Move to this step"</button>
                <button type="button" class="link when-working" on:click=delete>"Delete"</button>
                <Prose text />
            </div>
        }
    };
    view! {
        <details class="orphans" hidden=move || orphans.read().is_empty()>
            <summary class="hint">{move || (!orphans.read().is_empty()).then(summary)}</summary>
            {move || orphans.get().into_iter().map(row).collect_view()}
        </details>
    }
}
