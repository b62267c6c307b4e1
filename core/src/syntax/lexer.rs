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
    let mut token = Token { kind: TokenKind::End, text: "", start: 0 };
    read_token(text, offset, &mut token);
    token
}

/// The same, in place: copying a token that has just been written makes the processor wait.
#[inline(never)]
pub(super) fn read_token<'a>(text: &'a str, offset: usize, token: &mut Token<'a>) {
    let bytes = text.as_bytes();
    let mut start = offset + usize::from(bytes.get(offset) == Some(&b' '));
    let (kind, end) = loop {
        match bytes.get(start).map(|&byte| CLASSES[usize::from(byte)]) {
            Some(Class::Space) => start += 1 + leading_spaces(&bytes[start + 1..]),
            Some(Class::Mark) => break (TokenKind::Punctuation, start + 1),
            Some(Class::Letter) => break (TokenKind::Word, run(bytes, start + 1, continues_word)),
            Some(Class::Percent) => break suffixed(bytes, start + 1, TokenKind::Value),
            _ => return read_rare_token(text, start, token),
        }
    };
    *token = Token { kind, text: &text[start..end], start: start as u32 };
}

/// How many of the first eight bytes are spaces, counted without a branch for each. Indentation is much of a text.
#[inline]
fn leading_spaces(bytes: &[u8]) -> usize {
    let others = |&eight: &[u8; 8]| u64::from_le_bytes(eight) ^ u64::from_le_bytes([b' '; 8]);
    bytes.first_chunk().map_or(0, |eight| others(eight).trailing_zeros() as usize / 8)
}

/// What a byte starts, for the bytes that start nine tokens in ten.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Class {
    Space,
    /// Punctuation that is never part of a longer token.
    Mark,
    Percent,
    Other,
    Letter,
    /// A byte that can continue a word, but cannot start one.
    Follower,
}

static CLASSES: [Class; 256] = {
    let (mut classes, mut byte) = ([Class::Other; 256], 0u8);
    while byte.is_ascii() {
        classes[byte as usize] = match byte {
            b' ' | b'\n' => Class::Space,
            b':' | b',' | b'(' | b')' | b'}' | b'[' | b']' | b'<' | b'>' | b'=' => Class::Mark,
            b'+' | b'*' | b'?' | b'|' => Class::Mark,
            b'a'..=b'z' | b'A'..=b'Z' | b'_' => Class::Letter,
            b'%' => Class::Percent,
            b'0'..=b'9' | b'$' | b'.' => Class::Follower,
            _ => Class::Other,
        };
        byte += 1;
    }
    classes
};

/// The rest of [`read_token`]. It is apart so that the usual tokens do not pay for its registers.
#[inline(never)]
fn read_rare_token<'a>(text: &'a str, offset: usize, token: &mut Token<'a>) {
    let start = skip_trivia(text, offset);
    let rest = &text.as_bytes()[start..];
    let (kind, length) = match rest {
        [] => (TokenKind::End, 0),
        [b'0'..=b'9', ..] => number(rest),
        [b'{', b'-', b'#', ..] | [b'#', b'-', b'}', ..] | [b'.', b'.', b'.', ..] => (TokenKind::Punctuation, 3),
        [b'-', b'>', ..] => (TokenKind::Punctuation, 2),
        [b'{' | b'-' | b'/', ..] => (TokenKind::Punctuation, 1),
        [b'^', ..] => suffixed(rest, 1, TokenKind::Block),
        [b'#', ..] => suffixed(rest, 1, TokenKind::Hash),
        [b'!', ..] => suffixed(rest, 1, TokenKind::Bang),
        [b'@', b'"', ..] => string(rest, 2, TokenKind::Symbol),
        [b'@', b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => (TokenKind::Symbol, run(rest, 2, continues_word)),
        [b'"', ..] => string(rest, 1, TokenKind::String),
        [byte, ..] if matches!(CLASSES[usize::from(*byte)], Class::Mark | Class::Letter | Class::Percent) => {
            return read_token(text, start, token);
        }
        _ => (TokenKind::Stray, text.ceil_char_boundary(start + 1) - start),
    };
    *token = Token { kind, text: &text[start..start + length], start: start as u32 };
}

/// The tokens of `text` from `offset` on, without the one that ends it.
pub fn tokens_from(text: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    let all =
        std::iter::successors(Some(token_at(text, offset)), |last| Some(token_at(text, last.span().end as usize)));
    all.take_while(|token| token.kind != TokenKind::End)
}

/// Whether `text` can be written without quotes.
pub fn is_word(text: &str) -> bool {
    let starts_word = |&byte: &u8| CLASSES[usize::from(byte)] == Class::Letter;
    text.as_bytes().first().is_some_and(starts_word) && text.bytes().all(continues_word)
}

/// Whether it is a space other than ASCII's, or one of the invisible marks that come along with pasted text.
pub fn is_odd_space(letter: char) -> bool {
    let is_invisible = matches!(letter, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}');
    is_invisible || letter.is_whitespace() && !matches!(letter, ' ' | '\t' | '\n' | '\r')
}

/// Skips white space and comments. Odd spaces are skipped here, not removed beforehand, so offsets match the editor's.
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
#[inline]
fn run(bytes: &[u8], mut from: usize, accept: impl Fn(u8) -> bool) -> usize {
    while bytes.get(from).is_some_and(|&byte| accept(byte)) {
        from += 1;
    }
    from
}

fn digits(bytes: &[u8], from: usize) -> usize {
    run(bytes, from, |byte| byte.is_ascii_digit())
}

fn continues_word(byte: u8) -> bool {
    matches!(CLASSES[usize::from(byte)], Class::Letter | Class::Follower)
}

/// The kind and the end of a token whose sigil stands before `from`.
#[inline]
fn suffixed(bytes: &[u8], from: usize, kind: TokenKind) -> (TokenKind, usize) {
    let end = end_of_name(bytes, from);
    (if end == from { TokenKind::Stray } else { kind }, end)
}

/// Where what follows a sigil ends: either digits alone, or a name that may have dashes.
#[inline]
pub(super) fn end_of_name(bytes: &[u8], from: usize) -> usize {
    match bytes.get(from) {
        Some(b'0'..=b'9') => digits(bytes, from + 1),
        _ => run(bytes, from, |byte| continues_word(byte) || byte == b'-'),
    }
}

/// Finds the end of a string. Weights make strings of many megabytes, so it searches for the few bytes that matter.
fn string(bytes: &[u8], mut length: usize, kind: TokenKind) -> (TokenKind, usize) {
    loop {
        // Most strings are names, and end before a search would have begun.
        let short = &bytes[..bytes.len().min(length + 32)];
        length = run(short, length, |byte| byte > b'"' && byte != b'\\');
        if bytes.get(length) == Some(&b'"') {
            return (kind, length + 1);
        }
        let rest = &bytes[length..];
        let plain = &rest[..memchr::memchr3(b'"', b'\\', b'\n', rest).unwrap_or(rest.len())];
        length += memchr::memchr3(b'\r', 0x0b, 0x0c, plain).unwrap_or(plain.len());
        match &bytes[length..] {
            [b'"', ..] => return (kind, length + 1),
            [b'\\', b'"' | b'\\', ..] => length += 2,
            [b'\\', ..] => length += 1,
            _ => return (TokenKind::OpenString, length),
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
