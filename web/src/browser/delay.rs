//! A timer that can be restarted.

use std::time::Duration;

use leptos::prelude::*;

use super::Turns;

/// Holds at most one action that is waiting for its time.
#[derive(Clone, Copy, Default)]
pub struct Delay(Turns);

impl Delay {
    /// Runs `action` after `wait`, instead of any that is waiting.
    pub fn start(self, wait: Duration, action: impl FnOnce() + 'static) {
        let turn = self.0.next();
        set_timeout(move || _ = turn.is_latest().then(action), wait);
    }

    pub fn cancel(self) {
        self.0.next();
    }
}
