//! The bar that says whether the program still computes the same.

mod arguments;

use backview::playground::{Difference, Selection, Verdict};
use leptos::prelude::*;

use crate::components::widgets::{Icon, Sentence, counted, icon};
use crate::state::{App, blamed};

#[component]
pub fn VerdictBar() -> impl IntoView {
    let App { check, document, run, .. } = App::get();
    let content = move || match check.verdict.get() {
        Some(verdict) => view! { <Finding verdict /> }.into_any(),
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
fn Finding(verdict: Verdict) -> impl IntoView {
    let in_log = untrack(|| App::get().document.is_log());
    let span = if in_log { "The two panes" } else { "The programs before and after the pipeline" };
    let (word, heading, path, details) = match verdict {
        Verdict::Same { inputs, notes } => {
            let text = format!("{span} agree on {}. That is evidence, not a proof.", counted(inputs, "input"));
            ("same", "Same", icon::CHECK, view! { {text} <Notes notes /> }.into_any())
        }
        Verdict::Different(difference) => {
            ("different", "Different", icon::UNEQUAL, view! { <Details difference in_log /> }.into_any())
        }
        Verdict::Unknown { reason } => {
            ("unknown", "Unknown", icon::QUESTION, view! { <Sentence text=reason /> }.into_any())
        }
    };
    view! {
        <div class="verdict" data-testid="verdict" data-verdict=word>
            <strong><Icon path />{heading}</strong> " "
            <div class="prose">{details}</div>
        </div>
    }
}

#[component]
fn Details(difference: Difference, in_log: bool) -> impl IntoView {
    let App { cursor, document, reporting, run, shrinker, .. } = App::get();
    let pass =
        difference.pass.and_then(|pass| Some(run.outcome.read_untracked().passes.get(pass as usize)?.name.clone()));
    let blame = blamed(&difference).zip(pass).filter(|_| !in_log).map(|(selection, pass)| {
        let text = if let Selection::Step(number) = selection { format!("step {number} of {pass}") } else { pass };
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
            {(!in_log).then(|| view! { <button type="button" class="link when-working" on:click=shrink>"Shrink it"</button> })}
        </p>
        <p class="input" title=call.clone()>"Input: " <code>{call.clone()}</code></p>
        <Notes notes />
    }
}

#[component]
fn Notes(notes: Vec<String>) -> impl IntoView {
    let note = |text: String| view! { <p data-testid="verdict-note">"Note: " <Sentence text /> "."</p> };
    notes.into_iter().map(note).collect_view()
}
