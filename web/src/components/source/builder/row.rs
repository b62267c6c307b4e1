//! One pass in the builder, with its options.

use backview::playground::{OptionTerm, PassTerm};
use leptos::prelude::*;

use super::passes::Passes;
use crate::browser::focus_after_drawing;
use crate::components::widgets::{IconButton, Sentence, icon};

#[component]
pub fn PassRow(passes: Passes, key: u32, term: Memo<Option<PassTerm>>) -> impl IntoView {
    let name = untrack(|| passes.find(key)).map(|found| found.pass.name).unwrap_or_default();
    let is_on = move || passes.find(key).is_some_and(|found| !found.pass.is_off);
    let fault = move || passes.find(key)?.fault.map(|text| view! { <p class="hint fault"><Sentence text /></p> });
    let shift = move |places| {
        move || {
            passes.shift(key, places);
            // An element that is moved loses the focus.
            document().active_element().into_iter().for_each(focus_after_drawing);
        }
    };
    let details = move |term: PassTerm| {
        view! {
            <p class="hint prose"><Sentence text=term.summary /></p>
            <div class="options">
                {term.options.into_iter().map(|option| view! { <OptionField passes key option /> }).collect_view()}
            </div>
        }
    };
    view! {
        <li class:off=move || !is_on()>
            <label class="pass-name">
                <input type="checkbox" prop:checked=is_on on:change=move |_| passes.change(key, |pass| pass.is_off ^= true) />
                {name.clone()}
            </label>
            <IconButton icon=icon::UP label=format!("Run {name} earlier") press=shift(-1) />
            <IconButton icon=icon::DOWN label=format!("Run {name} later") press=shift(1) />
            <IconButton icon=icon::TRASH label=format!("Remove {name}") press=move || passes.remove(key) />
            {move || term.get().map(details)}
            {fault}
        </li>
    }
}

/// An option at its default is left out of the text.
#[component]
fn OptionField(passes: Passes, key: u32, option: OptionTerm) -> impl IntoView {
    let option = StoredValue::new(option);
    let value = move || {
        let OptionTerm { name, default, .. } = option.get_value();
        let given =
            passes.find(key).and_then(|found| found.pass.options.into_iter().rfind(|(given, _)| *given == name));
        given.map_or(default, |(_, value)| value)
    };
    let set = move |value: String| {
        let OptionTerm { name, default, .. } = option.get_value();
        passes.change(key, |pass| {
            pass.options.retain(|(given, _)| *given != name);
            if value != default && !value.is_empty() {
                pass.options.push((name, value));
            }
        });
    };
    let OptionTerm { name, summary, choices, .. } = option.get_value();
    // A value that is none of the choices is shown as it is written, to be mended.
    let is_wrong = Memo::new(move |_| !choices.is_empty() && !choices.contains(&value()));
    let write = move |event| set(event_target_value(&event));
    let field = move || {
        let (name, choices) = (name.clone(), option.get_value().choices);
        if choices.is_empty() || is_wrong.get() {
            let is_invalid = is_wrong.get().then_some("true");
            view! { {name} <input type="text" size="7" aria-invalid=is_invalid prop:value=value on:change=write /> }
                .into_any()
        } else if choices == ["true", "false"] {
            let switch = move |event| set(event_target_checked(&event).to_string());
            view! { <input type="checkbox" prop:checked=move || value() == "true" on:change=switch /> {name} }
                .into_any()
        } else {
            let choice = move |text: String| {
                let label = text.clone();
                view! { <option prop:selected=move || text == value()>{label}</option> }
            };
            view! { {name} <select on:change=write>{choices.into_iter().map(choice).collect_view()}</select> }
                .into_any()
        }
    };
    view! { <label title=summary>{field}</label> }
}
