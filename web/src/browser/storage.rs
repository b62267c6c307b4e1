//! Local storage, which may be full or forbidden.

use leptos::prelude::window;
use web_sys::Storage;

/// Why something could not be stored.
#[derive(Clone, Copy)]
pub enum Refusal {
    Forbidden,
    Full,
}

pub fn get(key: &str) -> Option<String> {
    storage()?.get_item(key).ok()?
}

pub fn set(key: &str, value: &str) -> Result<(), Refusal> {
    storage().ok_or(Refusal::Forbidden)?.set_item(key, value).map_err(|_| Refusal::Full)
}

pub fn remove(key: &str) {
    if let Some(storage) = storage() {
        _ = storage.remove_item(key);
    }
}

pub fn keys() -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
