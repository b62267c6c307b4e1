//! The tokens of PDLL.

use crate::ir::{Result, Span, error, limits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenKind {
    /// A keyword, a name or `#include`.
    Word,
    Number,
    String,
    /// `[{ ... }]`.
    Code,
    Punctuation,
    End,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: TokenKind,
    pub text: &'t str,
    pub span: Span,
    /// The white space and the comments before it.
    pub trivia: &'t str,
}

/// `base` is the offset that the first byte has in spans. The last token is [`TokenKind::End`].
pub fn tokenize(text: &str, base: u32) -> Result<Vec<Token<'_>>> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start_matches('\u{feff}'));
    loop {
        let before = rest;
        while let Some(comment) = rest.trim_start().strip_prefix("//") {
            rest = &comment[comment.find(['\n', '\r']).unwrap_or(comment.len())..];
        }
        rest = rest.trim_start();
        let start = base + (text.len() - rest.len()) as u32;
        let first = Span { start, end: start + rest.ceil_char_boundary(1) as u32 };
        let (kind, length) = measure(rest).map_err(|error| error.at(first))?;
        let (span, trivia) = (Span { start, end: start + length as u32 }, &before[..before.len() - rest.len()]);
        tokens.push(Token { kind, text: &rest[..length], span, trivia });
        rest = &rest[length..];
        if kind == TokenKind::End {
            return Ok(tokens);
        } else if tokens.len() > limits::FILE_TOKENS {
            return Err(error!("the file has more than {} tokens, which is the limit", limits::FILE_TOKENS).at(span));
        }
    }
}

/// The kind and the length of the token that `text` starts with.
fn measure(text: &str) -> Result<(TokenKind, usize)> {
    let run = |is_part: fn(&u8) -> bool| 1 + text.bytes().skip(1).take_while(is_part).count();
    Ok(match *text.as_bytes() {
        [] => (TokenKind::End, 0),
        [b'0'..=b'9', ..] => (TokenKind::Number, run(u8::is_ascii_digit)),
        [b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'#', ..] => {
            (TokenKind::Word, run(|it| it.is_ascii_alphanumeric() || *it == b'_'))
        }
        [b'[', b'{', ..] => (TokenKind::Code, text.find("}]").ok_or_else(|| error!("this code has no `}]`"))? + 2),
        [b'-' | b'=', b'>', ..] => (TokenKind::Punctuation, 2),
        [first, ..] if b"(){}[]<>:;,.=".contains(&first) => (TokenKind::Punctuation, 1),
        [b'"', ..] => {
            let mut is_escaped = false;
            let end = text.bytes().skip(1).take_while(|&byte| byte != b'\n').position(|byte| {
                let was_escaped = std::mem::replace(&mut is_escaped, false);
                is_escaped = byte == b'\\' && !was_escaped;
                byte == b'"' && !was_escaped
            });
            (TokenKind::String, end.ok_or_else(|| error!("this string does not end on its line"))? + 2)
        }
        _ => return Err(error!("`{}` is no part of PDLL", &text[..text.ceil_char_boundary(1)])),
    })
}

impl Token<'_> {
    /// What a string says.
    pub fn string(&self) -> String {
        let (mut text, mut characters) = (String::new(), self.text[1..self.text.len() - 1].chars());
        while let Some(character) = characters.next() {
            match if character == '\\' { characters.next() } else { None } {
                Some('n') => text.push('\n'),
                Some('t') => text.push('\t'),
                Some(escaped @ ('"' | '\\')) => text.push(escaped),
                other => text.extend([character].into_iter().chain(other)),
            }
        }
        text
    }

    /// The comment on the lines directly above, as one line.
    pub fn comment(&self) -> String {
        let lines = self.trivia.split('\n').rev().skip(1).map_while(|line| line.trim().strip_prefix("//"));
        let mut lines: Vec<&str> = lines.map(|line| line.trim_start_matches('/')).collect();
        lines.reverse();
        lines.iter().flat_map(|line| line.split_whitespace()).collect::<Vec<_>>().join(" ")
    }
}
