//! The banners under the header.

use backview::playground::Severity;
use leptos::prelude::*;

use super::widgets::{IconButton, SeverityMark, icon};
use crate::state::{App, Notice};

#[component]
pub fn NoticeList() -> impl IntoView {
    let notices = App::get().notices;
    let banner = move |Notice { topic, severity, text }| {
        let test_id = if severity == Severity::Remark { "notice" } else { "diagnostic" };
        view! {
            <div class="notice" data-testid=test_id>
                <SeverityMark severity />
                <p>{text}</p>
                <IconButton icon=icon::CLOSE label="Dismiss" press=move || notices.dismiss(topic) />
            </div>
        }
    };
    view! {
        <div class="notices" role="alert">
            <For each=move || notices.all() key=|notice| notice.text.clone() children=banner />
        </div>
    }
}
