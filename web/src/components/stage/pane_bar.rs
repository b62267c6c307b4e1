//! The bars over the panes: what changed in sum, how the IR is printed, and the downloads.

use backview::playground::link::State;
use backview::playground::page::Tally;
use backview::playground::{Selection, Side, ViewSettings};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::widgets::{IconButton, icon};
use crate::state::App;

/// A label, a tooltip and the flag.
type Setting = (&'static str, &'static str, fn(&mut ViewSettings) -> &mut bool);

const SETTINGS: [Setting; 4] = [
    ("MLIR's names", "Number the values as mlir-opt does", |view| &mut view.mlir_names),
    ("Generic", "Print ops in generic form", |view| &mut view.generic),
    ("Locations", "Print each op's location", |view| &mut view.locations),
    ("All lines", "Do not fold unchanged lines away", |view| &mut view.all_lines),
];

#[component]
pub fn PaneBar(#[prop(into)] tally: Signal<Tally>) -> impl IntoView {
    let App { document, run, .. } = App::get();
    let toggle = move |(label, tooltip, flag): Setting| {
        let is_on = move || flag(&mut document.view.get()).to_string();
        let switch = move |_| document.view.update(|view| *flag(view) ^= true);
        view! { <button type="button" class="toggle" title=tooltip aria-pressed=is_on on:click=switch>{label}</button> }
    };
    view! {
        <div class="panel-bar pane-bar">
            <div class="tally">
                <Show when=move || run.is_stale.get() fallback=move || move || counts(tally.get())>
                    <span class="stale-mark" data-testid="stale">"Stale: this is from the last text that ran"</span>
                </Show>
            </div>
            <Show
                when=move || !document.is_log()
                fallback=|| view! { <span class="hint">"Lines are matched by inference: a log has no identities."</span> }
            >
                <div class="settings when-working" role="group" aria-label="How the IR is printed">{SETTINGS.map(toggle)}</div>
            </Show>
        </div>
        <div class="pane-headings">
            <Heading side=Side::Before />
            <Heading side=Side::After />
        </div>
    }
}

/// The counts have the signs and colours of the lines, so they are the legend too.
fn counts(tally: Tally) -> AnyView {
    if tally == Tally::default() {
        return "The IR is unchanged".into_any();
    }
    let kinds =
        [("added", tally.added), ("removed", tally.removed), ("changed", tally.changed), ("moved", tally.moved)];
    let count = |(kind, count)| view! { <span data-kind=kind><span class="sign" />{format!("{count} {kind} ")}</span> };
    kinds.into_iter().filter(|&(_, count)| count > 0).map(count).collect_view().into_any()
}

#[component]
fn Heading(side: Side) -> impl IntoView {
    let app = App::get();
    let word = super::panes::word_for(side);
    let text = move || {
        let question = untrack(|| question::Text(app.cursor.selection.get(), side, app.document.view.get()));
        app.engine.ask(question)
    };
    let edit = move || {
        spawn_local(async move {
            if let Ok(source) = text().await {
                app.navigation.open(State { source, ..State::default() });
            }
        });
    };
    let download = move || {
        let name = match app.cursor.selection.get_untracked() {
            Selection::Step(number) => format!("{word}-step-{number}.mlir"),
            Selection::Pass(index) => format!("{word}-pass-{}.mlir", index + 1),
            Selection::Pipeline => format!("{word}.mlir"),
        };
        spawn_local(async move {
            if let Ok(text) = text().await {
                app.download(&name, &text);
            }
        });
    };
    view! {
        <div>
            <h3 class="caption">{word}</h3>
            <IconButton icon=icon::PENCIL label=format!("Open the IR {word} in the editor") class:when-working=true press=edit />
            <IconButton icon=icon::DOWNLOAD label=format!("Download the IR {word}") class:when-working=true press=download />
        </div>
    }
}
