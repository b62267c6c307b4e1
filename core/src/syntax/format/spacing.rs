//! Where ODS puts spaces. That depends on the format alone, so an element that prints nothing keeps its space.

use super::notation::Whitespace;

/// An element of a compiled format, and whether a space is printed before it.
pub(super) struct Spaced<E> {
    pub has_space: bool,
    pub element: E,
}

/// What came last, as the compiler goes through a format from left to right, into both branches of each group.
#[derive(Clone, Copy, Default)]
pub(super) struct Spacing {
    /// An opening bracket or a white space literal came last.
    is_space_suppressed: bool,
    is_after_punctuation: bool,
}

/// Each method notes the next element, and says whether a space goes before it.
impl Spacing {
    pub fn literal(&mut self, text: &str) -> bool {
        let hugs_previous = match text {
            ">" | ")" | "}" | "]" | "," => true,
            "<" | "(" | "{" | "[" => !self.is_after_punctuation,
            _ => false,
        };
        let has_space = !self.is_space_suppressed && !hugs_previous;
        self.is_space_suppressed = matches!(text, "<" | "(" | "{" | "[");
        self.is_after_punctuation = !text.starts_with(|first: char| first == '_' || first.is_ascii_alphabetic());
        has_space
    }

    pub fn whitespace(&mut self, whitespace: Whitespace) -> bool {
        if whitespace != Whitespace::Newline {
            *self = Spacing { is_space_suppressed: true, is_after_punctuation: whitespace == Whitespace::None };
        }
        whitespace == Whitespace::Space
    }

    /// A variable, or a directive other than a dictionary.
    pub fn variable(&mut self) -> bool {
        let Spacing { is_space_suppressed, is_after_punctuation } = std::mem::take(self);
        !(is_space_suppressed && is_after_punctuation)
    }

    /// A dictionary prints its own space, if it prints anything.
    pub fn dictionary(&mut self) -> bool {
        self.is_after_punctuation = false;
        false
    }
}
