//! Reporting a bug: shrink the program, then take it away as Markdown or as a lit test.

use backview::playground::Request;
use backview::playground::link::State;
use backview_web::question;
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::share;
use crate::components::widgets::{CopyButton, Dialog, Sentence, TextButton, counted, icon};
use crate::state::{App, Shrinking};

#[component]
pub fn Report() -> impl IntoView {
    let App { document, reporting, shrinker, .. } = App::get();
    Effect::new(move || {
        let _changes = (document.openings(), document.edits());
        shrinker.forget();
    });
    let for_logs = || view! { <p>"To report on a log, open one of its steps in the editor first."</p> };
    view! {
        <TextButton icon=icon::BUG label="Report" attr:aria-haspopup="dialog" press=move || reporting.set(true) />
        <Dialog title="Report a bug" is_open=reporting attr:class="share">
            <Show when=move || !document.is_log() fallback=for_logs>
                <h3>"Make it small"</h3>
                <p class="hint">"Finds the smallest program and pipeline that fail in the same way."</p>
                <Shrink />
                <Exports />
            </Show>
        </Dialog>
    }
}

/// Its one button changes its job, so that it keeps the focus.
#[component]
fn Shrink() -> impl IntoView {
    let App { document, navigation, shrinker, .. } = App::get();
    let lines = |request: &Request| counted(request.source.trim_end().lines().count() as u32, "line");
    let status = move || match &*shrinker.state.read() {
        Shrinking::Idle => format!("It has {}.", lines(&document.request())),
        Shrinking::Busy(best, tries) => format!("Down to {}, after {}.", lines(best), counted(*tries, "attempt")),
        Shrinking::Found(best, true) => format!("Shrunk to {}.", lines(best)),
        Shrinking::Found(best, false) => format!("Stopped at {}.", lines(best)),
        Shrinking::Refused(reason) => reason.clone(),
    };
    let label = move || match *shrinker.state.read() {
        Shrinking::Idle | Shrinking::Refused(_) => "Shrink",
        Shrinking::Busy(..) => "Cancel",
        Shrinking::Found(..) => "Open the small program",
    };
    let act = move || match shrinker.state.get_untracked() {
        Shrinking::Idle | Shrinking::Refused(_) => shrinker.start(untrack(|| document.request())),
        Shrinking::Busy(..) => shrinker.stop(),
        Shrinking::Found(best, _) => navigation.open(State::new(best, String::new())),
    };
    view! {
        <div class="actions">
            <TextButton icon=icon::SHRINK label=Signal::derive(move || label().to_owned()) class:outlined=true press=act />
            <progress aria-label="Shrinking" hidden=move || !matches!(*shrinker.state.read(), Shrinking::Busy(..)) />
            <span class="prose" role="status">{move || view! { <Sentence text=status() /> }}</span>
        </div>
    }
}

#[component]
fn Exports() -> impl IntoView {
    let app = App::get();
    let texts = RwSignal::new((String::new(), String::new()));
    Effect::new(move || {
        texts.set(Default::default());
        if app.run.is_busy.get() {
            return;
        }
        let question = question::Exports(app.document.request(), share::url(app, false), app.check.verdict.get());
        spawn_local(async move {
            if let Ok(answer) = app.engine.ask(question).await {
                texts.try_set(answer);
            }
        });
    });
    view! {
        <Export
            title="Markdown"
            hint="For a bug tracker: the program, the command, what goes wrong, and a link."
            file="report.md"
            text=Signal::derive(move || texts.read().0.clone())
        />
        <Export
            title="Lit test"
            hint="With a RUN line, and CHECK lines for today's output."
            file="test.mlir"
            text=Signal::derive(move || texts.read().1.clone())
        />
    }
}

#[component]
fn Export(title: &'static str, hint: &'static str, file: &'static str, text: Signal<String>) -> impl IntoView {
    let app = App::get();
    let field = NodeRef::<Textarea>::new();
    let select = move || field.get_untracked().iter().for_each(|field| field.select());
    view! {
        <h3>{title}</h3>
        <p class="hint">{hint}</p>
        <div class="export" role="group" aria-label=title>
            <textarea readonly rows="6" aria-label=title prop:value=text node_ref=field />
            <div class="actions">
                <CopyButton label="Copy" text=move || Some(text.get_untracked()) refused=select class:outlined=true />
                <TextButton
                    icon=icon::DOWNLOAD
                    label=format!("Save {file}")
                    class:outlined=true
                    press=move || app.download(file, &text.read_untracked())
                />
            </div>
        </div>
    }
}
