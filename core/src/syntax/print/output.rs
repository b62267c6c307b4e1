//! Adding to the printed text. Most pieces are so short that a call of `memcpy` would be their main cost.

use std::fmt::{Display, Write};
use std::ops::Range;

use super::Printer;
use crate::ir::limits;

impl Printer<'_> {
    #[inline]
    pub fn text(&mut self, text: &str) -> &mut Self {
        match *text.as_bytes() {
            [byte @ 0..128] => self.out.text.push(byte.into()),
            _ => self.out.text.push_str(text),
        }
        self
    }

    pub fn display(&mut self, value: impl Display) -> &mut Self {
        // Writing to a string cannot fail.
        let _ = write!(self.out.text, "{value}");
        self
    }

    #[inline]
    pub fn int(&mut self, value: i64) -> &mut Self {
        let Ok(small @ 0..100) = u8::try_from(value) else { return self.long_int(value) };
        if small >= 10 {
            self.out.text.push((b'0' + small / 10).into());
        }
        self.out.text.push((b'0' + small % 10).into());
        self
    }

    #[inline(never)]
    fn long_int(&mut self, value: i64) -> &mut Self {
        self.text(itoa::Buffer::new().format(value))
    }

    #[inline]
    pub(super) fn spaces(&mut self, count: usize) -> &mut Self {
        // A copy of a fixed length takes two instructions, so a shorter one is made by cutting it back.
        const SPACES: &str = "                                ";
        let end = self.length() + count;
        while self.length() < end {
            self.out.text.push_str(SPACES);
        }
        self.out.text.truncate(end);
        self
    }

    /// Prints a stretch of the text again.
    #[inline]
    pub(super) fn repeat(&mut self, earlier: Range<usize>) {
        self.out.text.extend_from_within(earlier);
    }

    pub(in crate::syntax) fn length(&self) -> usize {
        self.out.text.len()
    }

    /// Past the limit on output, types, attributes and locations are left out. [`check_length`] then refuses the text.
    ///
    /// [`check_length`]: super::check_length
    pub(super) fn is_full(&self) -> bool {
        self.length() > limits::OUTPUT
    }
}
