//! The result of running the document, kept up with every edit.

use std::time::Duration;

use backview::playground::{Diagnostic, ENGINE_VERSION, Outcome, Selection, Severity};
use backview_web::question::Question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::engine::Unanswered;
use super::{Document, Engine, Notices, Topic};
use crate::browser::{Delay, Turns};

/// How long an answer stands in for the next, so that quick ones do not flicker.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub struct Run {
    pub(super) engine: Engine,
    /// The last run that was accepted, which is what the timeline and the panes show.
    pub outcome: RwSignal<Outcome>,
    /// What the last run had to say, accepted or not.
    pub diagnostics: RwSignal<Vec<Diagnostic>>,
    /// Whether the last run was rejected or failed, so that `outcome` is of an earlier text.
    pub is_stale: RwSignal<bool>,
    /// Whether the text has changed since the last run began.
    pub is_busy: RwSignal<bool>,
}

impl Run {
    /// Runs `document` now and after each edit. There is no pause first: the engine skips the runs it has no time for.
    pub fn follow(document: Document, engine: Engine, notices: Notices) -> Run {
        let run = Run {
            engine,
            outcome: RwSignal::default(),
            diagnostics: RwSignal::default(),
            is_stale: RwSignal::new(false),
            is_busy: RwSignal::new(true),
        };
        let turns = Turns::default();
        Effect::new(move || {
            let job = document.job();
            if document.openings() == 0 {
                return;
            }
            let turn = turns.next();
            run.is_busy.set(true);
            let answer = engine.run(job);
            spawn_local(async move {
                let answer = answer.await;
                let is_latest = turn.is_latest();
                match answer {
                    Ok(outcome) => {
                        if is_latest {
                            notices.dismiss(Topic::Engine);
                            compare_with_link(document, &outcome, notices);
                        }
                        run.take(outcome);
                    }
                    Err(Unanswered::Failed) => run.take(Outcome::default()),
                    Err(Unanswered::Overtaken) => {}
                }
                if is_latest {
                    run.is_busy.set(false);
                }
            });
        });
        run
    }

    /// Whether `outcome` is that of the text as it stands.
    pub fn is_current(self) -> bool {
        !self.is_busy.get() && !self.is_stale.get()
    }

    /// Keeps asking: whenever `question` or the run changes, `answered` gets the new answer.
    pub fn watch<Q: Question + 'static>(
        self,
        mut question: impl FnMut() -> Option<Q> + 'static,
        answered: impl Fn(Q::Answer) + Copy + 'static,
    ) {
        Effect::new(move || {
            if let (true, Some(question)) = (self.outcome.read().ran, question()) {
                spawn_local(async move {
                    if let Ok(answer) = self.engine.ask(question).await {
                        answered(answer);
                    }
                });
            }
        });
    }

    /// The latest answer to [`Run::watch`], or nothing once that has been out of date for a moment.
    pub fn answer<Q>(self, mut question: impl FnMut() -> Option<Q> + 'static) -> Memo<Option<Q::Answer>>
    where
        Q: Question<Answer: Clone + PartialEq + Send + Sync> + 'static,
    {
        let (latest, expiry) = (RwSignal::new(None), Delay::default());
        let renew = move || {
            expiry.start(GRACE, move || _ = latest.try_set(None));
            question()
        };
        self.watch(renew, move |answer| {
            expiry.cancel();
            latest.try_set(Some(answer));
        });
        Memo::new(move |_| latest.get())
    }

    fn take(self, mut outcome: Outcome) {
        self.diagnostics.set(std::mem::take(&mut outcome.diagnostics));
        self.is_stale.set(!outcome.ran);
        if outcome.ran {
            self.outcome.set(outcome);
        }
    }
}

/// Says so if a document that was just opened does not show what its maker saw.
fn compare_with_link(document: Document, outcome: &Outcome, notices: Notices) {
    let Some((release, digest)) = document.take_made_with() else { return };
    let text = match document.selection.get_untracked() {
        _ if !digest.is_empty() && digest != outcome.digest => format!(
            "The result differs from the one that this link's maker saw. \
             They used Backview {release}, and this is {ENGINE_VERSION}."
        ),
        Some(Selection::Step(number)) if outcome.ran && number > outcome.step_count => {
            format!("There is no step {number}: the run has {}.", outcome.step_count)
        }
        _ => return,
    };
    notices.show(Topic::Opening, Severity::Warning, text);
}
