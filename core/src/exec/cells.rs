//! The bytes of an allocation, and how numbers of up to 64 bits lie in them.

use super::scalar::Format;
use super::vectors::Lanes;
use crate::ir::bytes_for;

/// How one element lies in memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Element {
    /// `None` for what is not a number.
    pub format: Option<Format>,
    pub size: usize,
    /// For a vector whose elements lie in the bytes of the cell.
    pub lanes: Option<Lanes>,
}

impl Element {
    pub fn new(format: Option<Format>) -> Element {
        Element { format, size: format.map_or(8, |format| bytes_for(format.width).next_power_of_two()), lanes: None }
    }
}

// What each byte holds. Unwritten is zero, so that fresh memory needs no filling.
pub(super) const UNWRITTEN: u8 = 0;
pub(super) const BITS: u8 = 1;
/// Part of a cell that is kept apart, as an object.
pub(super) const OBJECT: u8 = 2;

#[derive(Clone)]
pub(super) struct Cells {
    pub bytes: Vec<u8>,
    pub states: Vec<u8>,
}

// Spelling out the sizes turns each case into one machine load or store.
impl Cells {
    pub fn unwritten(size: usize) -> Cells {
        Cells { bytes: vec![0; size], states: vec![UNWRITTEN; size] }
    }

    /// `None` unless the cell is in bounds, and holds the bits of a small number.
    #[inline(always)]
    pub fn number(&self, address: i64, element: Element) -> Option<i64> {
        let (start, unused) = (usize::try_from(address).ok()?, 64u32.checked_sub(element.format?.width)?);
        let word = match element.size {
            4 => self.word::<4>(start),
            8 => self.word::<8>(start),
            2 => self.word::<2>(start),
            _ => self.word::<1>(start),
        };
        Some(word?.unbounded_shl(unused).unbounded_shr(unused))
    }

    /// `None` unless the cell is in bounds, and is one for a small number.
    #[inline(always)]
    pub fn set_number(&mut self, address: i64, element: Element, number: i64) -> Option<()> {
        let (start, unused) = (usize::try_from(address).ok()?, 64u32.checked_sub(element.format?.width)?);
        let word = number as u64 & u64::MAX.unbounded_shr(unused);
        match element.size {
            4 => self.set_word::<4>(start, word),
            8 => self.set_word::<8>(start, word),
            2 => self.set_word::<2>(start, word),
            _ => self.set_word::<1>(start, word),
        }
    }

    /// Sets every cell to the next of `numbers`, starting again when they end.
    pub fn fill(&mut self, element: Element, numbers: impl Iterator<Item = i64>) {
        let (length, mut filled) = (self.bytes.len(), 0);
        for number in numbers.take(length / element.size) {
            self.set_number(filled as i64, element, number);
            filled += element.size;
        }
        while (1..length).contains(&filled) {
            let more = filled.min(length - filled);
            self.bytes.copy_within(..more, filled);
            filled += more;
        }
        self.states[..filled].fill(BITS);
    }

    #[inline(always)]
    fn word<const SIZE: usize>(&self, start: usize) -> Option<i64> {
        let mut word = [0; 8];
        word[..SIZE].copy_from_slice(self.bytes.get(start..start.checked_add(SIZE)?)?);
        (*self.states.get(start..start.checked_add(SIZE)?)? == [BITS; SIZE]).then_some(i64::from_le_bytes(word))
    }

    #[inline(always)]
    fn set_word<const SIZE: usize>(&mut self, start: usize, word: u64) -> Option<()> {
        self.bytes.get_mut(start..start.checked_add(SIZE)?)?.copy_from_slice(&word.to_le_bytes()[..SIZE]);
        self.states.get_mut(start..start.checked_add(SIZE)?)?.fill(BITS);
        Some(())
    }
}
