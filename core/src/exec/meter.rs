//! Keeps a run under its cap on memory, and holds what all of its allocations share.

use std::cell::Cell;
use std::rc::Rc;

use super::races::Rounds;
use super::{Ran, Stop, StopKind};
use crate::ir::{limits, msg};

/// How many times higher than usual the caps on instructions and memory are. Zero counts as one.
#[derive(Clone, Copy, Default)]
pub struct Caps(pub u32);

impl Caps {
    pub fn raise(self, cap: u64) -> u64 {
        cap.saturating_mul(self.0.max(1).into())
    }

    fn memory(self) -> u64 {
        self.raise(limits::MEMORY).min(limits::RAISED_MEMORY)
    }
}

/// How many bytes a run is using. Whatever is charged gives its share back when it is dropped.
#[derive(Clone)]
pub struct Meter {
    account: Rc<Account>,
    pub(super) rounds: Rc<Rounds>,
    pub(super) is_for_sketch: bool,
}

struct Account {
    used: Cell<u64>,
    cap: u64,
    heap: Cell<HeapCounts>,
}

/// What a program has done with buffers on the heap.
#[derive(Clone, Copy, Default)]
pub struct HeapCounts {
    pub allocated: u64,
    /// How many of those it freed.
    pub freed: u64,
    /// How many it freed that came from outside: from its caller, or from an external function.
    pub freed_for_others: u64,
}

pub struct Charge {
    pub(super) meter: Meter,
    pub(super) bytes: u64,
}

impl Meter {
    pub(super) fn new(caps: Caps) -> Meter {
        let account = Account { used: Cell::new(0), cap: caps.memory(), heap: Cell::default() };
        Meter { account: Rc::new(account), rounds: Rc::default(), is_for_sketch: false }
    }

    /// Under it, an allocation that is not small gets no bytes at all.
    pub(super) fn for_sketch() -> Meter {
        Meter { is_for_sketch: true, ..Meter::new(Caps::default()) }
    }

    pub fn charge(&self, bytes: u64) -> Ran<Charge> {
        let mut charge = Charge { meter: self.clone(), bytes: 0 };
        charge.add(bytes).map(|()| charge)
    }

    pub(super) fn heap(&self) -> HeapCounts {
        self.account.heap.get()
    }

    pub(super) fn count(&self, update: impl FnOnce(&mut HeapCounts)) {
        let mut counts = self.heap();
        update(&mut counts);
        self.account.heap.set(counts);
    }
}

impl Charge {
    pub(super) fn add(&mut self, bytes: u64) -> Ran {
        let account = &self.meter.account;
        let total = account.used.get().saturating_add(bytes);
        if total > account.cap {
            let mebibytes = (account.cap >> 20) as i64;
            return Err(Stop::new(StopKind::OutOfRoom, msg!("reaches the cap of {} MiB of memory", mebibytes)));
        }
        account.used.set(total);
        self.bytes += bytes;
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.meter.account.used.update(|total| total - self.bytes);
    }
}
