//! From a file to tokens, with its includes in place and its `#ifdef`s decided.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::ir::{Result, Span, bail, ensure, error, limits};
use crate::syntax::Sources;

/// Gives the index of the file that an include at a span means by a name.
pub type Includes<'a> = &'a dyn Fn(&mut Sources, &str, Span) -> Result<usize>;

#[derive(Clone, PartialEq)]
pub enum TokenKind {
    /// A keyword or a name.
    Word(Rc<str>),
    /// `$name`, without the `$`.
    Label(Rc<str>),
    /// `!name`, without the `!`.
    Bang(Rc<str>),
    /// A string or a block of code.
    Text(Rc<str>),
    Int(i64),
    /// `0b0110`, with the number of its digits.
    Binary(i64, usize),
    Punctuation(u8),
    Ellipsis,
    End,
}

pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

/// The last token is [`TokenKind::End`].
pub fn tokenize(sources: &mut Sources, file: usize, includes: Includes) -> Result<Vec<Token>> {
    let mut reader = Preprocessor { sources, includes, defined: FxHashSet::default(), tokens: Vec::new() };
    let end = reader.read(file, None)?;
    reader.tokens.push(Token { kind: TokenKind::End, span: end });
    Ok(reader.tokens)
}

struct Preprocessor<'a> {
    sources: &'a mut Sources,
    includes: Includes<'a>,
    defined: FxHashSet<String>,
    tokens: Vec<Token>,
}

/// An `#ifdef` or `#ifndef` that has not met its `#endif`.
struct Condition {
    span: Span,
    holds: bool,
    has_else: bool,
}

impl Preprocessor<'_> {
    /// Adds the tokens of a file, and gives the place of its end.
    fn read(&mut self, file: usize, included_at: Option<Span>) -> Result<Span> {
        let (base, text) = self.sources.open(file, included_at)?;
        let mut lexer = Lexer { text: &text, base, at: text.len() - text.trim_start_matches('\u{feff}').len() };
        let (mut conditions, mut is_skipping, mut starts_line) = (Vec::new(), false, true);
        loop {
            starts_line |= lexer.skip_trivia()?;
            let start = lexer.at;
            if start == text.len() {
                break;
            }
            if std::mem::take(&mut starts_line) && self.directive(&mut lexer, &mut conditions, is_skipping)? {
                is_skipping = conditions.iter().any(|condition| !condition.holds);
            } else if is_skipping {
                lexer.skip_line();
            } else {
                let kind = lexer.token().map_err(|error| error.at(lexer.since(start)))?;
                self.add(kind, start, &mut lexer).map_err(|error| error.at(lexer.since(start)))?;
            }
        }
        match conditions.last() {
            Some(open) => Err(error!("this condition has no `#endif` in its file").at(open.span)),
            None => Ok(lexer.since(lexer.at)),
        }
    }

    fn add(&mut self, kind: TokenKind, start: usize, lexer: &mut Lexer) -> Result {
        if matches!(&kind, TokenKind::Word(word) if &**word == "include") {
            lexer.skip_trivia()?;
            ensure!(lexer.rest().starts_with('"'), "`include` needs the name of a file in quotes");
            let (name, span) = (lexer.string()?, lexer.since(start));
            let file = (self.includes)(self.sources, &name, span)?;
            return self.read(file, Some(span)).map(drop);
        }
        ensure!(
            self.tokens.len() < limits::FILE_TOKENS,
            "the file and its includes have more than {} tokens, which is the limit",
            limits::FILE_TOKENS
        );
        self.tokens.push(Token { kind, span: lexer.since(start) });
        Ok(())
    }

    /// Carries out the directive that comes next, if one does.
    fn directive(&mut self, lexer: &mut Lexer, conditions: &mut Vec<Condition>, is_skipping: bool) -> Result<bool> {
        let start = lexer.at;
        let Some(name) = lexer.rest().strip_prefix('#').map(word_at) else { return Ok(false) };
        if !matches!(name, "ifdef" | "ifndef" | "define" | "else" | "endif") {
            return Ok(false);
        }
        lexer.at += 1 + name.len();
        let span = lexer.since(start);
        if let "else" | "endif" = name {
            match conditions.pop() {
                None => return Err(error!("`#{}` has no `#ifdef` or `#ifndef` before it", name).at(span)),
                Some(_) if name == "endif" => {}
                Some(open) if open.has_else => return Err(error!("this condition has had its `#else`").at(span)),
                Some(open) => conditions.push(Condition { holds: !open.holds, has_else: true, ..open }),
            }
            return Ok(true);
        }
        lexer.at = lexer.text.len() - lexer.rest().trim_start_matches([' ', '\t']).len();
        let word = lexer.word();
        if word.is_empty() {
            return Err(error!("`#{}` needs the name of a macro", name).at(span));
        } else if conditions.len() == limits::NESTING {
            let limit = limits::NESTING;
            return Err(error!("conditions are nested more than {} levels deep, which is the limit", limit).at(span));
        } else if name != "define" {
            let holds = self.defined.contains(word) == (name == "ifdef");
            conditions.push(Condition { span, holds, has_else: false });
        } else if !is_skipping {
            self.defined.insert(word.to_owned());
        }
        Ok(true)
    }
}

struct Lexer<'t> {
    text: &'t str,
    /// The offset that the first byte has in spans.
    base: u32,
    at: usize,
}

fn word_at(text: &str) -> &str {
    &text[..text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_').unwrap_or(text.len())]
}

impl<'t> Lexer<'t> {
    fn rest(&self) -> &'t str {
        &self.text[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        Span { start: self.base + start as u32, end: self.base + self.at as u32 }
    }

    fn word(&mut self) -> &'t str {
        let word = word_at(self.rest());
        self.at += word.len();
        word
    }

    fn skip_line(&mut self) {
        self.at += memchr::memchr2(b'\n', b'\r', self.rest().as_bytes()).unwrap_or(self.rest().len());
    }

    /// Skips white space and comments, and tells whether a line ended among them.
    fn skip_trivia(&mut self) -> Result<bool> {
        let mut has_line_end = false;
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'\n' | b'\r', ..] => (self.at, has_line_end) = (self.at + 1, true),
                [b' ' | b'\t' | 0x0c, ..] => self.at += 1,
                // A no-break space, as text copied from a web page has.
                [0xc2, 0xa0, ..] => self.at += 2,
                [b'/', b'/', ..] => self.skip_line(),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                _ => return Ok(has_line_end),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Result {
        let (start, mut depth) = (self.since(self.at), 0);
        loop {
            match self.text.as_bytes()[self.at..] {
                [b'/', b'*', ..] => (self.at, depth) = (self.at + 2, depth + 1),
                [b'*', b'/', ..] => (self.at, depth) = (self.at + 2, depth - 1),
                [] => return Err(error!("this comment has no `*/`").at(Span { end: start.start + 2, ..start })),
                _ => self.at += 1,
            }
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn token(&mut self) -> Result<TokenKind> {
        let rest = self.rest();
        Ok(match *rest.as_bytes() {
            [b'"', ..] => TokenKind::Text(self.string()?.into()),
            [b'[', b'{', ..] => {
                self.at += 2;
                let end = memchr::memmem::find(self.rest().as_bytes(), b"}]");
                let code = &self.rest()[..end.ok_or_else(|| error!("this code has no `}]`"))?];
                self.at += code.len() + 2;
                TokenKind::Text(code.into())
            }
            [b'.', b'.', b'.', ..] => {
                self.at += 3;
                TokenKind::Ellipsis
            }
            [sigil @ (b'$' | b'!'), ..] => {
                self.at += 1;
                let word = self.word();
                ensure!(!word.is_empty(), "`{}` needs a name after it", &rest[..1]);
                if sigil == b'$' { TokenKind::Label(word.into()) } else { TokenKind::Bang(word.into()) }
            }
            [b'-' | b'+', b'0'..=b'9', ..] => {
                self.at += 1 + rest[1..].bytes().take_while(u8::is_ascii_digit).count();
                let spelling = &rest[..rest.len() - self.rest().len()];
                TokenKind::Int(spelling.parse().map_err(|_| error!("this number does not fit in 64 bits"))?)
            }
            [first, ..] if first.is_ascii_alphanumeric() || first == b'_' => number_or_word(self.word())?,
            [first, ..] if b"-+[]{}()<>:;,.=?#".contains(&first) => {
                self.at += 1;
                TokenKind::Punctuation(first)
            }
            _ => {
                let character = &rest[..rest.ceil_char_boundary(1)];
                self.at += character.len();
                bail!("`{}` is no part of TableGen", character)
            }
        })
    }

    fn string(&mut self) -> Result<String> {
        let mut text = String::new();
        self.at += 1;
        loop {
            let rest = self.rest();
            let length = memchr::memchr3(b'"', b'\\', b'\n', rest.as_bytes()).unwrap_or(rest.len());
            text += &rest[..length];
            self.at += length;
            text.push(match *self.rest().as_bytes() {
                [b'"', ..] => break,
                [b'\\', b'n', ..] => '\n',
                [b'\\', b't', ..] => '\t',
                [b'\\', escaped @ (b'\\' | b'\'' | b'"'), ..] => escaped.into(),
                [b'\\', ..] => bail!("a string's escapes are `\\\\`, `\\'`, `\\\"`, `\\t` and `\\n`"),
                _ => bail!("this string does not end on its line"),
            });
            self.at += 2;
        }
        self.at += 1;
        Ok(text)
    }
}

/// A name may start with digits, as `2DTensorOf` does.
fn number_or_word(word: &str) -> Result<TokenKind> {
    let (radix, digits) = match word.as_bytes() {
        [b'0', b'x', _, ..] => (16, &word[2..]),
        [b'0', b'b', _, ..] => (2, &word[2..]),
        _ => (10, word),
    };
    if !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Ok(TokenKind::Word(word.into()));
    }
    let number = u64::from_str_radix(digits, radix).ok().filter(|_| radix != 2 || digits.len() <= 64);
    let number = number.ok_or_else(|| error!("this number does not fit in 64 bits"))? as i64;
    Ok(if radix == 2 { TokenKind::Binary(number, digits.len()) } else { TokenKind::Int(number) })
}
