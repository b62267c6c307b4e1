//! What is drawn: one folder for each region of the page, and `widgets` for the parts that they share.

mod header;
mod keys;
mod notices;
mod source;
mod stage;
mod timeline;
mod widgets;

use leptos::html::Main;
use leptos::prelude::*;

use self::header::{DropZone, Header};
use self::notices::NoticeList;
use self::source::SourcePanel;
use self::stage::Stage;
use self::timeline::TimelinePanel;
use self::widgets::{Axis, Splitter};
use crate::state::App;

/// The presentation and embed views are this same page with regions hidden by `layout.css`.
#[component]
pub fn Page() -> impl IntoView {
    let app = App::provide();
    keys::listen(app);
    let workbench = NodeRef::<Main>::new();
    view! {
        <div class="page" class:embedded=app.navigation.is_embedded class:presenting=app.presenting>
            <Header />
            <NoticeList />
            <main class="workbench" node_ref=workbench>
                <SourcePanel />
                <Splitter of=workbench axis=Axis::Rows initial=58.0 label="Height of the editor" />
                <TimelinePanel />
                <Splitter of=workbench axis=Axis::Columns initial=34.0 label="Width of the editor" />
                <Stage />
            </main>
            <DropZone />
        </div>
    }
}
