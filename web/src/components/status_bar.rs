//! The bar at the foot of the page: the verdict, what the page is busy with, and the tabs of the dock.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::regions::Disclosure;
use super::stage::{Dock, DockTabs, VerdictBar};
use super::widgets::{Icon, icon};
use crate::browser::glue;
use crate::state::{App, Region};

#[component]
pub fn StatusBar(dock: Dock) -> impl IntoView {
    let run = App::get().run;
    view! {
        <div class="status-bar">
            <Disclosure region=Region::Sidebar label="The editors and the steps" icon=icon::SIDEBAR class:when-working=true />
            <VerdictBar />
            <span class="busy" class:shown=run.is_busy aria-hidden="true">"Running…"</span>
            <OfflineMark />
            <DockTabs dock />
        </div>
    }
}

/// Stores the site once all else has loaded, and says when that is done.
#[component]
fn OfflineMark() -> impl IntoView {
    let loading = App::get().loading;
    let is_stored = RwSignal::new(false);
    Effect::new(move || {
        if loading.has_rest.get() {
            spawn_local(async move {
                is_stored.set(JsFuture::from(glue::keep_for_offline()).await.is_ok_and(|answer| answer.is_truthy()));
            });
        }
    });
    view! {
        <span class="offline-mark when-working" title="This address now opens without a network" hidden=move || !is_stored.get()>
            <Icon path=icon::STORED />
            <span class="button-label">"Ready offline"</span>
        </span>
    }
}
