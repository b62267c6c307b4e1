//! An editor, tied to one of the document's texts.

use backview::playground::{Diagnostic, FileKind, Input, Place, Severity};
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

/// One of the document's texts, named as a [`Place`] names it.
#[derive(Clone, Copy)]
struct Text {
    input: Input,
    file: Option<u32>,
}

impl Text {
    fn has(self, place: &Place) -> bool {
        (place.input, place.file) == (self.input, self.file)
    }

    /// Gives the text to `read`, unless it is a file that is gone. The caller comes to depend on it.
    fn with(self, app: App, read: impl FnOnce(&str)) {
        match self.file {
            Some(index) => _ = app.document.files().read().get(index as usize).map(|file| read(&file.text)),
            None => read(&app.document.text(self.input).read()),
        }
    }
}

/// `file` has the position and the name of a file beside the program.
#[component]
pub fn CodeEditor(input: Input, #[prop(optional)] file: Option<(u32, String)>) -> impl IntoView {
    let app = App::get();
    let language = match (input, file.as_ref().map(|(_, name)| FileKind::of(name))) {
        (Input::Pipeline, _) => "pipeline",
        (_, None) => "source",
        (_, Some(Some(FileKind::Pdll))) => "pdll",
        (_, Some(_)) => "tablegen",
    };
    let (text, node) = (Text { input, file: file.map(|(index, _)| index) }, NodeRef::<Div>::new());
    Effect::new(move || {
        if let Some(parent) = node.get() {
            mount(app, text, &parent, language);
        }
    });
    let class = if input == Input::Source { "source-editor" } else { "pipeline-editor" };
    let is_behind = move || input == Input::Source && app.files.shown.get() != text.file;
    view! { <div class=class data-testid=language hidden=is_behind node_ref=node /> }
}

fn mount(app: App, text: Text, parent: &web_sys::Element, language: &str) {
    let in_editor = StoredValue::new(String::new());
    let changed = Closure::<dyn Fn(String, String)>::new(move |written: String, edit: String| {
        in_editor.set_value(written.clone());
        let edit = match edit.as_str() {
            "replacement" => Edit::Replacement,
            "undo" => Edit::Undo,
            _ => Edit::Within,
        };
        match text.file {
            Some(index) => app.document.change(|workspace| workspace.edit_file(index as usize, written)),
            None => app.document.edit_by(text.input, written, edit),
        }
    });
    let files = move || app.document.files().get_untracked();
    let hover = Closure::<dyn Fn(u32) -> Promise>::new(move |offset| {
        promise(app, question::Hover(in_editor.get_value(), files(), offset))
    });
    let vocabulary = Closure::<dyn Fn() -> Promise>::new(move || promise(app, question::Vocabulary(files())));
    let editor =
        Editor::new(parent, language, changed.into_js_value(), hover.into_js_value(), vocabulary.into_js_value());
    let editor = StoredValue::new_local(editor);
    on_cleanup(move || _ = editor.try_with_value(Editor::destroy));

    Effect::new(move || {
        if app.loading.has_shown.get() {
            spawn_local(upgrade(app, editor.read_value().upgrade()));
        }
    });

    Effect::new(move |last_load: Option<u32>| {
        let load = app.document.loads();
        text.with(app, |now| {
            if now != *in_editor.read_value() || last_load != Some(load) {
                in_editor.set_value(now.to_owned());
                editor.read_value().set_text(now, last_load != Some(load));
            }
        });
        load
    });
    Effect::new(move || {
        if !app.run.is_busy.get() {
            let marks: Vec<_> = app.run.diagnostics.read().iter().filter_map(|found| mark(found, text)).collect();
            editor.read_value().set_marks(serde_wasm_bindgen::to_value(&marks).expect("marks are plain data"));
        }
    });
    Effect::new(move || {
        // An editor cannot scroll to its light while its tab is closed.
        app.files.shown.track();
        let lit: Vec<_> = app.files.lit.read().iter().filter(|it| text.has(it)).map(|it| (it.from, it.to)).collect();
        editor.read_value().light(serde_wasm_bindgen::to_value(&lit).expect("offsets are plain data"));
    });
    // A new editor is not sent to a place that was asked for before it was there.
    Effect::new(move |earlier: Option<()>| {
        if let Some(place) = app.revealed.get().filter(|place| text.has(place) && earlier.is_some()) {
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

fn mark(diagnostic: &Diagnostic, text: Text) -> Option<Mark> {
    let place = diagnostic.place.filter(|place| text.has(place))?;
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
