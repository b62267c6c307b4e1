//! One running copy of the worker.

use backview_web::question::{Message, Progress, Report};
use wasm_bindgen::prelude::*;
use web_sys::{ErrorEvent, Event, MessageEvent};

use super::{describe, glue};

/// What a worker does.
pub enum WorkerEvent {
    /// It is listening. Anything posted sooner would be lost.
    Ready,
    /// The open question needs a part of the engine that is now being downloaded, and has to be asked again.
    Deferred,
    /// This fraction of a download has come.
    Downloading(f64),
    Downloaded,
    Progress(Progress),
    /// In the bytes of `postcard`.
    Answer(Vec<u8>),
    /// It panicked, or ran out of stack, and is of no more use.
    Crashed(String),
    /// The browser gave it no more memory, and it is of no more use.
    OutOfMemory,
    /// Some of its code did not arrive.
    NotLoaded(String),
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

    /// From now on, a question that lacks a part of the engine fetches all the usual ones.
    pub fn end_thrift(&self) {
        self.handle.post_message(&"end thrift".into()).expect("a string can be posted");
    }

    pub fn post(&self, question: &Message) {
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
        return match event.dyn_ref::<ErrorEvent>() {
            // A panic reports itself, so this trap is the only other way in which Rust gives up.
            Some(error) if error.message().to_ascii_lowercase().contains("unreachable") => WorkerEvent::OutOfMemory,
            Some(error) => WorkerEvent::Crashed(error.message()),
            None => WorkerEvent::NotLoaded("its script did not load".to_owned()),
        };
    };
    // A `Notice` of web/glue/workers/start-worker.ts.
    if let Some(notice) = message.data().dyn_ref::<js_sys::Array>() {
        return match notice.get(0).as_string().as_deref() {
            Some("ready") => WorkerEvent::Ready,
            Some("deferred") => WorkerEvent::Deferred,
            Some("downloading") => WorkerEvent::Downloading(notice.get(1).as_f64().unwrap_or_default()),
            Some("downloaded") => WorkerEvent::Downloaded,
            _ => WorkerEvent::NotLoaded(notice.get(1).as_string().unwrap_or_default()),
        };
    }
    match postcard::take_from_bytes(&message.data().unchecked_into::<js_sys::Uint8Array>().to_vec()) {
        Ok((Report::Progress(progress), _)) => WorkerEvent::Progress(progress),
        Ok((Report::Answer, answer)) => WorkerEvent::Answer(answer.to_vec()),
        Ok((Report::Panicked(cause), _)) if cause.ends_with("capacity overflow") => WorkerEvent::OutOfMemory,
        Ok((Report::Panicked(cause), _)) => WorkerEvent::Crashed(cause),
        Err(error) => WorkerEvent::Crashed(error.to_string()),
    }
}
