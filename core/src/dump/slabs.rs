//! A dump as a flat list of the stretches that a later dump may replace: functions, and the braces of modules.
//!
//! Structure is read from indentation, which every dialect's custom syntax keeps.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::syntax::{TokenKind, token_at, tokens_from};

const INDENT: usize = 2;
const DEEPEST_CONTAINER: usize = 16;

#[derive(Clone, PartialEq)]
pub struct Slab {
    pub kind: SlabKind,
    /// How many containers are around it.
    pub depth: usize,
    /// What the op is known by: `func.func @f`, or `module`.
    pub key: Rc<str>,
    /// Whole lines, as if `depth` were 0.
    pub text: Rc<str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SlabKind {
    /// The first line of an op that holds functions.
    Head,
    Leaf,
    Tail,
}

impl Slab {
    /// The name of the op, without its `@`.
    pub fn symbol(&self) -> Option<&str> {
        self.key.split_once(" @").map(|(_, name)| name)
    }

    /// The symbols in its text, without their `@`.
    pub fn mentions(&self) -> impl Iterator<Item = &str> {
        let lines = self.text.lines().filter(|line| line.contains('@'));
        let symbols = lines.flat_map(|line| tokens_from(line, 0)).filter(|token| token.kind == TokenKind::Symbol);
        symbols.map(|token| token.text[1..].trim_matches('"'))
    }

    /// Its first line, up to the attributes.
    fn signature(&self) -> &str {
        let head = self.text.lines().next().unwrap_or_default();
        head.split(" attributes {").next().unwrap_or(head).trim_end_matches([' ', '{'])
    }
}

pub fn leaves(slabs: &[Slab]) -> impl Iterator<Item = &Slab> {
    slabs.iter().filter(|slab| slab.kind == SlabKind::Leaf)
}

/// Whether both dumps have functions, and none has the same name and signature in both.
pub fn are_strangers(one: &[Slab], other: &[Slab]) -> bool {
    are_disjoint([one, other], |slab| slab.symbol().map(|_| slab.signature()))
}

/// Whether both dumps have functions, and none has the same name in both.
pub fn share_no_symbol(one: &[Slab], other: &[Slab]) -> bool {
    are_disjoint([one, other], Slab::symbol)
}

fn are_disjoint(dumps: [&[Slab]; 2], feature: fn(&Slab) -> Option<&str>) -> bool {
    let [one, other] = dumps.map(|dump| leaves(dump).filter_map(feature).collect::<FxHashSet<_>>());
    !one.is_empty() && !other.is_empty() && one.is_disjoint(&other)
}

/// How many tokens one dump has that the other lacks, in any order. The names of values do not count.
pub fn distance(one: &[Slab], other: &[Slab]) -> usize {
    let mut surplus = FxHashMap::<&str, isize>::default();
    for (dump, sign) in [(one, 1), (other, -1)] {
        let tokens = dump.iter().flat_map(|slab| tokens_from(&slab.text, 0));
        tokens
            .filter(|token| token.kind != TokenKind::Value)
            .for_each(|token| *surplus.entry(token.text).or_default() += sign);
    }
    surplus.values().map(|count| count.unsigned_abs()).sum()
}

/// Most of a log repeats itself, so each text is kept once.
#[derive(Default)]
pub struct Texts(FxHashSet<Rc<str>>);

impl Texts {
    pub fn share(&mut self, text: &str) -> Rc<str> {
        self.0.get(text).cloned().unwrap_or_else(|| {
            let shared = Rc::<str>::from(text);
            self.0.insert(shared.clone());
            shared
        })
    }
}

/// `text` is one op, and `preamble` goes in front of it.
pub fn cut_into_slabs(preamble: &str, text: &str, texts: &mut Texts) -> Vec<Slab> {
    let mut slabs = Vec::new();
    cut_op(&text.lines().collect::<Vec<_>>(), 0, texts, &mut slabs);
    if let Some(first) = slabs.first_mut().filter(|_| !preamble.is_empty()) {
        first.text = texts.share(&format!("{preamble}{}", first.text));
    }
    slabs
}

/// Tells which dumps show the whole program: those of a module that no dump has inside another.
pub struct Roots {
    nested: FxHashSet<Rc<str>>,
}

impl Roots {
    pub fn among<'a>(dumps: impl Iterator<Item = &'a [Slab]>) -> Roots {
        let nested = dumps.flatten().filter(|slab| slab.depth > 0 && slab.key.starts_with("module @"));
        Roots { nested: nested.map(|slab| slab.key.clone()).collect() }
    }

    pub fn has(&self, dump: &[Slab]) -> bool {
        let is_module = |key: &str| key == "module" || key.starts_with("module @");
        dump.first().is_some_and(|head| is_module(&head.key) && !self.nested.contains(&head.key))
    }
}

pub fn join(slabs: &[Slab]) -> String {
    let (mut text, base) = (String::new(), slabs.first().map_or(0, |slab| slab.depth));
    for slab in slabs {
        for line in slab.text.split_inclusive('\n') {
            text.extend(std::iter::repeat_n(' ', INDENT * slab.depth.saturating_sub(base)));
            text += line;
        }
    }
    text
}

pub fn indent_of(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// Whether the line goes on with an op that an earlier line began.
pub fn is_continuation(line: &str) -> bool {
    line.trim_start().starts_with(['}', ')', ']'])
}

fn cut_op(lines: &[&str], depth: usize, texts: &mut Texts, slabs: &mut Vec<Slab>) {
    let key = texts.share(&key_of(lines));
    let slab = |kind, lines: &[&str], texts: &mut Texts| {
        let dedented = lines.iter().flat_map(|line| [&line[indent_of(line).min(INDENT * depth)..], "\n"]);
        Slab { kind, depth, key: key.clone(), text: texts.share(&dedented.collect::<String>()) }
    };
    match (lines, contents(lines, &key, depth)) {
        ([head, .., tail], Some(children)) => {
            slabs.push(slab(SlabKind::Head, &[head], texts));
            children.into_iter().for_each(|child| cut_op(child, depth + 1, texts, slabs));
            slabs.push(slab(SlabKind::Tail, &[tail], texts));
        }
        _ => slabs.push(slab(SlabKind::Leaf, lines, texts)),
    }
}

/// The lines of each op inside, if this op is a module or like one.
fn contents<'a>(lines: &'a [&'a str], key: &str, depth: usize) -> Option<Vec<&'a [&'a str]>> {
    let [head, inside @ .., _] = lines else { return None };
    let margin = INDENT * (depth + 1);
    if head.contains('%') || depth == DEEPEST_CONTAINER || inside.iter().any(|line| indent_of(line) < margin) {
        return None;
    }
    let goes_on = |line: &str| indent_of(line) > margin || is_continuation(line) || line[margin..].starts_with('^');
    let children: Vec<_> = inside.chunk_by(|_, line| goes_on(line)).collect();
    let is_module = key.split(' ').next().is_some_and(|name| name.ends_with("module"));
    let is_function = |child: &&[&str]| child.len() > 1 && key_of(child).contains('@');
    (is_module || children.iter().any(is_function)).then_some(children)
}

/// The same for both forms of an op, since a failed pass is dumped in generic form.
fn key_of(lines: &[&str]) -> String {
    let head = lines.first().map_or("", |line| line.trim_start());
    let head = head.split_once(" = ").filter(|_| head.starts_with('%')).map_or(head, |(_, op)| op);
    let name = token_at(head, 0);
    let symbol = if name.kind == TokenKind::String {
        let mut ends = lines.first().into_iter().chain(lines.last());
        ends.find_map(|line| line.split_once("sym_name = ")).map(|(_, rest)| token_at(rest, 0).text)
    } else {
        let after_words =
            tokens_from(head, 0).find(|token| ![TokenKind::Word, TokenKind::String].contains(&token.kind));
        after_words.filter(|token| token.kind == TokenKind::Symbol).map(|token| &token.text[1..])
    };
    let name = name.text.trim_matches('"').trim_start_matches("builtin.");
    symbol.map_or(name.to_owned(), |symbol| format!("{name} @{}", symbol.trim_matches('"')))
}
