//! Which of the document's files the editor shows, and what is lit in them.

use backview::playground::Place;
use leptos::prelude::*;

use super::{Cursor, Document, Run};

#[derive(Clone, Copy)]
pub struct Files {
    /// The position of the file whose tab is open, or `None` for the program.
    pub shown: Memo<Option<u32>>,
    pub chosen: RwSignal<Option<u32>>,
    /// The parts of patterns that "Why not?" points at.
    pub tried: RwSignal<Vec<Place>>,
    /// Those, or else the pattern that made the selected step.
    pub lit: Memo<Vec<Place>>,
}

impl Files {
    pub fn follow(document: Document, run: Run, cursor: Cursor) -> Files {
        let (chosen, tried) = (RwSignal::new(None), RwSignal::new(Vec::new()));
        let shown = Memo::new(move |_| chosen.get().filter(|&index| (index as usize) < document.files().read().len()));
        let lit = Memo::new(move |_| match tried.get() {
            _ if !run.is_current() => Vec::new(),
            places if places.is_empty() => cursor.step.read().iter().filter_map(|step| step.origin).collect(),
            places => places,
        });
        Effect::new(move || {
            document.loads();
            chosen.set(None);
        });
        // The tab follows the light only once the user has stepped or picked an op, and never away from an edit.
        let is_following = RwSignal::new(false);
        Effect::new(move |earlier: Option<u32>| {
            document.selection.track();
            tried.track();
            let revision = document.revision();
            let is_browsing = earlier == Some(revision) && !run.is_busy.get_untracked();
            is_following.set(is_browsing && !crate::browser::has_focus_in(".source-panel"));
            revision
        });
        Effect::new(move || {
            if let Some(place) = lit.read().first().filter(|_| is_following.get()) {
                chosen.set(place.file);
            }
        });
        Files { shown, chosen, tried, lit }
    }
}
