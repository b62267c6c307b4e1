//! A border between two regions, which the pointer or the arrow keys move.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent, PointerEvent};

/// What a splitter divides its parent into.
#[derive(Clone, Copy)]
pub enum Axis {
    Columns,
    Rows,
}

/// In percent of the parent.
const LEAST: i32 = 10;
const MOST: i32 = 90;
const NUDGE: i32 = 4;

/// Keeps the parent's custom property `--NAME` at `position`, which is how far along the parent the border lies, in
/// percent. While `position` is empty, as after a double click or Enter, the style sheet places the border.
#[component]
pub fn Splitter(name: &'static str, axis: Axis, position: RwSignal<String>, label: &'static str) -> impl IntoView {
    let node = NodeRef::<Div>::new();
    let percent_at = move |x: f64, y: f64| {
        let parent = node.get_untracked()?.parent_element()?.get_bounding_client_rect();
        let fraction = match axis {
            Axis::Columns => (x - parent.left()) / parent.width(),
            Axis::Rows => (y - parent.top()) / parent.height(),
        };
        Some((fraction * 100.0).round() as i32)
    };
    let measured = move || {
        let border = node.get_untracked()?.get_bounding_client_rect();
        percent_at(border.left(), border.top())
    };
    let move_to = move |percent: Option<i32>| {
        if let Some(percent) = percent {
            position.set(percent.clamp(LEAST, MOST).to_string());
        }
    };
    let announce = move || {
        let percent = measured().unwrap_or(0).to_string();
        _ = node.get_untracked().map(|node| node.set_attribute("aria-valuenow", &percent));
    };
    Effect::new(move || {
        let Some(parent) = node.get().and_then(|node| node.parent_element()) else { return };
        let percent = position.read().parse::<i32>().map(|percent| format!("{}%", percent.clamp(LEAST, MOST)));
        let style = HtmlElement::style(parent.unchecked_ref());
        _ = style.set_property(&["--", name].concat(), &percent.unwrap_or_default());
        announce();
    });

    let grab = move |event: PointerEvent| {
        event.prevent_default();
        _ = node.get_untracked().map(|node| node.set_pointer_capture(event.pointer_id()));
    };
    let drag = move |event: PointerEvent| {
        if node.get_untracked().is_some_and(|node| node.has_pointer_capture(event.pointer_id())) {
            move_to(percent_at(event.client_x().into(), event.client_y().into()));
        }
    };
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => move_to(measured().map(|percent| percent - NUDGE)),
        "ArrowRight" | "ArrowDown" => move_to(measured().map(|percent| percent + NUDGE)),
        "Enter" => position.set(String::new()),
        _ => {}
    };
    view! {
        <div
            node_ref=node
            class="splitter"
            data-name=name
            role="separator"
            tabindex="0"
            aria-label=label
            aria-orientation=if matches!(axis, Axis::Columns) { "vertical" } else { "horizontal" }
            on:focus=move |_| announce()
            on:pointerdown=grab
            on:pointermove=drag
            on:dblclick=move |_| position.set(String::new())
            on:keydown=nudge
        />
    }
}
