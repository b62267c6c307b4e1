//! The state of a run, as instructions see it.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::addresses::Addresses;
use super::{
    Allocation, Constant, Datum, Dims, ExternalCall, Global, HeapCounts, Meter, Output, Ran, Shape, Slot, Sort, Start,
    Stop, StopKind, Storage, Trial, Variant, View, Writes, cell_count,
};
use crate::ir::{Int, limits, msg};

/// Which program of a check a run is of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The run is part of no check.
    Alone,
    First,
    Second,
}

pub struct Machine {
    /// The frame of the function that is running.
    pub(super) slots: Vec<Datum>,
    pub(super) fuel: u64,
    /// The fuel that there was at first.
    tank: u64,
    pub(super) meter: Meter,
    /// The stack allocations of all calls in progress.
    stack: Vec<Rc<Allocation>>,
    /// Decides what comes from outside the module.
    pub(super) trial: Trial,
    /// Whether anything has come from there.
    pub has_drawn: bool,
    /// The globals that were used, in that order.
    pub globals: Vec<(String, Datum)>,
    global_numbers: FxHashMap<String, usize>,
    pub calls: Vec<ExternalCall>,
    /// What each external call wrote in the run that this one is compared with.
    pub earlier_writes: Option<Vec<Writes>>,
    /// `None` for the exact run.
    pub variant: Option<Rc<Variant>>,
    pub output: Output,
    /// Whether the program runs on its own, as under `mlir-runner`, so that nothing is made up for it.
    pub is_standalone: bool,
    pub(super) clock_readings: u64,
    pub role: Role,
    /// The slots that the next call empties.
    pub(super) spent: Vec<Slot>,
    pub(super) addresses: RefCell<Addresses>,
}

impl Machine {
    pub fn new(trial: Trial, fuel: u64) -> Machine {
        Machine {
            slots: Vec::new(),
            fuel,
            tank: fuel,
            meter: Meter::new(trial.caps),
            stack: Vec::new(),
            trial,
            has_drawn: false,
            globals: Vec::new(),
            global_numbers: FxHashMap::default(),
            calls: Vec::new(),
            earlier_writes: None,
            variant: None,
            output: Output::default(),
            is_standalone: false,
            clock_readings: 0,
            role: Role::Alone,
            spent: Vec::new(),
            addresses: RefCell::default(),
        }
    }

    #[inline]
    pub fn get(&self, slot: Slot) -> &Datum {
        &self.slots[slot.0 as usize]
    }

    pub fn set(&mut self, slot: Slot, datum: Datum) {
        self.slots[slot.0 as usize] = datum;
    }

    /// In a loop, one small number mostly follows another, and only its bits need to move.
    #[inline(always)]
    pub fn set_small(&mut self, slot: Slot, number: i64) {
        match &mut self.slots[slot.0 as usize] {
            Datum::Number(Int::Small(old)) => *old = number,
            _ => self.set(slot, Datum::int(number)),
        }
    }

    /// An integer that the op depends on, read as signed.
    #[inline]
    pub fn int(&self, slot: Slot) -> Ran<i64> {
        self.get(slot).as_int()
    }

    /// A divisor of affine arithmetic. Poison may be zero, so it is undefined here and not passed on.
    pub fn divisor(&self, slot: Slot) -> Ran<i64> {
        self.int(slot)
            .map_err(|stop| if stop.poison.is_some() { Stop::undefined(msg!("divides by poison")) } else { stop })
    }

    pub fn ints(&self, slots: &[Slot]) -> Ran<Dims> {
        slots.iter().map(|&slot| self.int(slot)).collect()
    }

    pub fn is_true(&self, slot: Slot) -> Ran<bool> {
        Ok(self.int(slot)? != 0)
    }

    #[inline]
    pub fn view(&self, slot: Slot) -> Ran<&View> {
        match self.get(slot) {
            Datum::View(view) => Ok(view),
            other => Err(unusable(other)),
        }
    }

    /// [`View::address`] without gathering the indices first: this is the interpreter's hottest path.
    #[inline(always)]
    pub fn address(&self, view: &View, indices: &[Slot]) -> Ran<i64> {
        let (sizes, strides) = (&view.sizes[..], &view.strides[..]);
        let (mut position, mut is_inside) = (view.offset, true);
        if sizes.len() != indices.len() || strides.len() != indices.len() {
            return Err(view.out_of_bounds(&self.ints(indices)?));
        }
        for ((&slot, &size), &stride) in indices.iter().zip(sizes).zip(strides) {
            let index = self.int(slot)?;
            is_inside &= (index as u64) < size as u64;
            position = position.wrapping_add(index.wrapping_mul(stride));
        }
        if is_inside { Ok(view.address_of(position)) } else { Err(view.out_of_bounds(&self.ints(indices)?)) }
    }

    /// Pays for work on many cells, before it is done.
    #[inline]
    pub fn burn(&mut self, fuel: u64) -> Ran {
        let out_of_fuel =
            || Stop::new(StopKind::OutOfFuel, msg!("reaches the cap of {} instructions", self.tank as i64));
        self.fuel = self.fuel.checked_sub(fuel).ok_or_else(out_of_fuel)?;
        Ok(())
    }

    /// How much fuel it has used.
    pub fn work(&self) -> u64 {
        self.tank.saturating_sub(self.fuel)
    }

    /// Memory that the program asks for. A buffer on the heap leaks unless it is freed or handed to the caller.
    pub fn allocate(&mut self, shape: &Shape, sizes: Dims, storage: Storage) -> Ran<View> {
        let view = self.reserve(shape, sizes, storage)?;
        if storage == Storage::Stack {
            self.stack.push(view.allocation.clone());
        } else if storage == Storage::Heap && shape.is_buffer {
            view.allocation.is_programs_own.set(true);
            self.meter.count(|heap| heap.allocated += 1);
        }
        Ok(view)
    }

    /// Memory that the program need not free.
    pub fn reserve(&mut self, shape: &Shape, sizes: Dims, storage: Storage) -> Ran<View> {
        // Clearing memory is far quicker than running an op, but not free. What has no room fails for that reason.
        let cells = cell_count(&sizes);
        self.burn(if cells <= limits::RAISED_MEMORY.min(self.trial.caps.raise(limits::MEMORY)) {
            cells / 64
        } else {
            0
        })?;
        View::allocate(&self.meter, shape, sizes, storage)
    }

    /// Notes a promise that the new allocation of `view` starts at a multiple of `alignment` bytes.
    pub fn align(&self, view: &View, alignment: u64) {
        if self.trial.is_misaligned {
            view.allocation.alignment.update(|known| known.max(Some(alignment.max(view.element.size as u64))));
        }
    }

    pub fn heap(&self) -> HeapCounts {
        self.meter.heap()
    }

    /// Does something whose accesses take no part in races.
    pub(super) fn unwatched<T>(&mut self, action: impl FnOnce(&mut Machine) -> T) -> T {
        let was_watching = self.meter.rounds.pause();
        let outcome = action(self);
        self.meter.rounds.resume(was_watching);
        outcome
    }

    /// Whether the caller passes one buffer for several arguments.
    pub fn has_shared_arguments(&self) -> bool {
        self.trial.sharing != super::Sharing::None
    }

    pub fn stack_height(&self) -> usize {
        self.stack.len()
    }

    /// Frees the stack allocations that were made since the stack had this height.
    pub fn unwind(&mut self, height: usize) {
        self.stack.drain(height.min(self.stack.len())..).for_each(|allocation| allocation.free());
    }

    pub fn materialize(&mut self, sort: &Sort, constant: &Constant) -> Ran<Datum> {
        let (Some(shape), Some(sizes)) = (sort.shape(), &constant.sizes) else { return Ok(constant.at(0)) };
        let view = self.reserve(shape, sizes.clone(), Storage::Heap)?;
        self.burn(view.count())?;
        view.fill(|ordinal| Ok(constant.at(ordinal)))?;
        Ok(view.into())
    }

    pub fn used_global(&self, path: &str) -> Option<&Datum> {
        Some(&self.globals[*self.global_numbers.get(path)?].1)
    }

    /// A global comes into being when it is first asked for.
    pub fn global(&mut self, global: &Global) -> Ran<Datum> {
        if let Some(datum) = self.used_global(&global.path) {
            return Ok(datum.clone());
        }
        self.unwatched(|machine| machine.start_global(global))
    }

    fn start_global(&mut self, global: &Global) -> Ran<Datum> {
        let view = self.allocate(&global.shape, global.shape.sizes.clone().unwrap_or_default(), Storage::Variable)?;
        self.burn(view.count())?;
        match if self.trial.has_written(&global.path) { &Start::Generated } else { &global.start } {
            Start::Unwritten => {}
            Start::Generated if self.is_standalone => {
                return Err(Stop::unsupported(msg!("uses `@{}`, which is declared but not defined", &global.path)));
            }
            Start::Declared if self.is_standalone => {}
            Start::Generated | Start::Declared => {
                self.draw_into(&view, &global.shape.element, Trial::stream(&global.path))?
            }
            Start::Given(constant) => view.fill(|ordinal| Ok(constant.at(ordinal)))?,
        }
        if global.is_constant {
            view.allocation.storage.set(Storage::ReadOnly);
        }
        self.global_numbers.insert(global.path.clone(), self.globals.len());
        Ok(self.globals.push_mut((global.path.clone(), view.into())).1.clone())
    }
}

/// Why an op cannot go on with `datum`, which is not of the kind that it needs.
#[cold]
pub fn unusable(datum: &Datum) -> Stop {
    if let Datum::Poison(poison) = datum { Stop::poisoned(*poison) } else { Stop::unsupported_types() }
}
