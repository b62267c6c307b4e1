//! Allocations. They are bytes, so that views of different element types alias as they really do.

use std::cell::{Cell, RefCell};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::scalar::{Cause, Format};
use super::{Datum, Poison, Ran, Stop, StopKind, require};
use crate::ir::{Int, bytes_for, limits, msg};

/// What is charged for an allocation's header, and for each cell that is not plain bits.
const OVERHEAD: u64 = 64;

/// How many bytes a run is using. Whatever is charged gives its share back when it is dropped.
#[derive(Clone, Default)]
pub struct Meter {
    used: Rc<Cell<u64>>,
    is_for_sketch: bool,
}

pub struct Charge {
    meter: Meter,
    bytes: u64,
}

impl Meter {
    /// Under it, an allocation that is not small gets no bytes at all.
    pub(super) fn for_sketch() -> Meter {
        Meter { is_for_sketch: true, ..Meter::default() }
    }

    pub fn charge(&self, bytes: u64) -> Ran<Charge> {
        let mut charge = Charge { meter: self.clone(), bytes: 0 };
        charge.add(bytes).map(|()| charge)
    }
}

impl Charge {
    fn add(&mut self, bytes: u64) -> Ran {
        let total = self.meter.used.get().saturating_add(bytes);
        if total > limits::MEMORY {
            let mebibytes = (limits::MEMORY >> 20) as i64;
            return Err(Stop::new(StopKind::OutOfRoom, msg!("reaches the cap of {} MiB of memory", mebibytes)));
        }
        self.meter.used.set(total);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.used.update(|total| total - self.bytes);
    }
}

/// How one element lies in memory.
#[derive(Clone, Copy, PartialEq)]
pub struct Element {
    /// `None` for what is not a number.
    pub format: Option<Format>,
    pub size: usize,
}

impl Element {
    pub fn new(format: Option<Format>) -> Element {
        Element { format, size: format.map_or(8, |format| bytes_for(format.width).next_power_of_two()) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Heap,
    Stack,
    /// A global, or a variable of C: nothing frees it.
    Variable,
    ReadOnly,
}

// What each byte holds. Unwritten is zero, so that fresh memory needs no filling.
const UNWRITTEN: u8 = 0;
const BITS: u8 = 1;
/// Part of a cell that is kept in `Contents::objects`.
const OBJECT: u8 = 2;

pub struct Allocation {
    pub storage: Cell<Storage>,
    nesting: Cell<Nesting>,
    /// `None` once it is freed.
    contents: RefCell<Option<Contents>>,
}

/// Keeps buffers that hold buffers free of cycles and long chains, since comparing and dropping them recurses.
#[derive(Clone, Copy, Default)]
struct Nesting {
    /// More than that of any allocation that it holds a view of.
    height: u8,
    is_held: bool,
}

#[derive(Clone)]
struct Cells {
    bytes: Vec<u8>,
    states: Vec<u8>,
}

struct Contents {
    /// Shared with duplicates until one of them is written, which most inputs never are.
    cells: Rc<Cells>,
    /// By address: poison, views, and numbers wider than 64 bits.
    objects: FxHashMap<usize, Datum>,
    charge: Charge,
}

impl Allocation {
    pub fn new(meter: &Meter, size: u64, storage: Storage) -> Ran<Rc<Allocation>> {
        let size = if meter.is_for_sketch && size > 256 { 0 } else { size };
        let charge = meter.charge(size.saturating_add(OVERHEAD))?;
        let cells = Rc::new(Cells { bytes: vec![0; size as usize], states: vec![UNWRITTEN; size as usize] });
        let contents = Contents { cells, objects: FxHashMap::default(), charge };
        Ok(Rc::new(Allocation { storage: storage.into(), nesting: Cell::default(), contents: Some(contents).into() }))
    }

    pub fn size(&self) -> usize {
        self.contents.borrow().as_ref().map_or(0, |contents| contents.cells.bytes.len())
    }

    pub fn is_freed(&self) -> bool {
        self.contents.borrow().is_none()
    }

    pub fn free(&self) {
        self.contents.take();
    }

    /// Frees it at the program's wish.
    pub fn deallocate(&self) -> Ran {
        require!(self.storage.get() == Storage::Heap, "frees memory that is not on the heap");
        require!(!self.is_freed(), "frees memory a second time");
        self.free();
        Ok(())
    }

    /// The same contents in other memory, and so are those of the views that it holds.
    pub fn duplicate(&self, meter: &Meter) -> Ran<Rc<Allocation>> {
        let contents = self.contents.borrow();
        let Contents { cells, objects, charge } = contents.as_ref().ok_or_else(used_after_free)?;
        let charge = meter.charge(charge.bytes)?;
        let objects = objects.iter().map(|(&address, object)| Ok((address, object.duplicate(meter)?)));
        let copy = Contents { cells: cells.clone(), objects: objects.collect::<Ran<_>>()?, charge };
        Ok(Rc::new(Allocation {
            storage: self.storage.clone(),
            nesting: self.nesting.clone(),
            contents: Some(copy).into(),
        }))
    }

    /// What [`load`](Self::load) gives, if that is a small number. Loops spend their time here.
    #[inline(always)]
    pub fn load_small(&self, address: i64, element: Element) -> Option<i64> {
        let (contents, start) = (self.contents.borrow(), usize::try_from(address).ok()?);
        let (cells, unused) = (&contents.as_ref()?.cells, 64u32.checked_sub(element.format?.width)?);
        let (bits, is_plain) = match element.size {
            4 => (
                u32::from_le_bytes(*cells.bytes.get(start..)?.first_chunk()?).into(),
                cells.states.get(start..)?.first_chunk()? == &[BITS; 4],
            ),
            8 => (
                u64::from_le_bytes(*cells.bytes.get(start..)?.first_chunk()?),
                cells.states.get(start..)?.first_chunk()? == &[BITS; 8],
            ),
            _ => return None,
        };
        is_plain.then(|| (bits as i64) << unused >> unused)
    }

    /// Does what [`store`](Self::store) would, if the cell is a whole word of memory that is shared with nothing.
    #[inline(always)]
    pub fn store_small(&self, address: i64, element: Element, bits: i64) -> Option<()> {
        let (mut contents, start) = (self.contents.borrow_mut(), usize::try_from(address).ok()?);
        let cells = Rc::get_mut(&mut contents.as_mut()?.cells).filter(|_| self.storage.get() != Storage::ReadOnly)?;
        let (bytes, states) = (cells.bytes.get_mut(start..)?, cells.states.get_mut(start..)?);
        match (element.size, element.format?.width) {
            (4, 32) => {
                (*bytes.first_chunk_mut()?, *states.first_chunk_mut()?) = ((bits as u32).to_le_bytes(), [BITS; 4])
            }
            (8, 64) => (*bytes.first_chunk_mut()?, *states.first_chunk_mut()?) = (bits.to_le_bytes(), [BITS; 8]),
            _ => return None,
        }
        Some(())
    }

    /// Writes every cell with a number of at most 64 bits.
    pub fn fill_small(&self, element: Element, format: Format, numbers: impl Iterator<Item = i64>) {
        let mut contents = self.contents.borrow_mut();
        let Some(cells) = contents.as_mut().map(|contents| Rc::make_mut(&mut contents.cells)) else { return };
        cells.states.fill(BITS);
        for (cell, number) in cells.bytes.chunks_exact_mut(element.size).zip(numbers) {
            write_word(cell, low_bits(number, format));
        }
    }

    pub fn load(&self, address: i64, element: Element) -> Ran<Datum> {
        let contents = self.contents.borrow();
        let contents = contents.as_ref().ok_or_else(used_after_free)?;
        let range = contents.range(address, element.size)?;
        match element.format {
            Some(format)
                if element.size <= 8 && read_word(&contents.cells.states[range.clone()]) == all_bits(element) =>
            {
                Ok(Datum::Number(Int::Small(read_word(&contents.cells.bytes[range]) as i64).wrap(format.width)))
            }
            _ => contents.load_object(range),
        }
    }

    pub fn store(&self, address: i64, element: Element, datum: &Datum) -> Ran {
        require!(self.storage.get() != Storage::ReadOnly, "writes to a constant");
        let mut contents = self.contents.borrow_mut();
        let contents = contents.as_mut().ok_or_else(used_after_free)?;
        let range = contents.range(address, element.size)?;
        match (datum, element.format) {
            (&Datum::Number(Int::Small(bits)), Some(format)) if element.size <= 8 => {
                let cells = Rc::make_mut(&mut contents.cells);
                write_word(&mut cells.bytes[range.clone()], low_bits(bits, format));
                write_word(&mut cells.states[range], all_bits(element));
                Ok(())
            }
            (Datum::View(view), _) => self.hold(&view.allocation).and_then(|()| contents.store_object(range, datum)),
            _ => contents.store_object(range, datum),
        }
    }

    #[cold]
    fn hold(&self, inner: &Allocation) -> Ran {
        inner.nesting.update(|nesting| Nesting { is_held: true, ..nesting });
        let (own, needed) = (self.nesting.get(), inner.nesting.get().height + 1);
        if needed > own.height && (own.is_held || needed > limits::BUFFER_NESTING) {
            return Err(Stop::unsupported(msg!(
                "links buffers into a chain or a cycle; the interpreter follows {} levels, stored from the inside out",
                u32::from(limits::BUFFER_NESTING)
            )));
        }
        self.nesting.set(Nesting { height: own.height.max(needed), ..own });
        Ok(())
    }

    /// A quick test that two stretches of `length` bytes hold the same. It may miss that they do.
    pub fn surely_equals(&self, start: i64, other: &Allocation, other_start: i64, length: usize) -> bool {
        let (Some(left), Some(right)) = (&*self.contents.borrow(), &*other.contents.borrow()) else { return false };
        let (Ok(here), Ok(there)) = (left.range(start, length), right.range(other_start, length)) else { return false };
        let (has_only_bits, left, right) = (left.objects.is_empty(), &left.cells, &right.cells);
        has_only_bits
            && (Rc::ptr_eq(left, right) && here == there
                || left.bytes[here.clone()] == right.bytes[there.clone()] && left.states[here] == right.states[there])
    }

    /// Hashes the bits; `None` if those are not all that it holds.
    pub fn hash_bits(&self, hasher: &mut impl Hasher) -> Option<()> {
        let contents = self.contents.borrow();
        contents
            .as_ref()
            .filter(|contents| contents.objects.is_empty())
            .map(|contents| contents.cells.bytes.hash(hasher))
    }
}

impl Contents {
    #[inline]
    fn range(&self, address: i64, size: usize) -> Ran<Range<usize>> {
        let length = self.cells.bytes.len();
        let is_inside = address >= 0 && (address as u64).saturating_add(size as u64) <= length as u64;
        require!(is_inside, "is out of bounds: it reaches byte {} of an allocation of {} bytes", address, length);
        Ok(address as usize..address as usize + size)
    }

    #[cold]
    fn load_object(&self, range: Range<usize>) -> Ran<Datum> {
        let states = &self.cells.states[range.clone()];
        match self.objects.get(&range.start) {
            _ if states.contains(&UNWRITTEN) => Ok(Datum::UNWRITTEN),
            Some(object) if !states.contains(&BITS) => Ok(object.clone()),
            _ => Err(Stop::unsupported(msg!("reads memory as another type, which only works for plain numbers"))),
        }
    }

    #[cold]
    fn store_object(&mut self, range: Range<usize>, datum: &Datum) -> Ran {
        if let Datum::Poison(Poison { cause: Cause::Unwritten, .. }) = datum {
            Rc::make_mut(&mut self.cells).states[range].fill(UNWRITTEN);
            return Ok(());
        }
        if self.objects.insert(range.start, datum.clone()).is_none() {
            self.charge.add(OVERHEAD)?;
        }
        Rc::make_mut(&mut self.cells).states[range].fill(OBJECT);
        Ok(())
    }
}

#[cold]
fn used_after_free() -> Stop {
    Stop::undefined(msg!("uses memory that was freed"))
}

#[inline]
fn low_bits(bits: i64, format: Format) -> u64 {
    bits as u64 & u64::MAX.checked_shr(64 - format.width).unwrap_or(0)
}

/// The states of an element of up to 8 bytes that is plain bits.
#[inline]
fn all_bits(element: Element) -> u64 {
    u64::from_le_bytes([BITS; 8]) >> (64 - 8 * element.size)
}

// Spelling out the sizes turns each case into one machine load or store.
#[inline]
fn read_word(bytes: &[u8]) -> u64 {
    match *bytes {
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]).into(),
        [a, b, c, d, e, f, g, h] => u64::from_le_bytes([a, b, c, d, e, f, g, h]),
        _ => bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte)),
    }
}

#[inline]
fn write_word(bytes: &mut [u8], word: u64) {
    match bytes.len() {
        4 => bytes.copy_from_slice(&(word as u32).to_le_bytes()),
        8 => bytes.copy_from_slice(&word.to_le_bytes()),
        length => bytes.copy_from_slice(&word.to_le_bytes()[..length]),
    }
}
