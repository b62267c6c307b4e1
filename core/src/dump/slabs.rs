//! A dump as a flat list of the stretches that a later dump may replace: functions, and the braces of modules.
//!
//! Structure is read from indentation, which every dialect's custom syntax keeps.

use std::rc::Rc;

use rustc_hash::FxHashSet;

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
        let after_words = tokens_from(head, 0).take(4).find(|token| token.kind != TokenKind::Word);
        after_words.filter(|token| token.kind == TokenKind::Symbol).map(|token| &token.text[1..])
    };
    let name = name.text.trim_matches('"').trim_start_matches("builtin.");
    symbol.map_or(name.to_owned(), |symbol| format!("{name} @{}", symbol.trim_matches('"')))
}
