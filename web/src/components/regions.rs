//! The controls that fold and resize the regions of the page.

use leptos::prelude::*;

use super::widgets::{Axis, Icon, Splitter, icon};
use crate::state::{App, Region, remembered};

/// A button that folds and unfolds `region`. It shows `label` if it `is_heading`, and else only its icon.
#[component]
pub fn Disclosure(
    region: Region,
    label: &'static str,
    #[prop(optional)] is_heading: bool,
    #[prop(default = icon::CHEVRON)] icon: &'static str,
) -> impl IntoView {
    let layout = App::get().layout;
    let tooltip = (!is_heading).then_some(label);
    view! {
        <button
            type="button"
            class=if is_heading { "disclosure" } else { "disclosure button icon-only" }
            aria-label=tooltip
            title=tooltip
            aria-expanded=move || if layout.is_folded(region) { "false" } else { "true" }
            on:click=move |_| layout.toggle(region)
        >
            <Icon path=icon />
            {is_heading.then_some(label)}
        </button>
    }
}

/// A splitter whose position is remembered.
#[component]
pub fn Border(name: &'static str, axis: Axis, label: &'static str) -> impl IntoView {
    view! { <Splitter name axis label position=remembered(name) /> }
}

/// Whether the pipeline and the program are on the screen, as they are not in a frame or a presentation.
pub fn shows_sidebar(app: App) -> bool {
    !(app.navigation.is_embedded.get() || app.presenting.get() || app.layout.is_folded(Region::Sidebar))
}

/// Makes the editors visible whenever the caret is sent to one of them.
pub fn unfold_for_the_caret(app: App) {
    let App { files, layout, presenting, revealed, .. } = app;
    Effect::new(move || {
        let exists = |file: u32| (file as usize) < app.document.files().read_untracked().len();
        let Some(place) = revealed.get().filter(|place| place.file.is_none_or(exists)) else { return };
        let editor =
            if place.input == backview::playground::Input::Source { Region::Program } else { Region::Pipeline };
        let is_behind = editor == Region::Program && files.shown.get_untracked() != place.file;
        if is_behind {
            files.chosen.set(place.file);
        }
        if is_behind || untrack(|| presenting.get() || layout.is_folded(Region::Sidebar) || layout.is_folded(editor)) {
            presenting.set(false);
            layout.set_folded(Region::Sidebar, false);
            layout.set_folded(editor, false);
            // A hidden editor could not take the focus.
            request_animation_frame(move || revealed.set(Some(place)));
        }
    });
}
