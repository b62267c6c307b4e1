//! The syntax of pipelines, whatever passes they name: `func.func(cse),canonicalize{top-down=false}`, or flags.

use std::ops::Range;

use crate::ir::{Diagnostic, Result, Span, error, limits, msg};

pub const PIPELINE_FLAG: &str = "pass-pipeline";
/// The character that switches a pass off when it stands before the pass's name.
pub const OFF: char = '!';
const BRACKETS: [(char, char); 3] = [('{', '}'), ('(', ')'), ('[', ']')];

/// A stretch of a text, which knows where it stands.
#[derive(Clone, Copy)]
pub struct Slice<'a> {
    pub text: &'a str,
    start: usize,
}

/// A pass as it is written.
pub struct Mention<'a> {
    /// The ops that it is nested under, outermost first.
    pub nesting: Vec<Slice<'a>>,
    pub name: Slice<'a>,
    pub options: Vec<Setting<'a>>,
    pub is_on: bool,
}

/// `name` or `name=value`, with the quotes or braces around the value taken off.
pub struct Setting<'a> {
    pub name: Slice<'a>,
    pub value: Option<Slice<'a>>,
}

/// The passes of `--name=value`, whose dashes are gone.
pub fn mentions_of_flag(Setting { name, value }: Setting) -> Result<Vec<Mention>> {
    let value = value.unwrap_or(name.slice(0..0));
    if name.text == PIPELINE_FLAG {
        return read_list(value);
    }
    Ok(vec![Mention { nesting: Vec::new(), name, options: read_settings(value)?, is_on: true }])
}

pub fn read_flag<'a>(word: Slice<'a>, later: &mut impl Iterator<Item = Slice<'a>>) -> Option<Setting<'a>> {
    let word = word.unwrapped();
    let dashes = word.text.len() - word.text.trim_start_matches('-').len();
    let mut flag = (dashes > 0).then(|| read_setting(word.slice(dashes..word.text.len())))?;
    if flag.name.text == "p" {
        flag.name.text = PIPELINE_FLAG;
    }
    if flag.name.text == PIPELINE_FLAG && flag.value.is_none() {
        flag.value = later.next().map(Slice::unwrapped);
    }
    Some(flag)
}

pub fn read_list(mut rest: Slice) -> Result<Vec<Mention>> {
    let (mut mentions, mut nesting) = (Vec::new(), Vec::<Slice>::new());
    loop {
        let is_on = !rest.eat(OFF);
        let name = rest.take_name();
        if name.text.is_empty() {
            // An empty list is allowed, and so is the comma that was typed ahead of the next pass.
            if !is_on || !(rest.text.is_empty() || rest.text.starts_with(')')) {
                return Err(rest.expected("the name of a pass"));
            }
        } else if is_on && rest.eat('(') {
            if nesting.len() == limits::PIPELINE_NESTING {
                return Err(
                    error!("the pipeline is nested deeper than the limit of {}", limits::PIPELINE_NESTING).at(name)
                );
            }
            nesting.push(name);
            continue;
        } else {
            mentions.push(Mention { nesting: nesting.clone(), name, options: rest.take_options()?, is_on });
        }
        while !nesting.is_empty() && rest.eat(')') {
            nesting.pop();
        }
        if rest.eat(',') {
            continue;
        }
        return match (rest.text.is_empty(), nesting.last()) {
            (true, None) => Ok(mentions),
            (true, Some(&open)) => Err(error!("the `(` after `{}` is not closed", open.text).at(open)),
            (false, _) if rest.text.starts_with('=') => {
                Err(rest.expected("`,`").help(msg!("in a pipeline, options go in braces: `{}`", "pass{name=value}")))
            }
            (false, None) => Err(rest.expected("`,`")),
            (false, Some(_)) => Err(rest.expected("`,` or `)`")),
        };
    }
}

fn read_settings(text: Slice) -> Result<Vec<Setting>> {
    Ok(words(text)?.into_iter().map(read_setting).collect())
}

fn read_setting(word: Slice) -> Setting {
    match word.text.find('=') {
        Some(at) => Setting { name: word.slice(0..at), value: Some(word.slice(at + 1..word.text.len()).unwrapped()) },
        None => Setting { name: word, value: None },
    }
}

/// Cuts at the spaces that are outside all quotes and brackets.
pub fn words(mut rest: Slice) -> Result<Vec<Slice>> {
    let mut words = Vec::new();
    while !rest.trim().text.is_empty() {
        rest = rest.trim();
        words.push(rest.take(rest.find_outside(char::is_whitespace)?).trim());
    }
    Ok(words)
}

/// `value`, written so that it reads back as one word.
pub fn quoted(value: &str) -> String {
    let whole = Slice::whole(value);
    let ends_at = whole.find_outside(|c| c.is_whitespace() || c == '}').ok();
    if ends_at == Some(value.len()) && whole.trim().unwrapped().text == value {
        value.to_owned()
    } else if value.contains('"') {
        format!("'{value}'")
    } else {
        format!("\"{value}\"")
    }
}

impl<'a> Slice<'a> {
    pub fn whole(text: &'a str) -> Slice<'a> {
        Slice { text, start: 0 }
    }

    fn slice(self, range: Range<usize>) -> Slice<'a> {
        Slice { start: self.start + range.start, text: &self.text[range] }
    }

    /// A shell's backslashes, at the end of a line or before a bracket, count as white space.
    pub fn trim(self) -> Slice<'a> {
        let is_blank = |character: char| character.is_whitespace() || character == '\\';
        let start = self.text.len() - self.text.trim_start_matches(is_blank).len();
        self.slice(start..start + self.text.trim_matches(is_blank).len())
    }

    pub fn unwrapped(self) -> Slice<'a> {
        match self.text.as_bytes() {
            [b'"', .., b'"'] | [b'\'', .., b'\''] | [b'{', .., b'}'] => self.slice(1..self.text.len() - 1),
            _ => self,
        }
    }

    pub fn take(&mut self, length: usize) -> Slice<'a> {
        let taken = self.slice(0..length);
        *self = self.slice(length..self.text.len());
        taken
    }

    fn eat(&mut self, wanted: char) -> bool {
        *self = self.trim();
        let is_there = self.text.starts_with(wanted);
        self.take(usize::from(is_there));
        is_there
    }

    fn take_name(&mut self) -> Slice<'a> {
        *self = self.trim();
        let end = self.text.find(|c: char| !c.is_alphanumeric() && !"-_.$".contains(c));
        let name = self.take(end.unwrap_or(self.text.len()));
        *self = self.trim();
        name
    }

    fn take_options(&mut self) -> Result<Vec<Setting<'a>>> {
        let open = self.first_character();
        if !self.eat('{') {
            return Ok(Vec::new());
        }
        let inside = self.take(self.find_outside(|c| c == '}')?);
        if self.eat('}') { read_settings(inside) } else { Err(open.not_closed()) }
    }

    /// The offset of the first character outside all quotes and brackets for which `is_end` holds, or else the length.
    pub fn find_outside(self, is_end: impl Fn(char) -> bool) -> Result<usize> {
        let mut open: Vec<(usize, char)> = Vec::new();
        for (at, character) in self.text.char_indices() {
            match open.last() {
                None if is_end(character) => return Ok(at),
                Some(&(_, closer)) if character == closer => _ = open.pop(),
                Some((_, '"' | '\'')) => {}
                _ if matches!(character, '"' | '\'') => open.push((at, character)),
                _ => open.extend(BRACKETS.iter().find(|pair| pair.0 == character).map(|pair| (at, pair.1))),
            }
        }
        open.last().map_or(Ok(self.text.len()), |&(at, _)| Err(self.slice(at..at + 1).not_closed()))
    }

    fn first_character(self) -> Slice<'a> {
        self.slice(0..self.text.ceil_char_boundary(1))
    }

    fn not_closed(self) -> Diagnostic {
        error!("this `{}` is not closed", self.text).at(self)
    }

    fn expected(mut self, wanted: &str) -> Diagnostic {
        let first = self.first_character();
        let found = Some(self.take_name()).filter(|name| !name.text.is_empty()).unwrap_or(first);
        match found.text {
            "" => error!("expected {}, but the pipeline ends", wanted).at(found),
            text => error!("expected {}, but found `{}`", wanted, text).at(found),
        }
    }
}

impl From<Slice<'_>> for Span {
    fn from(slice: Slice) -> Span {
        Span { start: slice.start as u32, end: (slice.start + slice.text.len()) as u32 }
    }
}
