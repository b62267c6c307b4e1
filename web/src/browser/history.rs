//! The address bar and the tab's history. Each entry has a fragment and may remember one string.

use backview_document::Area;
use leptos::prelude::window;
use wasm_bindgen::JsValue;

use super::{glue, storage};

/// The key under which the tab's session storage has the latest memo.
const LATEST_MEMO: &str = "backview.memo";

/// The whole address.
pub fn url() -> String {
    window().location().href().unwrap_or_default()
}

/// The part of the address from its `#` on.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// What the current entry remembers.
pub fn memo() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// What the current entry remembers as the page starts. Chromium forgets that if a reload overtakes a rewrite.
pub fn first_memo() -> Option<String> {
    let latest = || storage::get_in(Area::Session, LATEST_MEMO).filter(|memo| !memo.is_empty());
    memo().or_else(|| latest().filter(|_| glue::was_reloaded() && is_top()))
}

/// Rewrites the current entry. An empty `fragment` leaves the address with none.
pub fn replace(fragment: &str, memo: Option<&str>) {
    let location = window().location();
    let url = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default() + fragment;
    // A sandboxed frame has no history to write to, and works well enough without.
    _ = window().history().and_then(|history| history.replace_state_with_url(&memo.into(), "", Some(&url)));
    if is_top() {
        _ = storage::set_in(Area::Session, LATEST_MEMO, memo.unwrap_or_default());
    }
}

/// Starts a new entry, so that Back returns to the current one.
pub fn push() {
    _ = window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
}

/// Whether the page is in no frame. The frames of one tab share its session storage.
fn is_top() -> bool {
    window().top().is_ok_and(|top| top == Some(window()))
}
