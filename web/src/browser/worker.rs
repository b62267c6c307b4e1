//! One running copy of the worker.

use backview_web::{Progress, Question, Report};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent};

use super::{describe, glue};

/// What a worker does.
pub enum WorkerEvent {
    Ready,
    Progress(Progress),
    Answer(JsValue),
    /// It panicked, ran out of stack or memory, or never loaded, and is of no more use.
    Died(String),
}

/// Dropping it ends the worker, whatever that is doing.
pub struct Worker {
    handle: web_sys::Worker,
    _listener: Closure<dyn Fn(Event)>,
}

impl Worker {
    pub fn start(listen: impl Fn(WorkerEvent) + 'static) -> Result<Worker, String> {
        let handle = web_sys::Worker::new(&glue::asset_url("start-worker.js")).map_err(describe)?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event| listen(interpret(&event)));
        handle.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        handle.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Worker { handle, _listener: listener })
    }

    pub fn post(&self, question: &Question) {
        let message = serde_wasm_bindgen::to_value(question).expect("questions hold no integer wider than 32 bits");
        self.handle.post_message(&message).expect("questions are plain data");
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.handle.set_onmessage(None);
        self.handle.set_onerror(None);
        self.handle.terminate();
    }
}

fn interpret(event: &Event) -> WorkerEvent {
    let Some(message) = event.dyn_ref::<MessageEvent>() else {
        event.prevent_default();
        let cause = event.dyn_ref::<ErrorEvent>().map(ErrorEvent::message);
        return WorkerEvent::Died(cause.unwrap_or_else(|| "its script did not load".to_owned()));
    };
    match serde_wasm_bindgen::from_value(message.data()) {
        Ok(Report::Ready) => WorkerEvent::Ready,
        Ok(Report::Progress(progress)) => WorkerEvent::Progress(progress),
        Ok(Report::Answer(answer)) => WorkerEvent::Answer(answer),
        Ok(Report::Panicked(cause)) => WorkerEvent::Died(cause),
        Err(error) => WorkerEvent::Died(error.to_string()),
    }
}
