//! The scrolling frame of a list that draws only a window of its rows.

use leptos::prelude::*;

use crate::browser::Scroller;

/// Puts spacers for the rows that are not drawn around `children`, whose rows must carry `data-row`.
#[component]
pub fn Windowed(scroller: Scroller, label: &'static str, children: Children) -> impl IntoView {
    let extent = scroller.extent;
    view! {
        <div
            class="windowed"
            role="group"
            aria-label=label
            tabindex="0"
            node_ref=scroller.node
            on:scroll=move |_| scroller.scrolled()
        >
            {move || spacer(0, extent.get().first)}
            {children()}
            {move || spacer(extent.get().end(), extent.get().total - extent.get().end())}
        </div>
    }
}

fn spacer(first: u32, rows: u32) -> impl IntoView {
    view! { <div class="spacer" data-row=first data-rows=rows style=("--rows", rows.to_string()) /> }
}
