//! Where the user gives the check inputs of their own.

use backview::playground::page::Signature;
use backview_web::question;
use leptos::prelude::*;

use crate::components::widgets::{Dialog, Sentence, TextButton, icon};
use crate::state::App;

const HINT: &str = "They are tried before the generated inputs, and travel in the link. Write each as an MLIR attribute: \
    `3 : index`, `true`, or `dense<[1.0, 2.0]> : tensor<2xf32>` for a buffer. Those left blank are generated.";

#[component]
pub fn ArgumentsButton() -> impl IntoView {
    let is_open = RwSignal::new(false);
    view! {
        <TextButton
            icon=icon::PENCIL
            label="Arguments"
            class:when-working=true
            attr:aria-haspopup="dialog"
            press=move || is_open.set(true)
        />
        <Dialog title="Your own arguments" is_open attr:class="arguments">
            <p class="hint prose"><Sentence text=HINT.to_owned() /></p>
            <Form />
        </Dialog>
    }
}

#[component]
fn Form() -> impl IntoView {
    let App { document, run, .. } = App::get();
    let signatures = run.answer(|| Some(question::Signatures));
    let chosen = Memo::new(move |_| {
        let (signatures, wanted) = (signatures.get()?, document.arguments().read().function.clone());
        signatures.iter().find(|signature| signature.function == wanted).or(signatures.first()).cloned()
    });
    let choice = move |Signature { function, .. }| {
        let is_chosen = chosen.get_untracked().is_some_and(|chosen| chosen.function == function);
        view! { <option value=function.clone() selected=is_chosen>"@" {function.clone()}</option> }
    };
    let choose = move |event| {
        let function = event_target_value(&event);
        document.edit_arguments(|arguments| (arguments.function, arguments.values) = (function, Vec::new()));
    };
    let fields = move |Signature { function, arguments }| {
        if arguments.is_empty() {
            return view! { <p>"It takes no arguments."</p> }.into_any();
        }
        let field = |(index, label)| view! { <Field function=function.clone() index label /> };
        arguments.into_iter().enumerate().map(field).collect_view().into_any()
    };
    view! {
        <Show when=move || chosen.read().is_some() fallback=|| view! { <p>"The program has no function to run."</p> }>
            <label>
                <span class="caption">"Function"</span>
                <select on:change=choose>{move || signatures.get().into_iter().flatten().map(choice).collect_view()}</select>
            </label>
            {move || chosen.get().map(fields)}
            <Caps />
        </Show>
    }
}

#[component]
fn Caps() -> impl IntoView {
    let document = App::get().document;
    let current = document.arguments().read_untracked().raise_caps.unwrap_or(1);
    let factors = [1, 4, 16].into_iter().filter(|&factor| factor != current);
    let choice = |factor: u32| {
        let text = if factor == 1 { "The usual".to_owned() } else { format!("{factor} times as many") };
        view! { <option value=factor selected=factor == current>{text}</option> }
    };
    let (lower, higher): (Vec<u32>, Vec<u32>) = factors.partition(|&factor| factor < current);
    let choose = move |event| {
        let factor = event_target_value(&event).parse().ok().filter(|&factor: &u32| factor > 1);
        document.edit_arguments(|arguments| arguments.raise_caps = factor);
    };
    view! {
        <label>
            <span class="caption">"Instructions allowed"</span>
            <select on:change=choose>{lower.into_iter().chain([current]).chain(higher).map(choice).collect_view()}</select>
        </label>
    }
}

#[component]
fn Field(function: String, index: usize, label: String) -> impl IntoView {
    let document = App::get().document;
    let value = document.arguments().read_untracked().values.get(index).cloned();
    let write = move |event| {
        document.edit_arguments(|arguments| {
            arguments.function.clone_from(&function);
            arguments.values.resize(arguments.values.len().max(index + 1), String::new());
            arguments.values[index] = event_target_value(&event);
            if arguments.values.iter().all(String::is_empty) {
                arguments.values.clear();
            }
        });
    };
    view! {
        <label>
            <code>{label}</code>
            <input type="text" spellcheck="false" placeholder="generated" value=value on:input=write />
        </label>
    }
}
