//! The bridge from Leptos's views to content that is drawn in bulk.

use leptos::html::Div;
use leptos::prelude::*;

use crate::browser::{Tag, draw};

/// A `<div>` that holds `content`, and is drawn again whenever a signal that this reads changes.
#[component]
pub fn Drawn(content: Box<dyn Fn() -> Vec<Tag>>) -> impl IntoView {
    let node = NodeRef::<Div>::new();
    Effect::new(move || {
        if let Some(node) = node.get() {
            draw(&node, content());
        }
    });
    view! { <div node_ref=node /> }
}
