//! A border between regions of a grid, which the pointer or the arrow keys move.

use leptos::html::Main;
use leptos::prelude::*;
use web_sys::{Element, HtmlElement, KeyboardEvent, PointerEvent};

/// What a splitter divides the grid into.
#[derive(Clone, Copy)]
pub enum Axis {
    Columns,
    Rows,
}

const LEAST: f64 = 15.0;
const MOST: f64 = 85.0;

/// Keeps `--first-column` or `--first-row` of the grid `of` at a percentage.
#[component]
pub fn Splitter(of: NodeRef<Main>, axis: Axis, initial: f64, label: &'static str) -> impl IntoView {
    let (property, orientation) = match axis {
        Axis::Columns => ("--first-column", "vertical"),
        Axis::Rows => ("--first-row", "horizontal"),
    };
    let percent = RwSignal::new(initial);
    let move_to = move |to: f64| percent.set(to.clamp(LEAST, MOST));
    Effect::new(move || {
        if let Some(grid) = of.get() {
            _ = HtmlElement::style(&grid).set_property(property, &format!("{}%", percent.get()));
        }
    });

    let grab = |event: PointerEvent| {
        event.prevent_default();
        _ = event_target::<Element>(&event).set_pointer_capture(event.pointer_id());
    };
    let drag = move |event: PointerEvent| {
        let is_held = event_target::<Element>(&event).has_pointer_capture(event.pointer_id());
        let Some(grid) = of.get_untracked().filter(|_| is_held) else { return };
        let bounds = grid.get_bounding_client_rect();
        move_to(match axis {
            Axis::Columns => (f64::from(event.client_x()) - bounds.left()) / bounds.width() * 100.0,
            Axis::Rows => (f64::from(event.client_y()) - bounds.top()) / bounds.height() * 100.0,
        });
    };
    let nudge = move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => move_to(percent.get_untracked() - 4.0),
        "ArrowRight" | "ArrowDown" => move_to(percent.get_untracked() + 4.0),
        _ => {}
    };
    view! {
        <div
            class="splitter"
            role="separator"
            tabindex="0"
            aria-label=label
            aria-orientation=orientation
            aria-valuenow=move || percent.get() as u32
            on:pointerdown=grab
            on:pointermove=drag
            on:keydown=nudge
        />
    }
}
