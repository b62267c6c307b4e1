//! The user's edits, kept in local storage.
//!
//! The first edit of a document starts a draft under a new key, and only that tab ever writes to it. So no tab, link or
//! example can overwrite an edit, and nothing is deleted except by the user.

use std::time::Duration;

use backview::playground::Severity;
use backview::playground::link::State;
use leptos::ev;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Document, Notices, Topic};
use crate::browser::Delay;
use crate::browser::storage::{self, Refusal};

const KEY_PREFIX: &str = "backview.draft.";

/// The stored format. Drafts in any other are left as they are, for the release that wrote them.
const FORMAT: u32 = 1;

/// Up to this many bytes, saving at each keystroke costs nothing that can be felt.
const SAVED_AT_ONCE: usize = 100_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    #[serde(skip)]
    pub key: String,
    format: u32,
    /// Milliseconds since 1970.
    pub saved: f64,
    pub state: State,
}

#[derive(Clone, Copy)]
pub struct Drafts {
    document: Document,
    notices: Notices,
    /// The draft that this tab is writing: the opening that it belongs to, and its key.
    own: StoredValue<Option<(u32, String)>>,
    is_dirty: StoredValue<bool>,
    /// What storage refused. It lasts as long as the tab does.
    unstored: StoredValue<Vec<Draft>>,
    /// The key of the draft that holds the document as it stands, if one does.
    pub current: RwSignal<Option<String>>,
}

impl Drafts {
    /// Saves `document` whenever it is edited.
    pub fn follow(document: Document, notices: Notices) -> Drafts {
        let drafts = Drafts {
            document,
            notices,
            own: StoredValue::default(),
            is_dirty: StoredValue::default(),
            unstored: StoredValue::default(),
            current: RwSignal::default(),
        };
        let delay = Delay::default();
        Effect::new(move || {
            if document.edits() == 0 {
                return;
            }
            drafts.is_dirty.set_value(true);
            if document.size() <= SAVED_AT_ONCE || drafts.current.read_untracked().is_none() {
                drafts.save();
            } else {
                delay.start(Duration::from_secs(1), move || drafts.save());
            }
        });
        window_event_listener(ev::pagehide, move |_| drafts.save());
        window_event_listener_untyped("visibilitychange", move |_| drafts.save());
        drafts
    }

    /// Saves the edits that are not saved yet, if any.
    pub fn save(self) {
        if !std::mem::take(&mut *self.is_dirty.write_value()) {
            return;
        }
        let (key, state) = untrack(|| (self.own_key(), self.document.state()));
        self.keep(Draft { key: key.clone(), format: FORMAT, saved: js_sys::Date::now(), state });
        if self.current.read_untracked().as_ref() != Some(&key) {
            self.current.set(Some(key));
        }
    }

    /// Stores a draft or, failing that, holds on to it and tells the user.
    pub fn keep(self, draft: Draft) {
        self.unstored.write_value().retain(|unstored| unstored.key != draft.key);
        match storage::set(&draft.key, &serde_json::to_string(&draft).expect("a draft is plain data")) {
            Ok(()) => self.notices.dismiss(Topic::Storage),
            Err(refusal) => {
                self.notices.show(Topic::Storage, Severity::Warning, advice(refusal).to_owned());
                self.unstored.write_value().push(draft);
            }
        }
    }

    /// Whether storage refused the latest version of the draft with this key. It may still hold an earlier one.
    pub fn is_unstored(self, key: &str) -> bool {
        self.unstored.read_value().iter().any(|draft| draft.key == key)
    }

    /// Whether closing the tab would lose a draft.
    pub fn has_unstored(self) -> bool {
        !self.unstored.read_value().is_empty()
    }

    pub fn find(self, key: &str) -> Option<Draft> {
        let unstored = self.unstored.read_value().iter().find(|draft| draft.key == key).cloned();
        unstored.or_else(|| {
            let draft: Draft = serde_json::from_slice(storage::get(key)?.as_bytes()).ok()?;
            (draft.format == FORMAT).then(|| Draft { key: key.to_owned(), ..draft })
        })
    }

    /// The drafts of all tabs, newest first.
    pub fn all(self) -> Vec<Draft> {
        let mut keys = storage::keys();
        keys.retain(|key| key.starts_with(KEY_PREFIX));
        keys.extend(self.unstored.read_value().iter().map(|draft| draft.key.clone()));
        let mut drafts: Vec<_> = keys.iter().filter_map(|key| self.find(key)).collect();
        drafts.sort_by(|a, b| b.saved.total_cmp(&a.saved));
        drafts.dedup_by(|a, b| a.key == b.key);
        drafts
    }

    pub fn delete(self, key: &str) {
        storage::remove(key);
        self.unstored.write_value().retain(|draft| draft.key != key);
    }

    fn own_key(self) -> String {
        let opening = self.document.openings();
        let own = &mut *self.own.write_value();
        own.take_if(|(of_opening, _)| *of_opening != opening);
        let random = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
        own.get_or_insert_with(|| (opening, format!("{KEY_PREFIX}{}-{random}", js_sys::Date::now() as u64))).1.clone()
    }
}

fn advice(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Forbidden => {
            "This browser forbids storage, so your edits last only as long as this tab. Use Share to keep them."
        }
        Refusal::Full => {
            "The browser's storage is full, so your latest edits last only as long as this tab. \
             Use Share to keep them, or delete old drafts under Examples."
        }
    }
}
