//! One line of IR in a pane.

use std::ops::Range;

use backview::playground::Side;
use backview::playground::page::{Change, Line, Role, Token};

use crate::browser::{Tag, classes};

/// What the user is pointing at or has picked.
pub struct Lights {
    pub value: Option<u32>,
    pub ops: Vec<u32>,
    pub inspected: Option<u32>,
    /// The rows of the change that the user has walked to.
    pub hunk: Range<u32>,
    /// The rows whose attribute lists the user has opened.
    pub spelt_out: Vec<u32>,
}

/// Where a row is: among all rows, and in the grid of those that are drawn, where the first is 1.
#[derive(Clone, Copy)]
pub struct RowPlace {
    pub index: u32,
    pub track: u32,
}

impl RowPlace {
    fn style(self) -> String {
        format!("--track:{}", self.track)
    }
}

/// Without a line, this is the gap that faces an added or a removed one.
pub fn line(line: Option<&Line>, place: RowPlace, lights: &Lights) -> Tag {
    let Some(Line { number, tokens, change, op, label, hint }) = line else {
        return Tag::of("div", "line gap").with("data-row", place.index).with("style", place.style());
    };
    let indent = tokens.first().map_or(0, |token| token.text.len() - token.text.trim_start().len());
    let mut code = Tag::new("code").with("style", format_args!("--indent:{indent}"));
    for run in tokens.chunk_by(|one, next| one.is_folded == next.is_folded) {
        code = if run[0].is_folded && !lights.spelt_out.contains(&place.index) {
            let text: String = run.iter().map(|token| token.text.as_str()).collect();
            code.child(Tag::of("span", "attributes").with("title", &text).text(&text))
        } else {
            run.iter().fold(code, |code, token| add_token(code, token, lights))
        };
    }
    if let Some(label) = label {
        code = code.text(" ").child(Tag::of("span", "label").text(label));
    }
    let change = change.map(word_for);
    let states = [
        ("lit-op", op.is_some_and(|op| lights.ops.contains(&op))),
        ("inspected", op.is_some() && *op == lights.inspected),
        ("current-change", lights.hunk.contains(&place.index)),
    ];
    Tag::of("div", &classes("line", &states))
        .maybe("data-change", change)
        .maybe("data-label", label.as_ref())
        .maybe("title", hint.as_ref())
        .maybe("data-op", *op)
        .with("data-row", place.index)
        .with("style", place.style())
        .child(Tag::of("span", "line-number").with("data-number", number).with("aria-hidden", true))
        .child(Tag::of("span", "sign").maybe("role", change.map(|_| "img")).maybe("aria-label", change))
        .child(code)
}

/// As plain as each token allows: a window has thousands.
fn add_token(code: Tag, token: &Token, lights: &Lights) -> Tag {
    let &Token { ref text, role, value, changed, .. } = token;
    if role == Role::Plain && !changed {
        return code.text(text);
    }
    let class = classes(class_for(role), &[("differs", changed), ("lit", value.is_some() && value == lights.value)]);
    code.child(Tag::of("span", &class).maybe("data-value", value).text(text))
}

pub fn side_word(side: Side) -> &'static str {
    match side {
        Side::Before => "before",
        Side::After => "after",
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
