//! Records and their bases, in the browser's storage or, until that takes them, in memory.

use std::rc::Rc;

use crate::host::{Area, Content, Host, Refusal, Task};
use crate::record::{Draft, Record};

/// Drafts are in local storage, under keys that start with this.
const DRAFT: &str = "backview.draft.";
/// The entries of a tab's history are in its session storage, under keys that start with this.
const ENTRY: &str = "backview.entry.";

/// Browsers themselves keep 50 to 100 entries a tab.
const MOST_ENTRIES: usize = 100;

/// A claim lasts a week, and is renewed once it is this old, in milliseconds.
const CLAIM_AGE: f64 = 3600e3;

pub(crate) struct Store<H: Host> {
    pub host: H,
    /// The records that storage does not hold, or holds only with all of their text.
    held: Vec<Held>,
    /// The bases that the database has not taken.
    unwritten: Vec<Unwritten<H::File>>,
    /// The drafts that were deleted, while that can be undone.
    trash: Vec<(String, Record)>,
    claimant: String,
    claimed_at: f64,
    /// Whether the bases that records name may differ from those that are claimed.
    is_claim_stale: bool,
}

struct Held {
    key: String,
    record: Record,
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    /// Its base is on the way to the database.
    Waiting,
    /// Storage has a copy that needs no base.
    Copied,
    Refused(Refusal),
}

struct Unwritten<File> {
    key: String,
    content: Content<File>,
    /// It is `None` while the write is under way.
    refusal: Option<Refusal>,
}

pub(crate) fn is_draft(key: &str) -> bool {
    key.starts_with(DRAFT)
}

fn area_of(key: &str) -> Area {
    if is_draft(key) { Area::Local } else { Area::Session }
}

impl<H: Host> Store<H> {
    pub fn new(mut host: H) -> Store<H> {
        let (held, unwritten, trash) = Default::default();
        Store { claimant: host.new_id(), host, held, unwritten, trash, claimed_at: 0.0, is_claim_stale: true }
    }

    pub fn get(&self, key: &str) -> Option<Record> {
        match self.held.iter().find(|held| held.key == key) {
            Some(held) => Some(held.record.clone()),
            None => Record::parse(&self.host.get(area_of(key), key)?),
        }
    }

    /// The drafts of all tabs, newest first.
    pub fn drafts(&self) -> Vec<Draft> {
        let mut drafts: Vec<Draft> = Vec::new();
        for (key, record) in self.records(DRAFT) {
            let is_unsaved = self.is_unsaved(&key);
            let place = drafts.partition_point(|draft| draft.saved >= record.saved);
            drafts.insert(place, record.into_draft(key, is_unsaved));
        }
        drafts
    }

    /// A key for a new entry, for which the oldest may have to make room.
    pub fn new_entry(&mut self) -> String {
        let entries = self.keys(ENTRY);
        if let Some(oldest) = entries.iter().min().filter(|_| entries.len() >= MOST_ENTRIES) {
            self.remove(oldest);
        }
        format!("{ENTRY}{}", self.host.new_id())
    }

    pub fn put_entry(&mut self, key: &str, record: Record) {
        self.hold(key.to_owned(), record);
    }

    /// Stores a draft under `key`, or under a new key if that is empty or holds someone else's edits. Gives the key.
    pub fn put_draft(&mut self, key: &str, record: Record) -> String {
        let is_free = !key.is_empty() && self.get(key).is_none_or(|stored| record.may_replace(&stored));
        let key = if is_free { key.to_owned() } else { self.new_draft() };
        self.hold(key, record)
    }

    pub fn delete_draft(&mut self, key: &str) {
        self.trash.extend(self.get(key).map(|record| (key.to_owned(), record)));
        self.remove(key);
    }

    pub fn restore_draft(&mut self, key: &str) {
        if let Some(index) = self.trash.iter().position(|(deleted, _)| deleted == key) {
            let (_, record) = self.trash.remove(index);
            self.put_draft(key, record);
        }
    }

    pub fn empty_trash(&mut self) {
        self.is_claim_stale |= !std::mem::take(&mut self.trash).is_empty();
    }

    /// Whether the record under `key` would end with this load of the page.
    pub fn is_unsaved(&self, key: &str) -> bool {
        self.held.iter().any(|held| held.key == key && held.status != Status::Copied)
    }

    pub fn has_unsaved_drafts(&self) -> bool {
        self.held.iter().any(|held| is_draft(&held.key) && held.status != Status::Copied)
    }

    /// Why a draft or a large document is only in memory, if one is. A small entry is in its link too.
    pub fn refusal(&self) -> Option<Refusal> {
        self.held.iter().find_map(|held| match held.status {
            Status::Refused(refusal) if is_draft(&held.key) || !held.record.base.is_empty() => Some(refusal),
            _ => None,
        })
    }

    /// Starts writing a new base, and gives its key. Records may name it at once.
    pub fn add_base(&mut self, content: Content<H::File>) -> String {
        let key = self.host.new_id();
        self.unwritten.push(Unwritten { key: key.clone(), content: content.clone(), refusal: None });
        // No other tab must find the base unclaimed.
        self.claim();
        self.host.start(Task::Write { key: key.clone(), content });
        key
    }

    /// A base that is still in memory.
    pub fn unwritten_base(&self, key: &str) -> Option<Content<H::File>> {
        self.unwritten.iter().find(|base| base.key == key).map(|base| base.content.clone())
    }

    pub fn finish_writing(&mut self, key: &str, result: Result<(), Refusal>) {
        let Some(index) = self.unwritten.iter().position(|base| base.key == key) else { return };
        match result {
            Ok(()) => _ = self.unwritten.remove(index),
            Err(refusal) => self.unwritten[index].refusal = Some(refusal),
        }
        self.is_claim_stale = true;
        self.write_held();
    }

    /// Offers storage once more all that it has refused.
    pub fn retry(&mut self) {
        for Unwritten { key, content, refusal } in &mut self.unwritten {
            if refusal.take().is_some() {
                self.host.start(Task::Write { key: key.clone(), content: content.clone() });
            }
        }
        self.write_held();
    }

    /// Claims the bases that are in use, if they have changed or the last claim is getting old.
    pub fn renew_claim(&mut self) {
        if self.is_claim_stale || self.host.now() - self.claimed_at > CLAIM_AGE {
            let needed = self.bases_in_memory();
            self.unwritten.retain(|base| base.refusal.is_none() || needed.contains(&base.key));
            self.claim();
        }
    }

    /// Makes the next [`renew_claim`](Self::renew_claim) look at the records again.
    pub fn outdate_claim(&mut self) {
        self.is_claim_stale = true;
    }

    fn claim(&mut self) {
        let stored = [DRAFT, ENTRY].into_iter().flat_map(|prefix| {
            let keys = self.host.keys(area_of(prefix)).into_iter().filter(move |key| key.starts_with(prefix));
            keys.filter_map(|key| Record::parse(&self.host.get(area_of(&key), &key)?))
        });
        let named = stored.map(|record| record.base).chain(self.bases_in_memory());
        let keys = named.chain(self.unwritten.iter().map(|base| base.key.clone())).filter(|key| !key.is_empty());
        let task = Task::Claim { claimant: self.claimant.clone(), keys: keys.collect() };
        self.host.start(task);
        (self.claimed_at, self.is_claim_stale) = (self.host.now(), false);
    }

    /// The bases that are named by records which are not in storage.
    fn bases_in_memory(&self) -> Vec<String> {
        let records = self.held.iter().map(|held| &held.record).chain(self.trash.iter().map(|(_, record)| record));
        records.map(|record| record.base.clone()).collect()
    }

    fn new_draft(&mut self) -> String {
        format!("{DRAFT}{}", self.host.new_id())
    }

    fn keys(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.host.keys(area_of(prefix));
        keys.retain(|key| !self.held.iter().any(|held| held.key == *key));
        keys.extend(self.held.iter().map(|held| held.key.clone()));
        keys.retain(|key| key.starts_with(prefix));
        keys
    }

    fn records(&self, prefix: &str) -> impl Iterator<Item = (String, Record)> {
        self.keys(prefix).into_iter().filter_map(|key| self.get(&key).map(|record| (key, record)))
    }

    fn remove(&mut self, key: &str) {
        self.host.remove(area_of(key), key);
        self.held.retain(|held| held.key != key);
        self.is_claim_stale = true;
    }

    fn write_held(&mut self) {
        for Held { key, record, .. } in std::mem::take(&mut self.held) {
            self.hold(key, record);
        }
    }

    /// Writes a record as far as storage allows, and keeps it in memory unless that is the end of it. Gives its key.
    fn hold(&mut self, mut key: String, record: Record) -> String {
        self.held.retain(|held| held.key != key);
        // Another tab may have written the draft while this version waited in memory.
        let is_replaceable = |json: String| Record::parse(&json).is_some_and(|stored| record.may_replace(&stored));
        if is_draft(&key) && !self.host.get(Area::Local, &key).is_none_or(is_replaceable) {
            key = self.new_draft();
        }
        let status = match self.unwritten.iter().find(|base| base.key == record.base) {
            None => self.write(&key, &record).err().map(Status::Refused),
            Some(Unwritten { content, refusal, .. }) => {
                let unstored = refusal.map_or(Status::Waiting, Status::Refused);
                let whole = small_text::<H>(content).and_then(|text| record.without_base(&text));
                let is_copied = whole.is_some_and(|whole| self.write(&key, &whole).is_ok());
                Some(if is_copied { Status::Copied } else { unstored })
            }
        };
        self.held.extend(status.map(|status| Held { key: key.clone(), record, status }));
        key
    }

    fn write(&mut self, key: &str, record: &Record) -> Result<(), Refusal> {
        let result = self.host.set(area_of(key), key, &record.to_json());
        if result.is_err() && !is_draft(key) {
            // After a reload, the entry's link is fresher than what is left of its record.
            self.host.remove(Area::Session, key);
        }
        result
    }
}

fn small_text<H: Host>(content: &Content<H::File>) -> Option<Rc<str>> {
    match content {
        Content::Text(text) if text.len() <= H::LARGEST_WITHOUT_DATABASE => Some(text.clone()),
        _ => None,
    }
}
