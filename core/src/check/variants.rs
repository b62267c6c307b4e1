//! What the first program leaves open: the values that fast-math flags, or the bits of a computed NaN, may change.
//!
//! Only when two runs differ is the first program run again, in [`Variant`]s that use that freedom. A value that one of
//! them changes may differ; one that none changes must not.

use std::cell::OnceCell;

use super::compare::{Comparer, Place};
use crate::exec::scalar::Format;
use crate::exec::{Datum, Observation, Variant};

const VARIANTS: usize = 8;
/// A run that takes more fuel than this gets the first three only.
const LONG_RUN: u64 = 5_000_000;
/// How many times farther than a variant strayed a float may be from the exact one.
const MARGIN: f64 = 2.0;

/// Each is run when it is first needed.
#[derive(Default)]
pub struct Variants([OnceCell<Box<Observation>>; VARIANTS]);

impl Variants {
    /// The fuel that those which were run took.
    pub fn work(&self) -> u64 {
        self.0.iter().filter_map(OnceCell::get).map(|run| run.work).sum()
    }

    /// The variants of `exact`, which `run` makes. There are none if the program meets no freedom.
    pub fn of(&self, exact: &Observation, run: impl Fn(Variant) -> Observation) -> impl Iterator<Item = &Observation> {
        let slots = self.0.iter().enumerate().take(if exact.work > LONG_RUN { 3 } else { VARIANTS });
        let runs = slots.map(move |(number, slot)| &**slot.get_or_init(|| Box::new(run(Variant::new(number)))));
        runs.take_while(|run| run.machine.variant.as_ref().is_some_and(|variant| variant.has_strayed()))
    }
}

/// Whether two runs end alike, make the same calls, print as many numbers, and have results of the same sizes.
pub fn take_one_course(exact: &Observation, variant: &Observation) -> bool {
    let course = |run: &Observation| {
        let sizes = |results: &Vec<Datum>| results.iter().map(|it| Some(it.as_view()?.sizes.clone())).collect();
        let ending: Result<Vec<_>, _> = run.ending.as_ref().map(sizes).map_err(|stop| stop.kind);
        let calls: Vec<String> = run.machine.calls.iter().map(|call| call.callee.clone()).collect();
        (ending, calls, run.machine.output.fields.len())
    };
    course(exact) == course(variant)
}

/// Whether `variant` strays so far that `after` may stand for `before`, which is at `place`, or in its cell at `indices`.
pub fn strays_as_far(
    variant: &Observation,
    (place, indices): (&Place, Option<&[i64]>),
    [before, after]: [&Datum; 2],
    format: Option<Format>,
) -> bool {
    let whole = place.in_run(variant).filter(|_| variant.ending.is_ok());
    let strayed = match (whole, indices) {
        (Some(Datum::View(view)), Some(indices)) => view.address(indices).and_then(|it| view.load(it)).ok(),
        _ => whole.cloned(),
    };
    match (before, &strayed, format.filter(|format| format.float.is_some())) {
        (_, Some(strayed), _) if Comparer::EXACT.allows(before, strayed, format) => false,
        (Datum::Number(old), Some(Datum::Number(strayed)), Some(format)) => {
            let (old, strayed) = (format.decode(old), format.decode(strayed));
            let reach = MARGIN * (strayed - old).abs();
            !reach.is_finite() || matches!(after, Datum::Number(new) if (format.decode(new) - old).abs() <= reach)
        }
        _ => true,
    }
}
