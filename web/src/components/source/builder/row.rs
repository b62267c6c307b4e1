//! One pass in the builder, with its options.

use backview::playground::{OptionTerm, PassTerm};
use leptos::prelude::*;

use super::passes::Passes;
use crate::browser::focus_after_drawing;
use crate::components::widgets::{IconButton, Sentence, icon};

#[component]
pub fn PassRow(passes: Passes, key: u32, term: Memo<Option<PassTerm>>) -> impl IntoView {
    let name = untrack(|| passes.find(key)).map(|pass| pass.name).unwrap_or_default();
    let is_on = move || passes.find(key).is_some_and(|pass| !pass.is_off);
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
        </li>
    }
}

/// An option at its default is left out of the text.
#[component]
fn OptionField(passes: Passes, key: u32, option: OptionTerm) -> impl IntoView {
    let option = StoredValue::new(option);
    let value = move || {
        let OptionTerm { name, default, .. } = option.get_value();
        let given = passes.find(key).and_then(|pass| pass.options.into_iter().rfind(|(given, _)| *given == name));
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
    let field = if choices == ["true", "false"] {
        let is_set = move || !matches!(value().as_str(), "false" | "0");
        let switch = move |event| set(event_target_checked(&event).to_string());
        view! { <input type="checkbox" prop:checked=is_set on:change=switch /> {name} }.into_any()
    } else if choices.is_empty() {
        view! { {name} <input type="text" size="5" prop:value=value on:change=move |event| set(event_target_value(&event)) /> }.into_any()
    } else {
        let choice = move |text: String| view! { <option selected={text == untrack(value)}>{text.clone()}</option> };
        let choose = move |event| set(event_target_value(&event));
        view! { {name} <select on:change=choose>{choices.into_iter().map(choice).collect_view()}</select> }.into_any()
    };
    view! { <label title=summary>{field}</label> }
}
