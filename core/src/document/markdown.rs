//! Finds the fenced blocks of a Markdown text that hold MLIR.

use std::ops::Range;

use crate::ir::{Diagnostic, Severity, Span, msg};
use crate::syntax::{TokenKind, token_at, tokens_from};

const FENCES: [&str; 2] = ["```", "~~~"];

pub struct FencedBlock {
    /// The line of the opening fence.
    pub opening: Span,
    pub contents: Range<usize>,
    language: Language,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    Mlir,
    Unnamed,
    Other,
}

/// The blocks of `text` that hold MLIR, in order. There are none unless `text` is Markdown.
///
/// A block holds MLIR if its fence says `mlir`, or if it begins as MLIR does. People name other languages to get some
/// highlighting, so a fence that names one is believed only where another says `mlir`.
pub fn mlir_blocks(text: &str) -> Vec<FencedBlock> {
    if FENCES.iter().all(|fence| memchr::memmem::find(text.as_bytes(), fence.as_bytes()).is_none()) {
        return Vec::new();
    }
    let mut blocks = fenced_blocks(text);
    let names_mlir = blocks.iter().any(|block| block.language == Language::Mlir);
    let holds_mlir = |block: &FencedBlock| match block.language {
        Language::Mlir => true,
        Language::Other if names_mlir => false,
        _ => begins_as_mlir(&text[block.contents.clone()]),
    };
    if blocks.iter().any(holds_mlir) {
        blocks.retain(holds_mlir);
    } else {
        // The parser then says what is wrong with the likeliest one.
        blocks.truncate(1);
    }
    blocks
}

/// A remark on what is read of `text`, unless its `blocks` are all that there is to read.
pub fn remark_on(text: &str, blocks: &[FencedBlock]) -> Option<Diagnostic> {
    let has_prose = |range: Range<usize>| token_at(&text[range], 0).kind != TokenKind::End;
    let message = match blocks {
        [] => return None,
        [only] if !has_prose(0..only.opening.start as usize) && !has_prose(only.contents.end..text.len()) => {
            return None;
        }
        [_] => msg!("this is Markdown, so only what is inside this fence is read"),
        _ => msg!("this is Markdown, so each of its {} MLIR blocks is read as a part of its own", blocks.len()),
    };
    Some(Diagnostic::new(Severity::Remark, message).at(blocks[0].opening))
}

/// A fence that is never closed counts only if it says `mlir`: a bare one may be the end of a block.
fn fenced_blocks(text: &str) -> Vec<FencedBlock> {
    let (mut blocks, mut open, mut end) = (Vec::new(), None::<(&str, FencedBlock)>, 0);
    for line in text.split_inclusive(['\n', '\r']) {
        let (start, bare) =
            (end, line.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '\u{FEFF}'));
        end += line.len();
        let (fence, info) = bare.split_at(bare.len() - bare.trim_start_matches(['`', '~']).len());
        if let Some((_, block)) = open.take_if(|(opener, _)| info.trim().is_empty() && fence.starts_with(*opener)) {
            blocks.push(FencedBlock { contents: block.contents.start..start, ..block });
        } else if open.is_none() && FENCES.iter().any(|start| fence.starts_with(start)) && !info.contains('`') {
            let opening = Span { start: start as u32, end: (start + line.trim_end().len()) as u32 };
            // In a chat, the program may start on the line of its fence.
            let (first, language) =
                if begins_as_mlir(info) { (end - info.len(), Language::Unnamed) } else { (end, language_of(info)) };
            open = Some((fence, FencedBlock { opening, contents: first..text.len(), language }));
        }
    }
    blocks.extend(open.map(|(_, block)| block).filter(|block| block.language == Language::Mlir));
    blocks
}

/// The language in an info string such as `mlir`, `mlir,ignore`, `{.mlir}` or `mlir title="a"`.
fn language_of(info: &str) -> Language {
    match info.split(|letter: char| !letter.is_alphanumeric()).find(|word| !word.is_empty()) {
        None => Language::Unnamed,
        Some(word) if word.eq_ignore_ascii_case("mlir") => Language::Mlir,
        Some(_) => Language::Other,
    }
}

/// Whether `text` starts with an op or an alias, and not with a command, a message or another language.
fn begins_as_mlir(text: &str) -> bool {
    let mut tokens = tokens_from(text, 0);
    let Some((first, second)) = tokens.next().zip(tokens.next()) else { return false };
    match first.kind {
        TokenKind::Word if first.text == "module" => {
            second.kind == TokenKind::Symbol || ["{", "attributes"].contains(&second.text)
        }
        TokenKind::Word => {
            first.text.contains('.')
                && second.kind != TokenKind::Stray
                && ![":", "(", "=", "-", "/"].contains(&second.text)
        }
        TokenKind::String => second.text == "(",
        TokenKind::Value => ["=", ",", ":"].contains(&second.text),
        TokenKind::Hash | TokenKind::Bang => second.text == "=",
        _ => false,
    }
}
