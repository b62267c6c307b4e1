//! Types and attributes of unknown dialects. Their bodies are any text with balanced brackets.

use super::Parser;
use crate::ir::{Opaque, Part, Result, Span, ensure, error, msg};
use crate::syntax::{TokenKind, is_odd_space, is_word, token_at};

impl Parser<'_> {
    /// `#dialect.name`, `#dialect.name<...>` or `#dialect<...>`, or the same with `!`.
    pub(super) fn opaque(&mut self) -> Result<Opaque> {
        let token = self.advance();
        let written = &token.text[1..];
        let (dialect, name) = written.split_once('.').unwrap_or((written, ""));
        ensure!(is_word(dialect), "`{}` cannot be the name of a dialect", dialect);
        let mut opaque = Opaque { dialect: self.ir.name(dialect), text: name.to_owned(), embedded: Vec::new() };
        if self.at("<") && self.token.start == token.span().end {
            let (open, close) = if written.contains('.') { ("<", ">") } else { ("", "") };
            opaque.text.push_str(open);
            self.opaque_body(&mut opaque)?;
            opaque.text.push_str(close);
        }
        Ok(opaque)
    }

    /// Adds what stands between the next token, a `<`, and its partner.
    pub(super) fn opaque_body(&mut self, opaque: &mut Opaque) -> Result {
        let text = self.text;
        let mut open = vec![self.token.start as usize];
        let mut copied = open[0] + 1;
        let mut offset = copied;
        while let Some(&opening) = open.last() {
            let (start, opener) = (offset, &text[opening..=opening]);
            offset += 1;
            match text.as_bytes()[start..] {
                [] => return Err(error!("this `{}` is never closed", opener).at(byte_at(opening))),
                [b'-', b'>', ..] => offset += 1,
                [b'<' | b'[' | b'(' | b'{', ..] => open.push(start),
                [b'>' | b']' | b')' | b'}', ..] => {
                    let closer = &text[start..offset];
                    if !matches!((opener, closer), ("<", ">") | ("[", "]") | ("(", ")") | ("{", "}")) {
                        let mismatch = error!("this `{}` cannot close a `{}`", closer, opener).at(byte_at(start));
                        return Err(mismatch.note(byte_at(opening), msg!("opened here")));
                    }
                    open.pop();
                }
                [b'"' | b'#' | b'!' | b'@' | b'_' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
                    self.token = token_at(text, start);
                    // A name may end in the dash of an arrow.
                    offset = offset.max(start + self.token.text.trim_end_matches('-').len());
                    if let Some(part) = self.embedded_part()? {
                        opaque.text.push_str(&text[copied..start]);
                        opaque.embedded.push((opaque.text.len(), part));
                        (copied, offset) = (self.consumed as usize, self.consumed as usize);
                    }
                }
                [b'\r' | 0xC2..=0xFF, ..] if let Some((length, plain)) = tidied(&text[start..]) => {
                    opaque.text.extend([&text[copied..start], plain]);
                    (copied, offset) = (start + length, start + length);
                }
                _ => {}
            }
        }
        opaque.text.push_str(&text[copied..offset - 1]);
        self.resume_at(offset as u32);
        Ok(())
    }

    /// Reads what starts here if its spelling refers to the rest of the file.
    fn embedded_part(&mut self) -> Result<Option<Part>> {
        if self.at_kind(TokenKind::OpenString) {
            return Err(self.expected("a string"));
        }
        if self.at_defined_alias() {
            return self.nested(Self::alias).map(Some);
        }
        // The dialect may mean something else by these words, and then they stay text.
        let may_be_builtin = self.at("distinct") || self.at("dense_resource");
        Ok(may_be_builtin.then(|| self.attr().ok()).flatten().map(Part::Attr))
    }
}

/// The length of the line ending or the odd space that `text` starts with, and what a clean file has there.
fn tidied(text: &str) -> Option<(usize, &'static str)> {
    match text.chars().next()? {
        '\r' => Some((1, if text.starts_with("\r\n") { "" } else { "\n" })),
        letter => is_odd_space(letter).then(|| (letter.len_utf8(), if letter.is_whitespace() { " " } else { "" })),
    }
}

fn byte_at(offset: usize) -> Span {
    Span { start: offset as u32, end: offset as u32 + 1 }
}
