//! The behaviour check. It has a worker of its own, so however long it takes, the panes never wait for it.

use std::time::Duration;

use backview::playground::{Difference, Selection, Verdict};
use backview_web::question::{self, Job, Question};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::engine::Unanswered;
use super::{Cursor, Document, Engine, Loading, Notices, Run};
use crate::browser::{Delay, Turns};

/// No check starts while keys come faster than this.
const PAUSE: Duration = Duration::from_millis(120);

/// A check ends when its fuel does, which on a large module can take a minute. Any edit ends it sooner.
const PATIENCE: Duration = Duration::from_secs(300);

#[derive(Clone, Copy)]
pub struct Check {
    checker: Engine,
    /// On the text as it stands, or nothing while that is being worked out. In a log, it is on the selection alone.
    pub verdict: RwSignal<Option<Verdict>>,
}

impl Check {
    pub fn follow(document: Document, run: Run, cursor: Cursor, loading: Loading, notices: Notices) -> Check {
        let check = Check { checker: Engine::new(notices).with_patience(PATIENCE), verdict: RwSignal::default() };
        let delay = Delay::default();
        let turns = Turns::default();
        Effect::new(move || {
            document.arguments().track();
            let in_log = document.is_log().then(|| cursor.selection.get());
            let turn = turns.next();
            check.verdict.set(None);
            if !run.is_current() || !loading.has_rest.get() {
                return delay.cancel();
            }
            let judge = async move {
                let verdict = match check.judge(document, run, in_log).await {
                    Ok(verdict) => verdict,
                    Err(Unanswered::Failed) => Verdict::Unknown { reason: "the engine failed".to_owned() },
                    Err(Unanswered::Overtaken) => return,
                };
                if turn.is_latest() {
                    go_to_blame(document, &verdict);
                    check.verdict.set(Some(verdict));
                }
            };
            delay.start(PAUSE, move || spawn_local(judge));
        });
        check
    }

    /// Asks the checker's session something that takes a run of the program. There is no answer before the verdict.
    pub async fn ask<Q: Question>(self, question: Q) -> Option<Q::Answer> {
        self.verdict.read_untracked().as_ref()?;
        self.checker.ask(question).await.ok()
    }

    async fn judge(self, document: Document, run: Run, in_log: Option<Selection>) -> Result<Verdict, Unanswered> {
        // What it is working on is of an earlier text.
        if self.checker.is_occupied() {
            self.checker.stop();
        }
        let arguments = document.arguments().get_untracked();
        if let Some(selection) = in_log {
            let [before, after] = run.engine.ask(question::Texts(selection)).await?;
            return self.checker.ask(question::CheckTexts(before, after, arguments)).await;
        }
        self.checker.run(Job::Text(untrack(|| document.request()))).await?;
        self.checker.ask(question::Check(arguments)).await
    }
}

/// The narrowest stretch of the run that a difference can be laid on.
pub fn blamed(difference: &Difference) -> Option<Selection> {
    difference.step.map(Selection::Step).or(difference.pass.map(Selection::Pass))
}

/// Only where neither the user nor the link has chosen what to look at.
fn go_to_blame(document: Document, verdict: &Verdict) {
    if let (Verdict::Different(difference), None) = (verdict, document.selection.get_untracked()) {
        document.selection.set(blamed(difference));
    }
}
