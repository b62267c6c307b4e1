//! The list of drafts, and what the user is told when storage refuses one.

use backview::playground::Severity;
use backview_document::{Draft, Refusal};
use leptos::prelude::*;

use super::document::Document;
use super::notices::{Notices, Topic};

#[derive(Clone, Copy)]
pub struct Drafts {
    document: Document,
}

impl Drafts {
    pub fn follow(document: Document, notices: Notices) -> Drafts {
        Effect::new(move || match document.refusal.get() {
            Some(refusal) => notices.show(Topic::Storage, Severity::Warning, advice(refusal).to_owned()),
            None => notices.dismiss(Topic::Storage),
        });
        Drafts { document }
    }

    /// The drafts of all tabs, newest first.
    pub fn all(self) -> Vec<Draft> {
        self.document.read(|workspace| workspace.drafts())
    }

    /// Deletes a draft, or undoes that while the trash has not been emptied.
    pub fn set_deleted(self, key: &str, is_deleted: bool) {
        self.document
            .change(|workspace| if is_deleted { workspace.delete_draft(key) } else { workspace.restore_draft(key) });
    }

    pub fn empty_trash(self) {
        self.document.read(|workspace| workspace.empty_trash());
    }
}

fn advice(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Forbidden => {
            "This browser forbids storage, so your work lasts only as long as this tab. Use Share to keep it."
        }
        Refusal::Full => {
            "The browser's storage is full, so your latest work lasts only as long as this tab. \
             Use Share to keep it, or delete old drafts under Examples."
        }
    }
}
