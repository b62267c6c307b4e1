//! A button that puts text on the clipboard, and says that it did.

use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::{TextButton, icon};
use crate::browser::{self, Delay};

/// `refused` is called if the browser does not let the page write to the clipboard.
#[component]
pub fn CopyButton(
    label: &'static str,
    #[prop(default = icon::COPY)] icon: &'static str,
    text: impl Fn() -> Option<String> + 'static,
    refused: impl Fn() + Copy + 'static,
) -> impl IntoView {
    let is_copied = RwSignal::new(false);
    let delay = Delay::default();
    let copy = move || {
        let Some(text) = text() else { return };
        spawn_local(async move {
            if !browser::copy(&text).await {
                return refused();
            }
            is_copied.try_set(true);
            delay.start(Duration::from_secs(2), move || _ = is_copied.try_set(false));
        });
    };
    view! {
        <TextButton
            icon=Signal::derive(move || if is_copied.get() { icon::CHECK } else { icon })
            label=Signal::derive(move || if is_copied.get() { "Copied" } else { label }.to_owned())
            attr:aria-live="polite"
            press=copy
        />
    }
}
