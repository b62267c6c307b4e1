//! An editor, tied to one of the document's two texts.

use backview::playground::{Diagnostic, Input, Severity};
use backview_document::Edit;
use backview_web::question::{self, Question};
use js_sys::Promise;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, future_to_promise};

use crate::browser::describe;
use crate::browser::glue::{Editor, Mark};
use crate::state::{App, Topic};

#[component]
pub fn CodeEditor(input: Input) -> impl IntoView {
    let app = App::get();
    let name = match input {
        Input::Source => "source",
        Input::Pipeline => "pipeline",
    };
    let node = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(parent) = node.get() {
            mount(app, input, &parent, name);
        }
    });
    view! { <div class=format!("{name}-editor") data-testid=name node_ref=node /> }
}

fn mount(app: App, input: Input, parent: &web_sys::Element, language: &str) {
    let in_editor = StoredValue::new(String::new());
    let changed = Closure::<dyn Fn(String, String)>::new(move |text: String, edit: String| {
        in_editor.set_value(text.clone());
        let edit = match edit.as_str() {
            "replacement" => Edit::Replacement,
            "undo" => Edit::Undo,
            _ => Edit::Within,
        };
        app.document.edit_by(input, text, edit);
    });
    let hover = Closure::<dyn Fn(u32) -> Promise>::new(move |offset| {
        promise(app, question::Hover(in_editor.get_value(), offset))
    });
    let vocabulary = Closure::<dyn Fn() -> Promise>::new(move || promise(app, question::Vocabulary));
    let editor =
        Editor::new(parent, language, changed.into_js_value(), hover.into_js_value(), vocabulary.into_js_value());
    let editor = StoredValue::new_local(editor);

    Effect::new(move || {
        if app.loading.has_shown.get() {
            spawn_local(upgrade(app, editor.read_value().upgrade()));
        }
    });

    let text = app.document.text(input);
    Effect::new(move |last_load: Option<u32>| {
        let load = app.document.loads();
        if *text.read() != *in_editor.read_value() || last_load != Some(load) {
            in_editor.set_value(text.get());
            editor.read_value().set_text(&in_editor.read_value(), last_load != Some(load));
        }
        load
    });
    Effect::new(move || {
        if !app.run.is_busy.get() {
            let marks: Vec<_> = app.run.diagnostics.read().iter().filter_map(|found| mark(found, input)).collect();
            editor.read_value().set_marks(serde_wasm_bindgen::to_value(&marks).expect("marks are plain data"));
        }
    });
    Effect::new(move || {
        if let Some(place) = app.revealed.get().filter(|place| place.input == input) {
            editor.read_value().reveal(place.from, place.to);
        }
    });
}

async fn upgrade(app: App, upgrading: Promise) {
    if let Err(cause) = JsFuture::from(upgrading).await.map_err(describe) {
        let text = format!("The full editor did not load ({cause}), so this one is plain. Try reloading the page.");
        app.notices.show(Topic::Editor, Severity::Warning, text);
    }
}

fn mark(diagnostic: &Diagnostic, input: Input) -> Option<Mark> {
    let place = diagnostic.place.filter(|place| place.input == input)?;
    let message = match &diagnostic.help {
        Some(help) => format!("{}\n{help}", diagnostic.message),
        None => diagnostic.message.clone(),
    };
    Some(Mark { from: place.from, to: place.to, severity: diagnostic.severity, message })
}

/// The engine's answer for the editor's own use, or `undefined`.
fn promise(app: App, question: impl Question + 'static) -> Promise {
    future_to_promise(async move {
        Ok(serde_wasm_bindgen::to_value(&app.engine.ask(question).await.ok()).expect("answers are plain data"))
    })
}
