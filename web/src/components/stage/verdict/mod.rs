//! The bar that says whether the program still computes the same.

mod arguments;

use backview::playground::{Difference, Proof, Selection, Verdict};
use backview_web::question;
use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::components::widgets::{Icon, Sentence, counted, icon};
use crate::state::{App, blamed};

#[component]
pub fn VerdictBar() -> impl IntoView {
    let App { check, cursor, document, run, .. } = App::get();
    let verdict = Memo::new(move |_| check.verdict_on(cursor.selection.get(), document));
    let content = move || match verdict.get() {
        Some(verdict) => view! { <Finding verdict proof=check.proof.get() /> }.into_any(),
        None if run.is_stale.get() => view! { <p class="hint">"Not checked: the text does not run."</p> }.into_any(),
        None => view! { <p class="hint">"Checking that it computes the same…"</p> }.into_any(),
    };
    view! {
        <div class="verdict-bar">
            <div class="finding" aria-live="polite">{content}</div>
            <Show when=move || !document.is_log()>
                <arguments::ArgumentsButton />
            </Show>
        </div>
    }
}

#[component]
fn Finding(verdict: Verdict, proof: Option<Proof>) -> impl IntoView {
    let document = App::get().document;
    let (in_log, is_pair) = untrack(|| (document.is_log(), document.is_pair()));
    let span = match (in_log, is_pair) {
        (true, _) => "The dumps before and after",
        (_, true) => "The two programs",
        _ => "The programs before and after the pipeline",
    };
    let is_proved = matches!(proof, Some(Proof::Proved { .. }));
    let (word, heading, path, details) = match verdict {
        Verdict::Same { inputs: 0 } => {
            ("same", "Same", icon::CHECK, view! { "What can be run is left as it was." <NotesOnSame /> }.into_any())
        }
        Verdict::Same { inputs } => {
            let tested = format!("{span} agree on {}", counted(inputs, "input"));
            let text = match proof {
                Some(Proof::Proved { covers }) => format!("{span} do the same {covers}."),
                Some(Proof::Bounded { covers }) => format!("{tested}. That is proved only in part: {covers}."),
                Some(Proof::Unproved { reason }) => format!("{tested}. That is evidence, not a proof: {reason}."),
                _ => format!("{tested}. That is evidence, not a proof."),
            };
            (
                "same",
                if is_proved { "Proved" } else { "Same" },
                icon::CHECK,
                view! { <Sentence text /> <NotesOnSame /> }.into_any(),
            )
        }
        Verdict::Different(difference) => (
            "different",
            "Different",
            icon::UNEQUAL,
            view! { <Details difference can_shrink={!in_log && !is_pair} /> }.into_any(),
        ),
        Verdict::Unknown { reason } => {
            ("unknown", "Unknown", icon::QUESTION, view! { <Sentence text=reason /> }.into_any())
        }
    };
    view! {
        <div class="verdict" data-testid="verdict" data-verdict=word data-proved=is_proved.then_some("")>
            <strong><Icon path />{heading}</strong> " "
            <div class="prose">{details}</div>
        </div>
    }
}

#[component]
fn Details(difference: Difference, can_shrink: bool) -> impl IntoView {
    let App { cursor, document, reporting, run, shrinker, .. } = App::get();
    let pass =
        difference.pass.and_then(|pass| Some(run.outcome.read_untracked().passes.get(pass as usize)?.name.clone()));
    let blame = blamed(&difference).map(|selection| {
        let text = match (selection, pass) {
            (Selection::Step(number), Some(pass)) => format!("step {number} of {pass}"),
            (Selection::Step(number), None) => format!("step {number}, whose pass may not be in the log"),
            (_, pass) => pass.unwrap_or_default(),
        };
        view! { " To blame: " <button type="button" class="link" on:click=move |_| cursor.select(selection)>{text}</button> ". " }
    });
    let shrink = move |_| {
        reporting.set(true);
        shrinker.start(untrack(|| document.case()));
    };
    let Difference { function, arguments, notes, what, before, after, .. } = difference;
    let call = format!("@{function}({})", arguments.join(", "));
    view! {
        <p>
            <Sentence text=what /> " was " <code>{before}</code> " and is now " <code>{after}</code> "." {blame}
            {can_shrink.then(|| view! { <button type="button" class="link when-working" on:click=shrink>"Shrink it"</button> })}
        </p>
        <p class="input" title=call.clone()>"Input: " <code>{call.clone()}</code></p>
        <Notes notes />
    }
}

/// What changed without being a difference. The checker has kept that from the verdict.
#[component]
fn NotesOnSame() -> impl IntoView {
    let (App { check, document, .. }, notes) = (App::get(), RwSignal::new(Vec::new()));
    // In a log, a step has its verdict before the whole log has one.
    Effect::new(move || {
        check.verdict.track();
        let question = question::Notes(document.arguments().get_untracked());
        spawn_local(async move { _ = notes.try_set(check.ask(question).await.unwrap_or_default()) });
    });
    move || view! { <Notes notes=notes.get() /> }
}

#[component]
fn Notes(notes: Vec<String>) -> impl IntoView {
    let note = |text: String| view! { <p data-testid="verdict-note">"Note: " <Sentence text /> "."</p> };
    notes.into_iter().map(note).collect_view()
}
