//! A modal dialog, whose content is made afresh each time that it opens.

use leptos::html;
use leptos::prelude::*;

use super::{IconButton, icon};

#[component]
pub fn Dialog(title: &'static str, is_open: RwSignal<bool>, children: ChildrenFn) -> impl IntoView {
    let node = NodeRef::<html::Dialog>::new();
    Effect::new(move || match node.get() {
        Some(dialog) if is_open.get() => _ = dialog.show_modal(),
        Some(dialog) => dialog.close(),
        None => {}
    });
    // The content covers the whole dialog, so a press on the dialog itself is one on its backdrop.
    let close_from_backdrop = move |event: web_sys::PointerEvent| {
        if event.target() == node.get_untracked().map(Into::into) {
            is_open.set(false);
        }
    };
    view! {
        <dialog node_ref=node aria-label=title on:close=move |_| is_open.set(false) on:pointerdown=close_from_backdrop>
            <div class="dialog-heading">
                <h2>{title}</h2>
                <IconButton icon=icon::CLOSE label="Close" press=move || is_open.set(false) />
            </div>
            <div class="dialog-body">{move || is_open.get().then(|| children())}</div>
        </dialog>
    }
}
