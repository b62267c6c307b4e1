//! What the program prints at the selected step. It runs in a worker of its own, so neither the panes nor the check wait.

use std::time::Duration;

use backview::playground::{Arguments, Printout};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::engine::Unanswered;
use super::{Cursor, Document, Engine, Notices, Run};
use crate::browser::{Delay, Turns};

/// A run ends when its fuel does, which with raised caps can take minutes.
const PATIENCE: Duration = Duration::from_secs(300);

/// How long the last printout stands in for the next, so that quick runs do not flicker.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub struct Output {
    pub runner: Engine,
    /// Whether the Output tab is open. Nothing runs otherwise.
    pub is_wanted: RwSignal<bool>,
    /// `None` while the program runs.
    pub printout: RwSignal<Option<Printout>>,
}

impl Output {
    pub fn follow(document: Document, run: Run, cursor: Cursor, notices: Notices) -> Output {
        let runner = Engine::new(notices).with_patience(PATIENCE);
        let output = Output { runner, is_wanted: RwSignal::new(false), printout: RwSignal::new(None) };
        let (turns, expiry) = (Turns::default(), Delay::default());
        // The revision of the document that the runner's session is of.
        let loaded = StoredValue::new(None);
        let stop = move || {
            runner.stop();
            loaded.set_value(None);
        };
        Effect::new(move || {
            let turn = turns.next();
            if !output.is_wanted.get() {
                output.printout.set(None);
                return stop();
            }
            // A run that outlasts the grace is of no more use, and may go on for long.
            if output.printout.read_untracked().is_none() && runner.is_occupied() {
                stop();
            }
            expiry.start(GRACE, move || output.printout.set(None));
            if !run.is_current() {
                return;
            }
            let mut entry = Arguments::new(document.entry().get(), Vec::new());
            entry.raise_caps = document.arguments().read().raise_caps;
            let (question, revision) = (question::Execute(cursor.selection.get(), entry), Some(document.revision()));
            let is_new = std::mem::replace(&mut *loaded.write_value(), revision) != revision;
            let loading = is_new.then(|| runner.run(untrack(|| document.job())));
            spawn_local(async move {
                if let Some(loading) = loading
                    && let Err(Unanswered::Failed) = loading.await
                {
                    loaded.set_value(None);
                }
                if turn.is_latest()
                    && let answer @ (Ok(_) | Err(Unanswered::Failed)) = runner.ask(question).await
                    && turn.is_latest()
                {
                    expiry.cancel();
                    output.printout.set(Some(answer.ok().flatten().unwrap_or_default()));
                }
            });
        });
        output
    }
}
