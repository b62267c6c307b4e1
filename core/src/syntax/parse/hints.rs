//! Errors for text that is nearly right: a look-alike character, a misspelt op, the spelling of an earlier release.

use super::{FormerSpelling, Parser};
use crate::ir::{Diagnostic, Message, Span, error, msg, suggest};
use crate::syntax::Token;

/// What word processors, chat programs and input methods put in the place of plain characters.
const LOOK_ALIKES: [(&str, &str, &str); 7] = [
    ("“”„‟″«»＂", "a curly quote", "\""),
    ("‘’‚‛′'", "a single quote", "\""),
    ("‐‑‒–—−", "a typographic dash", "-"),
    ("→⟶", "an arrow", "->"),
    ("×", "a multiplication sign", "x"),
    ("≥", "one character", ">="),
    ("≤", "one character", "<="),
];

/// How far the full-width forms of Chinese and Japanese text lie from ASCII.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// The error for a character that starts no token.
pub(super) fn stray_character(token: Token) -> Diagnostic {
    let letter = token.text.chars().next().unwrap_or_default();
    let full_width = ('！'..='～').contains(&letter).then(|| char::from_u32(u32::from(letter) - FULL_WIDTH_OFFSET));
    let look_alike = LOOK_ALIKES.iter().find(|row| row.0.contains(letter)).map(|row| (row.1, row.2.to_owned()));
    let look_alike = look_alike.or_else(|| Some(("a full-width character", full_width??.to_string())));
    let fault = match (look_alike, letter) {
        (Some((what, plain)), _) => error!("`{}` is {}, where MLIR needs a plain `{}`", token.text, what, plain),
        (_, char::REPLACEMENT_CHARACTER) => {
            error!("the bytes here are no character in the file's encoding").help(msg!("save the file as UTF-8"))
        }
        (_, '\x1B') => error!("this is a terminal's colour code").help(msg!("save the text with colours off")),
        (_, '%' | '^' | '@' | '#' | '!') => error!("`{}` must be followed by a name", token.text),
        (_, '!'..='~') => error!("unexpected character `{}`", token.text),
        _ if letter.is_alphanumeric() => {
            error!("`{}` is not ASCII, so it may stand only in a string or a comment", token.text)
        }
        _ => error!("unexpected character U+{}", format!("{:04X}", u32::from(letter))),
    };
    fault.at(token.span())
}

/// The error for a string that its line ends in.
pub(super) fn open_string(token: Token) -> Diagnostic {
    let Some((offset, quote)) = token.text.rmatch_indices(|letter| LOOK_ALIKES[0].0.contains(letter)).next() else {
        return error!("this string is not closed before the end of its line").at(token.span());
    };
    let start = token.start + offset as u32;
    error!("`{}` is a curly quote, and only a plain `\"` closes a string", quote)
        .at(Span { start, end: start + quote.len() as u32 })
}

impl Parser<'_> {
    pub(super) fn unknown_op(&self, written: &str) -> Diagnostic {
        let registry = self.registry;
        let likely = || suggest(written, registry.ops().map(|def| &def.name[..]));
        let today = self.todays_name(written).map(|name| msg!("this op is now called `{}`", name));
        match written.split_once('.') {
            None => {
                error!("there is no op `{}`", written).help(today.or_else(|| self.in_full(written)).or_else(likely))
            }
            Some((dialect, _)) if registry.dialect(dialect).is_some() => {
                error!("the `{}` dialect has no op `{}`", dialect, written).help(today.or_else(likely))
            }
            Some((dialect, _)) if today.is_some() => error!("there is no `{}` dialect any more", dialect).help(today),
            Some((dialect, _)) => {
                let likely = || suggest(&written.to_ascii_lowercase(), registry.ops().map(|def| &def.name[..]));
                let generic_form =
                    msg!("if there is, write its op in generic form, which `--mlir-print-op-generic` prints");
                error!("there seems to be no `{}` dialect", dialect).help(likely().unwrap_or(generic_form))
            }
        }
    }

    /// The ops of `std` were written with or without that prefix, and those of `loop` all went to `scf`.
    pub(super) fn todays_name(&self, written: &str) -> Option<&str> {
        let (registry, bare) = (self.ir.registry(), written.strip_prefix("std.").unwrap_or(written));
        let listed = self.former_spellings().find_map(|former| match *former {
            FormerSpelling::Named(old, today) if old == bare => Some(today),
            _ => None,
        });
        let moved = || {
            let moves = self.former_spellings().filter_map(|former| match *former {
                FormerSpelling::Named(old, today) => Some((old.strip_suffix('*')?, today.strip_suffix('*')?)),
                _ => None,
            });
            // A bare name has no dot, and looking it up would define a dialect for nothing.
            let moves = moves.filter(|(old, _)| !old.is_empty() || !bare.contains('.'));
            let mut candidates = moves.filter_map(|(old, today)| Some([today, bare.strip_prefix(old)?].concat()));
            candidates.find_map(|name| registry.op(&name)).map(|def| &def.name[..])
        };
        listed.or_else(moved)
    }

    /// The ops that are called `short` after their dialect's name.
    fn in_full(&self, short: &str) -> Option<Message> {
        let names = self.ir.registry().ops().map(|def| &def.name[..]);
        let matching = names.filter(|name| name.split_once('.').is_some_and(|(_, rest)| rest == short));
        let matching: Vec<Message> = matching.map(|name| msg!("`{}`", name)).collect();
        match matching.len() {
            0 => None,
            1 => Some(msg!("did you mean {}?", matching)),
            _ => Some(msg!("did you mean one of {}?", matching)),
        }
    }

    /// Adds today's spelling to an error in the op whose name is at `name`, if that looks like an earlier one.
    pub(super) fn with_todays_syntax(&self, error: Diagnostic, op: &str, name: Span) -> Diagnostic {
        let reached = error.span.map_or(name.end, |span| span.start.max(name.end)) as usize;
        let line_end = || {
            let length = memchr::memchr2(b'\n', b'\r', &self.text.as_bytes()[reached..]);
            length.map_or(self.text.len(), |length| reached + length)
        };
        let today = self.former_spellings().find_map(|former| match *former {
            FormerSpelling::Written { op: changed, lacks, today } if changed == op => {
                (!self.text[name.start as usize..line_end()].contains(lacks)).then_some(today)
            }
            _ => None,
        });
        error.help(today.map(|today| msg!("this looks like an earlier release's syntax; today it is `{}`", today)))
    }
}
