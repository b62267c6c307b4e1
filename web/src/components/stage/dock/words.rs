//! Text that the views of the dock have in common.

use leptos::prelude::*;

pub const PENDING: &str = "Working it out…";

/// The width of a character in the pictures, whose type is monospaced and 12 units high.
const CHARACTER: f64 = 7.25;

pub fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER
}

/// At most `most` characters of `text`, the last an ellipsis if it was cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most { text.to_owned() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// What stands in a view that has nothing to draw.
pub fn empty(text: &'static str) -> AnyView {
    view! { <p class="hint">{text}</p> }.into_any()
}
