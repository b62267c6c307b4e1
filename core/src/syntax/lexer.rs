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
    let start = run(bytes, offset, |byte| byte == b' ' || byte == b'\n');
    let is_plain = matches!(bytes.get(start), Some(b'!'..=b'.' | b'0'..=b'_' | b'a'..=b'}'));
    let start = if is_plain { start } else { skip_trivia(text, start) };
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

/// The tokens of `text` from `offset` on, without the one that ends it.
pub fn tokens_from(text: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    let all =
        std::iter::successors(Some(token_at(text, offset)), |last| Some(token_at(text, last.span().end as usize)));
    all.take_while(|token| token.kind != TokenKind::End)
}

/// Whether `text` can be written without quotes.
pub fn is_word(text: &str) -> bool {
    let token = token_at(text, 0);
    token.kind == TokenKind::Word && token.text.len() == text.len()
}

/// Whether it is a space other than ASCII's, or one of the invisible marks that come along with pasted text.
pub fn is_odd_space(letter: char) -> bool {
    let is_invisible = matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
    is_invisible || letter.is_whitespace() && !matches!(letter, ' ' | '\t' | '\n' | '\r')
}

/// Skipping what pasted text brings, instead of tidying that first, keeps all places where the editor has them.
#[cold]
fn skip_trivia(text: &str, mut offset: usize) -> usize {
    loop {
        offset += match &text.as_bytes()[offset..] {
            [b' ' | b'\t' | b'\n' | b'\r' | 0x0b | 0x0c | 0, ..] => 1,
            comment @ [b'/', b'/', ..] => line_length(comment),
            [b'`', b'`', b'`', ..] | [b'~', b'~', b'~', ..] => fence_length(&text[offset..]),
            [0xC2..=0xFF, ..] if let Some(space) = text[offset..].chars().next().filter(|&it| is_odd_space(it)) => {
                space.len_utf8()
            }
            _ => return offset,
        };
    }
}

fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// A Markdown fence, with the name of a language if that is all that follows on its line.
fn fence_length(text: &str) -> usize {
    let rest = text.trim_start_matches(['`', '~']);
    let after_name = rest.trim_start_matches(' ').trim_start_matches(|it: char| it.is_alphanumeric() || it == '+');
    let is_alone = after_name.trim_start_matches(' ').starts_with(['\n', '\r']);
    text.len() - if is_alone { after_name.len() } else { rest.len() }
}

/// Where the run of bytes that starts at `from` and satisfies `accept` ends.
fn run(bytes: &[u8], from: usize, accept: impl Fn(u8) -> bool) -> usize {
    bytes[from..].iter().position(|&byte| !accept(byte)).map_or(bytes.len(), |length| from + length)
}

fn digits(bytes: &[u8], from: usize) -> usize {
    run(bytes, from, |byte| byte.is_ascii_digit())
}

fn continues_word(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let (mut table, mut byte) = ([false; 256], 0u8);
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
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
