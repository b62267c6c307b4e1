//! "What is left?": the ops between the pipeline's result and the llvm dialect, and a button that adds their passes.

use backview::playground::Input;
use backview::playground::page::Leftovers;
use leptos::prelude::*;

use super::words::{PENDING, empty};
use crate::components::source::Message;
use crate::state::App;

#[component]
pub fn LlvmPane(left: Memo<Option<Option<Leftovers>>>) -> impl IntoView {
    let document = App::get().document;
    let content = move || {
        let Some(Leftovers { obstacles, completed }) = left.get().flatten() else { return empty(PENDING) };
        if obstacles.is_empty() && completed.is_some() {
            return empty("Nothing is left: every op is of the llvm dialect.");
        }
        let action = match completed {
            Some(pipeline) => {
                let complete = move |_| document.edit(Input::Pipeline, pipeline.clone());
                view! { <button type="button" class="button outlined when-working" on:click=complete>"Complete the pipeline"</button> }.into_any()
            }
            None => empty("No pipeline of Backview's passes completes this."),
        };
        view! {
            <div class="c-heading"><p><strong>"What is left?"</strong></p>{action}</div>
            {obstacles.into_iter().map(|diagnostic| view! { <Message diagnostic /> }).collect_view()}
        }
        .into_any()
    };
    view! { <div class="output" data-testid="left">{content}</div> }
}
