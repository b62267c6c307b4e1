//! Reads IR in any dialect's syntax well enough to tell which line defines each value and block.

use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::slabs::{Slab, indent_of, is_continuation, join};
use crate::diff::{Lexeme, Role, line_ranges};
use crate::syntax::{TokenKind, token_at, tokens_from};

/// Values are numbered in the order of their definitions, and a block has the number of its label's line.
#[derive(Default)]
pub struct Scan {
    pub lines: Vec<ScanLine>,
    pub marked: Vec<Lexeme>,
    /// The line of each value's definition.
    pub definers: Vec<usize>,
}

pub struct ScanLine {
    pub range: Range<usize>,
    /// Its part of [`Scan::marked`].
    pub marked: Range<usize>,
    /// The line that opens the region it is in or, for a continuation, that it closes.
    pub opener: Option<usize>,
    pub is_continuation: bool,
    /// A hash of its tokens, but for the names of values and blocks.
    pub skeleton: u64,
    /// A hash of its op's name.
    pub kind: u64,
    /// A hash of the symbol that it defines, or else that the nearest line around it does.
    pub function: u64,
}

/// An open region.
#[derive(Default)]
struct Scope<'a> {
    opener: Option<usize>,
    indent: usize,
    values: Vec<&'a str>,
    labels: FxHashMap<&'a str, u32>,
    /// The lexemes that name a block, whose label may come later.
    branches: Vec<(usize, &'a str)>,
}

#[derive(Default)]
struct Scanner<'a> {
    scan: Scan,
    scopes: Vec<Scope<'a>>,
    visible: FxHashMap<&'a str, u32>,
}

impl Scan {
    pub fn of(text: &str) -> Scan {
        let mut scanner = Scanner { scopes: vec![Scope::default()], ..Scanner::default() };
        line_ranges(text).for_each(|range| scanner.line(&text[..range.end], range));
        std::iter::repeat_n((), scanner.scopes.len()).for_each(|()| _ = scanner.close_scope());
        scanner.scan
    }

    /// The name of the op that starts on a line of `text`, which this is the scan of.
    pub fn op_name<'a>(&self, text: &'a str, line: usize) -> Option<&'a str> {
        let name = self.marked[self.lines.get(line)?.marked.clone()].iter().find(|lexeme| lexeme.role == Role::Op)?;
        Some(text[name.range.clone()].trim_matches('"'))
    }

    /// Whether the two differ in names at most.
    pub fn is_like(&self, other: &Scan) -> bool {
        let skeletons = |scan: &Scan| scan.lines.iter().map(|line| line.skeleton).collect::<Vec<_>>();
        let identities = |scan: &Scan| scan.marked.iter().map(|lexeme| lexeme.identity).collect::<Vec<_>>();
        skeletons(self) == skeletons(other) && identities(self) == identities(other)
    }
}

impl<'a> Scanner<'a> {
    /// `text` ends with the line.
    fn line(&mut self, text: &'a str, range: Range<usize>) {
        let line = &text[range.clone()];
        let (indent, number) = (indent_of(line), self.scan.lines.len());
        let (is_label, is_continuation) = (line[indent..].starts_with('^'), is_continuation(line));
        let mut closed = None;
        while self.scopes.len() > 1 && self.scope().indent >= indent + usize::from(is_label) {
            closed = self.close_scope();
        }
        let is_continuation = is_continuation && closed.is_some();
        let opener = if is_continuation { closed } else { self.scope().opener };
        let first_mark = self.scan.marked.len();
        let inner = line.ends_with('{').then(|| Scope {
            opener: if is_continuation { opener } else { Some(number) },
            indent,
            ..Scope::default()
        });
        let symbol = inner.as_ref().and_then(|_| line.split_once('@').or(line.split_once("sym_name = ")));
        let function = match symbol {
            Some((_, rest)) => FxBuildHasher.hash_one(token_at(rest, 0).text.trim_matches('"')),
            None => opener.map_or(0, |opener| self.scan.lines[opener].function),
        };
        let (skeleton, kind) = self.tokens(text, range.start + indent, inner);
        let marked = first_mark..self.scan.marked.len();
        self.scan.lines.push(ScanLine { range, marked, opener, is_continuation, skeleton, kind, function });
    }

    fn tokens(&mut self, text: &'a str, start: usize, mut inner: Option<Scope<'a>>) -> (u64, u64) {
        let (mut skeleton, mut kind) = (FxHasher::default(), FxHasher::default());
        let is_label = text[start..].starts_with('^');
        let mut is_before_name = !is_label && !is_continuation(&text[start..]);
        for token in tokens_from(text, start) {
            let range = token.start as usize..token.span().end as usize;
            let (role, identity) = match token.kind {
                TokenKind::Value if is_before_name || is_label => {
                    (Role::Definition, Some(self.define(token.text, None)))
                }
                TokenKind::Value => match (self.visible.get(token.text), &mut inner) {
                    (Some(&value), _) => (Role::Use, Some(value)),
                    (None, Some(inner)) => (Role::Definition, Some(self.define(token.text, Some(inner)))),
                    (None, None) => (Role::Use, None),
                },
                TokenKind::Block => {
                    let (line, lexeme) = (self.scan.lines.len() as u32, self.scan.marked.len());
                    self.scope().labels.extend((range.start == start).then_some((token.text, line)));
                    self.scope().branches.push((lexeme, token.text));
                    self.scan.marked.push(Lexeme { range, role: Role::Block, identity: None });
                    continue;
                }
                TokenKind::Word | TokenKind::String if std::mem::take(&mut is_before_name) => {
                    token.text.trim_matches('"').hash(&mut kind);
                    (Role::Op, None)
                }
                _ => (Role::Plain, None),
            };
            identity.map_or(token.text, |_| "%").hash(&mut skeleton);
            self.scan.marked.extend((role != Role::Plain).then_some(Lexeme { range, role, identity }));
        }
        self.scopes.extend(inner);
        (skeleton.finish(), kind.finish())
    }

    fn define(&mut self, name: &'a str, inner: Option<&mut Scope<'a>>) -> u32 {
        let value = self.scan.definers.len() as u32;
        self.scan.definers.push(self.scan.lines.len());
        self.visible.insert(name, value);
        inner.unwrap_or(self.scope()).values.push(name);
        value
    }

    fn scope(&mut self) -> &mut Scope<'a> {
        self.scopes.last_mut().expect("the file's scope is closed last")
    }

    /// Returns the line that opened it.
    fn close_scope(&mut self) -> Option<usize> {
        let scope = self.scopes.pop()?;
        scope.values.iter().for_each(|name| _ = self.visible.remove(name));
        for (lexeme, name) in scope.branches {
            self.scan.marked[lexeme].identity = scope.labels.get(name).copied();
        }
        scope.opener
    }
}

pub fn is_same_program(before: &[Slab], after: &[Slab]) -> bool {
    let is_alike = |(before, after): (&Slab, &Slab)| before.text == after.text;
    before.len() == after.len()
        && (before.iter().zip(after).all(is_alike) || differ_in_names_alone(&join(before), &join(after)))
}

/// Whether two texts are the same program. Most that are not differ in more than names, which is quick to see.
fn differ_in_names_alone(before: &str, after: &str) -> bool {
    let without_names = |text| {
        let mut is_in_name = false;
        str::bytes(text).filter(move |&byte| {
            is_in_name =
                matches!(byte, b'%' | b'^') || is_in_name && (byte.is_ascii_alphanumeric() || b"_$.-".contains(&byte));
            !is_in_name
        })
    };
    without_names(before).eq(without_names(after)) && Scan::of(before).is_like(&Scan::of(after))
}
