//! Small wrappers of what the browser offers. They know nothing of the page's state or layout.

pub mod database;
mod delay;
mod drawing;
pub mod files;
pub mod glue;
pub mod history;
mod scroller;
mod size_watch;
pub mod storage;
mod turns;
mod worker;

pub use delay::Delay;
pub use drawing::{Tag, classes, draw};
pub use scroller::{Extent, Scroller, Sought};
pub use turns::{Turn, Turns};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Element, Event};
pub use worker::{Worker, WorkerEvent};

/// Puts `text` on the clipboard, and tells whether the browser allowed it.
pub async fn copy(text: &str) -> bool {
    let clipboard = leptos::prelude::window().navigator().clipboard();
    // Pages that are not served securely have no clipboard at all.
    !clipboard.is_undefined() && JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

/// The nearest element that matches `selector`, from the target of `event` outwards.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// The number in an attribute of `element`.
pub fn number_in(element: &Element, attribute: &str) -> Option<u32> {
    element.get_attribute(attribute)?.parse().ok()
}

/// The number in `attribute` of the nearest element that has one, from the target of `event` outwards.
pub fn closest_number(event: &Event, attribute: &str) -> Option<u32> {
    number_in(&closest(event, &format!("[{attribute}]"))?, attribute)
}

/// Gives `element` the focus once the changes that are under way have been drawn.
pub fn focus_after_drawing(element: Element) {
    leptos::prelude::request_animation_frame(move || _ = element.unchecked_into::<web_sys::HtmlElement>().focus());
}

/// Whether the focus is in an element that matches `selector`.
pub fn has_focus_in(selector: &str) -> bool {
    leptos::prelude::document().active_element().is_some_and(|it| it.closest(selector).is_ok_and(|it| it.is_some()))
}

/// The elements in `parent` that match `selector`.
pub fn select_all(parent: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = parent.query_selector_all(selector).expect("the selector is valid");
    (0..found.length()).filter_map(move |index| Some(found.get(index)?.unchecked_into()))
}

/// The message of something that JavaScript threw.
pub fn describe(error: JsValue) -> String {
    error.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{error:?}"), |error| error.message().into())
}
