//! The picked op: its history, and why no pattern rewrites it.

use backview::playground::Selection;
use backview::playground::page::{Attempt, OpEvent, OpHistory};
use backview_web::question;
use leptos::prelude::*;

use super::words::{PENDING, empty};
use crate::components::source::PlaceButton;
use crate::components::widgets::Sentence;
use crate::state::App;

const INVITATION: &str = "Click an op in the panes, or walk them with the Up and Down keys.";

#[component]
pub fn OpPanel() -> impl IntoView {
    let App { focus, run, .. } = App::get();
    let history = run.answer(move || Some(question::History(focus.inspected.get()?.0)));
    move || match (focus.inspected.read().is_some(), history.get()) {
        (true, Some(Some(history))) => view! { <div class="op-panel"><History history /><WhyNot /></div> }.into_any(),
        (true, None) => empty(PENDING),
        _ => empty(INVITATION),
    }
}

/// The history stays while the user goes to the steps in it, although the op is then no longer picked.
#[component]
pub fn LogOpPanel() -> impl IntoView {
    let App { cursor, focus, run, .. } = App::get();
    let history = RwSignal::new(None);
    Effect::watch(move || run.outcome.track(), move |(), _, _| history.set(None), false);
    let question = move || Some(question::HistoryInLog(focus.inspected.get()?.0, cursor.selection.get_untracked()));
    run.watch(question, move |answer: Option<OpHistory>| _ = history.try_set(answer));
    move || match history.get() {
        Some(history) => view! { <div class="op-panel"><History history /></div> }.into_any(),
        None => empty(INVITATION),
    }
}

#[component]
fn History(history: OpHistory) -> impl IntoView {
    let App { cursor, revealed, .. } = App::get();
    let OpHistory { name, origin, events } = history;
    let origin = origin.map(|place| {
        let text = format!("line {} of the source", place.line);
        view! { <li>"From " <button type="button" class="link" on:click=move |_| revealed.set(Some(place))>{text}</button></li> }
    });
    let untouched = events.is_empty().then(|| view! { <li>"No step touches it."</li> });
    let event = move |OpEvent { step, title, what }| {
        view! {
            <li>
                <button type="button" class="link" on:click=move |_| cursor.select(Selection::Step(step))>
                    {format!("Step {step}, {title}")}
                </button>
                ": " <Sentence text=what />
            </li>
        }
    };
    view! {
        <div class="prose" data-testid="history">
            <h3>"The history of this " <code>{name}</code></h3>
            <ul>{origin}{untouched}{events.into_iter().map(event).collect_view()}</ul>
        </div>
    }
}

#[component]
fn WhyNot() -> impl IntoView {
    let App { cursor, files, focus, run, .. } = App::get();
    let attempts = run.answer(move || {
        let (op, side) = focus.inspected.get()?;
        Some(question::WhyNot(op, cursor.selection.get(), side))
    });
    Effect::new(move || {
        files.tried.set(attempts.read().iter().flatten().filter_map(|attempt| attempt.place).collect())
    });
    on_cleanup(move || files.tried.set(Vec::new()));
    let attempt = |Attempt { pattern, refusal, place, .. }: &Attempt| {
        let text = refusal.as_ref().map_or_else(|| "applies.".to_owned(), |refusal| format!("declines: {refusal}"));
        view! { <li><strong>{pattern.clone()}</strong> " " <Sentence text /> <PlaceButton place=*place /></li> }
    };
    let groups = move |attempts: Vec<Attempt>| {
        let group = |of_pass: &[Attempt]| {
            view! { <h4><code>{of_pass[0].pass.clone()}</code></h4> <ul>{of_pass.iter().map(attempt).collect_view()}</ul> }
        };
        let none = attempts.is_empty().then(|| view! { <p>"No fold or pattern is tried on it here."</p> });
        (none, attempts.chunk_by(|one, next| one.pass == next.pass).map(group).collect_view())
    };
    view! {
        <div class="prose" data-testid="why-not">
            <h3>"Why not?" " " <span class="hint">"The folds and patterns that are tried on it at this point, by pass"</span></h3>
            {move || attempts.get().map(groups)}
        </div>
    }
}
