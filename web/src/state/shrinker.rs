//! Shrinking a failing program, in a worker that can be ended at any moment.

use backview_web::question::{self, Case, Job, Progress};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::engine::Unanswered;
use super::{Engine, Notices};

/// Where the shrinker stands.
#[derive(Clone, Default, PartialEq)]
pub enum Shrinking {
    #[default]
    Idle,
    /// The smallest program so far, and how many have been tried.
    Busy(Case, u32),
    /// The smallest program found, and whether the search came to its end.
    Found(Case, bool),
    Refused(String),
}

#[derive(Clone, Copy)]
pub struct Shrinker {
    engine: Engine,
    pub state: RwSignal<Shrinking>,
}

impl Shrinker {
    pub fn new(notices: Notices) -> Shrinker {
        let shrinker = Shrinker { engine: Engine::new(notices), state: RwSignal::default() };
        Effect::new(move || {
            if let Some(Progress::Shrunk(best, tries)) = shrinker.engine.progress.get() {
                shrinker.state.set(Shrinking::Busy(best, tries));
            }
        });
        shrinker
    }

    /// The smallest program that a search which has ended found.
    pub fn found(self) -> Option<Case> {
        if let Shrinking::Found(best, _) = &*self.state.read() { Some(best.clone()) } else { None }
    }

    /// A report with `link` and a lit test of `case`, which is not the open document and so gets a verdict of its own.
    pub async fn exports(self, case: Case, link: String) -> Result<(String, String), Unanswered> {
        let verdict = match self.engine.run(Job::Text(case.request.clone(), case.files.clone())).await?.ran {
            true => Some(self.engine.ask(question::Check(case.arguments.clone())).await?),
            false => None,
        };
        self.engine.ask(question::Exports(case, link, verdict)).await
    }

    pub fn start(self, case: Case) {
        self.engine.stop();
        self.state.set(Shrinking::Busy(case.clone(), 0));
        spawn_local(async move {
            match self.engine.ask(question::Shrink(case)).await {
                Ok(found) => self.state.set(found.map_or_else(Shrinking::Refused, |best| Shrinking::Found(best, true))),
                Err(Unanswered::Failed) => {}
                Err(Unanswered::Overtaken) => return,
            }
            self.stop();
        });
    }

    /// Keeps the smallest program so far.
    pub fn stop(self) {
        self.engine.stop();
        if let Shrinking::Busy(best, _) = self.state.get_untracked() {
            self.state.set(Shrinking::Found(best, false));
        }
    }

    pub fn forget(self) {
        self.engine.stop();
        self.state.set(Shrinking::Idle);
    }
}
