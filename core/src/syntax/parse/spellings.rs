//! Types and dictionaries that have been read before. A few spellings make up much of a program's text.

use rustc_hash::FxHashMap;

use super::Parser;
use crate::ir::Result;

/// How far the end of a spelling is looked for, in bytes.
const LONGEST_SPELLING: usize = 512;

/// What each spelling means. A spelling ends in a closing bracket, so it means the same whatever follows it.
pub(super) struct Spellings<'a, T> {
    known: FxHashMap<&'a str, Reading<T>>,
    /// The entry that was last used.
    latest: Option<(&'a str, Reading<T>)>,
}

#[derive(Clone, Copy)]
struct Reading<T> {
    meaning: T,
    /// The bytes that its aliases add to the program.
    expansion: u64,
}

impl<T> Default for Spellings<'_, T> {
    fn default() -> Self {
        Spellings { known: FxHashMap::default(), latest: None }
    }
}

impl<'a> Parser<'a> {
    /// What `read` gives, unless `spellings` has the text that comes next. `last_byte` guesses where that text ends, and
    /// the text is kept only if `read` ends there too.
    #[inline]
    pub(super) fn recall_or_read<T: Copy>(
        &mut self,
        spellings: impl for<'p> Fn(&'p mut Self) -> &'p mut Spellings<'a, T>,
        last_byte: impl FnOnce(&[u8]) -> Option<usize>,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let (start, rest) = (self.token.start, &self.text[self.token.start as usize..]);
        let Spellings { known, latest } = spellings(self);
        let repeated = latest.filter(|(spelling, _)| rest.starts_with(spelling));
        let near = &rest.as_bytes()[..rest.len().min(LONGEST_SPELLING)];
        let Some(spelling) = repeated.map(|it| it.0).or_else(|| Some(&rest[..=last_byte(near)?])) else {
            return read(self);
        };
        let end = start + spelling.len() as u32;
        if let Some(reading) = repeated.map(|it| it.1).or_else(|| known.get(spelling).copied()) {
            *latest = Some((spelling, reading));
            self.charge_expansion(reading.expansion)?;
            self.resume_at(end);
            return Ok(reading.meaning);
        }
        let earlier = self.aliases.expansion;
        let meaning = read(self)?;
        if self.consumed == end {
            let expansion = self.aliases.expansion - earlier;
            spellings(self).known.insert(spelling, Reading { meaning, expansion });
        }
        Ok(meaning)
    }
}
