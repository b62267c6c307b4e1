//! One pane's text, with what makes each line and token the same as one in the other pane.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHasher};
use serde::{Deserialize, Serialize};

use crate::ir::{Entity, Ir};
use crate::syntax::{self, LineOwner, Listing, TokenKind, token_at, tokens_from};

pub struct Sheet {
    pub text: String,
    pub lines: Vec<SheetLine>,
    /// The tokens that the text alone does not explain, in order.
    pub marked: Vec<Lexeme>,
    /// What a hover says of some ops, by their ids.
    pub hints: FxHashMap<u32, String>,
    aliases: Aliases,
}

/// For the name of each alias, the hash of what it stands for. The name itself is only a number in a series.
type Aliases = FxHashMap<String, u64>;

pub struct SheetLine {
    /// Without the newline.
    pub range: Range<usize>,
    pub key: LineKey,
}

/// Lines with equal keys are counterparts. No sheet has a key twice.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct LineKey {
    pub subject: Subject,
    /// Which of the subject's lines it is.
    pub ordinal: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Subject {
    Op(u32),
    Block(u32),
    /// A line outside all ops, by the hash of what it says.
    Text(u64),
}

/// A closing line stays the counterpart of a closing line, however many `} else {` come and go before it.
const LAST_LINE: u32 = u32::MAX;

/// A token, or the spaces between two.
#[derive(Clone)]
pub struct Lexeme {
    pub range: Range<usize>,
    pub role: Role,
    /// The id of the value, block, type or attribute that it spells.
    pub identity: Option<u32>,
}

/// What a token is compared by, so that `%3` and `%4` can be the same and two `%3` can differ.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TokenKey<'a> {
    Entity(u8, u32),
    Alias(u64),
    Text(&'a str),
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Spaces and punctuation.
    Plain,
    /// The name of an op.
    Op,
    /// A word of an op's syntax, such as `into`.
    Keyword,
    /// A value, where it is defined.
    Definition,
    /// A value, where it is used.
    Use,
    /// A block's label.
    Block,
    /// A symbol's name.
    Symbol,
    /// A type.
    Type,
    /// An attribute, or its name.
    Attribute,
    /// A number or a string.
    Literal,
    /// A comment or a location.
    Comment,
}

impl Sheet {
    pub fn new(text: String, lines: Vec<(Range<usize>, Subject)>, marked: Vec<Lexeme>) -> Sheet {
        let lines = lines.into_iter().map(|(range, subject)| SheetLine { range, key: LineKey { subject, ordinal: 0 } });
        let mut lines: Vec<SheetLine> = lines.collect();
        number_lines(&mut lines);
        Sheet { text, lines, marked, hints: FxHashMap::default(), aliases: Aliases::default() }
    }

    pub fn of_listing(ir: &Ir, Listing { text, spans, lines: owners }: Listing) -> Sheet {
        let hint = |(_, owner): &(usize, LineOwner)| match *owner {
            LineOwner::Op(op) => Some((op.index() as u32, ir.descriptor_access(op)?.sentence())),
            _ => None,
        };
        let hints = owners.iter().filter_map(hint).collect();
        let marked = spans.into_iter().map(|(range, role)| mark(&text, range, role)).collect();
        let (mut owners, mut aliases) = (owners.into_iter().peekable(), Aliases::default());
        let lines = line_ranges(&text).map(|range| {
            let subject = match owners.next_if(|&(start, _)| start <= range.end).map(|(_, owner)| owner) {
                Some(LineOwner::Op(op)) => Subject::Op(op.index() as u32),
                Some(LineOwner::Block(block)) => Subject::Block(block.index() as u32),
                _ => Subject::Text(hash_of_line(&text[range.clone()], &mut aliases)),
            };
            (range, subject)
        });
        let lines = lines.collect();
        Sheet { aliases, hints, ..Sheet::new(text, lines, marked) }
    }

    pub fn defines_alias(&self, line: usize) -> bool {
        matches!(self.lines[line].key.subject, Subject::Text(_)) && self.line_text(line).starts_with(['#', '!'])
    }

    pub fn line_text(&self, line: usize) -> &str {
        &self.text[self.lines[line].range.clone()]
    }

    pub fn marked_in(&self, line: usize) -> &[Lexeme] {
        let Range { start, end } = self.lines[line].range;
        let later = &self.marked[self.marked.partition_point(|lexeme| lexeme.range.start < start)..];
        &later[..later.iter().take_while(|lexeme| lexeme.range.end <= end).count()]
    }

    /// The whole line, cut into lexemes.
    pub fn lexemes(&self, line: usize) -> Vec<Lexeme> {
        let Range { start: mut at, end } = self.lines[line].range;
        let mut lexemes = Vec::new();
        for marked in self.marked_in(line) {
            cut(&self.text, at..marked.range.start, &mut lexemes);
            lexemes.push(marked.clone());
            at = marked.range.end;
        }
        cut(&self.text, at..end, &mut lexemes);
        lexemes
    }

    /// What the lexeme is compared by, or `None` for white space.
    pub fn token_key(&self, lexeme: &Lexeme) -> Option<TokenKey<'_>> {
        match (lexeme.identity, self.text[lexeme.range.clone()].trim()) {
            (Some(id), _) => Some(TokenKey::Entity(lexeme.role as u8, id)),
            (None, "") => None,
            (None, text) => Some(key_of_text(text, &self.aliases)),
        }
    }
}

impl Lexeme {
    pub fn value(&self) -> Option<u32> {
        self.identity.filter(|_| matches!(self.role, Role::Definition | Role::Use))
    }
}

pub fn line_ranges(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    text.split_terminator('\n').map(move |line| {
        let range = start..start + line.len();
        start = range.end + 1;
        range
    })
}

fn key_of_text<'a>(text: &'a str, aliases: &Aliases) -> TokenKey<'a> {
    aliases.get(text).map_or(TokenKey::Text(text), |&hash| TokenKey::Alias(hash))
}

/// The hash of what a line outside all ops says. An alias that it defines is added to `aliases`.
fn hash_of_line(line: &str, aliases: &mut Aliases) -> u64 {
    let (name, definition) = line.split_once(" = ").unwrap_or(("", line));
    let mut hasher = FxHasher::default();
    tokens_from(definition, 0).for_each(|token| key_of_text(token.text, aliases).hash(&mut hasher));
    if name.starts_with(['#', '!']) {
        aliases.insert(name.to_owned(), hasher.finish());
    }
    hasher.finish()
}

fn number_lines(lines: &mut [SheetLine]) {
    let mut counts = FxHashMap::<Subject, u32>::default();
    for key in lines.iter_mut().map(|line| &mut line.key) {
        let count = counts.entry(key.subject).or_default();
        key.ordinal = std::mem::replace(count, *count + 1);
    }
    for key in lines.iter_mut().map(|line| &mut line.key) {
        if key.ordinal > 0 && key.ordinal + 1 == counts[&key.subject] {
            key.ordinal = LAST_LINE;
        }
    }
}

fn mark(text: &str, range: Range<usize>, role: syntax::Role) -> Lexeme {
    let (role, identity) = match role {
        syntax::Role::OpName(_) => (Role::Op, None),
        syntax::Role::Definition(value) => (Role::Definition, Some(value.index())),
        syntax::Role::Use(value) => (Role::Use, Some(value.index())),
        syntax::Role::Block(block) => (Role::Block, Some(block.index())),
        syntax::Role::Type(ty) => (Role::Type, Some(ty.index())),
        syntax::Role::Attr(attr) => match text.as_bytes()[range.clone()] {
            [b'@', ..] => (Role::Symbol, Some(attr.index())),
            [b'0'..=b'9' | b'-' | b'"', ..] => (Role::Literal, Some(attr.index())),
            [b'l', b'o', b'c', b'(', ..] | [b'#', b'l', b'o', b'c', ..] => (Role::Comment, Some(attr.index())),
            _ => (Role::Attribute, Some(attr.index())),
        },
    };
    Lexeme { range, role, identity: identity.map(|index| index as u32) }
}

/// Cuts a stretch that has no marks as the lexer would.
fn cut(text: &str, Range { start: mut at, end }: Range<usize>, lexemes: &mut Vec<Lexeme>) {
    while at < end {
        let token = token_at(&text[..end], at);
        let start = token.start as usize;
        let (length, role) = match text[at..start].find("//") {
            Some(0) => (start - at, Role::Comment),
            Some(spaces) => (spaces, Role::Plain),
            None if start > at => (start - at, Role::Plain),
            None => (token.text.len(), role_of(token.kind, &text[start + token.text.len()..end])),
        };
        lexemes.push(Lexeme { range: at..at + length, role, identity: None });
        at += length;
    }
}

fn role_of(kind: TokenKind, rest: &str) -> Role {
    match kind {
        TokenKind::Word if rest.starts_with(" =") => Role::Attribute,
        TokenKind::Word => Role::Keyword,
        TokenKind::Hash => Role::Attribute,
        TokenKind::Bang => Role::Type,
        TokenKind::Symbol => Role::Symbol,
        TokenKind::Integer | TokenKind::Float | TokenKind::String => Role::Literal,
        _ => Role::Plain,
    }
}
