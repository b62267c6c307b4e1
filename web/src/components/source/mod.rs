//! What the user writes: the pipeline, the program and its further files, with what the engine says about them.

mod builder;
mod code_editor;
mod diagnostics;
mod file_tabs;
mod large_log;
mod offers;

use backview::playground::Input;
use leptos::prelude::*;

pub use self::builder::Presets;
use self::code_editor::CodeEditor;
pub use self::diagnostics::{DiagnosticList, Message, PlaceButton};
use super::regions::{Disclosure, shows_sidebar};
use super::widgets::{Icon, icon};
use crate::state::{App, Region};

#[component]
pub fn SourcePanel() -> impl IntoView {
    let app = App::get();
    let document = app.document;
    let is_building = RwSignal::new(false);
    let switch_builder = move |_| {
        app.layout.set_folded(Region::Pipeline, false);
        is_building.update(|is_on| *is_on = !*is_on);
    };
    view! {
        <section class="source-panel" class:of-large-log=move || document.large_log().is_some() aria-label="Program and pipeline">
            <div class="panel-bar">
                <h2 class="caption"><Disclosure region=Region::Pipeline label="Pipeline" is_heading=true /></h2>
                <button type="button" class="toggle" aria-pressed=move || is_building.get().to_string() on:click=switch_builder>
                    <Icon path=icon::SLIDERS />
                    "Passes"
                </button>
            </div>
            <CodeEditor input=Input::Pipeline />
            <Show when=move || is_building.get()>
                <builder::Builder />
            </Show>
            <div class="panel-bar program-bar">
                <h2 class="caption"><Disclosure region=Region::Program label="Program" is_heading=true /></h2>
                <file_tabs::FilesButton />
            </div>
            <file_tabs::FileTabs />
            {move || document.large_log().map(|file| view! { <large_log::LargeLog file /> })}
            <div class="offers"><offers::OfferList /></div>
            <CodeEditor input=Input::Source />
            <file_tabs::FileEditors />
            {move || shows_sidebar(app).then(DiagnosticList)}
        </section>
    }
}
