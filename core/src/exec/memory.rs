//! Allocations. They are bytes, so that views of different element types alias as they really do.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::cells::{BITS, Cells, OBJECT, UNWRITTEN};
use super::races::{Access, Watch};
use super::scalar::Cause;
use super::{Charge, Datum, Element, Meter, Poison, Ran, Stop, require};
use crate::ir::{Int, limits, msg};

/// What is charged for an allocation's header, and for each cell that is not plain bits.
const OVERHEAD: u64 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Heap,
    Stack,
    /// A global, or a variable of C: nothing frees it.
    Variable,
    ReadOnly,
}

pub struct Allocation {
    pub storage: Cell<Storage>,
    /// Whether the program allocated it on the heap, and so has to see that it is freed.
    pub(super) is_programs_own: Cell<bool>,
    /// The largest power of two that divides its address; `None` if every one does.
    pub(super) alignment: Cell<Option<u64>>,
    /// Its address, once a program has asked for one.
    pub(super) address: OnceCell<i64>,
    /// `None` for a vector or a tensor, which nothing writes once it is made.
    watch: Option<Watch>,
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

struct Contents {
    /// Shared with duplicates until one of them is written, which most inputs never are.
    cells: Rc<Cells>,
    /// By address: poison, views, and numbers wider than 64 bits.
    objects: FxHashMap<usize, Datum>,
    charge: Charge,
}

impl Allocation {
    pub fn new(meter: &Meter, size: u64, storage: Storage, is_buffer: bool) -> Ran<Rc<Allocation>> {
        let size = if meter.is_for_sketch && size > 256 { 0 } else { size };
        let charge = meter.charge(size.saturating_add(OVERHEAD))?;
        let cells = Rc::new(Cells::unwritten(size as usize));
        let contents = Contents { cells, objects: FxHashMap::default(), charge };
        Ok(Rc::new(Allocation {
            storage: storage.into(),
            is_programs_own: Cell::new(false),
            alignment: Cell::new(None),
            address: OnceCell::new(),
            watch: is_buffer.then(|| Watch::new(meter)),
            nesting: Cell::default(),
            contents: Some(contents).into(),
        }))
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
        let Some(contents) = self.contents.take() else {
            return Err(Stop::undefined(msg!("frees memory a second time")));
        };
        let is_own = self.is_programs_own.get();
        contents.charge.meter.count(|heap| *if is_own { &mut heap.freed } else { &mut heap.freed_for_others } += 1);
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
            is_programs_own: Cell::new(false),
            alignment: self.alignment.clone(),
            address: OnceCell::new(),
            watch: self.watch.as_ref().map(|_| Watch::new(meter)),
            nesting: self.nesting.clone(),
            contents: Some(copy).into(),
        }))
    }

    /// The same cells in memory that can be written. Unlike a duplicate, it shares the views that it holds.
    pub(super) fn with_same_cells(&self, meter: &Meter, is_buffer: bool) -> Ran<Rc<Allocation>> {
        let contents = self.contents.borrow();
        let Contents { cells, objects, charge } = contents.as_ref().ok_or_else(used_after_free)?;
        let copy = Allocation::new(meter, 0, Storage::Heap, is_buffer)?;
        let charge = meter.charge(charge.bytes)?;
        copy.contents.replace(Some(Contents { cells: cells.clone(), objects: objects.clone(), charge }));
        copy.nesting.set(Nesting { is_held: false, ..self.nesting.get() });
        Ok(copy)
    }

    /// Takes on all cells of `source` at once, if they are plain bits and no access needs watching. Says whether it did.
    pub(super) fn share_cells(&self, source: &Allocation) -> bool {
        let is_watched = [self, source].iter().any(|it| it.watch.as_ref().is_some_and(Watch::is_on));
        if is_watched || std::ptr::eq(self, source) || self.storage.get() == Storage::ReadOnly {
            return false;
        }
        match (&mut *self.contents.borrow_mut(), &*source.contents.borrow()) {
            (Some(own), Some(other))
                if other.objects.is_empty() && own.cells.bytes.len() == other.cells.bytes.len() =>
            {
                own.cells = other.cells.clone();
                true
            }
            _ => false,
        }
    }

    /// Whether it is the memory of a buffer, and not of a tensor or a vector.
    pub fn is_buffer(&self) -> bool {
        self.watch.is_some()
    }

    /// Writes every cell with a number of at most 64 bits. If there are too few, they repeat.
    pub fn fill_small(&self, element: Element, numbers: impl Iterator<Item = i64>) {
        if let Some(contents) = &mut *self.contents.borrow_mut() {
            contents.cells_mut().fill(element, numbers);
        }
    }

    /// How many of its cells are not plain bits.
    pub fn object_count(&self) -> usize {
        self.contents.borrow().as_ref().map_or(0, |contents| contents.objects.len())
    }

    /// The allocations of the views that its cells hold.
    pub(super) fn held(&self) -> Vec<Rc<Allocation>> {
        let contents = self.contents.borrow();
        let objects = contents.iter().flat_map(|contents| contents.objects.values());
        objects.filter_map(|object| Some(object.as_view()?.allocation.clone())).collect()
    }

    #[inline(always)]
    fn note(&self, access: Access, address: i64, element: Element) -> Ran {
        match &self.watch {
            Some(watch) if watch.is_on() => watch.record(access, address, element.size, self.size()),
            _ => Ok(()),
        }
    }

    /// Loops spend their time here and in [`store`](Self::store), nearly always on small numbers.
    #[inline(always)]
    pub fn load(&self, address: i64, element: Element) -> Ran<Datum> {
        self.note(Access::Read, address, element)?;
        let number = self.contents.borrow().as_ref().and_then(|contents| contents.cells.number(address, element));
        match number {
            Some(number) => Ok(Datum::int(number)),
            None => self.load_object(address, element),
        }
    }

    #[inline(always)]
    pub fn store(&self, address: i64, element: Element, datum: &Datum) -> Ran {
        self.note(Access::Write, address, element)?;
        if let Datum::Number(Int::Small(number)) = *datum
            && self.storage.get() != Storage::ReadOnly
            && let Some(contents) = &mut *self.contents.borrow_mut()
            && contents.cells_mut().set_number(address, element, number).is_some()
        {
            return Ok(());
        }
        self.store_object(address, element, datum)
    }

    #[cold]
    fn load_object(&self, address: i64, element: Element) -> Ran<Datum> {
        let contents = self.contents.borrow();
        let contents = contents.as_ref().ok_or_else(used_after_free)?;
        // The padding after a row is not read, so it may lie outside the allocation.
        if let Some(lanes) = element.lanes {
            return self.load_vector(&contents.charge.meter, address, element.size, lanes);
        }
        let range = contents.range(address, element.size)?;
        let states = &contents.cells.states[range.clone()];
        match contents.objects.get(&range.start) {
            _ if states.contains(&UNWRITTEN) => Ok(Datum::UNWRITTEN),
            Some(object) if !states.contains(&BITS) => Ok(object.clone()),
            _ => Err(Stop::unsupported(msg!("reads memory as another type, which only works for plain numbers"))),
        }
    }

    #[cold]
    fn store_object(&self, address: i64, element: Element, datum: &Datum) -> Ran {
        require!(self.storage.get() != Storage::ReadOnly, "writes to a constant");
        if let Some(lanes) = element.lanes {
            return self.store_vector(address, element.size, lanes, datum);
        }
        let mut contents = self.contents.borrow_mut();
        let contents = contents.as_mut().ok_or_else(used_after_free)?;
        let range = contents.range(address, element.size)?;
        if let Datum::View(view) = datum {
            self.hold(&view.allocation)?;
        }
        let is_unwritten = matches!(datum, Datum::Poison(Poison { cause: Cause::Unwritten, .. }));
        if !is_unwritten && contents.objects.insert(range.start, datum.clone()).is_none() {
            contents.charge.add(OVERHEAD)?;
        }
        contents.cells_mut().states[range].fill(if is_unwritten { UNWRITTEN } else { OBJECT });
        Ok(())
    }

    /// Takes `length` bytes from `source`, whatever they hold. The two may be one allocation.
    pub fn copy_bytes(&self, to: i64, source: &Allocation, from: i64, length: usize) -> Ran {
        require!(self.storage.get() != Storage::ReadOnly, "writes to a constant");
        let (bytes, states, objects) = {
            let contents = source.contents.borrow();
            let contents = contents.as_ref().ok_or_else(used_after_free)?;
            let (range, cells) = (contents.range(from, length)?, &contents.cells);
            let object = |at: usize| Some((at - range.start, contents.objects.get(&at)?.clone()));
            let objects: Vec<_> = range.clone().filter(|&at| cells.states[at] == OBJECT).filter_map(object).collect();
            (cells.bytes[range.clone()].to_vec(), cells.states[range].to_vec(), objects)
        };
        for (allocation, access, start) in [(source, Access::Read, from), (self, Access::Write, to)] {
            if let Some(watch) = allocation.watch.as_ref().filter(|watch| watch.is_on()) {
                (start..).take(length).try_for_each(|at| watch.record(access, at, 1, allocation.size()))?;
            }
        }
        let mut contents = self.contents.borrow_mut();
        let contents = contents.as_mut().ok_or_else(used_after_free)?;
        let range = contents.range(to, length)?;
        contents.cells_mut().bytes[range.clone()].copy_from_slice(&bytes);
        contents.cells_mut().states[range.clone()].copy_from_slice(&states);
        for (offset, object) in objects {
            object.as_view().map_or(Ok(()), |view| self.hold(&view.allocation))?;
            if contents.objects.insert(range.start + offset, object).is_none() {
                contents.charge.add(OVERHEAD)?;
            }
        }
        Ok(())
    }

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
    fn range(&self, address: i64, size: usize) -> Ran<Range<usize>> {
        let length = self.cells.bytes.len();
        let is_inside = address >= 0 && (address as u64).saturating_add(size as u64) <= length as u64;
        require!(is_inside, "is out of bounds: it reaches byte {} of an allocation of {} bytes", address, length);
        Ok(address as usize..address as usize + size)
    }

    #[inline(always)]
    fn cells_mut(&mut self) -> &mut Cells {
        // The test is far cheaper than the call.
        if Rc::strong_count(&self.cells) > 1 {
            Rc::make_mut(&mut self.cells);
        }
        Rc::get_mut(&mut self.cells).expect("it has just been made unique")
    }
}

#[cold]
fn used_after_free() -> Stop {
    Stop::undefined(msg!("uses memory that was freed"))
}
