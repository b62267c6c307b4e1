//! What the user writes: the pipeline and the program, with what the engine says about them.

mod builder;
mod code_editor;
mod diagnostics;
mod large_log;
mod offers;

use backview::playground::Input;
use leptos::prelude::*;

pub use self::builder::Presets;
use self::code_editor::CodeEditor;
use super::widgets::{TextButton, icon};
use crate::state::App;

#[component]
pub fn SourcePanel() -> impl IntoView {
    let document = App::get().document;
    let is_building = RwSignal::new(false);
    view! {
        <section class="source-panel" class:of-large-log=move || document.large_log().is_some() aria-label="Program and pipeline">
            <div class="pipeline-bar">
                <h2 class="caption">"Pipeline"</h2>
                <CodeEditor input=Input::Pipeline />
                <TextButton
                    icon=icon::SLIDERS
                    label="Passes"
                    attr:aria-pressed=move || is_building.get().to_string()
                    press=move || is_building.update(|is_on| *is_on = !*is_on)
                />
            </div>
            <Show when=move || is_building.get()>
                <builder::Builder />
            </Show>
            {move || document.large_log().map(|file| view! { <large_log::LargeLog file /> })}
            <offers::OfferList />
            <CodeEditor input=Input::Source />
            <diagnostics::DiagnosticList />
        </section>
    }
}
