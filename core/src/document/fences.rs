//! Finding the program in Markdown that has prose around its fences.

use std::ops::Range;

use crate::ir::{Diagnostic, Severity, Span, msg};

struct Fenced {
    opening: Span,
    contents: Range<usize>,
    is_mlir: bool,
}

/// The stretch to read in place of `part`, which has a `fault`, with a word on what that leaves out.
/// There is none if the fault lies in what looks like the program.
pub(super) fn program_apart_from(text: &str, part: Range<usize>, fault: Span) -> Option<(Range<usize>, Diagnostic)> {
    let mut blocks = fenced_blocks(text, part);
    if blocks.iter().any(|block| block.is_mlir) {
        blocks.retain(|block| block.is_mlir);
    }
    if blocks.iter().any(|block| (block.contents.start..=block.contents.end).contains(&(fault.start as usize))) {
        return None;
    }
    let first = blocks.first()?;
    let said = match blocks.len() {
        1 => Diagnostic::new(Severity::Remark, msg!("this is Markdown, so only what is inside this fence is read")),
        count => {
            let warning = msg!("this is Markdown with {} fenced programs, and only this first one is read", count);
            Diagnostic::new(Severity::Warning, warning)
        }
    };
    Some((first.contents.clone(), said.at(first.opening)))
}

/// A fence that is never closed counts only if it says `mlir`: a bare one may be the end of a block.
fn fenced_blocks(text: &str, part: Range<usize>) -> Vec<Fenced> {
    let (mut blocks, mut open, mut end) = (Vec::new(), None::<(&str, Fenced)>, part.start);
    for line in text[part.clone()].split_inclusive(['\n', '\r']) {
        let (start, bare) = (end, line.trim());
        end += line.len();
        let (fence, label) = bare.split_at(bare.len() - bare.trim_start_matches(['`', '~']).len());
        if let Some((_, block)) = open.take_if(|(opener, _)| label.is_empty() && fence.starts_with(*opener)) {
            blocks.push(Fenced { contents: block.contents.start..start, ..block });
        } else if open.is_none() && fence.len() >= 3 && !label.contains('`') {
            let opening = Span { start: start as u32, end: (start + line.trim_end().len()) as u32 };
            let is_mlir = label.split_whitespace().next().is_some_and(|it| it.eq_ignore_ascii_case("mlir"));
            open = Some((fence, Fenced { opening, contents: end..part.end, is_mlir }));
        }
    }
    blocks.extend(open.map(|(_, block)| block).filter(|block| block.is_mlir));
    blocks
}
