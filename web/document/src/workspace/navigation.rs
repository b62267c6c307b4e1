//! Opening documents.
//!
//! Each entry of the tab's history has its document's link as its fragment, and the key of a record as its memo. Only
//! this tab writes that record, so a reload or Back shows what this tab left there, whatever became of the draft.

use backview::playground::File;
use backview::playground::link::{Link, State, Target};

use super::{Arrival, Awaited, Workspace};
use crate::document::Document;
use crate::host::{Content, Host, News, Task};
use crate::open::Open;
use crate::record::Record;
use crate::store::is_draft;

const GONE: &str = "The browser no longer has that document. If you edited it, look among the drafts under Examples.";

impl<H: Host> Workspace<H> {
    /// Opens what the history's current entry names: as the page loads, on Back and Forward, and on a new address.
    pub fn visit(&mut self, fragment: &str, memo: Option<&str>) {
        self.is_at_entry = false;
        self.leave();
        let link = Link::parse(fragment);
        self.is_embedded = matches!(link, Ok(Some(Link { embed: true, .. })));
        if memo == Some(&self.entry) {
            return self.stay();
        }
        if let Some((key, record)) = memo.and_then(|key| Some((key, self.store.get(key)?))) {
            return self.restore(key.to_owned(), record, Arrival::CurrentEntry);
        }
        // A reload from here on must not find the memo of the last entry.
        self.store.host.write_entry(fragment, memo);
        match link.map(|link| link.map(|link| link.target)) {
            Ok(Some(Target::State(state))) => self.arrive_from_link(state, None, Arrival::CurrentEntry),
            Ok(Some(Target::Example { name, step, tab })) => self.fetch(name, step, tab, Arrival::CurrentEntry),
            Ok(None) if memo.is_some() => self.refuse(GONE.to_owned()),
            Ok(None) => self.resume(),
            Err(error) => self.refuse(error.to_string()),
        }
    }

    /// Opens what a link, or the file of one, holds.
    pub fn open(&mut self, state: State) {
        self.leave();
        self.arrive_from_link(state, None, Arrival::NewEntry);
    }

    /// Opens a program, with the passes and the files that are there, or a log.
    pub fn open_text(&mut self, text: &str) {
        self.open_text_with(text, Vec::new());
    }

    /// The same, but with `files` if there are any.
    pub fn open_text_with(&mut self, text: &str, files: Vec<File>) {
        self.leave();
        let mut document = self.successor(text);
        if !files.is_empty() {
            document.set_files(files);
        }
        self.arrive(Open::new(document), None, Arrival::NewEntry);
    }

    /// Puts `opened` beside the program. If one takes the place of a file with another text, the result is a new
    /// document, so that the old text stays with its draft and Back returns to it.
    pub fn open_files(&mut self, opened: Vec<File>) {
        let (mut files, mut is_replacing) = (self.document().files().to_vec(), false);
        for file in opened {
            match files.iter_mut().find(|old| old.name == file.name) {
                Some(old) => is_replacing |= std::mem::replace(&mut old.text, file.text) != old.text,
                None => files.push(file),
            }
        }
        if self.open.log.is_some() {
            self.open_text("");
        } else if is_replacing {
            self.leave();
            let document = Document { example: None, ..self.document().clone() };
            self.arrive(Open::new(document), None, Arrival::NewEntry);
        }
        self.change_files(|old| *old = files);
    }

    /// Opens a log that is too large for the editor.
    pub fn open_large_log(&mut self, file: H::File, name: String) {
        self.leave();
        let mut open = Open::new(self.successor(""));
        open.document.set_files(Vec::new());
        open.document.spare_pipeline = std::mem::take(&mut open.document.state.pipeline);
        open.log = Some((file, name));
        self.arrive(open, None, Arrival::NewEntry);
    }

    pub fn open_example(&mut self, name: String) {
        self.leave();
        self.fetch(name, None, String::new(), Arrival::NewEntry);
    }

    pub fn open_draft(&mut self, key: String) {
        self.leave();
        match self.store.get(&key) {
            Some(record) => self.restore(key, record, Arrival::NewEntry),
            None => self.refuse("That draft has been deleted in another tab.".to_owned()),
        }
    }

    pub(super) fn finish_fetching(&mut self, example: Result<State, String>) {
        let Some((Awaited::Example(name, step, tab), arrival)) = self.awaited.take() else { return };
        match example {
            Ok(state) => {
                let tab = if tab.is_empty() { state.tab.clone() } else { tab };
                self.arrive_from_link(State { step: step.or(state.step), tab, ..state }, Some(name), arrival);
            }
            Err(message) if self.openings == 0 && name == self.first_example => {
                self.arrive(Open::new(Document::new(State::default())), None, arrival);
                self.store.host.tell(News::Refused(message));
            }
            Err(message) => self.refuse(message),
        }
    }

    pub(super) fn finish_reading(&mut self, content: Option<Content<H::File>>) {
        let Some((Awaited::Base(key, record), arrival)) = self.awaited.take() else { return };
        match content {
            Some(content) => self.arrive_from_record(key, record, Some(content), arrival),
            None => self.refuse(GONE.to_owned()),
        }
    }

    fn successor(&self, text: &str) -> Document {
        let mut document = self.document().clone();
        if self.open.log.is_some() {
            document.state.pipeline = std::mem::take(&mut document.spare_pipeline);
        }
        document.successor(text)
    }

    /// With nothing asked for, a returning user finds their last edit and a new one finds an example.
    fn resume(&mut self) {
        let newest = self.drafts().into_iter().find_map(|draft| Some((self.store.get(&draft.key)?, draft.key)));
        let Some((record, key)) = newest else { return self.fetch_first_example() };
        self.store.host.tell(News::Resumed);
        self.restore(key, record, Arrival::CurrentEntry);
    }

    fn fetch_first_example(&mut self) {
        self.fetch(self.first_example.to_owned(), None, String::new(), Arrival::CurrentEntry);
    }

    fn fetch(&mut self, name: String, step: Option<u32>, tab: String, arrival: Arrival) {
        self.store.host.start(Task::Fetch { ticket: self.ticket, name: name.clone() });
        self.awaited = Some((Awaited::Example(name, step, tab), arrival));
    }

    fn restore(&mut self, key: String, record: Record, arrival: Arrival) {
        let base = self.store.unwritten_base(&record.base);
        if base.is_some() || record.base.is_empty() {
            return self.arrive_from_record(key, record, base, arrival);
        }
        self.store.host.start(Task::Read { ticket: self.ticket, key: record.base.clone() });
        self.awaited = Some((Awaited::Base(key, record), arrival));
    }

    /// Says why something does not open, and carries on with what was open, or else with an example.
    fn refuse(&mut self, message: String) {
        if self.openings == 0 {
            self.store.host.tell(News::Refused(format!("{message} An example is shown instead.")));
            self.fetch_first_example();
        } else {
            self.store.host.tell(News::Refused(message));
            self.stay();
        }
    }

    /// Makes the history's current entry one of the open document.
    fn stay(&mut self) {
        self.is_at_entry = true;
        self.write_address(None);
    }

    /// Gives up any opening that is under way, so that a slow download cannot replace a later choice.
    fn leave(&mut self) {
        (self.awaited, self.ticket) = (None, self.ticket + 1);
        self.store.host.tell(News::Leaving);
    }

    fn arrive_from_link(&mut self, state: State, example: Option<String>, arrival: Arrival) {
        let made_with = (state.engine.clone(), state.digest.clone());
        self.arrive(Open::new(Document { example, ..Document::new(state) }), None, arrival);
        self.made_with = Some(made_with);
    }

    fn arrive_from_record(&mut self, key: String, record: Record, base: Option<Content<H::File>>, arrival: Arrival) {
        let was_unsaved = record.is_unsaved;
        let (draft, entry) = if is_draft(&key) { (key, None) } else { (record.draft.clone(), Some(key)) };
        let Some(mut open) = Open::restore(record, draft, base) else { return self.refuse(GONE.to_owned()) };
        if was_unsaved {
            open.save_draft(&mut self.store);
        } else if open.is_overwritten(&self.store) {
            open.disown();
        }
        self.arrive(open, entry, arrival);
    }

    fn arrive(&mut self, open: Open<H>, entry: Option<String>, arrival: Arrival) {
        if self.is_address_stale {
            self.write_address(None);
        }
        if arrival == Arrival::NewEntry {
            self.store.host.push_entry();
        }
        self.entry = entry.unwrap_or_else(|| self.store.new_entry());
        if open.base_key().is_some() {
            self.store.outdate_claim();
        }
        self.open = open;
        self.count_opening(self.document().selection());
        self.count_load();
        self.stay();
    }
}
