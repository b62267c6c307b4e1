//! Random users, held to the two promises: no edit is lost, and nothing of one document shows in another.
//!
//! Each document that a user brings has a name, which is in all its symbols, its prose and its arguments. Each edit adds
//! a mark that no other has. The files beside a program go on to the next, as its passes do, so they have marks but no name.

use std::collections::BTreeSet;

use backview::playground::link::{Lesson, Link, State, Target};
use backview::playground::page::offers;
use backview::playground::{Arguments, File, FileKind};
use backview_document::{Document, Edit, News};
use fastrand::Rng;

use crate::browser::{Browser, DAY, Tab, log, padded, test_file};

const SEEDS: u64 = 100;
const ACTIONS: usize = 50;

#[test]
fn no_edit_is_lost_and_no_document_shows_in_another() {
    for seed in 0..SEEDS {
        let mut user = User::new(seed);
        for _ in 0..ACTIONS {
            user.act();
            user.check();
        }
        user.leave();
    }
}

/// What a tab shows.
#[derive(Clone, Debug, PartialEq)]
struct Sight {
    file: String,
    source: String,
    pipeline: String,
    files: Vec<File>,
    title: String,
    arguments: Arguments,
    log: Option<String>,
}

impl Sight {
    fn of(tab: &Tab) -> Sight {
        Sight { log: tab.page.large_log().cloned(), ..Sight::from(tab.document()) }
    }

    fn text(&self) -> String {
        let log = self.log.as_deref().unwrap_or_default();
        format!("{} {:?} {} {:?} {log}", self.file, self.files, self.title, self.arguments)
    }

    fn bytes(&self) -> usize {
        self.file.len() + self.files.iter().map(|file| file.text.len()).sum::<usize>()
    }
}

impl From<&Document> for Sight {
    fn from(document: &Document) -> Sight {
        Sight {
            file: document.file().to_owned(),
            source: document.source().to_owned(),
            pipeline: document.pipeline().to_owned(),
            files: document.files().to_vec(),
            title: document.lesson().title.clone(),
            arguments: document.arguments().clone(),
            log: None,
        }
    }
}

/// The words that follow `sign`.
fn words_after(sign: char, text: &str) -> BTreeSet<String> {
    text.split(sign).skip(1).map(|rest| rest.chars().take_while(char::is_ascii_alphanumeric).collect()).collect()
}

fn marks(text: &str) -> BTreeSet<String> {
    words_after('!', text)
}

/// What the user last saw in one entry of a tab's history, and whether the page had warned that it is not stored.
type Memory = Option<(Sight, bool)>;

struct User {
    rng: Rng,
    browser: Browser,
    /// For each tab, a memory for each entry.
    memories: Vec<Vec<Memory>>,
    /// The marks that the user has made, and not knowingly given up.
    marks: BTreeSet<String>,
    count: u32,
    story: Vec<String>,
}

impl User {
    fn new(seed: u64) -> User {
        let (memories, marks, story) = (vec![vec![None]], BTreeSet::new(), vec![format!("seed {seed}")]);
        let mut user = User { rng: Rng::with_seed(seed), browser: Browser::new(), memories, marks, count: 0, story };
        user.remember(0);
        user
    }

    fn act(&mut self) {
        type Action = fn(&mut User, usize);
        let actions: [(&str, usize, Action); 19] = [
            ("type", 8, User::type_line),
            ("paste", 3, User::paste),
            ("annotate", 2, User::annotate),
            ("type in a file", 4, User::type_in_file),
            ("remove a file", 1, User::remove_file),
            ("drop a file", 2, User::drop_file),
            ("choose a part", 4, User::choose_part),
            ("open a file", 3, User::open_file),
            ("open an example", 1, User::open_example),
            ("open a draft", 2, User::open_draft),
            ("follow a link", 1, User::follow_link),
            ("Back", 3, |user, tab| user.go(tab, -1)),
            ("Forward", 2, |user, tab| user.go(tab, 1)),
            ("reload", 3, User::reload),
            ("open a tab", 2, User::open_tab),
            ("close a tab", 1, User::close_tab),
            ("delete a draft", 1, User::delete_draft),
            ("fill or free storage", 2, |user, _| user.browser.world().is_full[user.rng.usize(..2)] = user.rng.bool()),
            ("wait", 4, |user, _| user.browser.settle()),
        ];
        let weighted: Vec<_> = actions.iter().flat_map(|action| std::iter::repeat_n(action, action.1)).collect();
        let (name, _, action) = weighted[self.rng.usize(..weighted.len())];
        let tab = self.rng.usize(..self.browser.tabs.len());
        self.story.push(format!("{name} in tab {tab}"));
        self.browser.world().now += self.rng.f64().round() * 1000.0;
        action(self, tab);
        // The database may lag any number of actions behind, but a tab hears of another's write before its user is back.
        for _ in 0..self.rng.usize(..3) {
            self.browser.advance();
        }
        for other in (0..self.browser.tabs.len()).filter(|&other| other != tab) {
            self.browser.tabs[other].page.check_storage();
        }
    }

    fn check(&self) {
        for tab in &self.browser.tabs {
            let names = words_after('@', &Sight::of(tab).text());
            assert!(names.len() <= 1, "one document has {names:?}: {:#?}", self.story);
        }
        if !self.browser.tabs.iter().any(|tab| tab.page.has_unsaved_edits()) {
            let lost: Vec<_> = self.marks.difference(&self.stored_marks()).cloned().collect();
            assert!(lost.is_empty(), "{lost:?} would be lost without a prompt: {:#?}", self.story);
        }
    }

    /// Once there is room, all is saved. A week after the tabs have closed, the database holds only what drafts need.
    fn leave(mut self) {
        self.browser.world().is_full = [false; 2];
        self.browser.settle();
        assert!(self.browser.tabs.iter().all(|tab| !tab.page.has_unsaved_edits()), "{:#?}", self.story);
        self.browser = self.browser.restarted();
        self.browser.world().now += 8.0 * DAY;
        self.browser.open_tab("#example=first");
        self.browser.settle();
        self.check();
        let world = self.browser.world();
        let is_needed = |key| world.local.values().any(|draft| draft.contains(&format!(r#""base":"{key}""#)));
        assert!(world.database.keys().all(is_needed), "{:#?}", self.story);
    }

    fn type_line(&mut self, tab: usize) {
        let before = self.sight(tab);
        if before.log.is_some() {
            return;
        }
        let (mark, mut text) = (self.new_mark(), before.source.clone());
        let ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).chain([text.len()]).collect();
        text.insert_str(ends[self.rng.usize(..ends.len())], &format!("\n// {mark} é"));
        self.browser.tabs[tab].page.edit_source(&text, Edit::Within);
        let file = before.file.replacen(&before.source, &text, 1);
        assert_eq!(self.sight(tab), Sight { file, source: text, ..before }, "{:#?}", self.story);
        self.remember(tab);
    }

    fn paste(&mut self, tab: usize) {
        let before = self.sight(tab);
        if before.log.is_some() {
            return;
        }
        let text = format!("{}\n// {}", self.new_text(), self.new_mark());
        if self.rng.bool() {
            self.browser.tabs[tab].page.edit_source("", Edit::Within);
        }
        self.browser.tabs[tab].paste(&text);
        self.marks = &self.marks - &marks(&before.source);
        let after = self.sight(tab);
        assert_eq!((&after.file, &after.source, &after.files), (&text, &text, &before.files), "{:#?}", self.story);
        assert_eq!(self.browser.tabs[tab].document().request().is_log(), text.contains("IR Dump"), "{:#?}", self.story);
        self.remember(tab);
    }

    fn annotate(&mut self, tab: usize) {
        let sight = self.sight(tab);
        let Some(name) = words_after('@', &sight.text()).pop_first() else { return };
        let text = format!("@{name} {}", self.new_mark());
        let page = &mut self.browser.tabs[tab].page;
        if self.rng.bool() {
            page.edit_lesson(Lesson { title: sight.title + " " + &text, ..page.document().lesson().clone() });
        } else {
            page.edit_arguments(Arguments::new(name, [sight.arguments.values, vec![text]].concat()));
        }
        self.remember(tab);
    }

    fn type_in_file(&mut self, tab: usize) {
        let Sight { log: None, files, .. } = self.sight(tab) else { return };
        let index = self.rng.usize(..=files.len());
        if index == files.len() {
            self.browser.tabs[tab].page.add_file(if self.rng.bool() { FileKind::TableGen } else { FileKind::Pdll });
        }
        let mut expected = self.sight(tab);
        let text = &mut expected.files[index].text;
        text.insert_str(if self.rng.bool() { 0 } else { text.len() }, &format!("// é {}\n", self.new_mark()));
        self.browser.tabs[tab].page.edit_file(index, text.clone());
        assert_eq!(self.sight(tab), expected, "{:#?}", self.story);
        self.remember(tab);
    }

    fn remove_file(&mut self, tab: usize) {
        let before = self.sight(tab);
        let Some(index) = self.rng.choice(0..before.files.len()) else { return };
        self.browser.tabs[tab].page.remove_file(index);
        if self.rng.bool() {
            self.browser.tabs[tab].page.restore_file();
            assert_eq!(self.sight(tab).files, before.files, "{:#?}", self.story);
        } else {
            self.marks = &self.marks - &marks(&before.files[index].text);
        }
        self.remember(tab);
    }

    /// The file may have the name of one that the user has edited, whose marks must then outlast it.
    fn drop_file(&mut self, tab: usize) {
        let before = self.sight(tab);
        let name = self.rng.choice(&before.files).filter(|_| self.rng.bool()).map_or("a.td", |file| &file.name);
        let text = format!("// {}{}", self.new_mark(), "\n// 数".repeat([0, 40, 400][self.rng.usize(..3)]));
        let file = File { name: name.to_owned(), text };
        self.browser.tabs[tab].page.open_files(vec![file.clone()]);
        let after = self.sight(tab);
        assert!(after.files.contains(&file) && after.source == before.source, "{:#?}", self.story);
        if before.log.is_some() || before.files.iter().any(|old| old.name == file.name) {
            self.remember_new(tab);
        } else {
            self.remember(tab);
        }
    }

    fn choose_part(&mut self, tab: usize) {
        let before = self.sight(tab);
        let parts = if before.file.contains("IR Dump") { Vec::new() } else { offers(&before.file).parts };
        let part = parts.get(self.rng.usize(..=parts.len()));
        self.browser.tabs[tab].page.choose_part(part);
        let source = part.map_or(before.file.as_str(), |part| part.source.trim_end()).to_owned();
        assert_eq!(self.sight(tab), Sight { source, ..before }, "{:#?}", self.story);
        self.remember(tab);
    }

    fn open_file(&mut self, tab: usize) {
        let (text, is_large_log) = (self.new_text(), self.rng.u8(..5) == 0);
        let page = &mut self.browser.tabs[tab].page;
        if is_large_log {
            page.open_large_log(text.clone(), "a.log".to_owned())
        } else {
            page.open_text(&text)
        }
        let sight = self.sight(tab);
        assert_eq!(sight.log.unwrap_or(sight.file), text, "{:#?}", self.story);
        self.remember_new(tab);
    }

    fn open_example(&mut self, tab: usize) {
        let name = ["second", "lesson", "missing"][self.rng.usize(..3)];
        let before = self.sight(tab);
        self.browser.tabs[tab].page.open_example(name.to_owned());
        match self.rng.u8(..4) {
            // The download is slow, and the user does something else.
            0 => return self.open_file(tab),
            _ => self.wait(),
        }
        if name == "missing" {
            return assert_eq!(self.sight(tab), before);
        }
        assert!(self.sight(tab).source.contains(name), "{:#?}", self.story);
        self.remember_new(tab);
    }

    fn open_draft(&mut self, tab: usize) {
        let Some(draft) = self.rng.choice(self.browser.tabs[tab].page.drafts()) else { return };
        self.browser.tabs[tab].page.open_draft(draft.key);
        self.wait();
        assert_eq!(self.browser.tabs[tab].frame.borrow().news, [], "{:#?}", self.story);
        assert_eq!(self.sight(tab).bytes(), draft.bytes, "{:#?}", self.story);
        self.remember_new(tab);
    }

    fn follow_link(&mut self, tab: usize) {
        let state = State { source: self.new_text(), ..State::default() };
        self.browser.tabs[tab].follow(&Link { target: Target::State(state.clone()), embed: false }.fragment());
        assert_eq!(self.sight(tab).file, state.source, "{:#?}", self.story);
        self.remember_new(tab);
    }

    fn go(&mut self, tab: usize, places: isize) {
        // The user may press twice before the first document has been read.
        let presses = (0..self.rng.usize(1..3)).filter(|_| self.browser.tabs[tab].go(places)).count();
        if presses > 0 {
            self.expect_memory(tab);
        }
    }

    fn reload(&mut self, tab: usize) {
        self.note_risks(tab);
        let was_prompted = self.browser.tabs[tab].page.has_unsaved_edits();
        self.browser.reload(tab);
        if was_prompted {
            self.marks = &self.marks & &self.stored_marks();
        }
        self.expect_memory(tab);
    }

    fn open_tab(&mut self, tab: usize) {
        if self.browser.tabs.len() == 3 {
            return;
        }
        let new = self.browser.tabs.len();
        if self.rng.bool() {
            self.note_risks(tab);
            self.browser.duplicate(tab);
            self.memories.push(self.memories[tab].clone());
            self.expect_memory(new);
        } else {
            self.browser.open_tab("");
            self.memories.push(vec![None]);
            self.wait();
            self.remember(new);
        }
    }

    fn close_tab(&mut self, tab: usize) {
        if self.browser.tabs.len() > 1 {
            let was_prompted = self.browser.tabs[tab].page.has_unsaved_edits();
            self.browser.close(tab);
            self.memories.remove(tab);
            if was_prompted {
                self.marks = &self.marks & &self.stored_marks();
            }
        }
    }

    fn delete_draft(&mut self, tab: usize) {
        let Some(draft) = self.rng.choice(self.browser.tabs[tab].page.drafts()) else { return };
        let is_undone = self.rng.bool();
        let page = &mut self.browser.tabs[tab].page;
        page.delete_draft(&draft.key);
        if is_undone {
            page.restore_draft(&draft.key);
        }
        page.empty_trash();
        if !is_undone {
            self.marks = &self.marks & &self.stored_marks();
        }
    }

    /// The tab shows what it showed when it was last at this entry.
    fn expect_memory(&mut self, tab: usize) {
        self.wait();
        let frame = self.browser.tabs[tab].frame.borrow().clone();
        let is_refused = matches!(frame.news[..], [News::Refused(_)]);
        match &self.memories[tab][frame.position] {
            Some((sight, false)) => assert_eq!(&self.sight(tab), sight, "{:?} {:#?}", frame.news, self.story),
            // The entry has now become a second one of the open document, which the memories do not follow.
            _ if is_refused => self.memories[tab].fill(None),
            _ => {}
        }
        if !is_refused && self.memories[tab][frame.position].is_some() {
            self.remember(tab);
        }
    }

    /// A large document is at risk until the database has it: for a moment or, with a warning, while that is full.
    fn note_risks(&mut self, tab: usize) {
        let world = self.browser.world();
        let is_at_risk = self.browser.tabs[tab].page.refusal().is_some() || world.is_writing();
        for (sight, was_at_risk) in self.memories[tab].iter_mut().flatten() {
            *was_at_risk |= is_at_risk && (sight.log.is_some() || sight.bytes() > 2000);
        }
    }

    fn remember(&mut self, tab: usize) {
        let position = self.browser.tabs[tab].frame.borrow().position;
        let is_followed = self.memories[tab].len() == 1 || self.memories[tab][position].is_some();
        self.memories[tab][position] = is_followed.then(|| (self.sight(tab), false));
    }

    fn remember_new(&mut self, tab: usize) {
        let position = self.browser.tabs[tab].frame.borrow().position;
        let sight = self.sight(tab);
        assert!(position > 0 && position <= self.memories[tab].len(), "{:#?}", self.story);
        self.memories[tab].truncate(position);
        self.memories[tab].push(Some((sight, false)));
    }

    fn wait(&mut self) {
        while self.browser.advance() {}
    }

    fn sight(&self, tab: usize) -> Sight {
        Sight::of(&self.browser.tabs[tab])
    }

    fn stored_marks(&self) -> BTreeSet<String> {
        self.browser.stored_documents().iter().flat_map(|document| marks(&Sight::from(document).text())).collect()
    }

    fn new_mark(&mut self) -> String {
        self.count += 1;
        self.marks.insert(self.count.to_string());
        format!("!{}", self.count)
    }

    /// A program, a test file or a log, of any size.
    fn new_text(&mut self) -> String {
        self.count += 1;
        let (name, bytes) = (format!("d{}", self.count), [0, 0, 300, 1200, 3000][self.rng.usize(..5)]);
        match self.rng.u8(..5) {
            0 => log(&name),
            1 | 2 => test_file("cse", &[0, 1, 2].map(|part| padded(&format!("{name}_{part}"), bytes / 3))),
            _ => padded(&name, bytes),
        }
    }
}
