//! All that the page knows, as signals. Components read these and call their methods.

pub mod catalogue;
mod check;
mod cursor;
mod document;
mod drafts;
mod engine;
mod files;
mod focus;
mod host;
mod layout;
mod lesson_file;
mod loading;
mod navigation;
mod notes;
mod notices;
mod output;
mod run;
mod shrinker;
mod tab;

use backview::playground::Place;
use backview::playground::page::Vocabulary;
use backview_web::question;
pub use check::{Check, blamed};
pub use cursor::Cursor;
pub use document::Document;
pub use drafts::Drafts;
pub use engine::Engine;
pub use files::Files;
pub use focus::Focus;
pub use layout::{Layout, Region, remembered};
use leptos::prelude::*;
use leptos::task::spawn_local;
pub use loading::Loading;
pub use navigation::Navigation;
pub use notes::Notes;
pub use notices::{Notice, Notices, Topic};
pub use output::Output;
pub use run::Run;
pub use shrinker::{Shrinker, Shrinking};
pub use tab::Tab;

/// The handles that every component can reach.
#[derive(Clone, Copy)]
pub struct App {
    pub check: Check,
    pub cursor: Cursor,
    pub document: Document,
    pub drafts: Drafts,
    pub engine: Engine,
    pub files: Files,
    pub focus: Focus,
    pub layout: Layout,
    pub loading: Loading,
    pub navigation: Navigation,
    pub notes: Notes,
    pub notices: Notices,
    pub output: Output,
    pub run: Run,
    pub shrinker: Shrinker,
    /// Setting this sends the caret of an editor to a place.
    pub revealed: RwSignal<Option<Place>>,
    /// Whether the presentation view is on.
    pub presenting: RwSignal<bool>,
    /// Whether the lesson's prose is open for writing.
    pub annotating: RwSignal<bool>,
    /// Whether the dialog for reporting a bug is open.
    pub reporting: RwSignal<bool>,
    vocabulary: RwSignal<Vocabulary>,
}

impl App {
    /// Starts the engine, opens what the address names, and offers the result to all components below.
    pub fn provide() -> App {
        let notices = Notices::default();
        let document = Document::new(notices);
        let engine = Engine::new(notices).started();
        let run = Run::follow(document, engine, notices);
        let loading = Loading::follow(run);
        let cursor = Cursor::follow(document, run);
        let drafts = Drafts::follow(document, notices);
        let navigation = Navigation::start(document, run, cursor);
        let app = App {
            check: Check::follow(document, run, loading, notices),
            cursor,
            document,
            drafts,
            engine,
            files: Files::follow(document, run, cursor),
            focus: Focus::follow(document),
            layout: Layout::restore(),
            loading,
            navigation,
            notes: Notes::follow(document, run),
            notices,
            output: Output::follow(document, run, cursor, notices),
            run,
            shrinker: Shrinker::new(notices),
            revealed: RwSignal::default(),
            presenting: RwSignal::default(),
            annotating: RwSignal::default(),
            reporting: RwSignal::default(),
            vocabulary: RwSignal::default(),
        };
        provide_context(app);
        app
    }

    pub fn get() -> App {
        expect_context()
    }

    /// The names that the engine knows. It is empty until the engine has answered.
    pub fn vocabulary(self) -> RwSignal<Vocabulary> {
        if self.vocabulary.read_untracked().passes.is_empty() {
            spawn_local(async move {
                if let Ok(vocabulary) = self.engine.ask(question::Vocabulary(Vec::new())).await {
                    self.vocabulary.set(vocabulary);
                }
            });
        }
        self.vocabulary
    }

    /// Saves `content` as a file, or says why not.
    pub fn download(self, name: &str, content: impl AsRef<[u8]>) {
        if let Err(cause) = crate::browser::files::download(name, content.as_ref()) {
            self.notices.error(Topic::Download, format!("{name} could not be saved: {cause}."));
        }
    }
}
