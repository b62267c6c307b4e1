//! The bar at the foot of the page: the verdict, what the page is busy with, and the tabs of the dock.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;

use super::regions::Disclosure;
use super::stage::{Dock, DockTabs, VerdictBar};
use super::widgets::{Icon, icon};
use crate::browser::{Delay, glue};
use crate::state::{App, Region};

/// How long nothing has to be downloaded before the whole site is.
const LULL: Duration = Duration::from_millis(600);

#[component]
pub fn StatusBar(dock: Dock) -> impl IntoView {
    let run = App::get().run;
    view! {
        <div class="status-bar">
            <Disclosure region=Region::Sidebar label="The editors and the steps" icon=icon::SIDEBAR class:when-working=true />
            <VerdictBar />
            <span class="busy" class:shown=run.is_busy aria-hidden="true">"Running…"</span>
            <Download />
            <OfflineMark />
            <DockTabs dock />
        </div>
    }
}

/// The fraction that has come of the code that the steps, the check or the output wait for.
fn download(App { engine, check, output, .. }: App) -> Option<f64> {
    engine.download.get().or(check.checker.download.get()).or(output.runner.download.get())
}

#[component]
fn Download() -> impl IntoView {
    let app = App::get();
    view! {
        <label class="download" hidden=move || download(app).is_none()>
            <span class="button-label">"Loading more of the engine"</span>
            <progress value=move || download(app) />
        </label>
    }
}

/// Stores the site once all else has loaded, and says when that is done.
#[component]
fn OfflineMark() -> impl IntoView {
    let app = App::get();
    let (is_stored, has_begun, lull) = (RwSignal::new(false), StoredValue::new(false), Delay::default());
    let store = move || {
        has_begun.set_value(true);
        spawn_local(async move {
            is_stored.set(JsFuture::from(glue::keep_for_offline()).await.is_ok_and(|answer| answer.is_truthy()));
        });
    };
    Effect::new(move || {
        if !has_begun.get_value() && app.loading.has_shown.get() && download(app).is_none() {
            lull.start(LULL, store);
        } else {
            lull.cancel();
        }
    });
    view! {
        <span class="offline-mark when-working" title="This address now opens without a network" hidden=move || !is_stored.get()>
            <Icon path=icon::STORED />
            <span class="button-label">"Ready offline"</span>
        </span>
    }
}
