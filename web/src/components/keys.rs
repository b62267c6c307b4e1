//! The keys that work anywhere on the page.

use leptos::ev;
use leptos::prelude::*;

use crate::browser::closest;
use crate::state::App;

/// Elements that have their own use for the arrow keys.
pub const KEEPS_ITS_KEYS: &str = "input, textarea, select, dialog, .cm-editor, [role=separator]";

pub fn listen(app: App) {
    window_event_listener(ev::keydown, move |event| {
        let is_modified = event.alt_key() || event.ctrl_key() || event.meta_key() || event.shift_key();
        if is_modified {
            return;
        }
        let is_free = closest(&event, KEEPS_ITS_KEYS).is_none();
        let in_timeline = is_free && closest(&event, ".timeline").is_some();
        let presenting = app.presenting.get_untracked();
        // Presenters' remote controls send Page Up and Page Down.
        match event.key().as_str() {
            "ArrowLeft" if is_free => app.cursor.step_back(),
            "ArrowRight" if is_free => app.cursor.step_forward(),
            "ArrowUp" if in_timeline => app.cursor.step_back(),
            "ArrowDown" if in_timeline => app.cursor.step_forward(),
            "PageUp" if presenting => app.cursor.step_back(),
            "PageDown" if presenting => app.cursor.step_forward(),
            "Escape" if presenting => app.presenting.set(false),
            _ => return,
        }
        event.prevent_default();
    });
}
