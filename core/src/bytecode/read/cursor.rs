//! A place in a stretch of the file, and the numbers, strings and sections that can be read there.

use crate::bytecode::codes::section;
use crate::ir::{Diagnostic, Message, Result, Span, error, msg};

#[derive(Clone, Copy, Default)]
pub(super) struct Cursor<'a> {
    rest: &'a [u8],
    /// The offset in the file at which the stretch ends.
    end: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(file: &'a [u8]) -> Cursor<'a> {
        Cursor { rest: file, end: file.len() }
    }

    pub fn offset(&self) -> u32 {
        (self.end - self.rest.len()) as u32
    }

    pub fn span(&self) -> Span {
        Span { start: self.offset(), end: self.offset() }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[cold]
    pub fn damaged(&self, what: Message) -> Diagnostic {
        error!("the bytecode is damaged: {}", what).at(self.span())
    }

    #[cold]
    fn cut_short(&self) -> Diagnostic {
        error!("the bytecode is cut short or damaged: more is announced here than there is").at(self.span())
    }

    #[inline]
    pub fn byte(&mut self) -> Result<u8> {
        self.rest.split_off_first().copied().ok_or_else(|| self.cut_short())
    }

    /// The next `length` bytes, as a stretch of their own.
    #[inline]
    pub fn take(&mut self, length: u64) -> Result<Cursor<'a>> {
        let taken = usize::try_from(length).ok().and_then(|length| self.rest.split_off(..length));
        taken.map(|rest| Cursor { rest, end: self.end - self.rest.len() }).ok_or_else(|| self.cut_short())
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self) -> Result<Cursor<'a>> {
        let length = self.number()?;
        self.take(length)
    }

    /// An unsigned number. The zeros at the low end of its first byte say how many more bytes it has.
    #[inline]
    pub fn number(&mut self) -> Result<u64> {
        let first = self.byte()?;
        if first & 1 == 1 { Ok(u64::from(first >> 1)) } else { self.long_number(first) }
    }

    fn long_number(&mut self, first: u8) -> Result<u64> {
        let more = first.trailing_zeros();
        let high = self.take(more.into())?.rest.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
        Ok(if more == 8 { high } else { (high << 8 | u64::from(first)) >> (more + 1) })
    }

    pub fn signed(&mut self) -> Result<i64> {
        self.number().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
    }

    /// A number whose lowest bit is a flag.
    #[inline]
    pub fn flagged(&mut self) -> Result<(u64, bool)> {
        self.number().map(|number| (number >> 1, number & 1 == 1))
    }

    /// The length of a list. Each item takes a byte at least, so no more can be announced than there are bytes left.
    #[inline]
    pub fn count(&mut self) -> Result<usize> {
        let count = self.number()?;
        self.fitting(count)
    }

    #[inline]
    pub fn fitting(&self, count: u64) -> Result<usize> {
        if count <= self.rest.len() as u64 { Ok(count as usize) } else { Err(self.cut_short()) }
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.count()?).map(|_| item(self)).collect()
    }

    /// A position in a table of `length` rows, each of which is a `noun`.
    #[inline]
    pub fn index(&mut self, length: usize, noun: &'static str) -> Result<usize> {
        let index = self.number()?;
        self.within(index, length, noun)
    }

    #[inline]
    pub fn within(&self, index: u64, length: usize, noun: &'static str) -> Result<usize> {
        if index < length as u64 { Ok(index as usize) } else { Err(self.outside(index, length, noun)) }
    }

    #[cold]
    fn outside(&self, index: u64, length: usize, noun: &'static str) -> Diagnostic {
        self.damaged(msg!("{} number {} is asked for, and there are {}", noun, u128::from(index), length))
    }

    pub fn finish(&self) -> Result {
        if self.is_empty() { Ok(()) } else { Err(self.damaged(msg!("bytes are left over"))) }
    }

    /// Skips the padding up to a multiple of `alignment`.
    pub fn align(&mut self, alignment: u64) -> Result {
        if !alignment.is_power_of_two() {
            return Err(self.damaged(msg!("an alignment is no power of two")));
        }
        let padding = self.take(u64::from(self.offset()).wrapping_neg() % alignment)?;
        let is_padding = padding.rest.iter().all(|&byte| byte == section::PADDING);
        if is_padding { Ok(()) } else { Err(padding.damaged(msg!("padding is expected"))) }
    }

    /// The id and the contents of a section.
    pub fn section(&mut self) -> Result<(u8, Cursor<'a>)> {
        let (first, length) = (self.byte()?, self.number()?);
        let id = self.within((first & !section::IS_ALIGNED).into(), section::NAMES.len(), "kind of section")?;
        if first & section::IS_ALIGNED != 0 {
            let alignment = self.number()?;
            self.align(alignment)?;
        }
        Ok((id as u8, self.take(length)?))
    }

    /// The contents of a section inside another, which must have the id `wanted`.
    pub fn nested_section(&mut self, wanted: u8) -> Result<Cursor<'a>> {
        match self.section()? {
            (id, contents) if id == wanted => Ok(contents),
            (_, other) => Err(other.damaged(msg!("a section of {} is expected", section::NAMES[usize::from(wanted)]))),
        }
    }
}
