//! A memref at run time: an allocation, with an offset, sizes and strides.

use std::collections::BTreeSet;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{Allocation, Datum, Element, Meter, Ran, Shape, Stop, Storage, require};
use crate::ir::{DYNAMIC, Message, msg};

/// One number for each dimension.
pub type Dims = SmallVec<[i64; 4]>;

#[derive(Clone)]
pub struct View {
    pub allocation: Rc<Allocation>,
    /// The byte of the allocation that offsets count from.
    pub base: i64,
    pub offset: i64,
    /// Never negative.
    pub sizes: Dims,
    pub strides: Dims,
    pub element: Element,
}

impl View {
    /// Unwritten memory of these sizes. Where `shape` leaves the layout open, rows follow each other.
    pub fn allocate(meter: &Meter, shape: &Shape, sizes: Dims, storage: Storage) -> Ran<View> {
        require!(sizes.iter().all(|&size| size >= 0), "is given a negative size: {}", listed(&sizes));
        let (strides, offset) = match &shape.layout {
            Some((strides, offset)) => (settle_strides(strides, &sizes), if *offset == DYNAMIC { 0 } else { *offset }),
            None => (row_major(&sizes), 0),
        };
        let (mut lowest, mut highest) = (offset.min(0), offset);
        for (&size, &stride) in sizes.iter().zip(&strides) {
            let end = if stride < 0 { &mut lowest } else { &mut highest };
            *end = end.saturating_add(stride.saturating_mul((size - 1).max(0)));
        }
        let element = shape.element.as_element();
        let cells = if sizes.contains(&0) { 0 } else { highest.abs_diff(lowest).saturating_add(1) };
        let allocation = Allocation::new(meter, cells.saturating_mul(element.size as u64), storage, shape.is_buffer)?;
        Ok(View { allocation, base: lowest.wrapping_mul(-(element.size as i64)), offset, sizes, strides, element })
    }

    /// The same memory, laid out differently. `None` if a size is negative.
    pub fn relaid(&self, offset: i64, sizes: Dims, strides: Dims) -> Option<View> {
        let (allocation, base, element) = (self.allocation.clone(), self.base, self.element);
        let is_sound = sizes.len() == strides.len() && sizes.iter().all(|&size| size >= 0);
        is_sound.then_some(View { allocation, base, offset, sizes, strides, element })
    }

    /// How many elements it has, or the largest `u64`.
    pub fn count(&self) -> u64 {
        cell_count(&self.sizes)
    }

    /// What a `dim` op gives.
    pub fn size_along(&self, dimension: i64) -> Ran<i64> {
        let size = usize::try_from(dimension).ok().and_then(|dimension| self.sizes.get(dimension).copied());
        size.ok_or_else(|| {
            Stop::undefined(msg!("asks for dimension {} of the sizes {}", dimension, listed(&self.sizes)))
        })
    }

    pub fn is_contiguous(&self) -> bool {
        let dims = self.sizes.iter().zip(&self.strides).zip(row_major(&self.sizes));
        self.sizes.contains(&0) || dims.into_iter().all(|((&size, &stride), packed)| size == 1 || stride == packed)
    }

    /// Whether some of its elements lie outside its allocation, as after a `reinterpret_cast` that promises too much.
    pub fn overhangs(&self) -> bool {
        let is_outside = |direction: i64| {
            let last_if_toward =
                |(&size, &stride): (&i64, &i64)| if stride.signum() == direction { size - 1 } else { 0 };
            let corner: Dims = self.sizes.iter().zip(&self.strides).map(last_if_toward).collect();
            self.load(self.address_of(self.position(&corner))).is_err()
        };
        self.count() > 0 && !self.allocation.is_freed() && (is_outside(1) || is_outside(-1))
    }

    /// The address of the element at `indices`, which must be in bounds.
    pub fn address(&self, indices: &[i64]) -> Ran<i64> {
        let is_inside = indices.len() == self.sizes.len()
            && indices.iter().zip(&self.sizes).all(|(&index, &size)| (0..size).contains(&index));
        if is_inside { Ok(self.address_of(self.position(indices))) } else { Err(self.out_of_bounds(indices)) }
    }

    /// How many elements past the base `indices` lie, in bounds or not.
    pub fn position(&self, indices: &[i64]) -> i64 {
        let steps = indices.iter().zip(&self.strides).map(|(&index, &stride)| index.wrapping_mul(stride));
        steps.fold(self.offset, i64::wrapping_add)
    }

    #[inline]
    pub fn address_of(&self, position: i64) -> i64 {
        position
            .checked_mul(self.element.size as i64)
            .and_then(|bytes| bytes.checked_add(self.base))
            .unwrap_or(i64::MAX)
    }

    #[cold]
    pub(super) fn out_of_bounds(&self, indices: &[i64]) -> Stop {
        Stop::undefined(msg!("is out of bounds: index {} in sizes {}", listed(indices), listed(&self.sizes)))
    }

    /// The address of each element, in row-major order.
    pub fn addresses(&self) -> impl Iterator<Item = i64> {
        let (mut indices, mut position): (Dims, i64) = (smallvec![0; self.sizes.len()], self.offset);
        (0..self.count()).map(move |_| {
            let address = self.address_of(position);
            for ((index, &size), &stride) in indices.iter_mut().zip(&self.sizes).zip(&self.strides).rev() {
                *index += 1;
                position = position.wrapping_add(stride);
                if *index < size {
                    break;
                }
                *index = 0;
                position = position.wrapping_sub(stride.wrapping_mul(size));
            }
            address
        })
    }

    /// Inserts one at a time, since a view with a stride of zero has far more elements than addresses.
    fn distinct_addresses(&self) -> BTreeSet<i64> {
        let mut addresses = BTreeSet::new();
        addresses.extend(self.addresses());
        addresses
    }

    /// The indices of the element that is number `ordinal` in row-major order.
    pub fn indices(&self, mut ordinal: u64) -> Dims {
        let mut indices = self.sizes.clone();
        for index in indices.iter_mut().rev() {
            let size = (*index as u64).max(1);
            (*index, ordinal) = ((ordinal % size) as i64, ordinal / size);
        }
        indices
    }

    pub fn load(&self, address: i64) -> Ran<Datum> {
        self.allocation.load(address, self.element)
    }

    pub fn store(&self, address: i64, datum: &Datum) -> Ran {
        self.allocation.store(address, self.element, datum)
    }

    /// Whether its first element is known to lie at a multiple of `alignment` bytes.
    pub fn is_aligned(&self, alignment: u64) -> bool {
        let divides = |bytes: u64| bytes.is_multiple_of(alignment);
        let start = self.allocation.address.get().copied().unwrap_or(0);
        self.allocation.alignment.get().is_none_or(divides)
            && divides(start.wrapping_add(self.address_of(self.offset)).unsigned_abs())
    }

    /// Whether it has a byte in common with `other`.
    pub fn overlaps(&self, other: &View) -> bool {
        if !Rc::ptr_eq(&self.allocation, &other.allocation) {
            return false;
        }
        let own = self.distinct_addresses();
        let (behind, ahead) = (self.element.size as i64 - 1, other.element.size as i64 - 1);
        other.addresses().any(|at| own.range(at.saturating_sub(behind)..=at.saturating_add(ahead)).next().is_some())
    }

    /// Whether its elements, in row-major order, are the cells of an allocation that may be written.
    pub(super) fn can_be_filled_at_once(&self) -> bool {
        self.allocation.storage.get() != Storage::ReadOnly && self.is_whole()
    }

    /// Whether its elements, in row-major order, are the cells of its allocation.
    pub(super) fn is_whole(&self) -> bool {
        let bytes = self.count().checked_mul(self.element.size as u64);
        (self.base, self.offset) == (0, 0) && self.is_contiguous() && bytes == Some(self.allocation.size() as u64)
    }

    /// Writes every element, given its number in row-major order.
    pub fn fill(&self, mut element: impl FnMut(usize) -> Ran<Datum>) -> Ran {
        self.addresses().enumerate().try_for_each(|(ordinal, address)| self.store(address, &element(ordinal)?))
    }

    /// Whether copying to `target` would write over an element of this view, other than with that very element.
    pub fn clashes_with(&self, target: &View) -> bool {
        if !Rc::ptr_eq(&self.allocation, &target.allocation) {
            return false;
        }
        let (sources, reach) = (self.distinct_addresses(), self.element.size as i64 - 1);
        let is_read = |to: i64| sources.range(to.saturating_sub(reach)..=to.saturating_add(reach)).next().is_some();
        self.addresses().zip(target.addresses()).any(|(from, to)| from != to && is_read(to))
    }

    /// Copies elements in row-major order, as many as both have.
    pub fn copy_to(&self, target: &View) -> Ran {
        self.addresses().zip(target.addresses()).try_for_each(|(from, to)| target.store(to, &self.load(from)?))
    }
}

impl Datum {
    /// The same value in memory of its own.
    pub fn duplicate(&self, meter: &Meter) -> Ran<Datum> {
        let Some(view) = self.as_view() else { return Ok(self.clone()) };
        Ok(View { allocation: view.allocation.duplicate(meter)?, ..view.clone() }.into())
    }
}

/// The product of `sizes`, or the largest `u64`.
pub fn cell_count(sizes: &[i64]) -> u64 {
    sizes.iter().fold(1, |count: u64, &size| count.saturating_mul(size as u64))
}

/// The strides of rows that follow each other.
pub fn row_major(sizes: &[i64]) -> Dims {
    settle_strides(&Dims::from_elem(DYNAMIC, sizes.len()), sizes)
}

/// Chooses each dynamic stride so that no two elements overlap.
fn settle_strides(stated: &[i64], sizes: &[i64]) -> Dims {
    let reach = |(&stride, &size): (&i64, &i64)| stride.saturating_abs().saturating_mul((size - 1).max(0));
    let fixed = stated.iter().zip(sizes).filter(|dim| *dim.0 != DYNAMIC);
    let mut next = fixed.map(reach).fold(1, i64::saturating_add);
    let mut strides = Dims::from_slice(stated);
    for (stride, &size) in strides.iter_mut().zip(sizes).rev().filter(|dim| *dim.0 == DYNAMIC) {
        (*stride, next) = (next, next.saturating_mul(size));
    }
    strides
}

/// `[1, 2]`.
pub fn listed(numbers: &[i64]) -> Message {
    msg!("{}", format!("{numbers:?}"))
}
