//! Which inputs a function gets, round by round.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::exec::scalar::Format;
use crate::exec::{
    Caps, Constant, Dice, Dims, Landmarks, Layout, Numbers, Program, SWEEP, Sharing, Signature, Sizes, Sort, TRIALS,
    Trial,
};
use crate::ir::{DYNAMIC, Int};

/// How many trials [`Schedule::core`] starts with that are hard, and all that a large kernel may get.
pub const OPENING: usize = 3;
/// The most bits that the arguments may have together for every input to be tried.
const WHOLE_BITS: u32 = 16;

pub struct Schedule<'p> {
    signature: &'p Signature,
    landmarks: Rc<Landmarks>,
    caps: Caps,
    /// As in [`Trial`].
    pub horizon: usize,
    /// How many pairs of arguments are tried as one buffer.
    pairs: usize,
    /// Whether either program's signature leaves a stride or an offset open.
    has_dynamic_layout: bool,
    /// The globals that a caller can write, if the function uses any.
    public_globals: Option<Rc<FxHashSet<String>>>,
}

/// How one kind of trial in the search differs from an input that was valid.
#[derive(Clone, Copy)]
enum Change {
    Everything(Numbers),
    Cells(Numbers),
    OneArgument(Numbers),
    /// Other small integers, which may be valid indices where none were so far.
    Small,
}

pub const CHANGES: usize = SEARCH.len();
const SEARCH: [Change; 13] = {
    use Change::*;
    use Numbers::*;
    [
        Everything(Landmarks),
        OneArgument(Landmarks),
        Everything(Random),
        Cells(Hard),
        Everything(Signed),
        Everything(Special),
        OneArgument(Random),
        Everything(Landmarks),
        Small,
        Everything(Alike),
        Cells(Landmarks),
        Everything(Hard),
        OneArgument(AllEdges),
    ]
};

impl<'p> Schedule<'p> {
    /// A function that `has_callers` of its own gets the same buffer twice only if they pass it that way.
    pub fn new(
        program: &Program,
        [signature, later]: [&'p Signature; 2],
        landmarks: Landmarks,
        has_callers: bool,
    ) -> Self {
        let mut shapes = signature.inputs.iter().chain(&later.inputs).filter_map(|(_, sort)| sort.shape());
        let has_dynamic_layout = shapes.any(|shape| shape.has_dynamic_layout());
        let pairs = if has_callers { 0 } else { signature.sharable_pairs().len() };
        let public_globals =
            Some(program.public_globals.clone()).filter(|all| landmarks.has_globals && !all.is_empty());
        let (landmarks, caps) = (Rc::new(landmarks), program.caps);
        Schedule { signature, landmarks, caps, horizon: usize::MAX, pairs, has_dynamic_layout, public_globals }
    }

    /// A trial whose input is easy to read.
    pub fn plain(&self, number: u32) -> Trial {
        let Schedule { caps, horizon, .. } = *self;
        Trial { landmarks: self.landmarks.clone(), caps, horizon, ..Trial::new(number, self.signature) }
    }

    fn trial(&self, number: u32, cells: Numbers, scalars: Numbers, sizes: Sizes) -> Trial {
        Trial { number, cells, scalars, sizes, externals_write: true, ..self.plain(0) }
    }

    fn layout(&self, wanted: Layout) -> Layout {
        if self.has_dynamic_layout { wanted } else { Layout::Packed }
    }

    fn sharing(&self, wanted: Sharing) -> Sharing {
        if self.pairs > 0 { wanted } else { Sharing::None }
    }

    /// One NaN spoils a whole sum, so the second input has none.
    fn opening(&self) -> [Trial; OPENING] {
        use Numbers::*;
        [
            self.trial(0, Hard, Counting, Sizes::All(5)),
            Trial { layout: self.layout(Layout::Spread), ..self.trial(1, Signed, Signed, Sizes::All(7)) },
            Trial { sharing: self.sharing(Sharing::All), ..self.trial(2, Landmarks, Counting, Sizes::All(4)) },
        ]
    }

    /// The trials that every function gets as far as its share goes.
    pub fn core(&self) -> impl Iterator<Item = Trial> {
        // The first plain trial may take long, and shows how much fuel the opening needs if it had too little.
        let start = self.opening().into_iter().chain([self.plain(0)]).chain(self.opening());
        let plain = (1..TRIALS).flat_map(|number| [Some(self.plain(number)), self.varied(self.plain(number))]);
        let sweep = SWEEP.filter(|_| self.signature.has_numbers()).map(|number| self.plain(number));
        start.chain(plain.flatten()).chain(sweep)
    }

    /// `trial` in the plainest circumstances.
    pub fn bare(&self, trial: Trial) -> Trial {
        Trial { sharing: Sharing::None, layout: Layout::Packed, is_misaligned: false, written_globals: None, ..trial }
    }

    /// The values of `trial` in other circumstances, if the function can tell any apart.
    fn varied(&self, trial: Trial) -> Option<Trial> {
        let varied = self.in_any_circumstances(trial);
        let is_other = varied.sharing != Sharing::None || varied.layout != Layout::Packed || varied.is_misaligned;
        (is_other || varied.written_globals.is_some() || self.landmarks.has_calls).then_some(varied)
    }

    fn in_any_circumstances(&self, trial: Trial) -> Trial {
        let mut dice = Dice(trial.number.into());
        let pair = Sharing::Pair(dice.below(self.pairs as u64) as usize);
        Trial {
            sharing: self.sharing(dice.pick(&[Sharing::None, Sharing::None, Sharing::All, pair, pair])),
            layout: self.layout(dice.pick(&[Layout::Packed, Layout::Spread, Layout::Random, Layout::Random])),
            is_misaligned: self.landmarks.assumes_alignment && dice.below(3) == 0,
            externals_write: dice.below(4) > 0,
            written_globals: self.public_globals.clone().filter(|_| dice.below(2) == 0),
            ..trial
        }
    }

    /// Trials at the sizes that the programs' own numbers suggest: first those of one program, then those of both. The
    /// integer arguments equal the size, or else are those of `valid`.
    pub fn sized(&self, valid: &Trial) -> [Vec<Trial>; 2] {
        const MOST: usize = 96;
        let sorts = || self.signature.inputs.iter().map(|(_, sort)| sort);
        let is_dynamic = |sizes: &Option<Dims>| sizes.as_ref().is_none_or(|sizes| sizes.contains(&DYNAMIC));
        let dynamic = sorts().filter_map(Sort::shape).filter(|shape| is_dynamic(&shape.sizes));
        let rank = dynamic.map(|shape| shape.sizes.as_ref().map_or(1, Dims::len)).max().unwrap_or(0);
        let has_integers = sorts().filter_map(Sort::format).any(|format| format.float.is_none() && format.width > 1);
        let scalars = [has_integers.then_some(Numbers::Size), (rank > 0).then_some(valid.scalars)];
        let cells = if matches!(valid.cells, Numbers::Below(_)) { valid.cells } else { Numbers::Signed };
        let mut numbers = SWEEP.end..;
        self.landmarks.sizes().map(|sizes| {
            let shapes = |size| {
                let dimensions = (0..rank.min(4)).filter(|_| rank > 1);
                let long =
                    dimensions.flat_map(move |dimension| [Sizes::Long { size, dimension }, Sizes::SomeLong(size)]);
                long.chain([Sizes::All(size)])
            };
            let plans = sizes.into_iter().take(MOST).flat_map(shapes);
            let plans = plans.flat_map(|sizes| scalars.into_iter().flatten().map(move |scalars| (sizes, scalars)));
            plans
                .zip(&mut numbers)
                .map(|((sizes, scalars), number)| self.trial(number, cells, scalars, sizes))
                .collect()
        })
    }

    /// A trial of the search, which changes one of the trials that were `valid` in the way at position `change`.
    pub fn searching(&self, round: u32, change: usize, valid: &[Trial]) -> Trial {
        let mut dice = Dice(u64::from(!round));
        let base = valid.get(dice.below(valid.len() as u64) as usize).cloned().unwrap_or_else(|| self.plain(0));
        let any_size = Sizes::All(dice.below(20) as i64);
        let sizes = dice.pick(&[base.sizes, base.sizes, any_size, Sizes::Scattered]);
        let trial = Trial { number: (1 << 16) + round, sizes, ..base };
        let trial = match SEARCH[change] {
            Change::Everything(numbers) => Trial { cells: numbers, scalars: numbers, ..trial },
            Change::Cells(cells) => Trial { cells, ..trial },
            Change::OneArgument(numbers) => {
                Trial { focus: Some((dice.below(self.signature.inputs.len() as u64) as usize, numbers)), ..trial }
            }
            Change::Small => {
                let scalars = Numbers::Below(dice.pick(&[2, 3, 4, 6, 9, 17, 70]));
                Trial { cells: dice.pick(&[scalars, Numbers::Signed]), scalars, ..trial }
            }
        };
        if dice.below(2) == 0 { self.in_any_circumstances(trial) } else { Trial { externals_write: true, ..trial } }
    }

    /// All values that the arguments can have, if they are few.
    pub fn domain(&self) -> Option<Domain> {
        let part = |(_, sort): &(_, Sort)| match sort.shape() {
            Some(shape) => Some((shape.element.format()?, Some(shape.sizes.clone()?))),
            None => Some((sort.format()?, None)),
        };
        let parts: Vec<_> = self.signature.inputs.iter().map(part).collect::<Option<_>>()?;
        let bits = parts.iter().try_fold(0u32, |bits, (format, sizes)| {
            bits.checked_add(cells(sizes)?.checked_mul(format.width.max(1))?).filter(|&bits| bits <= WHOLE_BITS)
        })?;
        Some(Domain { parts, count: 1 << bits })
    }
}

/// The format and the sizes of each argument.
pub struct Domain {
    parts: Vec<(Format, Option<Dims>)>,
    pub count: u64,
}

impl Domain {
    /// The arguments whose bits are those of `number`.
    pub fn nth(&self, mut number: u64) -> Vec<Option<Constant>> {
        let mut take = |width: u32| {
            let bits = Int::Small(number as i64).wrap(width);
            number = number.unbounded_shr(width);
            bits
        };
        let constant = |(format, sizes): &(Format, Option<Dims>)| {
            let numbers = (0..cells(sizes).unwrap_or(0)).map(|_| take(format.width)).collect();
            Some(Constant { sizes: sizes.clone(), numbers })
        };
        self.parts.iter().map(constant).collect()
    }
}

/// `None` if a size is dynamic, or the count is huge.
fn cells(sizes: &Option<Dims>) -> Option<u32> {
    sizes.iter().flatten().try_fold(1u32, |count, &size| count.checked_mul(size.try_into().ok()?))
}
