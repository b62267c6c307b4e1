//! How much work a proof may take. Work is counted, not timed, so every machine gives up at the same point.

use std::cell::Cell;

/// One unit is about what the SAT solver takes to propagate one literal.
pub struct Budget {
    left: Cell<u64>,
}

impl Budget {
    pub fn new(work: u64) -> Budget {
        Budget { left: Cell::new(work) }
    }

    pub fn spend(&self, work: u64) {
        self.left.update(|left| left.saturating_sub(work));
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    /// Whether `work` is still there. It is not spent.
    pub fn covers(&self, work: u64) -> bool {
        work < self.left.get()
    }

    /// Runs `task` on one of `parts` equal parts of what is left. What it does not use is kept.
    pub fn share<T>(&self, parts: u64, task: impl FnOnce() -> T) -> T {
        let set_aside = self.left.get() - self.left.get() / parts;
        self.spend(set_aside);
        let result = task();
        self.left.update(|left| left + set_aside);
        result
    }
}
