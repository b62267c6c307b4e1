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
    // The document names a function only once it has a value for it.
    let wanted = RwSignal::new(document.arguments().get_untracked().function);
    let chosen = Memo::new(move |_| {
        let signatures = signatures.get()?;
        signatures.iter().find(|signature| signature.function == *wanted.read()).or(signatures.first()).cloned()
    });
    let choice = move |Signature { function, .. }| {
        let is_chosen = chosen.get_untracked().is_some_and(|chosen| chosen.function == function);
        view! { <option value=function.clone() selected=is_chosen>"@" {function.clone()}</option> }
    };
    let choose = move |event| {
        wanted.set(event_target_value(&event));
        if !document.typed_arguments().read_untracked().is_empty() {
            document.edit_arguments(|arguments| arguments.values.clear());
        }
    };
    let fields = move |Signature { function, arguments }| {
        if arguments.is_empty() {
            return view! { <p>"It takes no arguments."</p> }.into_any();
        }
        let field = |(index, label)| view! { <Field function=function.clone() index label /> };
        arguments.into_iter().enumerate().map(field).collect_view().into_any()
    };
    let unused = move || {
        let typed = document.typed_arguments().get();
        let text =
            format!("Your arguments for `@{}` are not in use: no function of this program takes them.", typed.function);
        (!typed.values.is_empty() && typed != *document.arguments().read())
            .then(|| view! { <p class="hint prose"><Sentence text /></p> })
    };
    view! {
        {unused}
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
    let value = document.arguments().read_untracked().values.get(index).cloned().unwrap_or_default();
    let write = move |event| {
        let mut values = document.arguments().get_untracked().values;
        values.resize(values.len().max(index + 1), String::new());
        values[index] = event_target_value(&event);
        document.edit_arguments(|arguments| (arguments.function, arguments.values) = (function.clone(), values));
    };
    view! {
        <label>
            <code>{label}</code>
            <input type="text" spellcheck="false" placeholder="generated" prop:value=value on:input=write />
        </label>
    }
}
