//! What later layers say about an op: at most one value of each type.

use std::any::{Any, TypeId};
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

/// Several times the number of records that an op has, so that few lookups meet another type's record.
const SLOTS: usize = 64;

/// A hash table whose keys are types. The compiler works out each hash, so a lookup is little more than a load.
pub(super) struct Records([Option<Box<dyn Any + Send + Sync>>; SLOTS]);

impl Default for Records {
    fn default() -> Self {
        Records([const { None }; SLOTS])
    }
}

impl Records {
    #[inline]
    pub(super) fn get<R: Any>(&self) -> Option<&R> {
        let mut slot = first_slot::<R>();
        loop {
            if let Some(record) = self.0[slot].as_ref()?.downcast_ref() {
                return Some(record);
            }
            slot = (slot + 1) % SLOTS;
        }
    }

    /// The slot that holds the record of type `R`, or else the empty one that will.
    pub(super) fn slot<R: Any>(&mut self) -> &mut Option<Box<dyn Any + Send + Sync>> {
        let mut slots = (first_slot::<R>()..).map(|slot| slot % SLOTS).take(SLOTS - 1);
        let slot = slots.find(|&slot| self.0[slot].as_ref().is_none_or(|record| record.is::<R>()));
        &mut self.0[slot.expect("there are more slots than types of record")]
    }
}

#[inline]
fn first_slot<R: Any>() -> usize {
    FxBuildHasher.hash_one(TypeId::of::<R>()) as usize % SLOTS
}
