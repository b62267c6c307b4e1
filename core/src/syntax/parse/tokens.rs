//! Reading single tokens and lists. Keywords and punctuation are both matched by their text.

use super::{Parser, hints};
use crate::ir::{Diagnostic, EnumDef, Message, Name, Result, Span, ensure, error, limits, msg, suggest};
use crate::syntax::lexer::read_token;
use crate::syntax::{Token, TokenKind, token_at};

impl<'a> Parser<'a> {
    /// The next token, without consuming it.
    pub fn peek(&self) -> Token<'a> {
        self.token
    }

    /// The token after the next.
    pub fn peek_second(&self) -> Token<'a> {
        token_at(self.text, self.token.span().end as usize)
    }

    /// The token after that.
    pub fn peek_third(&self) -> Token<'a> {
        token_at(self.text, self.peek_second().span().end as usize)
    }

    /// Runs `read`, and says whether it consumed anything. An error counts only if it did.
    pub fn attempt(&mut self, read: impl FnOnce(&mut Self) -> Result) -> Result<bool> {
        let start = self.token.start;
        let outcome = read(self);
        if self.token.start == start { Ok(false) } else { outcome.map(|()| true) }
    }

    #[inline]
    pub fn advance(&mut self) -> Token<'a> {
        let token = self.token;
        self.resume_at(token.span().end);
        token
    }

    /// Goes on from `offset`, which may be inside the next token, as after the `x` of `4xf32`.
    #[inline]
    pub fn resume_at(&mut self, offset: u32) {
        self.consumed = offset;
        read_token(self.text, offset as usize, &mut self.token);
    }

    /// The span of the next token.
    pub fn here(&self) -> Span {
        self.token.span()
    }

    /// From the start of `first` to the last consumed token.
    pub fn since(&self, first: Span) -> Span {
        Span { start: first.start, end: self.consumed.max(first.start) }
    }

    #[inline]
    pub fn at(&self, text: &str) -> bool {
        match (self.token.text.as_bytes(), text.as_bytes()) {
            // Most are punctuation, for which a call of `memcmp` would be the main cost.
            ([found], [wanted]) => found == wanted,
            (found, wanted) => found == wanted,
        }
    }

    pub fn at_kind(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Whether a line break comes before the next token.
    #[inline]
    pub(super) fn starts_line(&self) -> bool {
        self.text.as_bytes()[self.consumed as usize..self.token.start as usize]
            .iter()
            .any(|byte| b"\n\r".contains(byte))
    }

    #[inline]
    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.at(text);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    pub fn expect(&mut self, text: &str) -> Result {
        if self.eat(text) { Ok(()) } else { Err(self.expected_text(text)) }
    }

    #[cold]
    fn expected_text(&self, text: &str) -> Diagnostic {
        self.expected_message(msg!("`{}`", text))
    }

    /// Consumes a token of `kind`; `what` completes "expected ...".
    #[inline]
    pub fn expect_kind(&mut self, kind: TokenKind, what: &'static str) -> Result<Token<'a>> {
        if self.at_kind(kind) { Ok(self.advance()) } else { Err(self.expected(what)) }
    }

    /// "expected `what`, found" the next token.
    #[cold]
    pub fn expected(&self, what: &'static str) -> Diagnostic {
        self.expected_message(Message { template: what, args: Vec::new() })
    }

    pub fn expected_message(&self, what: Message) -> Diagnostic {
        let Token { kind, text, .. } = self.token;
        let end_of_last = Span { start: self.consumed.saturating_sub(1), end: self.consumed };
        match kind {
            TokenKind::OpenString => hints::open_string(self.token),
            TokenKind::Stray => hints::stray_character(self.token),
            TokenKind::End => error!("expected {}, found the end of the input", what).at(end_of_last),
            // A token that is missing at the end of a line is reported there, not on the next line.
            _ if self.consumed > 0 && self.starts_line() => {
                let found = error!("expected {} after this, found `{}`", what, text);
                found.at(end_of_last).note(self.here(), msg!("found here"))
            }
            _ => error!("expected {}, found `{}`", what, text).at(self.here()),
        }
    }

    /// Runs `inner` one level deeper, or refuses before the stack would.
    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == limits::NESTING {
            return Err(
                error!("this is nested more than {} levels deep, which is the limit", limits::NESTING).at(self.here())
            );
        }
        self.depth += 1;
        let outcome = inner(self);
        self.depth -= 1;
        outcome
    }

    /// One or more items with commas between them.
    pub fn comma_list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::with_capacity(4);
        self.each_listed(|parser| item(parser).map(|item| items.push(item))).map(|()| items)
    }

    #[inline]
    fn each_listed(&mut self, mut item: impl FnMut(&mut Self) -> Result) -> Result {
        loop {
            item(self)?;
            if !self.eat(",") {
                return Ok(());
            }
        }
    }

    /// `open`, any number of items with commas between them, `close`.
    pub fn delimited<T>(
        &mut self,
        open: &str,
        close: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each_delimited(open, close, |parser| item(parser).map(|item| items.push(item))).map(|()| items)
    }

    /// The same, where `item` keeps what it reads.
    #[inline]
    pub(super) fn each_delimited(&mut self, open: &str, close: &str, item: impl FnMut(&mut Self) -> Result) -> Result {
        self.expect(open)?;
        if !self.at(close) {
            self.each_listed(item)?;
        }
        if self.eat(close) { Ok(()) } else { Err(self.expected_separator(close)) }
    }

    #[cold]
    fn expected_separator(&self, close: &str) -> Diagnostic {
        self.expected_message(msg!("`,` or `{}`", close))
    }

    pub fn at_integer(&self) -> bool {
        self.at_kind(TokenKind::Integer) || self.at("-")
    }

    /// A 64-bit integer, with its sign.
    pub fn integer(&mut self) -> Result<i64> {
        let first = self.here();
        let sign = if self.eat("-") { -1 } else { 1 };
        let digits = self.expect_kind(TokenKind::Integer, "an integer")?.text;
        let magnitude = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i128::from_str_radix(hex, 16));
        let value = magnitude.ok().and_then(|magnitude| i64::try_from(sign * magnitude).ok());
        value.ok_or_else(|| error!("this integer does not fit 64 bits").at(self.since(first)))
    }

    /// The bytes of a string literal.
    pub fn string_bytes(&mut self) -> Result<Vec<u8>> {
        let token = self.expect_kind(TokenKind::String, "a string")?;
        unescape(token.text).map_err(|error| error.at(token.span()))
    }

    /// A string literal that names something, and so must be text.
    pub fn string(&mut self) -> Result<String> {
        let token = self.expect_kind(TokenKind::String, "a string")?;
        unescape_text(token.text).map_err(|error| error.at(token.span()))
    }

    /// The same, as an identifier.
    pub(super) fn quoted_name(&mut self) -> Result<Name> {
        self.plain_name().map_or_else(|| self.string().map(|text| self.ir.name(&text)), Ok)
    }

    /// Consumes a string literal that has no escapes, if one is next.
    pub(super) fn plain_name(&mut self) -> Option<Name> {
        let Token { kind, text, .. } = self.token;
        let is_plain = kind == TokenKind::String && !text.bytes().any(|byte| byte == b'\\');
        let name = is_plain.then(|| self.ir.name(&text[1..text.len() - 1]))?;
        self.advance();
        Some(name)
    }

    /// `@name` or `@"name"`, less the `@`.
    pub fn symbol_name(&mut self) -> Result<String> {
        let token = self.expect_kind(TokenKind::Symbol, "a symbol name such as `@f`")?;
        match &token.text[1..] {
            quoted if quoted.starts_with('"') => unescape_text(quoted).map_err(|error| error.at(token.span())),
            bare => Ok(bare.to_owned()),
        }
    }

    /// One keyword of `def`, bare or in quotes.
    pub fn keyword(&mut self, def: &EnumDef) -> Result<u32> {
        let word = self.token.text.trim_matches('"');
        let Some(value) = def.value(word) else {
            let keywords = def.cases().map(|case| case.0);
            let listed: Vec<Message> = keywords.clone().map(|keyword| msg!("`{}`", keyword)).collect();
            return Err(self.expected_message(msg!("one of {}", listed)).help(suggest(word, keywords)));
        };
        self.advance();
        Ok(value)
    }

    /// One keyword of `def` or, if they are flags, several.
    pub fn enum_value(&mut self, def: &EnumDef) -> Result<u32> {
        let mut value = self.keyword(def)?;
        while def.separator().is_some_and(|separator| self.eat(separator.trim())) {
            value |= self.keyword(def)?;
        }
        Ok(value)
    }
}

fn unescape_text(quoted: &str) -> Result<String> {
    String::from_utf8(unescape(quoted)?).map_err(|_| error!("a name must be valid UTF-8"))
}

pub(super) fn unescape(quoted: &str) -> Result<Vec<u8>> {
    let hex = |digit: u8| char::from(digit).to_digit(16);
    let mut rest = &quoted.as_bytes()[1..quoted.len() - 1];
    if !rest.contains(&b'\\') {
        return Ok(rest.to_vec());
    }
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, length) = match *rest {
            [] => return Ok(bytes),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (hex(high), hex(low)) => {
                ((high * 16 + low) as u8, 3)
            }
            [byte, ..] => {
                ensure!(byte != b'\\', r#"unknown escape: a string may have `\n`, `\t`, `\"`, `\\` or two hex digits"#);
                (byte, 1)
            }
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}
