//! The address bar and the tab's history. Each entry has a fragment and may remember one string.

use leptos::prelude::window;
use wasm_bindgen::JsValue;

use super::glue;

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
    let latest = || window().session_storage().ok()??.get_item(LATEST_MEMO).ok()?;
    memo().or_else(|| latest().filter(|memo| !memo.is_empty() && glue::was_reloaded()))
}

/// Rewrites the current entry. An empty `fragment` leaves the address with none.
pub fn replace(fragment: &str, memo: Option<&str>) {
    let location = window().location();
    let url = location.pathname().unwrap_or_default() + &location.search().unwrap_or_default() + fragment;
    // A sandboxed frame has no history to write to, and works well enough without.
    _ = window().history().and_then(|history| history.replace_state_with_url(&memo.into(), "", Some(&url)));
    if let Ok(Some(session)) = window().session_storage() {
        _ = session.set_item(LATEST_MEMO, memo.unwrap_or_default());
    }
}

/// Starts a new entry, so that Back returns to the current one.
pub fn push() {
    _ = window().history().and_then(|history| history.push_state(&JsValue::NULL, ""));
}
