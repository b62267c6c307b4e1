//! Made-up values. Each is a function of the trial and of where it goes, so two programs are given the same.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use super::scalar::{Exact, Format, float_number};
use super::{Datum, Dims, Machine, Ran, Shape, Signature, Sort, Storage, View};
use crate::ir::{DYNAMIC, FloatKind, Int};

/// How many inputs are tried on a function, unless that takes long.
pub const TRIALS: u32 = 32;
/// A prime, so that it lines up with no row.
const COUNTING_PERIOD: usize = 1021;
/// How many edge values a type has.
const EDGES: u32 = 8;
/// The trials after the others, which give any two neighbouring arguments each pair of edge values.
pub const SWEEP: Range<u32> = TRIALS..TRIALS + EDGES * EDGES;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Numbers {
    /// 1, 2, 3, and so on: easy to read, and a cell that ends up elsewhere shows.
    Counting,
    /// Integers below this, which make valid indices.
    Below(u64),
    /// Integers equal to the dynamic sizes, as when a size is passed beside its buffer.
    Size,
    /// Of either sign, and with fractions.
    OpFoldResult,
    /// Zeros, extremes, infinities and NaNs; but indices stay small, so that accesses stay valid.
    Edges,
    /// The same, for indices too.
    AllEdges,
    /// Integers at and next to those that the function mentions.
    Landmarks,
}

#[derive(Clone, Copy)]
enum Sizes {
    All(i64),
    /// The same for the same dimension of each argument.
    ByDimension,
    Scattered,
    /// This one of the static sizes in the signature, which a dynamic one may have to match.
    Stated(usize),
}

const PLANS: [(Numbers, Sizes); 16] = {
    use Numbers::*;
    use Sizes::*;
    [
        (Counting, All(4)),
        (Edges, All(3)),
        (Below(3), ByDimension),
        (OpFoldResult, All(6)),
        (Below(1), All(1)),
        (Below(2), Stated(0)),
        (Landmarks, All(8)),
        (AllEdges, All(2)),
        (Below(2), All(0)),
        (Size, All(5)),
        (Counting, Stated(1)),
        (Below(8), All(16)),
        (Landmarks, Stated(2)),
        (Edges, ByDimension),
        (OpFoldResult, Scattered),
        (AllEdges, All(7)),
    ]
};

/// One way to make up values.
#[derive(Clone, Copy)]
pub struct Trial {
    pub number: u32,
    numbers: Numbers,
    sizes: Sizes,
    /// The width whose extremes indices take.
    index_width: u32,
}

impl Trial {
    /// A function with conditions gets each plan twice: once, and with every condition flipped.
    pub fn new(number: u32, signature: &Signature) -> Trial {
        let plan = if signature.has_conditions() { number / 2 } else { number };
        let (numbers, mut sizes) = match SWEEP.contains(&number) {
            true if signature.inputs.iter().any(|(_, sort)| sort.is_buffer()) => (Numbers::Edges, Sizes::All(6)),
            true => (Numbers::AllEdges, Sizes::All(2)),
            false => PLANS[plan as usize % PLANS.len()],
        };
        if let Sizes::Stated(position) = sizes {
            let shapes =
                signature.inputs.iter().chain(&signature.results).filter_map(|(_, sort)| sort.shape()?.sizes.as_ref());
            let stated: Vec<i64> = shapes.flatten().copied().filter(|size| (1..=64).contains(size)).collect();
            sizes = Sizes::All(position.checked_rem(stated.len()).map_or(2, |position| stated[position]));
        }
        Trial { number, numbers, sizes, index_width: 64 }
    }

    /// For affine arithmetic, where regrouping a sum may move an overflow and is right all the same.
    pub(super) fn with_modest_indices(self) -> Trial {
        Trial { index_width: 12, ..self }
    }

    /// Tells apart the places that values go to.
    pub fn stream(place: &impl Hash) -> u64 {
        let mut hasher = StableHasher(0);
        place.hash(&mut hasher);
        hasher.finish()
    }

    /// Whether its integers may be so large that a loop up to one never ends.
    pub fn is_extreme(self) -> bool {
        matches!(self.numbers, Numbers::Edges | Numbers::AllEdges | Numbers::Landmarks)
    }

    /// The value of the function's condition at `position` among them. Four are tried in every combination.
    pub(super) fn condition(self, position: usize) -> bool {
        let combination = if position < 5 && self.number < TRIALS {
            u64::from(self.number & !1) >> position
        } else {
            self.random(position as u64, 0)
        };
        (combination ^ u64::from(self.number)) & 1 == 1
    }

    fn random(self, stream: u64, cell: usize) -> u64 {
        mix(mix(stream ^ u64::from(self.number) << 32).wrapping_add(cell as u64))
    }

    fn size(self, stream: u64, dimension: usize) -> i64 {
        match self.sizes {
            Sizes::All(size) => size,
            Sizes::ByDimension => [4, 5, 2, 3][dimension % 4],
            Sizes::Scattered | Sizes::Stated(_) => 1 + (self.random(!stream, dimension) % 6) as i64,
        }
    }

    pub(super) fn sizes(self, shape: &Shape, stream: u64) -> Dims {
        let stated = shape.sizes.clone().unwrap_or_else(|| Dims::from_elem(DYNAMIC, 1 + self.number as usize % 2));
        (0..stated.len()).map(|dim| if stated[dim] == DYNAMIC { self.size(stream, dim) } else { stated[dim] }).collect()
    }

    /// An integer at or next to one of `landmarks`, if this trial is for those.
    pub(super) fn landmark(self, landmarks: &[i64], stream: u64) -> Option<i64> {
        let random = self.random(stream, 0);
        let chosen =
            (random >> 8).checked_rem(landmarks.len() as u64).filter(|_| self.numbers == Numbers::Landmarks)?;
        Some(landmarks[chosen as usize].wrapping_add([0, 0, 1, -1][random as usize % 4]))
    }

    /// Which edge value to take.
    fn edge(self, stream: u64, cell: usize) -> u64 {
        let edge = match self.number.checked_sub(SWEEP.start) {
            Some(pair) => u64::from(pair).wrapping_add(u64::from(pair / EDGES).wrapping_mul(stream)) ^ cell as u64,
            None => self.random(stream, cell) >> 32,
        };
        edge % u64::from(EDGES)
    }

    #[inline]
    fn number(self, format: Format, stream: u64, cell: usize) -> Int {
        let random = self.random(stream, cell);
        let edge = || self.edge(stream, cell);
        let count = (cell % COUNTING_PERIOD) as i64 + 1 + 10 * (stream % 10) as i64;
        if let Some(kind) = format.float {
            return match self.numbers {
                Numbers::Counting => format.encode(count as f64),
                Numbers::Edges | Numbers::AllEdges => float_number(edge_float(kind, edge(), random), format.width),
                _ => format.encode((random % 2001) as f64 / 100.0 - 10.0),
            };
        }
        let is_index = format.signedness.is_none();
        let value = match self.numbers {
            Numbers::Below(bound) => (random % bound) as i64,
            Numbers::Size => self.size(stream, 0),
            Numbers::AllEdges if is_index => return edge_int(self.index_width, edge(), random),
            Numbers::AllEdges => return edge_int(format.width, edge(), random),
            Numbers::Counting if is_index => 1 + (count - 1) % 3,
            _ if is_index => (random % 3) as i64,
            Numbers::Counting => count,
            Numbers::Edges => return edge_int(format.width, edge(), random),
            Numbers::OpFoldResult | Numbers::Landmarks => (random % 41) as i64 - 20,
        };
        Int::Small(value).wrap(format.width)
    }
}

fn edge_int(width: u32, edge: u64, random: u64) -> Int {
    let lowest = || Exact::ONE << width.saturating_sub(1);
    let value = match edge {
        small @ 0..4 => Exact::Small(i128::from(small) - 1),
        4 => lowest(),
        5 => lowest() - Exact::ONE,
        6 => Exact::from(width) - Exact::ONE,
        _ => Exact::Small(mix(random).into()),
    };
    value.wrap(width)
}

fn edge_float(kind: FloatKind, edge: u64, random: u64) -> u128 {
    let sign = if random & 1 == 1 { kind.sign_bit() } else { 0 };
    let magnitude = match edge {
        0 if kind.sign_bit() != 0 => 1,
        1 if kind.has_infinity() && kind != FloatKind::F80 => kind.encode(f64::INFINITY) - 1,
        choice => kind.encode([0.0, 0.0, 0.0, 1.0, 0.5, 2.5, f64::INFINITY, f64::NAN][choice as usize]),
    };
    sign | magnitude
}

impl Signature {
    pub fn has_numbers(&self) -> bool {
        self.inputs.iter().any(|(_, sort)| sort.format().is_some() && !sort.is_condition())
    }

    pub fn has_conditions(&self) -> bool {
        self.inputs.iter().any(|(_, sort)| sort.is_condition())
    }
}

impl Sort {
    pub(super) fn is_condition(&self) -> bool {
        self.format().is_some_and(|format| format.width == 1)
    }
}

impl Machine {
    /// A made-up value.
    pub(super) fn draw(&mut self, sort: &Sort, stream: u64) -> Ran<Datum> {
        self.has_drawn = true;
        match sort {
            Sort::Number(format) => Ok(Datum::Number(self.trial.number(*format, stream, 0))),
            Sort::Opaque => Ok(Datum::int(self.trial.random(stream, 0) as i64)),
            Sort::Shaped(shape) => {
                let view = self.provide(shape, self.trial.sizes(shape, stream))?;
                self.draw_into(&view, shape, stream).map(|()| view.into())
            }
        }
    }

    /// Unwritten memory, as a caller would pass it. Where the type leaves the offset open, it is not zero.
    pub(super) fn provide(&mut self, shape: &Shape, sizes: Dims) -> Ran<View> {
        let layout =
            shape.layout.clone().map(|(strides, offset)| (strides, if offset == DYNAMIC { 3 } else { offset }));
        self.allocate(&Shape { layout, ..shape.clone() }, sizes, Storage::Heap)
    }

    pub(super) fn draw_into(&mut self, view: &View, shape: &Shape, stream: u64) -> Ran {
        self.burn(view.count())?;
        self.has_drawn = true;
        let trial = self.trial;
        match shape.element {
            Sort::Number(format) if format.width <= 64 && view.covers_its_allocation() => {
                let number = |cell| trial.number(format, stream, cell).to_i64().unwrap_or(0);
                // The first trial, which may be all that a large buffer gets, repeats with a short period.
                let period = if trial.numbers == Numbers::Counting { COUNTING_PERIOD } else { usize::MAX };
                view.allocation.fill_small(view.element, (0..period).map(number));
                Ok(())
            }
            Sort::Number(format) => view.fill(|cell| Ok(Datum::Number(trial.number(format, stream, cell)))),
            _ => view.fill(|cell| self.draw(&shape.element, trial.random(stream, cell))),
        }
    }
}

/// The finalizer of SplitMix64.
#[inline]
fn mix(seed: u64) -> u64 {
    let seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let seed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let seed = (seed ^ seed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    seed ^ seed >> 31
}

/// Unlike `FxHasher`, this gives the same on 32-bit and 64-bit platforms.
struct StableHasher(u64);

impl Hasher for StableHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |state, &byte| mix(state ^ u64::from(byte)));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
