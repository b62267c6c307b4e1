//! The selected change: the controls, the reason, the IR before and after, other views of it, and the verdict.

mod controls;
mod dock;
mod explanation;
mod lesson;
mod lesson_editor;
mod line;
mod orphans;
mod pane_bar;
mod panes;
mod picking;
mod verdict;

use leptos::prelude::*;

pub use self::dock::{Dock, DockTabs};
pub use self::verdict::VerdictBar;
use super::regions::{Border, Disclosure, shows_sidebar};
use super::source::DiagnosticList;
use super::widgets::Axis;
use crate::state::{App, Region};

#[component]
pub fn Stage(dock: Dock) -> impl IntoView {
    let app = App::get();
    let App { annotating, focus, presenting, run, .. } = app;
    view! {
        <section
            class="stage"
            class:stale=run.is_stale
            aria-label="The selected change"
            // A mouse at rest also gets `mouseover` from what scrolls by, and would put out the light of a tap or a key.
            on:mousemove=move |event| picking::light(focus, &event)
            on:focusin=move |event| picking::light_focused(focus, &event)
            on:mouseleave=move |_| focus.light(None, Vec::new())
        >
            <div class="commentary">
                <Disclosure region=Region::Commentary label="The explanation" />
                <explanation::Explanation />
                <controls::Controls />
                <Show when=move || annotating.get() && !presenting.get() fallback=lesson::LessonCard>
                    <lesson_editor::LessonEditor />
                </Show>
            </div>
            <Border name="commentary-height" axis=Axis::Rows label="Height of the explanation" />
            {move || (!shows_sidebar(app)).then(DiagnosticList)}
            <div class="views">
                <panes::PanesView />
                <Border name="dock-top" axis=Axis::Rows label="Height of the panes" />
                <Border name="dock-left" axis=Axis::Columns label="Width of the panes" />
                <dock::DockView dock />
            </div>
        </section>
    }
}
