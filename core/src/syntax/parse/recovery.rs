//! Reading on past errors, for an editor that explains a text while it is being written.

use super::Parser;
use crate::ir::{Block, Ir, Registry, Result};
use crate::syntax::TokenKind;

/// How many faulty ops are skipped. Each costs a diagnostic, with its search for a suggestion.
const MOST_SKIPPED: u32 = 500;

/// Reads what it can of `text`. The ops are in no tree: find them by their ids. They are neither whole nor verified.
pub fn parse_leniently(registry: &Registry, text: &str) -> Ir {
    let mut ir = Ir::new(registry);
    _ = Parser { errors_to_skip: MOST_SKIPPED, ..Parser::new(&mut ir, registry, text) }.file("");
    ir
}

impl Parser<'_> {
    pub(super) fn is_lenient(&self) -> bool {
        self.errors_to_skip > 0
    }

    /// Reads an op. Where that fails, a lenient parser goes on at the next line.
    #[inline]
    pub(super) fn op_or_skip(&mut self, block: Block) -> Result {
        if self.is_lenient() { self.op_leniently(block) } else { self.op(block) }
    }

    #[cold]
    fn op_leniently(&mut self, block: Block) -> Result {
        let (start, regions, ops) = (self.token.start as usize, self.open_regions(), self.ir.op_count());
        let Err(error) = self.op(block) else { return Ok(()) };
        self.errors_to_skip = self.errors_to_skip.checked_sub(1).ok_or(error)?;
        while self.open_regions() > regions {
            self.close_scope(false)?;
        }
        // An op that is half typed runs into the next line, which is then read afresh.
        let stop = self.token.start as usize;
        if let Some(newline) = self.text[start..stop].rfind('\n')
            && self.consumed as usize > start
            && (self.ir.op_count() == ops || self.consumed as usize <= start + newline)
        {
            self.resume_at((start + newline) as u32);
            return Ok(());
        }
        let line_end = self.text[stop..].find('\n').map_or(self.text.len(), |length| stop + length);
        let mut open = Vec::new();
        while self.token.kind != TokenKind::End && (self.token.start as usize) < line_end {
            if self.at("{") {
                open.push(self.token.start);
            } else if self.at("}") && open.pop().is_none() && self.token.start as usize > start {
                return Ok(());
            }
            self.advance();
        }
        // The body of an op with a faulty head is still read as a region, so that its `}` closes nothing else.
        let Some(&brace) = open.last() else { return Ok(()) };
        self.resume_at(brace);
        self.region_as_written(&[], false).map(drop)
    }
}
