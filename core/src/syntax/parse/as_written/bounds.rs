//! Where an op of unknown syntax ends, and which of its braces hold regions.
//!
//! In doubt, the text goes on: two ops that are kept as one still print as they were written.

use super::Draft;
use crate::ir::{Result, error, suggest};
use crate::syntax::{Parser, Token, TokenKind, token_at, tokens_from};

/// After one of these, a line break does not end an op.
const CONTINUATIONS: [&str; 4] = [",", ":", "->", "="];

impl<'a> Parser<'a> {
    /// Whether the op has ended before the next token. Its location, if it has one, is consumed.
    #[inline(never)]
    pub(super) fn ends_op(&mut self, draft: &mut Draft<'a>) -> Result<bool> {
        if draft.depth > 0 {
            let opener = draft.brackets.iter().rfind(|bracket| bracket.text != "<");
            return match opener.filter(|_| self.at_kind(TokenKind::End)) {
                Some(opener) => Err(error!("this `{}` is never closed", opener.text).at(opener.span())),
                None => Ok(false),
            };
        }
        if self.at("loc") && self.peek_second().text == "(" {
            let start = (self.consumed, self.token);
            let location = self.trailing_location()?;
            if self.starts_something_else(draft) {
                draft.loc = location;
                return Ok(true);
            }
            (self.consumed, self.token) = start;
            return Ok(false);
        }
        Ok(self.starts_something_else(draft))
    }

    fn starts_something_else(&self, draft: &mut Draft<'a>) -> bool {
        let (token, is_new_line) = (self.token, self.starts_line());
        let is_free = !CONTINUATIONS.contains(&draft.previous.text);
        match token.kind {
            TokenKind::End => true,
            TokenKind::Punctuation => matches!(token.text, "}" | "{-#"),
            TokenKind::Value => {
                (is_new_line || is_free)
                    && self.op_name_after_results(token).is_some_and(|name| is_new_line || name.text.contains('.'))
            }
            TokenKind::Block => is_new_line && is_free && self.is_label(token),
            TokenKind::Hash | TokenKind::Bang => is_new_line && self.peek_second().text == "=",
            TokenKind::String => is_free && self.peek_second().text == "(" && is_new_line,
            TokenKind::Word if !is_free || self.peek_second().text == "=" => false,
            TokenKind::Word if token.text.contains('.') => is_new_line || self.registry.op(token.text).is_some(),
            TokenKind::Word if is_new_line => self.is_short_op_name(draft),
            TokenKind::Word => token.text == "return" && draft.outer_dialect == "func",
            _ => false,
        }
    }

    /// Whether the word that starts a line, and has no dot, is an op and not a keyword of the op before it.
    fn is_short_op_name(&self, draft: &mut Draft<'a>) -> bool {
        let (word, space) = (self.token.text, self.space_before());
        let indent = space.rsplit(['\n', '\r']).next().unwrap_or_default().len();
        // A `return` with a slip in it must not vanish into the op above.
        matches!(word, "return" | "yield")
            || self.registry.op(&[draft.outer_dialect, word].join(".")).is_some()
                && (indent <= self.indent_of(draft) || self.peek_second().kind == TokenKind::Symbol)
            || suggest(word, ["return"]).is_some() && indent <= self.indent_of(draft)
    }

    /// Whether `block` starts `^bb1:` or `^bb1(...):`.
    fn is_label(&self, block: Token) -> bool {
        let mut depth = 0;
        let mut tokens = tokens_from(self.text, block.span().end as usize).skip_while(|token| {
            let was_inside = depth > 0;
            depth += i32::from(token.text == "(") - i32::from(token.text == ")");
            was_inside || depth > 0
        });
        tokens.next().is_some_and(|token| token.text == ":")
    }

    /// Whether the `{` that is next starts a region, and not a dictionary or a list.
    #[inline(never)]
    pub(super) fn opens_region(&self, draft: &Draft<'a>) -> bool {
        if matches!(draft.previous.text, "attributes" | "<") {
            return false;
        }
        let first = self.peek_second();
        let second = token_at(self.text, first.span().end as usize);
        let awaits_region = || draft.depth == 0 && draft.open_names().next().is_some();
        match (first.kind, second.text) {
            (TokenKind::Block, _) => self.is_label(first),
            (TokenKind::Value, _) => self.op_name_after_results(first).is_some(),
            (TokenKind::String, opener) => opener == "(",
            (TokenKind::Word, "=" | ",") => false,
            // `{hivm.is_distributed}` is a dictionary, and `{ gpu.terminator }` is a region.
            (TokenKind::Word, "}") => {
                let last_word = first.text.rsplit(['.', '_']).next().unwrap_or_default();
                let has_own_line = self.text[self.here().end as usize..first.start as usize].contains(['\n', '\r']);
                draft.depth == 0
                    && (matches!(last_word, "return" | "yield" | "terminator")
                        || first.text.contains('.') && (has_own_line || awaits_region()))
            }
            (TokenKind::Word, _) => {
                first.text.contains('.') || matches!(first.text, "return" | "yield") || awaits_region()
            }
            _ => first.text == "}" && awaits_region(),
        }
    }

    /// The spaces and comments before the next token.
    pub(super) fn space_before(&self) -> &'a str {
        &self.text[self.consumed as usize..self.token.start as usize]
    }

    pub(super) fn indent_of(&self, draft: &mut Draft<'a>) -> usize {
        /// How far back the start of a line is looked for.
        const LONGEST_LINE: usize = 1 << 12;
        *draft.indent.get_or_insert_with(|| {
            let before = &self.text.as_bytes()[..draft.name.start as usize];
            let near = &before[before.len().saturating_sub(LONGEST_LINE)..];
            let line = &near[memchr::memrchr2(b'\n', b'\r', near).map_or(0, |newline| newline + 1)..];
            line.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
        })
    }
}
