//! The selected change: the controls, the reason, the IR before and after, other views of it, and the verdict.

mod controls;
mod dock;
mod explanation;
mod lesson;
mod lesson_editor;
mod line;
mod pane_bar;
mod panes;
mod picking;
mod verdict;

use leptos::prelude::*;

use crate::state::App;

#[component]
pub fn Stage() -> impl IntoView {
    let App { annotating, focus, run, .. } = App::get();
    view! {
        <section
            class="stage"
            class:stale=run.is_stale
            aria-label="The selected change"
            on:mouseover=move |event| picking::light(focus, &event)
            on:focusin=move |event| picking::light(focus, &event)
            on:mouseleave=move |_| focus.light(None, Vec::new())
        >
            <controls::Controls />
            <div class="commentary">
                <explanation::Explanation />
                <Show when=move || annotating.get() fallback=lesson::LessonCard>
                    <lesson_editor::LessonEditor />
                </Show>
            </div>
            <div class="views">
                <panes::PanesView />
                <dock::Dock />
            </div>
            <verdict::VerdictBar />
        </section>
    }
}
