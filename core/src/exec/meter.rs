//! Keeps a run under its cap on memory.

use std::cell::Cell;
use std::rc::Rc;

use super::{Ran, Stop, StopKind};
use crate::ir::{limits, msg};

/// How many bytes a run is using. Whatever is charged gives its share back when it is dropped.
#[derive(Clone, Default)]
pub struct Meter {
    used: Rc<Cell<u64>>,
    pub(super) is_for_sketch: bool,
}

pub struct Charge {
    meter: Meter,
    pub(super) bytes: u64,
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
    pub(super) fn add(&mut self, bytes: u64) -> Ran {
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
