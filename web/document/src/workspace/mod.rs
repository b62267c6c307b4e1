//! One load of the page in one tab: its open document, and all that can happen to it.

mod editing;
mod files;
mod navigation;

use backview::playground::{File, Selection};

use crate::document::{Document, Shown};
use crate::host::{Done, Host, Refusal};
use crate::open::Open;
use crate::record::{Draft, Record};
use crate::store::Store;

/// Every method that changes the document has saved it, as far as storage allows, by the time that it returns.
pub struct Workspace<H: Host> {
    store: Store<H>,
    open: Open<H>,
    /// The key of the open document's entry.
    entry: String,
    /// Whether that is the history's current entry. It is not while the document that Back leads to is being read.
    is_at_entry: bool,
    /// Whether the document has changed since the address was written.
    is_address_stale: bool,
    is_embedded: bool,
    /// The opening that waits for a task, and the number of the last that did.
    awaited: Option<(Awaited, Arrival)>,
    ticket: u32,
    /// The documents that pastes have left, and that Undo returns to.
    left: Vec<Open<H>>,
    /// The source before the edit that made it blank, as the first half of replacing it.
    cleared: Option<String>,
    /// The files that were removed from the open document, each with the position that it had.
    removed: Vec<(usize, File)>,
    /// What a new user sees first.
    first_example: &'static str,
    made_with: Option<(String, String)>,
    openings: u32,
    loads: u32,
    edits: u32,
}

#[allow(clippy::large_enum_variant, reason = "there is one at a time")]
enum Awaited {
    /// The download of an example, with the step and the tab that its link names.
    Example(String, Option<u32>, String),
    /// The base of the record under this key.
    Base(String, Record),
}

/// Where in the tab's history a document opens.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    CurrentEntry,
    NewEntry,
}

impl<H: Host> Workspace<H> {
    /// Its document is blank until [`visit`](Self::visit) has opened one.
    pub fn new(host: H, first_example: &'static str) -> Workspace<H> {
        let mut store = Store::new(host);
        Workspace {
            entry: store.new_entry(),
            store,
            open: Open::new(Document::default()),
            is_at_entry: false,
            is_address_stale: false,
            is_embedded: false,
            awaited: None,
            ticket: 0,
            left: Vec::new(),
            cleared: None,
            removed: Vec::new(),
            first_example,
            made_with: None,
            openings: 0,
            loads: 0,
            edits: 0,
        }
    }

    pub fn document(&self) -> &Document {
        &self.open.document
    }

    /// The log that stands in for the source, being too large to edit.
    pub fn large_log(&self) -> Option<&H::File> {
        self.open.log.as_ref().map(|(file, _)| file)
    }

    /// Whether the address asks for the panes alone.
    pub fn is_embedded(&self) -> bool {
        self.is_embedded
    }

    /// How many documents and parts have been opened, which tells one from the next.
    pub fn openings(&self) -> u32 {
        self.openings
    }

    /// How many of those came from outside the editor, which then has nothing left to undo.
    pub fn loads(&self) -> u32 {
        self.loads
    }

    /// How many edits the document has had since it was opened.
    pub fn edits(&self) -> u32 {
        self.edits
    }

    /// The release and the digest that the document's link came with, once, and only before any edit.
    pub fn take_made_with(&mut self) -> Option<(String, String)> {
        self.made_with.take()
    }

    /// Whether unloading the page would lose an edit, so that the user must be asked first.
    pub fn has_unsaved_edits(&self) -> bool {
        self.store.has_unsaved_drafts()
    }

    /// Why an edit or a large document is only in memory, if one is.
    pub fn refusal(&self) -> Option<Refusal> {
        self.store.refusal()
    }

    /// The drafts of all tabs, newest first.
    pub fn drafts(&self) -> Vec<Draft> {
        self.store.drafts()
    }

    /// This can be undone until the trash is emptied.
    pub fn delete_draft(&mut self, key: &str) {
        self.store.delete_draft(key);
        self.check_storage();
    }

    pub fn restore_draft(&mut self, key: &str) {
        self.store.restore_draft(key);
    }

    pub fn empty_trash(&mut self) {
        self.store.empty_trash();
        self.store.renew_claim();
    }

    /// Catches up with what other tabs have done to storage: they may have made room, or written over this tab's draft.
    pub fn check_storage(&mut self) {
        let had_unsaved_edits = self.has_unsaved_edits();
        self.store.retry();
        let is_overwritten = self.open.is_overwritten(&self.store);
        if is_overwritten {
            self.open.save_draft(&mut self.store);
        }
        if is_overwritten || had_unsaved_edits {
            self.save_entry();
        }
        self.store.renew_claim();
    }

    /// Takes the result of a task.
    pub fn finish(&mut self, done: Done<H::File>) {
        match done {
            Done::Fetched { ticket, example } if ticket == self.ticket => self.finish_fetching(example),
            Done::Read { ticket, content } if ticket == self.ticket => self.finish_reading(content),
            Done::Written { key, result } => {
                self.store.finish_writing(&key, result);
                self.save_entry();
            }
            // The claim of a tab that slept for a week has lapsed.
            Done::Claimed { missing } => {
                let is_lost = |key: &String| missing.contains(key) && self.store.unwritten_base(key).is_none();
                if self.open.base_key().is_some_and(is_lost) {
                    self.open.forget_base();
                    if self.open.is_author() {
                        self.open.save_draft(&mut self.store);
                    }
                    self.save_entry();
                }
            }
            Done::Fetched { .. } | Done::Read { .. } => {}
        }
    }

    /// Saves where the user is looking, and makes the address a link to that. Browsers limit how often this may be done.
    pub fn write_address(&mut self, shown: Option<&Shown>) {
        if self.openings > 0 {
            self.save_entry();
        }
        if self.is_at_entry {
            let bytes = self.document().source().len() + self.document().bytes_beside();
            let fits = self.open.log.is_none() && bytes <= H::LARGEST_IN_ADDRESS;
            let fragment = if fits { self.document().link(shown, self.is_embedded).fragment() } else { String::new() };
            self.store.host.write_entry(&fragment, Some(&self.entry));
            self.is_address_stale = false;
        }
    }

    fn save_entry(&mut self) {
        self.open.save_entry(&mut self.store, &self.entry);
        self.store.renew_claim();
    }

    /// Counts the opening of a document or of a part, at `selection`.
    fn count_opening(&mut self, selection: Option<Selection>) {
        self.open.document.select(selection);
        self.removed.clear();
        (self.openings, self.edits) = (self.openings + 1, 0);
        (self.made_with, self.cleared, self.is_address_stale) = (None, None, true);
    }
}
