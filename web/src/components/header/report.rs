//! Reporting a bug: shrink the program, then take it away as Markdown or as a lit test.

use backview::playground::Input;
use backview::playground::link::{Link, State, Target};
use backview_web::question::{self, Case};
use leptos::html::Textarea;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::share;
use crate::browser::{Turns, history};
use crate::components::widgets::{CopyButton, Dialog, Sentence, TextButton, counted, icon};
use crate::state::{App, Shrinking};

#[component]
pub fn Report() -> impl IntoView {
    let App { document, reporting, shrinker, .. } = App::get();
    Effect::new(move || {
        let _changes = (document.openings(), document.edits());
        shrinker.forget();
    });
    let has_text = move || !document.is_log() || !document.text(Input::Source).read().is_empty();
    let for_large_logs =
        || view! { <p>"To report on a log this large, edit the panes of one step as two programs first."</p> };
    view! {
        <TextButton icon=icon::BUG label="Report" attr:aria-haspopup="dialog" press=move || reporting.set(true) />
        <Dialog title="Report a bug" is_open=reporting attr:class="share">
            <Show when=move || !document.is_log() && !document.is_pair()>
                <h3>"Make it small"</h3>
                <p class="hint">"Finds the smallest program and pipeline that fail in the same way."</p>
                <Shrink />
            </Show>
            <Show when=has_text fallback=for_large_logs>
                <Exports />
            </Show>
        </Dialog>
    }
}

/// Its first button starts and cancels, so that it keeps the focus. A search that was cancelled goes on where it stopped.
#[component]
fn Shrink() -> impl IntoView {
    let App { document, navigation, shrinker, .. } = App::get();
    let lines = |case: &Case| counted(case.request.source.trim_end().lines().count() as u32, "line");
    let status = move || match &*shrinker.state.read() {
        Shrinking::Idle => format!("It has {}.", lines(&document.case())),
        Shrinking::Busy(best, tries) => format!("Down to {}, after {}.", lines(best), counted(*tries, "attempt")),
        Shrinking::Found(best, true) => format!("Shrunk to {}, which the exports now hold.", lines(best)),
        Shrinking::Found(best, false) => format!("Stopped at {}, which the exports now hold.", lines(best)),
        Shrinking::Refused(reason) => reason.clone(),
    };
    let is_busy = Memo::new(move |_| matches!(*shrinker.state.read(), Shrinking::Busy(..)));
    let label = Signal::derive(move || if is_busy.get() { "Cancel" } else { "Shrink" }.to_owned());
    let act = move || match is_busy.get_untracked() {
        true => shrinker.stop(),
        false => shrinker.start(untrack(|| shrinker.found().unwrap_or_else(|| document.case()))),
    };
    let open = move || untrack(|| shrinker.found()).into_iter().for_each(|best| navigation.open(state_of(best)));
    view! {
        <div class="actions">
            <TextButton icon=icon::SHRINK label class:outlined=true press=act />
            <Show when=move || matches!(*shrinker.state.read(), Shrinking::Found(..))>
                <TextButton icon=icon::PENCIL label="Open the small program" class:outlined=true press=open />
            </Show>
            <progress aria-label="Shrinking" hidden=move || !is_busy.get() />
            <span class="prose" role="status">{move || view! { <Sentence text=status() /> }}</span>
        </div>
    }
}

fn state_of(Case { request, files, arguments }: Case) -> State {
    State { files, arguments, ..State::new(request, String::new()) }
}

/// They are of the small program once there is one, and else of the open document.
#[component]
fn Exports() -> impl IntoView {
    let app = App::get();
    let texts = RwSignal::new((String::new(), String::new()));
    let small = Memo::new(move |_| app.shrinker.found());
    let turns = Turns::default();
    Effect::new(move |earlier: Option<Option<Case>>| {
        let turn = turns.next();
        let show = move |answer: Option<_>| answer.filter(|_| turn.is_latest()).map(|answer| texts.try_set(answer));
        let subject = small.get().or_else(|| (!app.run.is_busy.get()).then(|| app.document.case()));
        // A verdict that comes late leaves the texts there until it is added, or a click on Save would be lost.
        if earlier.flatten() != subject {
            texts.set(Default::default());
        }
        if let Some(case) = small.get() {
            let link = Link { target: Target::State(state_of(case.clone())), embed: false }.url(&history::url());
            spawn_local(async move { _ = show(app.shrinker.exports(case, link).await.ok()) });
        } else if !app.run.is_busy.get() {
            let question = question::Exports(app.document.case(), share::url(app, false), app.check.verdict.get());
            spawn_local(async move { _ = show(app.engine.ask(question).await.ok()) });
        }
        subject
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
    let is_pending = move || text.read().is_empty();
    view! {
        <h3>{title}</h3>
        <p class="hint">{hint}</p>
        <div class="export" role="group" aria-label=title>
            <textarea readonly rows="6" aria-label=title prop:value=text node_ref=field />
            <div class="actions">
                <CopyButton
                    label="Copy"
                    text=move || Some(text.get_untracked())
                    refused=select
                    class:outlined=true
                    attr:disabled=is_pending
                />
                <TextButton
                    icon=icon::DOWNLOAD
                    label=format!("Save {file}")
                    class:outlined=true
                    attr:disabled=is_pending
                    press=move || app.download(file, text.get_untracked())
                />
            </div>
        </div>
    }
}
