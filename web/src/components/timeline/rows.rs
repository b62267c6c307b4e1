//! The two kinds of row in the timeline.

use backview::playground::{Fragment, PassRun, Selection, Step};
use leptos::html::Button;
use leptos::prelude::*;

use crate::components::widgets::{IconButton, counted, icon};
use crate::state::App;

#[component]
pub fn PassRow(pass: u32, collapsed: RwSignal<Vec<u32>>) -> impl IntoView {
    let App { cursor, run, .. } = App::get();
    let details = Memo::new(move |_| run.outcome.read().passes.get(pass as usize).cloned());
    let is_open = move || !collapsed.read().contains(&pass);
    let toggle = move |_| {
        if untrack(is_open) {
            collapsed.write().push(pass);
        } else {
            collapsed.write().retain(|&other| other != pass);
        }
    };
    let describe = |details: PassRun| {
        let (status, text) = match details {
            PassRun { failed: true, .. } => ("failed", "failed".to_owned()),
            PassRun { changed: false, .. } => ("idle", "no change".to_owned()),
            PassRun { step_count, .. } => ("changed", counted(step_count, "step")),
        };
        view! {
            <span class="row-title">{details.name}</span> " "
            <span class="row-subject">{details.options}</span> " "
            <span class="row-status" data-status=status>{text}</span>
        }
    };
    view! {
        <div class="pass-row">
            <IconButton icon=icon::CHEVRON label="List its steps" attr:aria-expanded=move || is_open().to_string() on:click=toggle />
            <button
                type="button"
                class="row"
                data-testid="pass"
                aria-current=move || (cursor.selection.get() == Selection::Pass(pass)).then_some("true")
                on:click=move |_| cursor.select(Selection::Pass(pass))
            >
                {move || details.get().map(describe)}
            </button>
        </div>
    }
}

/// Only the current step is a stop for the Tab key. The arrows reach the others, and the focus goes along.
#[component]
pub fn StepRow(step: Step) -> impl IntoView {
    let cursor = App::get().cursor;
    let selection = Selection::Step(step.number);
    let is_current = Memo::new(move |_| cursor.selection.get() == selection);
    let node = NodeRef::<Button>::new();
    Effect::new(move || {
        let a_row_has_focus =
            || document().active_element().is_some_and(|focused| focused.class_list().contains("row"));
        if let Some(row) = node.get().filter(|_| is_current.get() && a_row_has_focus()) {
            _ = row.focus();
        }
    });
    let subject = subject_of(&step);
    view! {
        <button
            type="button"
            class="row step-row"
            class:note=step.is_note
            data-testid="step"
            node_ref=node
            tabindex=move || if is_current.get() { 0 } else { -1 }
            aria-current=move || is_current.get().then_some("true")
            on:click=move |_| cursor.select(selection)
        >
            <span class="row-number" data-number=step.number />
            <span class="row-title">{step.title}</span> " "
            <span class="row-subject">{subject}</span> " "
            {step.is_note.then(|| view! { <span class="row-status">"note"</span> })}
        </button>
    }
}

/// What tells a step from others of the same title: its function, and the first value that it names.
pub fn subject_of(step: &Step) -> String {
    let value = step.reason.iter().find_map(|fragment| match fragment {
        Fragment::Value { name, .. } => Some(name.clone()),
        _ => None,
    });
    let function = step.function.as_ref().map(|name| format!("@{name}"));
    function.into_iter().chain(value).collect::<Vec<_>>().join(" ")
}
