//! A document that is open, and how it is saved.

use crate::document::Document;
use crate::host::{Content, Host, Task};
use crate::record::{Record, Version};
use crate::store::Store;

pub(crate) struct Open<H: Host> {
    pub document: Document,
    /// A log that stands in for the source, and the name of its file.
    pub log: Option<(H::File, String)>,
    /// The key of the base of the document's records, and what it holds.
    base: Option<(String, Content<H::File>)>,
    /// The key of the document's draft, or empty if it has none.
    draft: String,
    /// The version of the draft that the document is, and the one that this opening started from.
    version: Version,
    parent: Version,
    /// Whether this tab made that version.
    is_author: bool,
    /// What this opening signs its edits with, once it has made one.
    writer: Option<String>,
}

impl<H: Host> Open<H> {
    pub fn new(document: Document) -> Open<H> {
        let (version, parent) = Default::default();
        Open { document, log: None, base: None, draft: String::new(), version, parent, is_author: false, writer: None }
    }

    /// The document of a record, which is the draft `draft` or an entry with that draft.
    pub fn restore(record: Record, draft: String, base: Option<Content<H::File>>) -> Option<Open<H>> {
        let log = if let Some(Content::Log(file)) = &base { Some((file.clone(), record.title.clone())) } else { None };
        Some(Open {
            document: record.document(base.as_ref().map_or("", text_of))?,
            log,
            draft,
            version: record.version(),
            is_author: record.is_author,
            writer: None,
            parent: record.parent,
            base: base.map(|content| (record.base, content)),
        })
    }

    /// Saves an edit, as a new version of the draft.
    pub fn save_edit(&mut self, store: &mut Store<H>) {
        if self.writer.is_none() {
            self.parent = self.version.clone();
            store.host.start(Task::Persist);
        }
        let writer = self.writer.get_or_insert_with(|| store.host.new_id());
        // Two versions must differ in their time, even if the clock stands still or is set back.
        self.version = (writer.clone(), store.host.now().max(self.version.1 + 1.0));
        self.is_author = true;
        self.document.example = None;
        self.save_draft(store);
    }

    pub fn save_draft(&mut self, store: &mut Store<H>) {
        let record = self.record(store);
        self.draft = store.put_draft(&self.draft, record);
    }

    pub fn save_entry(&mut self, store: &mut Store<H>, key: &str) {
        let mut record = self.record(store);
        record.draft.clone_from(&self.draft);
        (record.is_author, record.is_unsaved) = (self.is_author, store.is_unsaved(&self.draft));
        store.put_entry(key, record);
    }

    /// Whether this tab made the document's edits, and someone else has since written over its draft.
    pub fn is_overwritten(&self, store: &Store<H>) -> bool {
        let is_other = |stored: Record| stored.version() != self.version && stored.saved >= self.version.1;
        self.is_author && store.get(&self.draft).is_some_and(is_other)
    }

    /// Accepts that the draft has moved on from this version.
    pub fn disown(&mut self) {
        self.is_author = false;
    }

    pub fn is_author(&self) -> bool {
        self.is_author
    }

    pub fn base_key(&self) -> Option<&String> {
        self.base.as_ref().map(|(key, _)| key)
    }

    /// Makes the next record bring a base of its own.
    pub fn forget_base(&mut self) {
        self.base = None;
    }

    fn record(&mut self, store: &mut Store<H>) -> Record {
        let is_small =
            self.log.is_none() && self.document.file().len() + self.document.bytes_beside() <= H::LARGEST_IN_RECORD;
        if self.base.take_if(|_| is_small).is_some() {
            store.outdate_claim();
        }
        let mut record = self.bare_record();
        if !is_small && (self.base.is_none() || record.own_bytes() > H::LARGEST_IN_RECORD) {
            let text = || Content::Text(self.document.all_text().into());
            let content = self.log.as_ref().map_or_else(text, |(file, _)| Content::Log(file.clone()));
            self.base = Some((store.add_base(content.clone()), content));
            record = self.bare_record();
        }
        if let Some((_, name)) = &self.log {
            record.title.clone_from(name);
        }
        ((record.writer, record.saved), record.parent) = (self.version.clone(), self.parent.clone());
        record
    }

    fn bare_record(&self) -> Record {
        Record::of(&self.document, self.base.as_ref().map(|(key, content)| (key.as_str(), text_of(content))))
    }
}

/// A large log has no text in the page.
fn text_of<File>(content: &Content<File>) -> &str {
    match content {
        Content::Text(text) => text,
        Content::Log(_) => "",
    }
}
