//! The bar over the panes: what changed in sum, the way from change to change, how the IR is printed, and the downloads.

use backview::playground::page::{Panes, Tally, Target, join_pair};
use backview::playground::{Selection, Side, ViewSettings};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::line::side_word;
use crate::components::regions::Disclosure;
use crate::components::widgets::{IconButton, icon};
use crate::state::{App, Region, Topic};

/// A label, a tooltip and the flag.
type Setting = (&'static str, &'static str, fn(&mut ViewSettings) -> &mut bool);

const SETTINGS: [Setting; 4] = [
    ("MLIR's names", "Number the values as mlir-opt does", |view| &mut view.mlir_names),
    ("Generic", "Print ops in generic form", |view| &mut view.generic),
    ("Locations", "Print each op's location", |view| &mut view.locations),
    ("All lines", "Fold neither unchanged lines nor attribute lists", |view| &mut view.all_lines),
];

/// The way from one change in the panes to the next.
#[derive(Clone, Copy)]
pub struct Walk {
    pub panes: RwSignal<Panes>,
    pub target: RwSignal<Target>,
}

impl Walk {
    /// The change before the one in focus if `by` is -1, or after it if `by` is 1. With none in focus, the first.
    fn neighbour(self, by: i32) -> Option<u32> {
        let panes = self.panes.read();
        panes.hunk.map_or(Some(0), |hunk| hunk.index.checked_add_signed(by)).filter(|&index| index < panes.hunk_count)
    }

    pub fn go(self, by: i32) {
        if let Some(index) = untrack(|| self.neighbour(by)) {
            self.target.set(Target::Hunk(index));
        }
    }
}

#[component]
pub fn PaneBar(walk: Walk, #[prop(into)] switch_columns: UnsyncCallback<()>) -> impl IntoView {
    let App { cursor, document, engine, navigation, run, .. } = App::get();
    let compare = move || {
        spawn_local(async move {
            if let Ok([before, after]) = engine.ask(question::Texts(cursor.selection.get_untracked())).await {
                navigation.open_derived(join_pair(&before, &after));
            }
        });
    };
    let tally = Memo::new(move |_| walk.panes.read().tally);
    let arrow = move |icon: &'static str, label: &'static str, keys: &'static str, by| {
        let is_missing = move || walk.neighbour(by).is_none().to_string();
        view! { <IconButton icon label attr:aria-keyshortcuts=keys attr:aria-disabled=is_missing press=move || walk.go(by) /> }
    };
    let toggle = move |(label, tooltip, flag): Setting| {
        let is_on = move || flag(&mut document.view.get()).to_string();
        let switch = move |_| document.view.update(|view| *flag(view) ^= true);
        view! { <button type="button" class="toggle when-working" title=tooltip aria-pressed=is_on on:click=switch>{label}</button> }
    };
    view! {
        <div class="pane-bar">
            <div>
                <Disclosure region=Region::Panes label="The panes" />
                <Heading side=Side::Before />
                <div class="changes">
                    <div class="tally">
                        <Show when=move || run.is_stale.get() fallback=move || move || counts(tally.get(), document.is_log())>
                            <span class="stale-mark" data-testid="stale">"Stale: from the last text that ran"</span>
                        </Show>
                    </div>
                    {arrow(icon::UP, "Previous change", "Alt+ArrowUp", -1)}
                    {arrow(icon::DOWN, "Next change", "Alt+ArrowDown", 1)}
                </div>
            </div>
            <div>
                <Heading side=Side::After />
                <div class="settings" role="group" aria-label="How the IR is shown">
                    <Show
                        when=move || !document.is_log()
                        fallback=|| view! { <span class="hint" title="A log has no identities">"Lines are matched by inference"</span> }
                    >
                        {SETTINGS.map(toggle)}
                    </Show>
                    <IconButton icon=icon::UNEQUAL label="Edit both panes as two programs to compare" class:when-working=true press=compare />
                    <IconButton
                        icon=icon::ONE_COLUMN
                        label="One column"
                        attr:aria-pressed=move || walk.panes.read().one_column.to_string()
                        press=switch_columns
                    />
                </div>
            </div>
        </div>
    }
}

/// The counts have the signs and colours of the lines, so they are the legend too.
fn counts(tally: Tally, in_log: bool) -> AnyView {
    if tally == Tally::default() {
        // The panes are alike too where a log has only one side of a step.
        return if in_log { "The log shows no change" } else { "The IR is unchanged" }.into_any();
    }
    let kinds =
        [("added", tally.added), ("removed", tally.removed), ("changed", tally.changed), ("moved", tally.moved)];
    let count = |(kind, count)| {
        view! { <span data-kind=kind title=format!("{count} {kind}")><span class="sign" />{count}<span class="word">" " {kind} " "</span></span> }
    };
    kinds.into_iter().filter(|&(_, count)| count > 0).map(count).collect_view().into_any()
}

#[component]
fn Heading(side: Side) -> impl IntoView {
    let app = App::get();
    let word = side_word(side);
    let text = move || {
        let question = untrack(|| question::Text(app.cursor.selection.get(), side, app.document.view.get()));
        app.engine.ask(question)
    };
    let edit = move || {
        spawn_local(async move {
            if let Ok(source) = text().await {
                app.navigation.open_derived(source);
            }
        });
    };
    let name = move |ending: &str| match app.cursor.selection.get_untracked() {
        Selection::Step(number) => format!("{word}-step-{number}.{ending}"),
        Selection::Pass(index) => format!("{word}-pass-{}.{ending}", index + 1),
        Selection::Pipeline => format!("{word}.{ending}"),
    };
    let download = move || {
        let name = name("mlir");
        spawn_local(async move {
            if let Ok(text) = text().await {
                app.download(&name, text);
            }
        });
    };
    let download_bytecode = move || {
        let (name, question) = (name("mlirbc"), question::Bytecode(app.cursor.selection.get_untracked(), side));
        spawn_local(async move {
            match app.engine.ask(question).await {
                Ok(Ok(bytes)) => app.download(&name, bytes),
                Ok(Err(cause)) => app.notices.error(Topic::Download, format!("{name} could not be made: {cause}.")),
                Err(_) => {}
            }
        });
    };
    view! {
        <div class="pane-heading">
            <h3 class="caption">{word}</h3>
            <IconButton icon=icon::PENCIL label=format!("Open the IR {word} in the editor") class:when-working=true press=edit />
            <IconButton icon=icon::DOWNLOAD label=format!("Download the IR {word}") class:when-working=true press=download />
            {(side == Side::After).then(|| view! { <IconButton icon=icon::BINARY label="Download it as bytecode" class:when-working=true press=download_bytecode /> })}
        </div>
    }
}
