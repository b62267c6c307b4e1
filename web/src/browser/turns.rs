//! Telling whether something that took time has been overtaken meanwhile.

use leptos::prelude::*;

/// A series of attempts, of which only the latest counts.
#[derive(Clone, Copy, Default)]
pub struct Turns(StoredValue<u32>);

#[derive(Clone, Copy)]
pub struct Turn(Turns, Option<u32>);

impl Turns {
    /// Ends the current turn, and starts another.
    pub fn next(self) -> Turn {
        self.0.try_update_value(|count| *count += 1);
        self.current()
    }

    pub fn current(self) -> Turn {
        Turn(self, self.0.try_get_value())
    }
}

impl Turn {
    /// No turn is the latest once the component that holds the series is gone.
    pub fn is_latest(self) -> bool {
        self.1.is_some() && self.1 == self.0.current().1
    }
}
