//! One way to make up an input. Each value is a function of the trial and of where it goes, so two programs are given
//! the same.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::fitting::InputNumber;
use super::numbers::mix;
use super::scalar::Format;
use super::{Caps, Dims, EDGES, Landmarks, Numbers, Shape, Signature, Sort};
use crate::ir::{DYNAMIC, Int};

/// How many plain trials there are: those that [`Trial::new`] makes, whose inputs are the easiest to read.
pub const TRIALS: u32 = 32;
/// The trials after those, which give any two neighbouring arguments each pair of edge values.
pub const SWEEP: Range<u32> = TRIALS..TRIALS + EDGES * EDGES;

/// What the dynamic sizes are.
#[derive(Clone, Copy)]
pub enum Sizes {
    All(i64),
    /// The same for the same dimension of each argument.
    ByDimension,
    Scattered,
    /// This one of the static sizes in the signature, which a dynamic one may have to match.
    Stated(usize),
    /// `size` in one dimension of each argument, and 2 in the others.
    Long {
        size: i64,
        dimension: usize,
    },
    /// `size` in about half of all dimensions, and 2 in the others.
    SomeLong(i64),
}

/// What the dynamic strides and offsets are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Rows follow each other, from the offset 3.
    Packed,
    /// There are gaps between the cells and between the rows.
    Spread,
    /// For each buffer, the order of its dimensions, the gaps and the offset are random.
    Random,
}

/// Which arguments of one type are one buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    None,
    All,
    /// This one among the pairs that may be.
    Pair(usize),
}

const PLANS: [(Numbers, Sizes); 16] = {
    use Numbers::*;
    use Sizes::*;
    [
        (Counting, All(4)),
        (Edges, All(3)),
        (Below(3), ByDimension),
        (Signed, All(6)),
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
        (Signed, Scattered),
        (AllEdges, All(7)),
    ]
};

#[derive(Clone)]
pub struct Trial {
    /// The seed of its random choices.
    pub number: u32,
    /// What buffers, tensors and vectors hold.
    pub cells: Numbers,
    pub scalars: Numbers,
    /// One argument that gets other numbers than the rest, so that a hard value meets an input that is otherwise valid.
    pub focus: Option<(usize, Numbers)>,
    pub sizes: Sizes,
    /// The sizes and integer arguments that are not as the rest says, so that they fit the function's ops.
    pub fitted: Vec<(InputNumber, i64)>,
    pub layout: Layout,
    pub sharing: Sharing,
    /// Whether buffers are aligned only as far as is promised. Otherwise each starts on every boundary.
    pub is_misaligned: bool,
    /// Whether external functions write the buffers that they are handed.
    pub externals_write: bool,
    /// From this many nested calls on, each callee acts as if it were external.
    pub horizon: usize,
    /// The paths of the globals that the caller has written before the call.
    pub written_globals: Option<Rc<FxHashSet<String>>>,
    pub landmarks: Rc<Landmarks>,
    pub caps: Caps,
}

impl Trial {
    /// A plain trial. A function with conditions gets each plan twice: once, and with every condition flipped.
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
        Trial {
            number,
            cells: numbers,
            scalars: numbers,
            focus: None,
            sizes,
            fitted: Vec::new(),
            layout: Layout::Packed,
            sharing: Sharing::None,
            is_misaligned: false,
            externals_write: false,
            horizon: usize::MAX,
            written_globals: None,
            landmarks: Rc::default(),
            caps: Caps::default(),
        }
    }

    /// Tells apart the places that values go to. An argument's stream is its position.
    pub fn stream(place: &impl Hash) -> u64 {
        let mut hasher = StableHasher(0);
        place.hash(&mut hasher);
        hasher.finish()
    }

    /// Whether its integers may be so large that a loop up to one never ends.
    pub fn is_extreme(&self) -> bool {
        [self.cells, self.scalars].into_iter().chain(self.focus.map(|focus| focus.1)).any(Numbers::is_extreme)
    }

    pub fn has_written(&self, global: &str) -> bool {
        self.written_globals.as_ref().is_some_and(|written| written.contains(global))
    }

    /// The numbers for the place `stream`, which are `usual` unless it is in focus.
    pub(super) fn numbers(&self, usual: Numbers, stream: u64) -> Numbers {
        self.focus.filter(|focus| focus.0 as u64 == stream).map_or(usual, |focus| focus.1)
    }

    /// The value of the function's condition at `position` among them. Four are tried in every combination.
    pub(super) fn condition(&self, position: usize) -> bool {
        let combination = if position < 5 && self.number < TRIALS {
            u64::from(self.number & !1) >> position
        } else {
            self.random(position as u64, 0)
        };
        (combination ^ u64::from(self.number)) & 1 == 1
    }

    pub(super) fn random(&self, stream: u64, cell: usize) -> u64 {
        mix(mix(stream ^ u64::from(self.number) << 32).wrapping_add(cell as u64))
    }

    fn fitted(&self, stream: u64, dimension: Option<usize>) -> Option<i64> {
        self.fitted.iter().find(|((position, at), _)| (*position as u64, *at) == (stream, dimension)).map(|it| it.1)
    }

    pub(super) fn scalar(&self, format: Format, stream: u64) -> Int {
        match self.fitted(stream, None) {
            Some(number) => Int::Small(number).wrap(format.width),
            None => self.make(self.numbers(self.scalars, stream), format, stream, 0),
        }
    }

    pub(super) fn size(&self, stream: u64, dimension: usize) -> i64 {
        match self.sizes {
            Sizes::All(size) => size,
            Sizes::ByDimension => [4, 5, 2, 3][dimension % 4],
            Sizes::Scattered | Sizes::Stated(_) => 1 + (self.random(!stream, dimension) % 6) as i64,
            Sizes::Long { size, dimension: long } if dimension == long => size,
            Sizes::SomeLong(size) if self.random(!stream, dimension) & 1 == 1 => size,
            Sizes::Long { .. } | Sizes::SomeLong(_) => 2,
        }
    }

    pub(super) fn sizes(&self, shape: &Shape, stream: u64) -> Dims {
        let stated = shape.sizes.clone().unwrap_or_else(|| Dims::from_elem(DYNAMIC, 1 + self.number as usize % 2));
        let chosen = |dim| self.fitted(stream, Some(dim)).unwrap_or_else(|| self.size(stream, dim));
        (0..stated.len()).map(|dim| if stated[dim] == DYNAMIC { chosen(dim) } else { stated[dim] }).collect()
    }

    /// Settles the dynamic ones among `strides` and `offset`, so that no two elements overlap.
    pub(super) fn lay_out(&self, (strides, offset): &(Dims, i64), sizes: &[i64], stream: u64) -> (Dims, i64) {
        let random = self.random(!stream, strides.len());
        let (start, spacing, padding, rotation) = match self.layout {
            Layout::Packed => (3, 1, 0, 0),
            Layout::Spread => (5 + (stream % 2) as i64, 2 + (stream % 2) as i64, 1, 0),
            Layout::Random => {
                let [start, spacing, padding, rotation, ..] = random.to_le_bytes().map(usize::from);
                ([0, 1, 2, 16][start % 4], [1, 1, 2, 3][spacing % 4], [0, 1, 3][padding % 3], rotation)
            }
        };
        let dims = 0..strides.len().min(sizes.len());
        let reach = |dim: usize| strides[dim].saturating_abs().saturating_mul((sizes[dim] - 1).max(0));
        let (mut open, fixed): (Vec<usize>, Vec<usize>) = dims.rev().partition(|&dim| strides[dim] == DYNAMIC);
        let mut next = fixed.into_iter().map(reach).fold(spacing, i64::saturating_add);
        let (mut settled, turns) = (strides.clone(), rotation.checked_rem(open.len()).unwrap_or(0));
        open.rotate_left(turns);
        for dim in open {
            (settled[dim], next) = (next, next.saturating_mul(sizes[dim]).saturating_add(padding));
        }
        (settled, if *offset == DYNAMIC { start } else { *offset })
    }

    /// Which edge value to take.
    pub(super) fn edge(&self, stream: u64, cell: usize) -> u64 {
        let edge = match self.number.checked_sub(SWEEP.start).filter(|_| self.number < SWEEP.end) {
            Some(pair) => u64::from(pair).wrapping_add(u64::from(pair / EDGES).wrapping_mul(stream)) ^ cell as u64,
            None => self.random(stream, cell) >> 32,
        };
        edge % u64::from(EDGES)
    }
}

impl Signature {
    pub fn has_numbers(&self) -> bool {
        self.inputs.iter().any(|(_, sort)| sort.format().is_some() && !sort.is_condition())
    }

    pub fn has_conditions(&self) -> bool {
        self.inputs.iter().any(|(_, sort)| sort.is_condition())
    }

    /// For each argument that may be the same buffer as an earlier one, the nearest few of those.
    pub fn sharable_pairs(&self) -> Vec<(usize, usize)> {
        const NEAREST: usize = 16;
        let may_share = |position: usize| {
            let promises = self.promises[position];
            self.inputs[position].1.is_buffer() && !promises.is_unaliased && !promises.is_out_parameter
        };
        let later = (0..self.inputs.len()).filter(|&later| may_share(later));
        let pairs = later.flat_map(|later| (later.saturating_sub(NEAREST)..later).map(move |earlier| (earlier, later)));
        pairs.filter(|&(earlier, later)| may_share(earlier) && self.inputs[earlier].0 == self.inputs[later].0).collect()
    }
}

impl Sort {
    pub(super) fn is_condition(&self) -> bool {
        self.format().is_some_and(|format| format.width == 1)
    }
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
