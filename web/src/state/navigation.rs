//! Opening documents, and keeping the address bar a link to what is shown.
//!
//! Each document has an entry of its own in the tab's history. The entry's fragment is its link, and its memo is the key
//! of its draft, which is fresher than the link and also holds documents that are too large for an address.

use std::time::Duration;

use backview::playground::link::{Link, State, Target};
use backview::playground::{READ_DUMP, Severity, ViewSettings};
use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::catalogue::{self, FIRST_EXAMPLE};
use super::{Cursor, Document, Draft, Drafts, Notices, Run, Topic};
use crate::browser::{Delay, Turns, history};

/// Browsers limit how often the address may be rewritten.
const ADDRESS_DELAY: Duration = Duration::from_millis(150);

/// Packing a source of more bytes than this after every pause in typing would be felt.
const LARGEST_IN_ADDRESS: usize = 200_000;

#[derive(Clone, Copy)]
pub struct Navigation {
    document: Document,
    run: Run,
    cursor: Cursor,
    drafts: Drafts,
    notices: Notices,
    address_delay: Delay,
    /// Counts the times a document was left, so that a slow download cannot replace a later choice.
    departures: Turns,
    /// Whether the current history entry is the open document's. It is not while an example downloads.
    has_arrived: StoredValue<bool>,
    pub is_embedded: RwSignal<bool>,
}

impl Navigation {
    pub fn start(document: Document, run: Run, cursor: Cursor, drafts: Drafts, notices: Notices) -> Navigation {
        let navigation = Navigation {
            document,
            run,
            cursor,
            drafts,
            notices,
            address_delay: Delay::default(),
            departures: Turns::default(),
            has_arrived: StoredValue::default(),
            is_embedded: RwSignal::default(),
        };
        navigation.open_address(history::first_memo());
        window_event_listener(ev::popstate, move |_| navigation.open_address(history::memo()));
        window_event_listener(ev::beforeunload, move |event| {
            drafts.save();
            navigation.write_address();
            if drafts.has_unstored() && untrack(|| document.size()) > LARGEST_IN_ADDRESS {
                event.prevent_default();
            }
        });
        Effect::new(move || {
            let _changes = (document.edits(), document.view.get(), cursor.selection.get(), run.is_current());
            navigation.address_delay.start(ADDRESS_DELAY, move || navigation.write_address());
        });
        // A reload just after the first keystroke must already find the draft.
        Effect::new(move || {
            drafts.current.track();
            navigation.write_address();
        });
        navigation
    }

    /// Opens a document in a new history entry.
    pub fn open(self, state: State) {
        self.leave_by_choice();
        self.arrive(state, None, None);
    }

    /// Opens a log that is too large for the editor, for a link and for a draft.
    pub fn open_large_log(self, file: web_sys::File) {
        self.open(State { pipeline: READ_DUMP.to_owned(), ..State::default() });
        self.document.attach_log(file);
    }

    pub fn open_draft(self, draft: Draft) {
        self.leave_by_choice();
        self.arrive(draft.state, None, Some(draft.key));
    }

    pub fn open_example(self, name: String) {
        self.leave_by_choice();
        self.fetch_example(name, None);
    }

    /// All that is shown, with the digest of the result if that is known.
    pub fn state(self) -> State {
        let mut state = self.document.state();
        if self.run.is_current() {
            state.digest.clone_from(&self.run.outcome.read().digest);
            state.select(self.cursor.selection.get());
        }
        state
    }

    /// A link to what is shown, in the readable form where that says it all.
    pub fn link(self, embed: bool) -> Link {
        let state = self.state();
        let is_plain = state.pass.is_none() && state.view == ViewSettings::default();
        let target = match self.document.example() {
            Some(name) if is_plain => Target::Example { name, step: state.step },
            _ => Target::State(state),
        };
        Link { target, embed }
    }

    fn write_address(self) {
        if !self.has_arrived.get_value() {
            return;
        }
        untrack(|| {
            let fits = self.document.size() <= LARGEST_IN_ADDRESS && self.document.large_log().is_none();
            let fragment = if fits { self.link(self.is_embedded.get()).fragment() } else { String::new() };
            // After a reload, the link is fresher than what is left of a draft that storage refused.
            let draft_key = self.drafts.current.get().filter(|key| !(fits && self.drafts.is_unstored(key)));
            history::replace(&fragment, draft_key.as_deref());
        });
    }

    fn open_address(self, draft_key: Option<String>) {
        self.leave();
        let link = Link::parse(&history::fragment());
        self.is_embedded.set(matches!(link, Ok(Some(Link { embed: true, .. }))));
        let draft = draft_key.and_then(|key| self.drafts.find(&key));
        match (link.map(|link| link.map(|link| link.target)), draft) {
            (Ok(Some(Target::State(state))), Some(draft)) if supersedes(&state, &draft) => {
                self.arrive(state, None, Some(draft.key));
            }
            (_, Some(draft)) => self.arrive(draft.state, None, Some(draft.key)),
            (Ok(Some(Target::State(state))), None) => self.arrive(state, None, None),
            (Ok(Some(Target::Example { name, step })), None) => self.fetch_example(name, step),
            (Ok(None), None) => self.resume(),
            (Err(error), None) => self.refuse(error.to_string()),
        }
    }

    /// With nothing asked for, a returning user finds their last edit and a new one finds an example.
    fn resume(self) {
        let Some(draft) = self.drafts.all().into_iter().next() else {
            return self.fetch_example(FIRST_EXAMPLE.to_owned(), None);
        };
        self.arrive(draft.state, None, Some(draft.key));
        self.notices.show(Topic::Opening, Severity::Remark, "This is the program that you edited last.".to_owned());
    }

    fn fetch_example(self, name: String, step: Option<u32>) {
        let departure = self.departures.current();
        spawn_local(async move {
            let fetched = catalogue::open(&name).await;
            match fetched {
                _ if !departure.is_latest() => {}
                Ok(state) => self.arrive(State { step: step.or(state.step), ..state }, Some(name), None),
                Err(message) if name == FIRST_EXAMPLE => {
                    self.arrive(State::default(), None, None);
                    self.notices.error(Topic::Opening, message);
                }
                Err(message) => self.refuse(message),
            }
        });
    }

    /// Says why something does not open, and carries on with what was open, or else with an example.
    fn refuse(self, message: String) {
        if untrack(|| self.document.openings()) == 0 {
            self.notices.error(Topic::Opening, format!("{message} An example is shown instead."));
            self.fetch_example(FIRST_EXAMPLE.to_owned(), None);
        } else {
            self.notices.error(Topic::Opening, message);
            self.has_arrived.set_value(true);
            self.write_address();
        }
    }

    fn leave_by_choice(self) {
        self.drafts.save();
        self.write_address();
        self.leave();
        history::push();
    }

    fn leave(self) {
        self.has_arrived.set_value(false);
        self.departures.next();
        self.notices.dismiss(Topic::Opening);
    }

    fn arrive(self, state: State, example: Option<String>, draft_key: Option<String>) {
        self.drafts.save();
        self.document.open(state, example);
        self.run.is_busy.set(true);
        self.has_arrived.set_value(true);
        self.drafts.current.set(draft_key);
    }
}

/// Whether an entry's link is to be preferred to its draft. With the same text, it knows the step better.
fn supersedes(link: &State, draft: &Draft) -> bool {
    let draft = &draft.state;
    (&link.source, &link.pipeline, &link.lesson) == (&draft.source, &draft.pipeline, &draft.lesson)
}
