//! Shrinking a failing program, in a worker that can be ended at any moment.

use backview::playground::Request;
use backview_web::question::{self, Progress};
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
    Busy(Request, u32),
    /// The smallest program found, and whether the search came to its end.
    Found(Request, bool),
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

    pub fn start(self, request: Request) {
        self.state.set(Shrinking::Busy(request.clone(), 0));
        spawn_local(async move {
            match self.engine.ask(question::Shrink(request)).await {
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
