//! Bytes that are being written, and the numbers and sections that go into them.

use crate::bytecode::codes::section;

#[derive(Default)]
pub(super) struct Buffer(pub Vec<u8>);

impl Buffer {
    #[inline]
    pub fn byte(&mut self, byte: u8) -> &mut Self {
        self.0.push(byte);
        self
    }

    pub fn bytes(&mut self, bytes: &[u8]) -> &mut Self {
        self.0.extend_from_slice(bytes);
        self
    }

    /// A length, and that many bytes.
    pub fn blob(&mut self, bytes: &[u8]) -> &mut Self {
        self.count(bytes.len()).bytes(bytes)
    }

    /// Seven bits go into each byte. The zeros at the low end of the first say how many more bytes there are.
    #[inline]
    pub fn number(&mut self, number: u64) -> &mut Self {
        if number < 0x80 { self.byte((number as u8) << 1 | 1) } else { self.long_number(number) }
    }

    fn long_number(&mut self, number: u64) -> &mut Self {
        let length = (u64::BITS - number.leading_zeros()).div_ceil(7) as usize;
        if length > 8 {
            return self.byte(0).bytes(&number.to_le_bytes());
        }
        // A copy of a fixed length is quick, so a shorter one is made by cutting it back.
        let end = self.0.len() + length;
        self.bytes(&((number << 1 | 1) << (length - 1)).to_le_bytes()).0.truncate(end);
        self
    }

    #[inline]
    pub fn count(&mut self, count: usize) -> &mut Self {
        self.number(count as u64)
    }

    pub fn signed(&mut self, number: i64) -> &mut Self {
        self.number((number << 1 ^ number >> 63) as u64)
    }

    #[inline]
    pub fn flagged(&mut self, number: usize, flag: bool) -> &mut Self {
        self.number((number as u64) << 1 | u64::from(flag))
    }

    pub fn shape(&mut self, sizes: &[i64]) -> &mut Self {
        sizes.iter().fold(self.count(sizes.len()), |buffer, &size| buffer.signed(size))
    }

    pub fn align(&mut self, alignment: usize) -> &mut Self {
        self.0.resize(self.0.len().next_multiple_of(alignment), section::PADDING);
        self
    }

    pub fn section(&mut self, id: u8, contents: &Buffer) -> &mut Self {
        self.byte(id).blob(&contents.0)
    }

    /// A section of the file itself, whose contents start at a multiple of `alignment`.
    pub fn aligned_section(&mut self, id: u8, contents: &Buffer, alignment: usize) -> &mut Self {
        self.byte(id | section::IS_ALIGNED).count(contents.0.len()).count(alignment).align(alignment).bytes(&contents.0)
    }
}
