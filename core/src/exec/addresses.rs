//! Pointers. A pointer is a number, as it is on a machine, but each allocation lies alone in a window of 64 GiB. So an
//! address tells which allocation it belongs to, and an access that misses that allocation never reaches another.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Allocation, Datum, Machine, Ran, Shape, Sort, Stop, StopKind, Storage, View, require};
use crate::exec::scalar::Format;
use crate::ir::msg;

const WINDOW_BITS: u32 = 36;
/// The window of the functions. It is the last one, and window 0, around null, is empty.
const FUNCTIONS: i64 = 1 << 26;
/// How many allocations may be listed before the freed ones are first swept out.
const FIRST_SWEEP: usize = 64;

/// The allocations that have been given an address, by their windows.
#[derive(Default)]
pub(super) struct Addresses {
    allocations: FxHashMap<i64, Rc<Allocation>>,
    count: i64,
    next_sweep: usize,
}

/// The window that `address` lies in. An allocation starts in the middle of its own.
pub fn window(address: i64) -> i64 {
    address.wrapping_add(1 << (WINDOW_BITS - 1)) >> WINDOW_BITS
}

pub fn function_address(function: usize) -> i64 {
    (FUNCTIONS << WINDOW_BITS) + function as i64
}

/// The number of the function at `address`, if that is in the window of the functions.
pub fn function_at(address: i64) -> Option<usize> {
    usize::try_from(address.wrapping_sub(function_address(0))).ok().filter(|_| window(address) == FUNCTIONS)
}

impl Machine {
    /// The address of the first byte of `allocation`, which gets one when it is first asked.
    pub fn address_of(&self, allocation: &Rc<Allocation>) -> Ran<i64> {
        allocation.address.get().map_or_else(|| self.place(allocation, 0), |&address| Ok(address))
    }

    /// The address that the offset of `view` counts from.
    pub fn aligned_address(&self, view: &View) -> Ran<i64> {
        Ok(self.address_of(&view.allocation)?.wrapping_add(view.base))
    }

    fn place(&self, allocation: &Rc<Allocation>, misalignment: i64) -> Ran<i64> {
        let addresses = &mut *self.addresses.borrow_mut();
        addresses.count += 1;
        if addresses.count >= FUNCTIONS {
            return Err(Stop::new(
                StopKind::OutOfRoom,
                msg!("reaches the cap of {} allocations with an address", FUNCTIONS),
            ));
        }
        if addresses.allocations.len() > addresses.next_sweep.max(FIRST_SWEEP) {
            addresses.allocations.retain(|_, allocation| !allocation.is_freed());
            addresses.next_sweep = 2 * addresses.allocations.len();
        }
        addresses.allocations.insert(addresses.count, allocation.clone());
        Ok(*allocation.address.get_or_init(|| (addresses.count << WINDOW_BITS) + misalignment))
    }

    /// The address of `size` new bytes. It is a multiple of `alignment` and of no larger power of two, so that a
    /// program which aligns it further has to move it.
    pub fn allocate_bytes(&mut self, size: i64, alignment: i64, storage: Storage) -> Ran<i64> {
        let shape = Shape::dense(None, Sort::Number(Format::bits(8)), true);
        let view = self.allocate(&shape, [size][..].into(), storage)?;
        self.place(&view.allocation, if (1..1 << 32).contains(&alignment) { alignment } else { 0 })
    }

    /// The allocation that `address` belongs to, and how far from its start that is. The address may be out of bounds.
    pub fn locate(&self, address: i64) -> Ran<(Rc<Allocation>, i64)> {
        let addresses = self.addresses.borrow();
        if let Some(allocation) = addresses.allocations.get(&window(address)) {
            return Ok((allocation.clone(), address.wrapping_sub(allocation.address.get().copied().unwrap_or(0))));
        }
        require!(!(1..=addresses.count).contains(&window(address)), "uses memory that was freed");
        require!(address != 0, "uses a null pointer");
        Err(Stop::undefined(msg!("uses the address {}, which belongs to no allocation", format!("{address:#x}"))))
    }

    /// Frees what `malloc` gave.
    pub fn free(&mut self, address: i64) -> Ran {
        if address == 0 {
            return Ok(());
        }
        let (allocation, offset) = self.locate(address).map_err(|_| match window(address) {
            window if (1..=self.addresses.borrow().count).contains(&window) => {
                Stop::undefined(msg!("frees memory a second time"))
            }
            _ => Stop::undefined(msg!("frees memory that is not on the heap")),
        })?;
        require!(offset == 0, "frees a pointer that is {} bytes away from the one that was allocated", offset);
        allocation.deallocate()
    }

    /// The bytes from `address` up to the first that is zero, or `most` of them.
    pub fn c_string(&mut self, address: i64, most: usize) -> Ran<Vec<u8>> {
        let ((allocation, start), mut text) = (self.locate(address)?, Vec::new());
        let byte = Sort::Number(Format::bits(8)).as_element();
        while text.len() < most {
            self.burn(1)?;
            match allocation.load(start + text.len() as i64, byte)?.as_int()? {
                0 => break,
                letter => text.push(letter as u8),
            }
        }
        Ok(text)
    }

    /// Reads a value of any sort.
    pub fn load_from(&mut self, address: i64, sort: &Sort) -> Ran<Datum> {
        let Sort::Aggregate(aggregate) = sort else {
            let ((allocation, offset), element) = (self.locate(address)?, sort.as_element());
            self.burn(element.extra_fuel())?;
            return allocation.load(offset, element);
        };
        self.aggregate(aggregate, &mut |machine, position| {
            let (offset, sort) = aggregate.member(position);
            machine.load_from(address.wrapping_add(offset), sort)
        })
    }

    /// Writes a value of any sort.
    pub fn store_to(&mut self, address: i64, sort: &Sort, datum: &Datum) -> Ran {
        let Sort::Aggregate(aggregate) = sort else {
            let ((allocation, offset), element) = (self.locate(address)?, sort.as_element());
            self.burn(element.extra_fuel())?;
            return allocation.store(offset, element, datum);
        };
        (0..aggregate.length).try_for_each(|position| {
            let (offset, sort) = aggregate.member(position);
            self.burn(1)?;
            self.store_to(address.wrapping_add(offset), sort, datum.member(position))
        })
    }

    /// Copies `length` bytes as they are, poison and unwritten ones too. The two places may overlap.
    pub fn copy_bytes(&mut self, target: i64, source: i64, length: u64) -> Ran {
        if length == 0 {
            return Ok(());
        }
        let ((target, to), (source, from)) = (self.locate(target)?, self.locate(source)?);
        self.burn(length.min(source.size() as u64) / 8)?;
        target.copy_bytes(to, &source, from, usize::try_from(length).unwrap_or(usize::MAX))
    }
}
