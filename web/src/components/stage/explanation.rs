//! What the selected change is, and why it was made.

use backview::playground::{Fragment, Outcome, PassRun, Selection, Step};
use leptos::prelude::*;

use crate::components::source::PlaceButton;
use crate::components::widgets::{Prose, counted};
use crate::state::App;

#[component]
pub fn Explanation() -> impl IntoView {
    let App { cursor, run, .. } = App::get();
    let content = move || {
        let outcome = run.outcome.read();
        match cursor.selection.get() {
            _ if !outcome.ran => None,
            Selection::Step(_) => cursor.step.get().map(|step| of_step(step, &outcome)),
            Selection::Pass(index) => outcome.passes.get(index as usize).map(of_pass),
            Selection::Pipeline => Some(of_pipeline(&outcome)),
        }
    };
    view! { <div class="explanation" data-testid="explanation" aria-live="polite">{content}</div> }
}

fn of_step(step: Step, outcome: &Outcome) -> AnyView {
    let pass = outcome.passes.get(step.pass as usize).map_or("", |pass| &pass.name);
    let function = step.function.map(|name| format!(" in @{name}")).unwrap_or_default();
    let pieces = step.reason.into_iter().map(|fragment| view! { <Piece fragment /> }).collect_view();
    let reason = view! { <p>{pieces} <PlaceButton place=step.origin /></p> };
    card(step.title, format!("{pass}{function}"), reason.into_any())
}

fn of_pass(pass: &PassRun) -> AnyView {
    let ending = if pass.failed { ", then an error" } else { "" };
    let context = format!("the whole pass: {}{ending}", counted(pass.step_count, "step"));
    card(pass.name.clone(), context, view! { <Prose text=pass.summary.clone() /> }.into_any())
}

fn of_pipeline(outcome: &Outcome) -> AnyView {
    let names: Vec<_> = outcome.passes.iter().map(|pass| format!("`{}`", pass.name)).collect();
    let text = match outcome.step_count {
        _ if names.is_empty() => "The pipeline is empty. Name a pass in it to see what that pass does.".to_owned(),
        0 => format!("There was nothing to do for {}.", names.join(", ")),
        _ => format!("All that was changed by {}. The arrow keys take it one step at a time.", names.join(", ")),
    };
    card("The whole pipeline".to_owned(), String::new(), view! { <Prose text /> }.into_any())
}

fn card(title: String, context: String, body: AnyView) -> AnyView {
    view! {
        <div class="explanation-heading"><h2>{title}</h2> " " <span class="context">{context}</span></div>
        <div class="prose" role="group" aria-label="The reason" tabindex="0">{body}</div>
    }
    .into_any()
}

#[component]
fn Piece(fragment: Fragment) -> impl IntoView {
    let lit_value = App::get().focus.lit_value;
    match fragment {
        Fragment::Code(code) => view! { <code>{code}</code> }.into_any(),
        Fragment::Value { name, id } => {
            let is_lit = move || lit_value.get() == Some(id);
            view! { <code class="value" class:lit=is_lit data-value=id tabindex="0">{name}</code> }.into_any()
        }
        prose => Fragment::join(&[prose]).into_any(),
    }
}
