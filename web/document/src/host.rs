//! What a [`Workspace`](crate::Workspace) needs of a browser.

use std::rc::Rc;

use backview::playground::link::State;

/// A browser's tab, or a test's stand-in for one.
pub trait Host {
    /// A file of the user's, whose text only the worker reads.
    type File: Clone;

    /// A record holds at most this many bytes of a program. More goes to the database.
    const LARGEST_IN_RECORD: usize = 16 << 10;
    /// While the database has not taken a program of up to this many bytes, its records hold all of it.
    const LARGEST_WITHOUT_DATABASE: usize = 2 << 20;
    /// Packing a program of more bytes than this after every pause in typing would be felt.
    const LARGEST_IN_ADDRESS: usize = 200_000;

    fn get(&self, area: Area, key: &str) -> Option<String>;
    fn set(&mut self, area: Area, key: &str, value: &str) -> Result<(), Refusal>;
    fn remove(&mut self, area: Area, key: &str);
    fn keys(&self, area: Area) -> Vec<String>;

    /// Milliseconds since 1970.
    fn now(&self) -> f64;
    /// A name that no tab has used. Later ones sort after earlier ones.
    fn new_id(&mut self) -> String;

    /// Starts a new entry in the tab's history, so that Back returns to the current one.
    fn push_entry(&mut self);
    /// Sets the current entry's fragment, and the memo that [`visit`](crate::Workspace::visit) gets back with it.
    fn write_entry(&mut self, fragment: &str, memo: Option<&str>);

    /// Starts a task, whose result is for [`finish`](crate::Workspace::finish). The database does its tasks in order.
    fn start(&mut self, task: Task<Self::File>);
    fn tell(&mut self, news: News);
}

/// One of the two stores of strings, which answer at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Area {
    /// All tabs share it, and it outlasts them.
    Local,
    /// Each tab has its own, which outlasts a reload. A duplicate of a tab starts with a copy.
    Session,
}

/// Why something could not be stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Forbidden,
    Full,
}

/// What the database holds under a key. It never changes.
#[derive(Clone)]
pub enum Content<File> {
    Text(Rc<str>),
    /// A log that is too large for the editor.
    Log(File),
}

/// Work that takes time. A ticket tells the result of one opening from that of the next.
pub enum Task<File> {
    /// Downloads the example or lesson with this name.
    Fetch {
        ticket: u32,
        name: String,
    },
    Read {
        ticket: u32,
        key: String,
    },
    Write {
        key: String,
        content: Content<File>,
    },
    /// Replaces the claim of `claimant` by one on `keys`, and deletes all content that has no claim from the last week.
    Claim {
        claimant: String,
        keys: Vec<String>,
    },
    /// Asks the browser not to erase the site's storage by itself. It has no result.
    Persist,
}

/// The result of a [`Task`].
#[allow(clippy::large_enum_variant, reason = "each is handled as soon as it is made")]
pub enum Done<File> {
    /// An error is a sentence for the user.
    Fetched {
        ticket: u32,
        example: Result<State, String>,
    },
    Read {
        ticket: u32,
        content: Option<Content<File>>,
    },
    Written {
        key: String,
        result: Result<(), Refusal>,
    },
    /// `missing` has the claimed keys under which the database holds nothing.
    Claimed {
        missing: Vec<String>,
    },
}

/// What the user is to be told about opening a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// Another document was asked for, so earlier news is out of date.
    Leaving,
    /// The address named nothing, so the newest draft was opened.
    Resumed,
    /// The document did not open, for the reason in these sentences.
    Refused(String),
}
