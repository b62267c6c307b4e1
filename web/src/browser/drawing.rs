//! Drawing many elements at once.
//!
//! A Leptos view crosses from wasm to the browser several times for each element, which is too slow for the thousands
//! that one step replaces. A list of [`Tag`]s crosses once, as JSON, and `web/glue/draw.ts` changes what differs.

use std::fmt::Display;

use web_sys::Element;

use super::glue;

/// An element, with its attributes and its content.
pub struct Tag {
    /// `["name",{"attribute":"value"`, so far.
    head: String,
    /// The children's JSON, with commas between.
    children: String,
}

/// Makes `tags` the content of `parent`, which nothing else may draw in.
pub fn draw(parent: &Element, tags: Vec<Tag>) {
    glue::draw(parent, &format!("[{}]", Tag::new("").children(tags).children));
}

impl Tag {
    pub fn new(name: &'static str) -> Tag {
        Tag { head: ["[\"", name, "\",{"].concat(), children: String::new() }
    }

    /// An element with a class, which most have.
    pub fn of(name: &'static str, class: &str) -> Tag {
        Tag::new(name).with_text("class", class)
    }

    pub fn with(self, attribute: &'static str, value: impl Display) -> Tag {
        self.with_text(attribute, &value.to_string())
    }

    /// Leaves the attribute out if there is no value.
    pub fn maybe(self, attribute: &'static str, value: Option<impl Display>) -> Tag {
        value.into_iter().fold(self, |tag, value| tag.with(attribute, value))
    }

    pub fn text(mut self, text: &str) -> Tag {
        self.next_child().push_str(&quoted(text));
        self
    }

    pub fn child(mut self, child: Tag) -> Tag {
        self.next_child().extend([&child.head, "},[", &child.children, "]]"]);
        self
    }

    pub fn children(self, children: impl IntoIterator<Item = Tag>) -> Tag {
        children.into_iter().fold(self, Tag::child)
    }

    fn with_text(mut self, attribute: &'static str, value: &str) -> Tag {
        let opening = if self.head.ends_with('{') { "\"" } else { ",\"" };
        self.head.extend([opening, attribute, "\":", &quoted(value)]);
        self
    }

    fn next_child(&mut self) -> &mut String {
        if !self.children.is_empty() {
            self.children.push(',');
        }
        &mut self.children
    }
}

/// `always`, and those of the other classes whose condition holds.
pub fn classes(always: &str, others: &[(&str, bool)]) -> String {
    others.iter().filter(|(_, holds)| *holds).fold(always.to_owned(), |all, (class, _)| all + " " + class)
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("every string has a spelling")
}
