//! What the first program leaves open: the values that fast-math flags, or the bits of a computed NaN, may change.
//!
//! Only when two runs differ is the first program run again, in [`Variant`]s that use that freedom. A value that one of
//! them changes may differ; one that none changes must not.

use std::cell::OnceCell;
use std::rc::Rc;

use super::baseline::Baseline;
use super::compare::{Comparer, Place};
use crate::exec::scalar::Format;
use crate::exec::{Datum, Links, Observation, Variant};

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
}

impl Baseline<'_> {
    fn variants(&self) -> impl Iterator<Item = &Observation> {
        let count = if self.expected.work > LONG_RUN { 3 } else { VARIANTS };
        let run = |number| {
            let mut machine = self.machine_for_rerun();
            machine.variant = Some(Rc::new(Variant::new(number)));
            Box::new(self.input.run(self.program, &Links::default(), self.function, machine, &|_| None))
        };
        let runs = (0..count).map(move |number| &**self.variants.0[number].get_or_init(|| run(number)));
        runs.take_while(|run| run.machine.variant.as_ref().is_some_and(|variant| variant.has_strayed()))
    }

    /// Whether the freedom may change how the run ends, which calls it makes, or how large its results are.
    pub(super) fn may_take_another_course(&self) -> bool {
        let course = |run: &Observation| {
            let sizes = |results: &Vec<Datum>| results.iter().map(|it| Some(it.as_view()?.sizes.clone())).collect();
            let ending: Result<Vec<_>, _> = run.ending.as_ref().map(sizes).map_err(|stop| stop.kind);
            (ending, run.machine.calls.iter().map(|call| call.callee.clone()).collect::<Vec<_>>())
        };
        let exact = course(&self.expected);
        self.variants().any(|variant| course(variant) != exact)
    }

    /// Whether the freedom lets `after` stand for `before`, which is at `place`, or in its cell at `indices`.
    pub(super) fn leaves_open(
        &self,
        (place, indices): (&Place, Option<&[i64]>),
        [before, after]: [&Datum; 2],
        format: Option<Format>,
    ) -> bool {
        self.variants().any(|variant| {
            let whole = place.in_run(variant).filter(|_| variant.ending.is_ok());
            let strayed = match (whole, indices) {
                (Some(Datum::View(view)), Some(indices)) => view.address(indices).and_then(|it| view.load(it)).ok(),
                _ => whole.cloned(),
            };
            match (before, &strayed, after, format.filter(|format| format.float.is_some())) {
                (_, Some(strayed), ..) if Comparer::EXACT.allows(before, strayed, format) => false,
                (Datum::Number(old), Some(Datum::Number(strayed)), _, Some(format)) => {
                    let (old, strayed) = (format.decode(old), format.decode(strayed));
                    let reach = MARGIN * (strayed - old).abs();
                    let is_near = matches!(after, Datum::Number(new) if (format.decode(new) - old).abs() <= reach);
                    is_near || !reach.is_finite()
                }
                _ => true,
            }
        })
    }
}
