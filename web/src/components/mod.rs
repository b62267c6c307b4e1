//! What is drawn: one folder for each region of the page, and `widgets` for the parts that they share.

mod header;
mod keys;
mod notices;
mod regions;
mod source;
mod stage;
mod status_bar;
mod timeline;
mod widgets;

use leptos::prelude::*;

use self::header::{DropZone, Header};
use self::notices::NoticeList;
use self::regions::Border;
use self::source::SourcePanel;
use self::stage::{Dock, Stage};
use self::status_bar::StatusBar;
use self::timeline::TimelinePanel;
use self::widgets::Axis;
use crate::state::App;

/// The presentation and embed views are this same page with regions hidden by `layout.css`.
#[component]
pub fn Page() -> impl IntoView {
    let app = App::provide();
    keys::listen(app);
    regions::unfold_for_the_caret(app);
    let dock = Dock::follow(app);
    view! {
        <div class="page" class:embedded=app.navigation.is_embedded class:presenting=app.presenting data-folded=app.layout.folded>
            <Header />
            <NoticeList />
            <main class="workbench">
                <div class="sidebar">
                    <SourcePanel />
                    <Border name="editor-height" axis=Axis::Rows label="Height of the editor" />
                    <TimelinePanel />
                </div>
                <Border name="sidebar-width" axis=Axis::Columns label="Width of the editor" />
                <Stage dock />
                <StatusBar dock />
            </main>
            <DropZone />
        </div>
    }
}
