//! The result of running the document, kept up with every edit.

use std::time::Duration;

use backview::playground::{Diagnostic, ENGINE_VERSION, Outcome, Selection, Severity};
use backview_web::question::{self, Question};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::document::{Document, Workspace};
use super::engine::{Engine, Unanswered};
use super::notices::{Notices, Topic};
use crate::browser::{Delay, Turn, Turns};

/// How long an answer stands in for the next, so that quick ones do not flicker.
const GRACE: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub struct Run {
    pub(super) engine: Engine,
    /// The last run that was accepted, which is what the timeline and the panes show.
    pub outcome: RwSignal<Outcome>,
    /// The opening of the document that `outcome` belongs to. It gives way soon after another document has opened.
    pub opening: RwSignal<u32>,
    /// What the last run had to say, accepted or not.
    pub diagnostics: RwSignal<Vec<Diagnostic>>,
    /// Whether the last run was rejected or failed, so that `outcome` is of an earlier text.
    pub is_stale: RwSignal<bool>,
    /// Whether the text has changed since the last run that has ended.
    pub is_busy: Memo<bool>,
}

impl Run {
    /// Runs `document` now and after each edit. There is no pause first: the engine skips the runs it has no time for.
    pub fn follow(document: Document, engine: Engine, notices: Notices) -> Run {
        let answered = RwSignal::new(None);
        let run = Run {
            engine,
            outcome: RwSignal::default(),
            opening: RwSignal::new(0),
            diagnostics: RwSignal::default(),
            is_stale: RwSignal::new(false),
            is_busy: Memo::new(move |_| answered.get() != Some(document.revision())),
        };
        let expiry = Delay::default();
        let clear_unless_of = move |opening| {
            if run.opening.get_untracked() != opening {
                run.opening.set(opening);
                run.outcome.set(Outcome::default());
                run.diagnostics.set(Vec::new());
                run.is_stale.set(false);
            }
        };
        Effect::new(move || {
            let opening = document.openings();
            expiry.start(GRACE, move || clear_unless_of(opening));
        });
        Effect::new(move || {
            let (revision, opening) = (document.revision(), document.openings());
            if opening == 0 {
                return;
            }
            let answer = engine.run(untrack(|| document.job()));
            spawn_local(async move {
                let answer = answer.await;
                let (latest, open) = untrack(|| (document.revision(), document.openings()));
                if let (Ok(outcome), true) = (&answer, revision == latest) {
                    notices.dismiss(Topic::Engine);
                    compare_with_link(document, outcome, notices);
                }
                if opening == open && !matches!(answer, Err(Unanswered::Overtaken)) {
                    clear_unless_of(opening);
                    run.take(answer.unwrap_or_default());
                }
                if revision == latest {
                    answered.set(Some(revision));
                }
            });
        });
        run.hold_arguments_against_source(document);
        run
    }

    /// Whether `outcome` is that of the text as it stands.
    pub fn is_current(self) -> bool {
        !self.is_busy.get() && !self.is_stale.get()
    }

    /// Keeps asking: whenever `question` or the run changes, `answered` gets the new answer. While the open document
    /// has no run, it gets the default, so that nothing of the last document stays.
    pub fn watch<Q: Question<Answer: Default> + 'static>(
        self,
        question: impl FnMut() -> Option<Q> + 'static,
        answered: impl Fn(Q::Answer) + Copy + 'static,
    ) {
        self.watch_turns(question, move |answer, _| answered(answer));
    }

    /// The same, and `answered` also gets a turn that lasts until the next question is asked.
    pub fn watch_turns<Q: Question<Answer: Default> + 'static>(
        self,
        question: impl FnMut() -> Option<Q> + 'static,
        answered: impl Fn(Q::Answer, Turn) + Copy + 'static,
    ) {
        self.keep_asking(question, move |answer, turn| answered(answer.unwrap_or_default(), turn));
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
        self.keep_asking(renew, move |answer, _| {
            expiry.cancel();
            latest.try_set(answer);
        });
        Memo::new(move |_| latest.get())
    }

    fn keep_asking<Q: Question + 'static>(
        self,
        mut question: impl FnMut() -> Option<Q> + 'static,
        answered: impl Fn(Option<Q::Answer>, Turn) + Copy + 'static,
    ) {
        // An answer counts only until the run is cleared, or the component that asked is gone.
        let (clearings, askings) = (Turns::default(), Turns::default());
        Effect::new(move || {
            if !self.outcome.read().ran {
                clearings.next();
                untrack(|| answered(None, askings.next()));
            } else if let Some(question) = question() {
                let (turn, asking) = (clearings.current(), askings.next());
                spawn_local(async move {
                    if let (Ok(answer), true) = (self.engine.ask(question).await, turn.is_latest()) {
                        answered(Some(answer), asking);
                    }
                });
            }
        });
    }

    /// Arguments for a function that an edit has removed are kept, but not used: they would leave the check no verdict.
    fn hold_arguments_against_source(self, document: Document) {
        let typed = document.typed_arguments();
        let question = move || Some(typed.get()).filter(|typed| !typed.is_empty()).map(question::Fits);
        self.keep_asking(question, move |fits, _| {
            document.set_misfits((fits == Some(false)).then(|| typed.get_untracked()))
        });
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
    let Some((release, digest)) = document.read(Workspace::take_made_with) else { return };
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
