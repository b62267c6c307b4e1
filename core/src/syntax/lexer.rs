//! Cuts text into tokens. It never fails: what it cannot read is a token that no rule accepts.

use crate::ir::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, op name or attribute name.
    Word,
    /// `%x`
    Value,
    /// `^bb0`
    Block,
    /// `@f` or `@"f"`
    Symbol,
    /// `#map`, `#arith.fastmath`, or the `#1` of `%r#1`
    Hash,
    /// `!llvm.ptr`
    Bang,
    Integer,
    Float,
    /// With its quotes.
    String,
    Punctuation,
    /// A string that is not closed on its line.
    OpenString,
    /// A character that starts no token.
    Stray,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub start: u32,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        Span { start: self.start, end: self.start + self.text.len() as u32 }
    }
}

/// The first token of `text` at or after `offset`.
pub fn token_at(text: &str, offset: usize) -> Token<'_> {
    let bytes = text.as_bytes();
    let start = skip_trivia(bytes, offset);
    let rest = &bytes[start..];
    let (kind, length) = match rest {
        [] => (TokenKind::End, 0),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::Word, run(rest, 1, continues_word)),
        [b'%', ..] => suffixed(rest, TokenKind::Value),
        [b'^', ..] => suffixed(rest, TokenKind::Block),
        [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] | [b'.', b'.', b'.', ..] => (TokenKind::Punctuation, 3),
        [b'#', ..] => suffixed(rest, TokenKind::Hash),
        [b'!', ..] => suffixed(rest, TokenKind::Bang),
        [b'@', b'"', ..] => string(rest, 2, TokenKind::Symbol),
        [b'@', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::Symbol, run(rest, 2, continues_word)),
        [b'"', ..] => string(rest, 1, TokenKind::String),
        [b'0'..=b'9', ..] => number(rest),
        [b'-', b'>', ..] => (TokenKind::Punctuation, 2),
        [b':' | b',' | b'(' | b')' | b'{' | b'}' | b'[' | b']' | b'<' | b'>', ..]
        | [b'=' | b'+' | b'-' | b'*' | b'?' | b'|' | b'/', ..] => (TokenKind::Punctuation, 1),
        _ => (TokenKind::Stray, text.ceil_char_boundary(start + 1) - start),
    };
    Token { kind, text: &text[start..start + length], start: start as u32 }
}

/// Whether `text` can be written without quotes.
pub fn is_word(text: &str) -> bool {
    let token = token_at(text, 0);
    token.kind == TokenKind::Word && token.text.len() == text.len()
}

fn skip_trivia(bytes: &[u8], mut offset: usize) -> usize {
    loop {
        match &bytes[offset..] {
            [b' ' | b'\t' | b'\n' | b'\r' | 0, ..] => offset += 1,
            [b'/', b'/', comment @ ..] => offset += 2 + memchr::memchr2(b'\n', b'\r', comment).unwrap_or(comment.len()),
            _ => return offset,
        }
    }
}

/// Where the run of bytes that starts at `from` and satisfies `accept` ends.
fn run(bytes: &[u8], from: usize, accept: impl Fn(u8) -> bool) -> usize {
    from + bytes[from..].iter().take_while(|&&byte| accept(byte)).count()
}

fn digits(bytes: &[u8], from: usize) -> usize {
    run(bytes, from, |byte| byte.is_ascii_digit())
}

fn continues_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.')
}

/// A sigil, then either digits alone or a name that may have dashes.
fn suffixed(bytes: &[u8], kind: TokenKind) -> (TokenKind, usize) {
    let length = match digits(bytes, 1) {
        1 => run(bytes, 1, |byte| continues_word(byte) || byte == b'-'),
        length => length,
    };
    (if length == 1 { TokenKind::Stray } else { kind }, length)
}

fn string(bytes: &[u8], mut length: usize, kind: TokenKind) -> (TokenKind, usize) {
    loop {
        match &bytes[length..] {
            [b'"', ..] => return (kind, length + 1),
            [] | [b'\n' | b'\r' | 0x0b | 0x0c, ..] => return (TokenKind::OpenString, length),
            [b'\\', b'"' | b'\\', ..] => length += 2,
            _ => length += 1,
        }
    }
}

fn number(bytes: &[u8]) -> (TokenKind, usize) {
    if matches!(bytes, [b'0', b'x', digit, ..] if digit.is_ascii_hexdigit()) {
        return (TokenKind::Integer, run(bytes, 2, |byte| byte.is_ascii_hexdigit()));
    }
    let whole = digits(bytes, 0);
    if bytes.get(whole) != Some(&b'.') {
        return (TokenKind::Integer, whole);
    }
    let mantissa = digits(bytes, whole + 1);
    let length = match &bytes[mantissa..] {
        [b'e' | b'E', b'0'..=b'9', ..] => digits(bytes, mantissa + 1),
        [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(bytes, mantissa + 2),
        _ => mantissa,
    };
    (TokenKind::Float, length)
}
