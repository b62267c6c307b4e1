//! The behaviour check. It has a worker of its own, so however long it takes, the panes never wait for it.

use std::time::Duration;

use backview::playground::{Difference, Proof, Selection, Verdict};
use backview_web::question::{self, Question};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::engine::Unanswered;
use super::{Document, Engine, Loading, Notices, Run};
use crate::browser::{Delay, Turns};

/// No check starts while keys come faster than this.
const PAUSE: Duration = Duration::from_millis(120);

/// A check ends when its fuel does, which on a large module can take a minute. Any edit ends it sooner.
const PATIENCE: Duration = Duration::from_secs(300);

/// How many steps are checked or proved before their marks are shown.
const STEPS_AT_ONCE: u32 = 8;

/// The prover is asked about this many steps of `canonicalize` and `apply-patterns`, the first ones.
const MOST_PROVED_STEPS: usize = 200;

#[derive(Clone, Copy)]
pub struct Check {
    pub checker: Engine,
    /// On the text as it stands, or nothing while that is being worked out.
    pub verdict: RwSignal<Option<Verdict>>,
    /// For each step of a log that has been checked so far, its verdict unless it changes nothing.
    pub steps: RwSignal<Vec<Option<Verdict>>>,
    /// What the prover says, if the tests have found no difference and it has answered.
    pub proof: RwSignal<Option<Proof>>,
    /// The numbers of the steps that have been proved so far.
    pub proved_steps: RwSignal<Vec<u32>>,
}

impl Check {
    pub fn follow(document: Document, run: Run, loading: Loading, notices: Notices) -> Check {
        let check = Check {
            checker: Engine::new(notices).with_patience(PATIENCE),
            verdict: RwSignal::default(),
            steps: RwSignal::default(),
            proof: RwSignal::default(),
            proved_steps: RwSignal::default(),
        };
        let delay = Delay::default();
        let turns = Turns::default();
        Effect::new(move || {
            document.arguments().track();
            let turn = turns.next();
            check.verdict.set(None);
            check.steps.maybe_update(|steps| !std::mem::take(steps).is_empty());
            check.proof.set(None);
            check.proved_steps.maybe_update(|steps| !std::mem::take(steps).is_empty());
            if !run.is_current() || !loading.has_shown.get() {
                return delay.cancel();
            }
            let judge = async move {
                let verdict = match check.judge(document, || turn.is_latest()).await {
                    Ok(verdict) => verdict,
                    Err(Unanswered::Failed) => Verdict::Unknown { reason: "the engine failed".to_owned() },
                    Err(Unanswered::Overtaken) => return,
                };
                if turn.is_latest() {
                    go_to_blame(document, &verdict);
                    check.verdict.set(Some(verdict));
                    check.prove(document, run, || turn.is_latest()).await;
                }
            };
            delay.start(PAUSE, move || spawn_local(judge));
        });
        check
    }

    /// The verdict on what is selected. Only the steps of a log have verdicts of their own.
    pub fn verdict_on(self, selection: Selection, document: Document) -> Option<Verdict> {
        let (Selection::Step(number), true) = (selection, document.is_log()) else { return self.verdict.get() };
        let verdict = self.steps.read().get((number as usize).checked_sub(1)?)?.clone();
        Some(verdict.unwrap_or(Verdict::Same { inputs: 0 }))
    }

    /// Asks the checker's session something that takes a run of the program. There is no answer before the verdict.
    pub async fn ask<Q: Question>(self, question: Q) -> Option<Q::Answer> {
        self.verdict.read_untracked().as_ref()?;
        self.checker.ask(question).await.ok()
    }

    /// Asks for a proof of the whole run, which may instead find a difference, and then for one of each step.
    async fn prove(self, document: Document, run: Run, is_wanted: impl Fn() -> bool) -> Option<()> {
        if matches!(*self.verdict.read_untracked(), Some(Verdict::Same { inputs: 1.., .. }))
            && !untrack(|| document.is_log())
        {
            match self.checker.ask(question::Prove).await.ok().filter(|_| is_wanted())? {
                Proof::Refuted(difference) => {
                    let verdict = Verdict::Different(difference);
                    go_to_blame(document, &verdict);
                    self.verdict.set(Some(verdict));
                }
                proof => self.proof.set(Some(proof)),
            }
        }
        let numbers: Vec<u32> = run.outcome.with_untracked(|outcome| {
            let passes = outcome.passes.iter().filter(|pass| ["canonicalize", "apply-patterns"].contains(&&*pass.name));
            passes.flat_map(|pass| pass.first_step..pass.first_step + pass.step_count).take(MOST_PROVED_STEPS).collect()
        });
        for numbers in numbers.chunks(STEPS_AT_ONCE as usize) {
            let proved = self.checker.ask(question::ProveSteps(numbers.to_vec())).await.ok().filter(|_| is_wanted())?;
            if !proved.is_empty() {
                self.proved_steps.write().extend(proved);
            }
        }
        Some(())
    }

    async fn judge(self, document: Document, is_wanted: impl Fn() -> bool) -> Result<Verdict, Unanswered> {
        // What it is working on is of an earlier text.
        if self.checker.is_occupied() {
            self.checker.stop();
        }
        let arguments = document.arguments().get_untracked();
        let outcome = self.checker.run(untrack(|| document.job())).await?;
        let end = if untrack(|| document.is_log()) { outcome.step_count + 1 } else { 1 };
        for first in (1..end).step_by(STEPS_AT_ONCE as usize) {
            let numbers = first..end.min(first + STEPS_AT_ONCE);
            let verdicts = self.checker.ask(question::CheckSteps(numbers, arguments.clone())).await?;
            if !is_wanted() {
                return Err(Unanswered::Overtaken);
            }
            self.steps.write().extend(verdicts);
        }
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
