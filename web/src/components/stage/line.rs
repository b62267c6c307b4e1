//! One line of IR in a pane.

use backview::playground::{Change, Line, Role, Token};
use leptos::prelude::*;

use super::panes::RowPlace;
use crate::state::{App, Focus};

/// Without a line, this is the gap that faces an added or a removed one.
#[component]
pub fn LineView(line: Option<Line>, place: RowPlace) -> impl IntoView {
    let Focus { lit_value, lit_ops, inspected, .. } = App::get().focus;
    let track = ("--track", place.track.to_string());
    let Some(Line { number, tokens, change, op, label }) = line else {
        return view! { <div class="line gap" style=track /> }.into_any();
    };
    let change = change.map(word_for);
    let is_lit = move || op.is_some_and(|op| lit_ops.read().contains(&op));
    let is_inspected = move || op.is_some() && inspected.get().map(|(inspected, _)| inspected) == op;
    let indent = tokens.first().map_or(0, |token| token.text.len() - token.text.trim_start().len());
    view! {
        <div class="line" class:lit-op=is_lit class:inspected=is_inspected data-change=change data-op=op data-row=place.index style=track>
            <span class="line-number" data-number=number aria-hidden="true" />
            <span class="sign" role=change.map(|_| "img") aria-label=change />
            <code style=("--indent", indent.to_string())>
                {tokens.into_iter().map(|token| token_view(token, lit_value)).collect_view()}
                {label.map(|label| view! { " " <span class="label">{label}</span> })}
            </code>
        </div>
    }
    .into_any()
}

/// A function rather than a component, and as plain as each token allows: a window has thousands.
fn token_view(token: Token, lit_value: RwSignal<Option<u32>>) -> AnyView {
    let Token { text, role, value, changed } = token;
    let class = if changed { format!("{} differs", class_for(role)) } else { class_for(role).to_owned() };
    match value {
        Some(id) => {
            let is_lit = move || lit_value.get() == Some(id);
            view! { <span class=class class:lit=is_lit data-value=id>{text}</span> }.into_any()
        }
        None if role == Role::Plain && !changed => text.into_any(),
        None => view! { <span class=class>{text}</span> }.into_any(),
    }
}

pub fn word_for(change: Change) -> &'static str {
    match change {
        Change::Added => "added",
        Change::Removed => "removed",
        Change::Changed => "changed",
        Change::Moved => "moved",
    }
}

/// The classes of `syntax.css`, which the editor shares.
fn class_for(role: Role) -> &'static str {
    match role {
        Role::Plain => "",
        Role::Op => "ir-op",
        Role::Keyword => "ir-keyword",
        Role::Definition => "ir-value ir-definition",
        Role::Use => "ir-value",
        Role::Block => "ir-block",
        Role::Symbol => "ir-symbol",
        Role::Type => "ir-type",
        Role::Attribute => "ir-attribute",
        Role::Literal => "ir-literal",
        Role::Comment => "ir-comment",
    }
}
