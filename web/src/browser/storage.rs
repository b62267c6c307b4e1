//! Local and session storage, which may be full or forbidden.

use backview_document::{Area, Refusal};
use leptos::prelude::window;
use web_sys::Storage;

/// A setting in local storage.
pub fn get(key: &str) -> Option<String> {
    get_in(Area::Local, key)
}

pub fn set(key: &str, value: &str) -> Result<(), Refusal> {
    set_in(Area::Local, key, value)
}

pub fn remove(key: &str) {
    remove_in(Area::Local, key);
}

pub fn get_in(area: Area, key: &str) -> Option<String> {
    storage(area)?.get_item(key).ok()?
}

pub fn set_in(area: Area, key: &str, value: &str) -> Result<(), Refusal> {
    storage(area).ok_or(Refusal::Forbidden)?.set_item(key, value).map_err(|_| Refusal::Full)
}

pub fn remove_in(area: Area, key: &str) {
    if let Some(storage) = storage(area) {
        _ = storage.remove_item(key);
    }
}

pub fn keys_in(area: Area) -> Vec<String> {
    let Some(storage) = storage(area) else { return Vec::new() };
    (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
}

fn storage(area: Area) -> Option<Storage> {
    match area {
        Area::Local => window().local_storage().ok()?,
        Area::Session => window().session_storage().ok()?,
    }
}
