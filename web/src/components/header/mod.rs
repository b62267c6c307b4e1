//! The bar at the top: opening, sharing, and how the page looks.

mod draft_list;
mod library;
mod open_file;
mod report;
mod share;
mod theme;

use leptos::prelude::*;
pub use open_file::DropZone;

use super::widgets::{TextButton, icon};
use crate::browser::glue;
use crate::state::App;

#[component]
pub fn Header() -> impl IntoView {
    let presenting = App::get().presenting;
    view! {
        <header class="header">
            <h1>
                <img src=glue::asset_url("icon.svg") alt="" width="22" height="22" />
                <span>"Backview"</span>
            </h1>
            <library::Library />
            <open_file::OpenButton />
            <span class="tagline">"Every rewrite inside an MLIR pass"</span>
            <theme::ThemeButton />
            <TextButton icon=icon::PRESENT label="Present" press=move || presenting.set(true) />
            <report::Report />
            <share::Share />
        </header>
    }
}
