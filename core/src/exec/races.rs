//! Finding races between the rounds of parallel loops, although the rounds run in order.
//!
//! A clock ticks when a round starts, and each cell remembers when it was last used. An earlier use is concurrent with
//! the present one if it fell in an earlier round of a parallel loop that is still running.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Action, Charge, Compiler, Counted, Meter, Phase, Ran, Stop};
use crate::ir::{limits, msg};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    /// Either half of an atomic update.
    Atomic,
}

/// The parallel loops that a run is in.
#[derive(Default)]
pub(super) struct Rounds {
    /// Whether accesses are recorded. This is all that an access outside parallel loops reads.
    is_watching: Cell<bool>,
    is_atomic: Cell<bool>,
    clock: Cell<u32>,
    /// For each running loop, the ticks of the rounds that have ended.
    ended: RefCell<Vec<std::ops::Range<u32>>>,
}

impl Rounds {
    fn enter(&self) {
        let next = self.clock.get().saturating_add(1);
        self.ended.borrow_mut().push(next..next);
        self.is_watching.set(true);
    }

    fn start_round(&self) {
        self.clock.update(|clock| clock.saturating_add(1));
        if let Some(innermost) = self.ended.borrow_mut().last_mut() {
            innermost.end = self.clock.get();
        }
    }

    fn leave(&self) {
        let mut ended = self.ended.borrow_mut();
        ended.pop();
        self.is_watching.set(!ended.is_empty());
    }

    /// Stops recording accesses, and says whether they were recorded.
    pub fn pause(&self) -> bool {
        self.is_watching.replace(false)
    }

    pub fn resume(&self, was_watching: bool) {
        self.is_watching.set(was_watching);
    }
}

/// When each cell of one buffer was last used in a parallel loop.
pub(super) struct Watch {
    rounds: Rc<Rounds>,
    meter: Meter,
    history: RefCell<Option<Accesses>>,
}

struct Accesses {
    /// How many bytes a cell has: the fewest that any access took.
    cell_size: usize,
    /// For each cell, a tick for each kind of [`Access`]. Zero is before every round.
    ticks: Vec<[u32; 3]>,
    _charge: Charge,
}

impl Watch {
    pub fn new(meter: &Meter) -> Watch {
        Watch { rounds: meter.rounds.clone(), meter: meter.clone(), history: RefCell::new(None) }
    }

    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.rounds.is_watching.get()
    }

    /// Records an access of `size` bytes at `address`, in a buffer of `length` bytes.
    #[inline(never)]
    pub fn record(&self, access: Access, address: i64, size: usize, length: usize) -> Ran {
        let access = if self.rounds.is_atomic.get() { Access::Atomic } else { access };
        let (mut history, size) = (self.history.borrow_mut(), size.max(1));
        let history = match &mut *history {
            Some(history) if history.cell_size <= size => history,
            coarser => {
                let finer = self.refined(coarser.take(), size, length)?;
                coarser.insert(finer)
            }
        };
        let Ok(address) = usize::try_from(address) else { return Ok(()) };
        let (ended, now) = (self.rounds.ended.borrow(), self.rounds.clock.get());
        let is_concurrent = |tick: u32| ended.iter().any(|rounds| rounds.contains(&tick));
        for ticks in history.ticks.iter_mut().skip(address / history.cell_size).take(size / history.cell_size) {
            let conflicts = |other: Access| other != access || other == Access::Write;
            let mut others = [Access::Read, Access::Write, Access::Atomic].into_iter();
            if let Some(other) = others.find(|&other| conflicts(other) && is_concurrent(ticks[other as usize])) {
                return Err(race(access, other));
            }
            // A concurrent use of the same kind stays, since whatever races with this one later races with that too.
            if !is_concurrent(ticks[access as usize]) {
                ticks[access as usize] = now;
            }
        }
        Ok(())
    }

    fn refined(&self, coarser: Option<Accesses>, cell_size: usize, length: usize) -> Ran<Accesses> {
        let count = (length / cell_size).min(limits::WATCHED_CELLS);
        let charge = self.meter.charge(12 * count as u64)?;
        let ticks = match coarser {
            None => vec![[0; 3]; count],
            Some(old) => {
                let inherited = |cell| old.ticks.get(cell * cell_size / old.cell_size).copied().unwrap_or_default();
                (0..count).map(inherited).collect()
            }
        };
        Ok(Accesses { cell_size, ticks, _charge: charge })
    }
}

#[cold]
fn race(access: Access, other: Access) -> Stop {
    let [does, did] = [access, other].map(|access| ["reads", "writes", "atomically updates"][access as usize]);
    Stop::undefined(msg!("{} a cell that another round of a parallel loop {}, which is a race", does, did))
}

impl Compiler<'_> {
    /// Like [`nest`](Self::nest), for rounds that may run in any order or at once. A race between them is undefined.
    pub fn parallel(&mut self, loops: &[Counted], body: impl FnOnce(&mut Self)) {
        self.tell_rounds(Phase::Enter, Rounds::enter);
        self.nest(loops, |c| {
            c.tell_rounds(Phase::StartRound, Rounds::start_round);
            body(c);
        });
        self.tell_rounds(Phase::Leave, Rounds::leave);
    }

    /// Makes the accesses that `update` compiles atomic: they race with plain accesses only.
    pub fn atomically(&mut self, update: impl FnOnce(&mut Self)) {
        self.tell_rounds(Phase::Unordered, |rounds| rounds.is_atomic.set(true));
        update(self);
        self.tell_rounds(Phase::Unordered, |rounds| rounds.is_atomic.set(false));
    }

    fn tell_rounds(&mut self, phase: Phase, tell: fn(&Rounds)) {
        self.emit(move |machine| {
            tell(&machine.meter.rounds);
            Ok(())
        });
        self.describe(|| Action::Parallel(phase));
    }
}
