//! A browser with tabs, history, storage that can be full, and a database and a network that answer when they are told.

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use backview::playground::link::{Lesson, State};
use backview::playground::page::offers;
use backview_document::{Area, Content, Document, Done, Edit, Host, News, Refusal, Task, Workspace};

pub const DAY: f64 = 86_400e3;

type Strings = BTreeMap<String, String>;

/// What all tabs share.
#[derive(Default)]
pub struct World {
    pub local: Strings,
    pub database: BTreeMap<String, Content<String>>,
    claims: BTreeMap<String, (f64, Vec<String>)>,
    /// Whether local storage refuses to grow, and whether the database does.
    pub is_full: [bool; 2],
    pub now: f64,
    pub was_asked_to_persist: bool,
    ids: u32,
    /// Each task, with the number of the load of the page that started it.
    tasks: VecDeque<(u32, Task<String>)>,
}

/// What one tab keeps through a reload.
#[derive(Clone, Default)]
pub struct Frame {
    pub session: Strings,
    /// The fragment and the memo of each entry.
    pub history: Vec<(String, Option<String>)>,
    pub position: usize,
    pub news: Vec<News>,
}

/// One load of the page. A file is its text.
pub struct Page {
    number: u32,
    world: Rc<RefCell<World>>,
    frame: Rc<RefCell<Frame>>,
}

impl Page {
    fn strings(&self, area: Area) -> RefMut<'_, Strings> {
        match area {
            Area::Local => RefMut::map(self.world.borrow_mut(), |world| &mut world.local),
            Area::Session => RefMut::map(self.frame.borrow_mut(), |frame| &mut frame.session),
        }
    }
}

impl Host for Page {
    type File = String;

    // Small limits let short texts take every path.
    const LARGEST_IN_RECORD: usize = 600;
    const LARGEST_WITHOUT_DATABASE: usize = 2500;
    const LARGEST_IN_ADDRESS: usize = 200;

    fn get(&self, area: Area, key: &str) -> Option<String> {
        self.strings(area).get(key).cloned()
    }

    fn set(&mut self, area: Area, key: &str, value: &str) -> Result<(), Refusal> {
        let is_full = area == Area::Local && self.world.borrow().is_full[0];
        if is_full && self.get(area, key).is_none_or(|old| old.len() < value.len()) {
            return Err(Refusal::Full);
        }
        self.strings(area).insert(key.to_owned(), value.to_owned());
        Ok(())
    }

    fn remove(&mut self, area: Area, key: &str) {
        self.strings(area).remove(key);
    }

    fn keys(&self, area: Area) -> Vec<String> {
        self.strings(area).keys().cloned().collect()
    }

    fn now(&self) -> f64 {
        self.world.borrow().now
    }

    fn new_id(&mut self) -> String {
        self.world.borrow_mut().ids += 1;
        format!("{:06}", self.world.borrow().ids)
    }

    fn push_entry(&mut self) {
        let mut frame = self.frame.borrow_mut();
        let fragment = frame.history[frame.position].0.clone();
        frame.push(fragment);
    }

    fn write_entry(&mut self, fragment: &str, memo: Option<&str>) {
        let frame = &mut *self.frame.borrow_mut();
        frame.history[frame.position] = (fragment.to_owned(), memo.map(str::to_owned));
    }

    fn start(&mut self, task: Task<String>) {
        self.world.borrow_mut().tasks.push_back((self.number, task));
    }

    fn tell(&mut self, news: News) {
        let told = &mut self.frame.borrow_mut().news;
        if news == News::Leaving { told.clear() } else { told.push(news) }
    }
}

impl Frame {
    fn push(&mut self, fragment: String) {
        self.position += 1;
        self.history.truncate(self.position);
        self.history.push((fragment, None));
    }
}

pub struct Tab {
    pub page: Workspace<Page>,
    pub frame: Rc<RefCell<Frame>>,
    number: u32,
}

impl Tab {
    pub fn document(&self) -> &Document {
        self.page.document()
    }

    /// Goes Back or Forward, and tells whether there was an entry to go to.
    pub fn go(&mut self, places: isize) -> bool {
        let (position, length) = (self.frame.borrow().position, self.frame.borrow().history.len());
        let Some(position) = position.checked_add_signed(places).filter(|&to| to < length) else { return false };
        self.frame.borrow_mut().position = position;
        self.visit();
        true
    }

    /// Puts an address in the address bar.
    pub fn follow(&mut self, fragment: &str) {
        self.frame.borrow_mut().push(fragment.to_owned());
        self.visit();
    }

    pub fn paste(&mut self, text: &str) {
        self.page.edit_source(text, Edit::Replacement);
    }

    /// Adds a line at the end.
    pub fn append(&mut self, line: &str) {
        self.page.edit_source(&format!("{}\n{line}", self.document().source()), Edit::Within);
    }

    pub fn choose(&mut self, index: usize) {
        self.page.choose_part(Some(&offers(self.document().file()).parts[index]));
    }

    fn visit(&mut self) {
        let frame = self.frame.borrow().clone();
        let (fragment, memo) = &frame.history[frame.position];
        self.page.visit(fragment, memo.as_deref());
    }
}

#[derive(Default)]
pub struct Browser {
    pub tabs: Vec<Tab>,
    world: Rc<RefCell<World>>,
    loads: u32,
}

impl Browser {
    /// A browser with one tab, on the first example.
    pub fn new() -> Browser {
        let mut browser = Browser::default();
        browser.open_tab("");
        browser.settle();
        browser
    }

    /// Another browser with a copy of this one's local storage and database, and no tabs.
    pub fn restarted(&self) -> Browser {
        let World { local, database, claims, now, ids, .. } = &*self.world.borrow();
        let (local, database, claims) = (local.clone(), database.clone(), claims.clone());
        let world = World { local, database, claims, now: *now, ids: *ids, ..World::default() };
        Browser { world: Rc::new(RefCell::new(world)), ..Browser::default() }
    }

    pub fn world(&self) -> RefMut<'_, World> {
        self.world.borrow_mut()
    }

    pub fn open_tab(&mut self, fragment: &str) {
        self.load(Frame { history: vec![(fragment.to_owned(), None)], ..Frame::default() });
    }

    pub fn duplicate(&mut self, index: usize) {
        let frame = self.tabs[index].frame.borrow().clone();
        self.load(frame);
    }

    /// The tasks that the page has started and the database has not done are dropped.
    pub fn close(&mut self, index: usize) -> Frame {
        let mut tab = self.tabs.remove(index);
        tab.page.check_storage();
        tab.page.write_address(None);
        self.world().tasks.retain(|(number, _)| *number != tab.number);
        tab.frame.borrow().clone()
    }

    pub fn reload(&mut self, index: usize) {
        let frame = self.close(index);
        self.load(frame);
        self.tabs[index..].rotate_right(1);
    }

    /// Does the oldest task, and tells whether there was one.
    pub fn advance(&mut self) -> bool {
        let Some((number, task)) = self.world().tasks.pop_front() else { return false };
        let done = self.world().perform(task);
        let tab = self.tabs.iter_mut().find(|tab| tab.number == number).expect("a closed page has no tasks");
        done.into_iter().for_each(|done| tab.page.finish(done));
        true
    }

    /// Does all tasks, and tells every tab that storage has changed.
    pub fn settle(&mut self) {
        while self.advance() {}
        self.tabs.iter_mut().for_each(|tab| tab.page.check_storage());
        while self.advance() {}
    }

    /// What a user finds by opening every draft after a restart.
    pub fn stored_documents(&self) -> Vec<Document> {
        let mut browser = self.restarted();
        browser.open_tab("#example=first");
        let open = |key| {
            browser.tabs[0].page.open_draft(key);
            while browser.advance() {}
            assert_eq!(browser.tabs[0].frame.borrow().news, [], "every draft opens");
            browser.tabs[0].document().clone()
        };
        let keys: Vec<_> = self.world().local.keys().cloned().collect();
        keys.into_iter().map(open).collect()
    }

    fn load(&mut self, frame: Frame) {
        self.loads += 1;
        let frame = Rc::new(RefCell::new(frame));
        let page = Page { number: self.loads, world: self.world.clone(), frame: frame.clone() };
        self.tabs.push_mut(Tab { page: Workspace::new(page, "first"), frame, number: self.loads }).visit();
    }
}

impl World {
    pub fn is_writing(&self) -> bool {
        self.tasks.iter().any(|(_, task)| matches!(task, Task::Write { .. }))
    }

    fn perform(&mut self, task: Task<String>) -> Option<Done<String>> {
        Some(match task {
            Task::Fetch { ticket, name } => Done::Fetched { ticket, example: example(&name) },
            Task::Read { ticket, key } => Done::Read { ticket, content: self.database.get(&key).cloned() },
            Task::Write { key, .. } if self.is_full[1] => Done::Written { key, result: Err(Refusal::Full) },
            Task::Write { key, content } => {
                self.database.insert(key.clone(), content);
                Done::Written { key, result: Ok(()) }
            }
            Task::Claim { claimant, keys } => {
                self.claims.insert(claimant, (self.now, keys.clone()));
                self.claims.retain(|_, (time, _)| self.now - *time < 7.0 * DAY);
                self.database.retain(|key, _| self.claims.values().any(|(_, keys)| keys.contains(key)));
                Done::Claimed { missing: keys.into_iter().filter(|key| !self.database.contains_key(key)).collect() }
            }
            Task::Persist => {
                self.was_asked_to_persist = true;
                return None;
            }
        })
    }
}

/// The example called `lesson` has prose, and the one called `missing` does not exist.
pub fn example(name: &str) -> Result<State, String> {
    let mut state = State { source: program(name), pipeline: "cse".to_owned(), ..State::default() };
    if name == "lesson" {
        state.lesson = Lesson { title: "@lesson".to_owned(), exercise: "Try.".to_owned(), ..Lesson::default() };
    }
    if name == "missing" { Err("There is no such example.".to_owned()) } else { Ok(state) }
}

pub fn program(name: &str) -> String {
    format!("func.func private @{name}()")
}

/// A program with comments that bring it to about `bytes`.
pub fn padded(name: &str, bytes: usize) -> String {
    (0..bytes / 20).fold(program(name), |text, line| text + &format!("\n// größe 数 {line:04}"))
}

pub fn test_file(pass: &str, parts: &[String]) -> String {
    format!("// RUN: mlir-opt %s --{pass}\n{}\n", parts.join("\n\n// -----\n\n"))
}

pub fn log(name: &str) -> String {
    let dump = |when| format!("// -----// IR Dump {when} CSE (cse) //----- //\n{}\n\n", program(name));
    dump("Before") + &dump("After")
}
