//! The page's line to a worker: one question at a time, and a new worker when the old one fails.

mod delivery;

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};
use std::time::Duration;

use backview::playground::Outcome;
use backview_web::question::{self, Job, Message, Progress, Question};
use futures::channel::oneshot;
use leptos::prelude::*;

use self::delivery::Delivery;
use super::{Notices, Topic};
use crate::browser::{Delay, Worker, WorkerEvent};

/// A question that is silent for longer than this is taken for a hang.
const PATIENCE: Duration = Duration::from_secs(30);

/// An edit waits this long for the open question, in milliseconds, before it has the worker replaced.
const PATIENCE_OF_AN_EDIT: f64 = 2000.0;

/// Once a picture of a whole function has taken this many milliseconds, the next waits for a pause in stepping. It would
/// hold up the panes of the next step, and be out of date before it came.
const SLOW_PICTURE: f64 = 50.0;
const PAUSE: Duration = Duration::from_millis(250);

const OUT_OF_MEMORY: &str = "The engine ran out of memory, of which a browser gives it 4 GiB at most, and was restarted. \
    Your text is kept. The command line can go further.";

/// Why a question has no answer.
#[derive(Clone, Copy)]
pub enum Unanswered {
    /// A newer question took its place.
    Overtaken,
    /// The worker failed, and the user has been told.
    Failed,
}

type Answer = Result<Vec<u8>, Unanswered>;

#[derive(Clone, Copy)]
pub struct Engine {
    line: StoredValue<Line, LocalStorage>,
    delivery: Delivery,
    watchdog: Delay,
    pause: Delay,
    patience: Duration,
    notices: Notices,
    /// How far the open question has come, if it says.
    pub progress: RwSignal<Option<Progress>>,
    /// The fraction that has come of the code that a question waits for.
    pub download: RwSignal<Option<f64>>,
}

#[derive(Default)]
struct Line {
    worker: Option<Worker>,
    is_ready: bool,
    /// Whether the first step waits for this worker, which therefore downloads only what it needs.
    is_thrifty: bool,
    waiting: VecDeque<Pending>,
    /// The question that the worker is busy with, and when it was put.
    open: Option<(Pending, f64)>,
    /// What the worker's session was made from, so that its successor can make it again.
    last_accepted: Option<Job>,
    /// The kinds of picture whose last was slow.
    slow: Vec<Discriminant<Message>>,
}

struct Pending {
    question: Message,
    answer: oneshot::Sender<Answer>,
    /// Whether it waits for a part of the engine.
    is_deferred: bool,
    /// Whether it waits for a pause.
    is_resting: bool,
}

impl Pending {
    fn is_due(&self) -> bool {
        !self.is_deferred && !self.is_resting
    }
}

impl Line {
    fn queue(&mut self, pending: Pending) {
        let place = self.waiting.partition_point(|earlier| rank(&earlier.question) <= rank(&pending.question));
        self.waiting.insert(place, pending);
    }

    /// Questions pass one that is deferred, unless that is to make the session that they ask about.
    fn next_question(&mut self) -> Option<Pending> {
        let is_job = |pending: &Pending| matches!(pending.question, Message::Run(_) | Message::Restore(_));
        let place = self.waiting.iter().position(|pending| pending.is_due() || is_job(pending))?;
        if self.waiting[place].is_deferred { None } else { self.waiting.remove(place) }
    }
}

impl Engine {
    /// Its worker starts with the first question.
    pub fn new(notices: Notices) -> Engine {
        let line = StoredValue::new_local(Line::default());
        let (delivery, watchdog, pause, progress, download) = Default::default();
        Engine { line, delivery, watchdog, pause, patience: PATIENCE, notices, progress, download }
    }

    /// For an engine whose questions may take longer than most.
    pub fn with_patience(self, patience: Duration) -> Engine {
        Engine { patience, ..self }
    }

    /// Starts the worker ahead of the first question, for the first step.
    pub fn started(self) -> Engine {
        self.line.write_value().is_thrifty = true;
        self.advance();
        self
    }

    /// Says that the first step shows.
    pub fn end_thrift(self) {
        let line = &mut *self.line.write_value();
        line.is_thrifty = false;
        line.worker.iter().filter(|_| line.is_ready).for_each(Worker::end_thrift);
    }

    /// Ends the worker, whatever it is doing, and leaves all questions unanswered.
    pub fn stop(self) {
        self.close_question(Err(Unanswered::Overtaken));
        self.line.set_value(Line::default());
        self.download.set(None);
    }

    /// Whether the worker is busy with a question.
    pub fn is_occupied(self) -> bool {
        self.line.read_value().open.is_some()
    }

    /// Runs a pipeline, ahead of all other questions. The worker starts on it at once, while the page draws the edit.
    pub fn run(self, job: Job) -> impl Future<Output = Result<Outcome, Unanswered>> {
        let asked_at = self.line.read_value().open.as_ref().map(|&(_, time)| time);
        if asked_at.is_some_and(|time| js_sys::Date::now() - time > PATIENCE_OF_AN_EDIT) {
            self.retire_worker(Unanswered::Overtaken);
        }
        let answer = self.enqueue(question::Run(job.clone()).into());
        self.advance();
        async move {
            let outcome = decode::<question::Run>(answer.await)?;
            if outcome.ran {
                self.line.write_value().last_accepted = Some(job);
            }
            Ok(outcome)
        }
    }

    /// Asks a question, instead of any of its kind that is still waiting.
    pub async fn ask<Q: Question>(self, question: Q) -> Result<Q::Answer, Unanswered> {
        decode::<Q>(self.send(question.into()).await)
    }

    async fn send(self, question: Message) -> Result<Answer, oneshot::Canceled> {
        let answer = self.enqueue(question);
        // One step raises several questions. Once all are in, the most urgent goes first.
        leptos::task::tick().await;
        self.advance();
        answer.await
    }

    fn enqueue(self, question: Message) -> oneshot::Receiver<Answer> {
        let (answer, receiver) = oneshot::channel();
        let line = &mut self.line.write_value();
        line.waiting.retain(|pending| discriminant(&pending.question) != discriminant(&question));
        let is_resting = line.slow.contains(&discriminant(&question));
        line.queue(Pending { question, answer, is_deferred: false, is_resting });
        if is_resting {
            self.pause.start(PAUSE, move || self.end_pause());
        }
        receiver
    }

    fn end_pause(self) {
        self.line.write_value().waiting.iter_mut().for_each(|pending| pending.is_resting = false);
        self.advance();
    }

    /// Puts the next question, if the worker is free.
    fn advance(self) {
        if self.line.read_value().worker.is_none() {
            return self.start_worker();
        }
        let line = &mut *self.line.write_value();
        if line.is_ready
            && line.open.is_none()
            && let Some(pending) = line.next_question()
            && let Some(worker) = &line.worker
        {
            worker.post(&pending.question);
            line.open = Some((pending, js_sys::Date::now()));
            self.watch_for_hang();
        }
    }

    fn watch_for_hang(self) {
        self.watchdog.start(self.patience, move || {
            self.blame_ourselves(&format!("gave no answer in {} seconds", self.patience.as_secs()));
        });
    }

    fn start_worker(self) {
        match Worker::start(move |event| self.hear(event)) {
            Ok(worker) => self.line.write_value().worker = Some(worker),
            Err(cause) => self.give_up(&cause),
        }
    }

    fn hear(self, event: WorkerEvent) {
        let is_ready = self.line.read_value().is_ready;
        match event {
            WorkerEvent::Ready => {
                self.line.write_value().is_ready = true;
                if !self.line.read_value().is_thrifty {
                    self.end_thrift();
                }
            }
            WorkerEvent::Deferred => self.defer_question(),
            WorkerEvent::Downloading(fraction) => self.download.set(Some(fraction)),
            WorkerEvent::Downloaded => self.end_download(),
            WorkerEvent::Progress(progress) => {
                self.watch_for_hang();
                self.progress.set(Some(progress));
            }
            WorkerEvent::Answer(answer) => self.close_question(Ok(answer)),
            WorkerEvent::Crashed(cause) if is_ready => return self.blame_ourselves(&format!("crashed ({cause})")),
            WorkerEvent::OutOfMemory if is_ready => return self.recover(OUT_OF_MEMORY.to_owned()),
            WorkerEvent::OutOfMemory => return self.give_up("the browser gave it too little memory"),
            WorkerEvent::NotLoaded(cause) if is_ready => self.do_without(&cause),
            WorkerEvent::Crashed(cause) | WorkerEvent::NotLoaded(cause) => return self.give_up(&cause),
        }
        self.advance();
    }

    fn close_question(self, answer: Answer) {
        self.watchdog.cancel();
        self.progress.maybe_update(|progress| progress.take().is_some());
        let Some((pending, asked_at)) = self.line.write_value().open.take() else { return };
        if matches!(pending.question, Message::BufferMap(_) | Message::ControlFlow(_)) {
            let (slow, kind) = (&mut self.line.write_value().slow, discriminant(&pending.question));
            slow.retain(|&other| other != kind);
            slow.extend((js_sys::Date::now() - asked_at > SLOW_PICTURE).then_some(kind));
        }
        if let (Message::Restore(_), Err(Unanswered::Failed)) = (&pending.question, &answer) {
            // Trying once more would only fail once more, for ever.
            self.line.write_value().last_accepted = None;
        }
        // What a run leads to has not been asked yet, so there is nothing to wait for.
        let is_last =
            matches!(pending.question, Message::Run(_)) || !self.line.read_value().waiting.iter().any(Pending::is_due);
        self.delivery.hold(pending.answer, answer);
        if is_last {
            self.delivery.release();
        }
    }

    /// Puts the open question back, unless a newer one of its kind is waiting.
    fn defer_question(self) {
        self.watchdog.cancel();
        self.delivery.release();
        self.download.maybe_update(|download| download.is_none() && download.replace(0.0).is_none());
        let line = &mut self.line.write_value();
        if let Some((pending, _)) = line.open.take()
            && line.waiting.iter().all(|newer| discriminant(&newer.question) != discriminant(&pending.question))
        {
            line.queue(Pending { is_deferred: true, ..pending });
        }
    }

    fn end_download(self) {
        self.download.set(None);
        self.line.write_value().waiting.iter_mut().for_each(|pending| pending.is_deferred = false);
    }

    /// Fails the questions that waited for a download. The worker still answers the others.
    fn do_without(self, cause: &str) {
        let text = format!("Part of the engine is missing: {cause}. Your text is kept, and the next edit tries again.");
        self.notices.error(Topic::Engine, text);
        self.download.set(None);
        let waiting = std::mem::take(&mut self.line.write_value().waiting);
        for pending in waiting {
            if pending.is_deferred {
                _ = pending.answer.send(Err(Unanswered::Failed));
            } else {
                self.line.write_value().queue(pending);
            }
        }
    }

    fn blame_ourselves(self, mishap: &str) {
        self.recover(format!("The engine {mishap} and was restarted. Your text is kept. This is a fault in Backview."));
    }

    fn recover(self, text: String) {
        self.notices.error(Topic::Engine, text);
        self.retire_worker(Unanswered::Failed);
        self.advance();
    }

    /// Ends a worker that never started. The next question tries again.
    fn give_up(self, cause: &str) {
        self.notices.error(Topic::Engine, format!("The engine could not start: {cause}. Try reloading the page."));
        for pending in self.line.write_value().waiting.drain(..) {
            _ = pending.answer.send(Err(Unanswered::Failed));
        }
        self.retire_worker(Unanswered::Failed);
    }

    fn retire_worker(self, reason: Unanswered) {
        self.close_question(Err(reason));
        self.end_download();
        self.line.update_value(|line| (line.worker, line.is_ready) = (None, false));
        let last_accepted = self.line.read_value().last_accepted.clone();
        if let Some(job) = last_accepted {
            drop(self.enqueue(question::Restore(job).into()));
        }
    }
}

fn decode<Q: Question>(answer: Result<Answer, oneshot::Canceled>) -> Result<Q::Answer, Unanswered> {
    let bytes = answer.unwrap_or(Err(Unanswered::Overtaken))?;
    Ok(postcard::from_bytes(&bytes).expect("the answer has the type that its question names"))
}

/// The order in which waiting questions are put. A run that succeeds leaves nothing to restore, so it goes first.
fn rank(question: &Message) -> u8 {
    match question {
        Message::Run(_) => 0,
        Message::Restore(_) => 1,
        Message::Panes(_) => 2,
        Message::Step(_) => 3,
        Message::Timeline(_) => 4,
        _ => 5,
    }
}
