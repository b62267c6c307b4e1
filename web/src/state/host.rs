//! The browser, as the model of the open document sees it.

use backview::playground::Severity;
use backview_document::{Area, Content, Done, Host, News, Refusal, Task};
use js_sys::{Array, Promise};
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::File;

use super::catalogue;
use super::notices::{Notices, Topic};
use crate::browser::{database, history, storage};

pub struct Browser {
    pub notices: Notices,
    /// Takes the result of each task.
    pub finish: UnsyncCallback<Done<File>>,
}

impl Host for Browser {
    type File = File;

    fn get(&self, area: Area, key: &str) -> Option<String> {
        storage::get_in(area, key)
    }

    fn set(&mut self, area: Area, key: &str, value: &str) -> Result<(), Refusal> {
        storage::set_in(area, key, value)
    }

    fn remove(&mut self, area: Area, key: &str) {
        storage::remove_in(area, key);
    }

    fn keys(&self, area: Area) -> Vec<String> {
        storage::keys_in(area)
    }

    fn now(&self) -> f64 {
        js_sys::Date::now()
    }

    fn new_id(&mut self) -> String {
        format!("{}-{}", self.now() as u64, (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
    }

    fn push_entry(&mut self) {
        history::push();
    }

    fn write_entry(&mut self, fragment: &str, memo: Option<&str>) {
        history::replace(fragment, memo);
    }

    fn start(&mut self, task: Task<File>) {
        // The database is called at once, so that it gets its tasks in order.
        let promise = match &task {
            Task::Fetch { .. } => Promise::resolve(&JsValue::UNDEFINED),
            Task::Read { key, .. } => database::read_base(key),
            Task::Write { key, content: Content::Text(text) } => database::write_base(key, &JsValue::from_str(text)),
            Task::Write { key, content: Content::Log(file) } => database::write_base(key, file),
            Task::Claim { claimant, keys } => database::claim_bases(claimant, keys.iter().map(JsValue::from).collect()),
            Task::Persist => return database::ask_to_persist(),
        };
        let finish = self.finish;
        spawn_local(async move {
            let value = JsFuture::from(promise).await.unwrap_or_default();
            finish.run(match task {
                Task::Fetch { ticket, name } => Done::Fetched { ticket, example: catalogue::open(&name).await },
                Task::Read { ticket, .. } => Done::Read { ticket, content: content_of(value) },
                Task::Write { key, .. } => Done::Written { key, result: result_of(&value) },
                Task::Claim { .. } | Task::Persist => Done::Claimed { missing: strings_of(value) },
            });
        });
    }

    fn tell(&mut self, news: News) {
        match news {
            News::Leaving => self.notices.dismiss(Topic::Opening),
            News::Refused(text) => self.notices.error(Topic::Opening, text),
            News::Resumed => {
                let text = "This is the program that you edited last.".to_owned();
                self.notices.show(Topic::Opening, Severity::Remark, text);
            }
        }
    }
}

fn content_of(value: JsValue) -> Option<Content<File>> {
    match value.as_string() {
        Some(text) => Some(Content::Text(text.into())),
        None => value.dyn_into().ok().map(Content::Log),
    }
}

fn result_of(value: &JsValue) -> Result<(), Refusal> {
    match value.as_string().as_deref() {
        Some("stored") => Ok(()),
        Some("full") => Err(Refusal::Full),
        _ => Err(Refusal::Forbidden),
    }
}

fn strings_of(value: JsValue) -> Vec<String> {
    value.dyn_into::<Array>().iter().flat_map(Array::iter).filter_map(|item| item.as_string()).collect()
}
