//! Words for people to read.

use leptos::prelude::*;

/// Plain text, a paragraph a line, with whatever stands between backticks set as code. It is never read as markup.
#[component]
pub fn Prose(text: String) -> impl IntoView {
    text.lines().filter(|line| !line.trim().is_empty()).map(|line| view! { <p>{with_code(line)}</p> }).collect_view()
}

/// As [`Prose`], within a line.
#[component]
pub fn Sentence(text: String) -> impl IntoView {
    with_code(&text)
}

fn with_code(line: &str) -> Vec<AnyView> {
    let mut pieces = Vec::new();
    let mut rest = line;
    while let Some((text, after)) = rest.split_once('`')
        && let Some((code, after)) = after.split_once('`')
    {
        pieces.push(view! { {text.to_owned()} <code>{code.to_owned()}</code> }.into_any());
        rest = after;
    }
    pieces.push(rest.to_owned().into_any());
    pieces
}

/// "1 step", "2 steps".
pub fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
