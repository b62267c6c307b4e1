//! Line icons, each one path on a grid of 16.

use leptos::prelude::*;

use crate::browser::Tag;

pub const BINARY: &str = "M3 2.5h3v4.5H3zM10 3.3l1.5-.8V7M3 9.8L4.5 9v4.5M10 9h3v4.5h-3z";
pub const BOOK: &str = "M8 4c-1.5-1-3.5-1.3-6-1v9.5c2.5-.3 4.5 0 6 1 1.5-1 3.5-1.3 6-1V3c-2.5-.3-4.5 0-6 1zv9.5";
pub const BUG: &str = "M5 6h6v4.5a3 3 0 01-6 0zM6 6V4.5a2 2 0 014 0V6M2 9h3M11 9h3M2.8 4.8L5 6.5M13.2 4.8L11 6.5M2.8 13.5l2.4-1.8M13.2 13.5l-2.4-1.8";
pub const CHECK: &str = "M3 8.5l3.5 3.5L13 4.5";
pub const CHEVRON: &str = "M4 6l4 4 4-4";
pub const CLOSE: &str = "M4 4l8 8M12 4l-8 8";
pub const COPY: &str = "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3";
pub const DOWN: &str = "M8 3v10M4 9l4 4 4-4";
pub const DOWNLOAD: &str = "M8 2v8M4.5 7L8 10.5 11.5 7M3 13.5h10";
pub const EXTERNAL: &str = "M9.5 2.5h4v4M13.5 2.5l-6 6M11.5 9.5v4h-9v-9h4";
pub const FILES: &str = "M3.5 2h6l3 3v9h-9zM9 2v3.5h3.5";
pub const FOLDER: &str = "M2 3.5h4l1.5 2H14V13H2z";
pub const LINK: &str =
    "M6 10l4-4M7 4.5l1.2-1.2a3.18 3.18 0 014.5 4.5L11.5 9M9 11.5l-1.2 1.2a3.18 3.18 0 01-4.5-4.5L4.5 7";
pub const NEXT: &str = "M6 3l5 5-5 5";
pub const ONE_COLUMN: &str = "M2.5 2.5h11v11h-11zM5.5 6h5M8 8v3.5M6.2 9.8h3.6";
pub const PAUSE: &str = "M5.5 3v10M10.5 3v10";
pub const PENCIL: &str = "M2.5 13.5l.7-3.2 8-8 2.5 2.5-8 8zM9.5 4L12 6.5";
pub const PLAY: &str = "M4.5 2.8L13 8l-8.5 5.2z";
pub const PLUS: &str = "M8 3v10M3 8h10";
pub const PRESENT: &str = "M2 2.5h12v8H2zM8 10.5V12M5 14l3-2 3 2";
pub const PREVIOUS: &str = "M10 3L5 8l5 5";
pub const QUESTION: &str = "M5.3 5.5a2.7 2.7 0 114 2.4C8.5 8.4 8 9 8 10M8 13v.1";
pub const SHARE: &str = "M8 10V2M5 4.5L8 1.8l3 2.7M3 8v5.5h10V8";
pub const SHRINK: &str = "M2 2l4.5 4.5M6.5 3v3.5H3M14 14L9.5 9.5M9.5 13V9.5H13";
pub const SIDEBAR: &str = "M2 3h12v10H2zM6.2 3v10";
pub const SLIDERS: &str = "M2 4.5h12M2 11.5h12M10.5 2.5v4M5.5 9.5v4";
pub const STORED: &str = "M8 1.8a6.2 6.2 0 100 12.4A6.2 6.2 0 008 1.8zM8 4.8v6M5.5 8.5L8 11l2.5-2.5";
pub const THEME: &str = "M13.5 9.5a5.8 5.8 0 11-7-7 4.95 4.95 0 007 7z";
pub const TRASH: &str = "M2.5 4h11M6 4V2.5h4V4M4 4l.6 9.5h6.8L12 4";
pub const UNDO: &str = "M5.5 2.5l-3 3 3 3M2.5 5.5h7a4 4 0 010 8H6";
pub const UNEQUAL: &str = "M3 6h10M3 10h10M10.5 2.5l-5 11";
pub const UP: &str = "M8 13V3M4 7l4-4 4 4";
pub const UNFOLD: &str = "M5 5.5l3-3 3 3M5 10.5l3 3 3-3";

#[component]
pub fn Icon(#[prop(into)] path: Signal<&'static str>) -> impl IntoView {
    view! {
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d=move || path.get() />
        </svg>
    }
}

/// The same, for content that is drawn in bulk.
pub fn tag(path: &'static str) -> Tag {
    Tag::of("svg", "icon")
        .with("viewBox", "0 0 16 16")
        .with("aria-hidden", true)
        .child(Tag::new("path").with("d", path))
}
