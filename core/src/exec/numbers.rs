//! The kinds of number that inputs are made of. Each is a function of some random bits, so every platform agrees.

use super::scalar::{Exact, Format, float_bits, float_number};
use super::{Landmarks, SWEEP, Trial};
use crate::ir::{FloatKind, Int};

/// A prime, so that it lines up with no row.
const COUNTING_PERIOD: usize = 1021;
/// After how many cells other numbers repeat: another prime.
const PERIOD: usize = 16381;
/// How many edge values a type has.
pub const EDGES: u32 = 8;
const SPECIAL_FLOATS: [f64; 7] = [0.0, -0.0, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1.0, -1.0];
/// In affine arithmetic, the width whose extremes are the edge values of `index`.
pub const AFFINE_EDGE_WIDTH: u32 = 12;
/// And the width of other large indices there. Regrouping a sum may move an overflow, and is right all the same.
const AFFINE_WIDTH: u32 = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// 1, 2, 3, and so on: easy to read, and a cell that ends up elsewhere shows.
    Counting,
    /// Integers below this, which make valid indices.
    Below(u64),
    /// Integers equal to the dynamic sizes, as when a size is passed beside its buffer.
    Size,
    /// Small, of either sign, and with fractions.
    Signed,
    /// Zeros, extremes, infinities and NaNs; but indices stay small, so that accesses stay valid.
    Edges,
    /// The same, for indices too.
    AllEdges,
    /// The few at which most identities fail: both zeros, NaN, the infinities, ±1 and the ends of integers.
    Special,
    /// Those that the programs mention, their neighbours and their multiples.
    Landmarks,
    /// Of any magnitude, with all digits random.
    Random,
    /// One number of any kind for all places, or a neighbour of it.
    Alike,
    /// Signed ones, with edges, landmarks and random ones among them; but indices stay small.
    Hard,
}

impl Numbers {
    /// Whether integers may be so large that a loop up to one never ends.
    pub fn is_extreme(self) -> bool {
        !matches!(self, Numbers::Counting | Numbers::Below(_) | Numbers::Size | Numbers::Signed)
    }

    /// After how many cells of a buffer they repeat, which makes a large one quick to fill.
    pub(super) fn period(self) -> usize {
        if self == Numbers::Counting { COUNTING_PERIOD } else { PERIOD }
    }
}

impl Trial {
    /// The number for one cell of the place `stream`.
    pub(super) fn make(&self, numbers: Numbers, format: Format, stream: u64, cell: usize) -> Int {
        let cell = cell % numbers.period();
        let (random, is_index) = (self.random(stream, cell), format.float.is_none() && format.signedness.is_none());
        let one_of = |kinds: &[Numbers], stream: u64, cell: usize| {
            self.make(kinds[(mix(!self.random(stream, cell)) % kinds.len() as u64) as usize], format, stream, cell)
        };
        use Numbers::*;
        let width = |narrow| if is_index && self.landmarks.is_affine { narrow } else { format.width };
        let count = cell as i64 + 1 + 10 * (stream % 10) as i64;
        let small = |value: i64| Int::Small(value).wrap(format.width);
        match (numbers, format.float) {
            (Hard | Edges | Special | Signed, None) if is_index => small((random % 3) as i64),
            (Hard, _) => one_of(&[Signed, Signed, Signed, Signed, Edges, Special, Landmarks, Random], stream, cell),
            (Special, Some(_)) => format.encode(SPECIAL_FLOATS[(random % SPECIAL_FLOATS.len() as u64) as usize]),
            (Special, None) => edge_int(format.width, [0, 1, 2, 4, 5][(random % 5) as usize], random),
            // Each pair of these must meet, so in the sweep their signs are not left to chance.
            (Edges | AllEdges, Some(_)) if SWEEP.contains(&self.number) && self.edge(stream, cell) >= 3 => {
                format.encode(SPECIAL_FLOATS[self.edge(stream, cell) as usize - 3])
            }
            (Alike, _) => neighbour(
                one_of(&[Signed, AllEdges, Landmarks, Random], 0, 0),
                format,
                [0, 0, 1, -1][random as usize % 4],
            ),
            (Counting, Some(_)) => format.encode(count as f64),
            (Edges | AllEdges, Some(kind)) => {
                float_number(edge_float(kind, self.edge(stream, cell), random), format.width)
            }
            (Landmarks, Some(_)) => self.landmarks.real(format, random).unwrap_or_else(|| random_float(format, random)),
            (Random, Some(_)) => random_float(format, random),
            (Below(_) | Size | Signed, Some(_)) => format.encode((random % 2001) as f64 / 100.0 - 10.0),
            (Counting, None) => small(if is_index { 1 + (count - 1) % 3 } else { count }),
            (Below(bound), None) => small((random % bound) as i64),
            (Size, None) => small(self.size(stream, 0)),
            (Signed, None) => small((random % 41) as i64 - 20),
            (Edges | AllEdges, None) => edge_int(width(AFFINE_EDGE_WIDTH), self.edge(stream, cell), random),
            (Landmarks, None) => {
                let landmark = self.landmarks.int(width(AFFINE_WIDTH), random).map(|it| it.wrap(format.width));
                landmark.unwrap_or_else(|| random_int(width(AFFINE_WIDTH), random))
            }
            (Random, None) => random_int(width(AFFINE_WIDTH), random),
        }
    }
}

/// A stream of choices.
pub struct Dice(pub u64);

impl Dice {
    pub fn bits(&mut self) -> u64 {
        self.0 = mix(self.0);
        self.0
    }

    pub fn below(&mut self, bound: u64) -> u64 {
        self.bits() % bound.max(1)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u64) as usize]
    }
}

impl Landmarks {
    /// A landmark or a neighbour of it. What is computed from landmarks is wrapped to `width`.
    fn int(&self, width: u32, random: u64) -> Option<Int> {
        let mut dice = Dice(random);
        let [first, second, third] = [(); 3].map(|()| self.ints.pick(dice.bits()).map(i128::from));
        let (first, second, third, nudge) = (first?, second?, third?, dice.pick(&[0, 0, 1, -1]));
        // The signed or the unsigned extreme, near which a product overflows and a quotient is least exact.
        let top = (1i128 << (width.clamp(1, 64) - dice.pick(&[0, 1]))) - 1;
        let divisor = if first == 0 { 1 } else { first };
        let derived = match dice.below(16) {
            0..5 => return Some(Exact::Small(first + nudge).wrap(64)),
            5 => -first,
            6 => first * dice.pick(&[2, 2, 3, 4, -2, 5, 8]),
            7 => first - second,
            8 => dice.pick(&[first + second, first ^ second, first | second, first * second]),
            9 => dice.pick(&[second, second - third, second + third]) / divisor,
            10 => dice.pick(&[1, second, -1]) << first.rem_euclid(64),
            11 => dice.pick(&[top, -top, 1 << 31, 1 << 32, 1 << 15]) / divisor,
            12 => (top / divisor - dice.below(3) as i128) * divisor * dice.pick(&[1, 1, -1]),
            13 => dice.pick(&[top, -top]) - first,
            14 => first * i128::from(dice.below(200) as i64 - 100) + dice.pick(&[0, second]),
            _ => i128::from(dice.bits() as i64 >> dice.below(64)) / divisor * divisor,
        };
        Some(Exact::Small(derived.wrapping_add(nudge)).wrap(width))
    }

    fn real(&self, format: Format, random: u64) -> Option<Int> {
        let mut dice = Dice(random);
        let mut pick = || {
            let whole = self.ints.pick(dice.bits()).map(|whole| whole as f64);
            let real = self.reals.pick(dice.bits()).map(f64::from_bits);
            if dice.below(4) == 0 { whole.or(real) } else { real.or(whole) }
        };
        let (first, second) = (pick()?, pick()?);
        let value = match dice.below(8) {
            0..4 => first,
            4 => -first,
            5 => dice.pick(&[first - second, first + second]),
            6 => dice.pick(&[first / second, first * second]),
            _ => dice.pick(&[first * 2.0, first / 2.0, first * first, first.sqrt(), 1.0 / first, first + 0.5]),
        };
        // Platforms disagree on which NaN arithmetic gives.
        let value = if value.is_nan() { f64::NAN } else { value };
        Some(neighbour(format.encode(value), format, dice.pick(&[0, 0, 1, -1])))
    }
}

/// The number whose bits are `distance` away. For a float, that is the next one up or down.
fn neighbour(number: Int, format: Format, distance: i64) -> Int {
    match (format.float, &number) {
        // Not every pattern of 80 bits is a float.
        (Some(FloatKind::F80), _) | (None, Int::Big(_)) => number,
        (Some(_), _) => {
            float_number(float_bits(&number, format.width).wrapping_add_signed(distance.into()), format.width)
        }
        (None, &Int::Small(small)) => Exact::Small(i128::from(small) + i128::from(distance)).wrap(format.width),
    }
}

fn random_int(width: u32, random: u64) -> Int {
    let mut dice = Dice(random);
    let (bits, length) = (i128::from(dice.bits()) << 64 | i128::from(dice.bits()), dice.below(width.into()) as u32);
    match dice.below(4) {
        0 | 1 => (Exact::Small(bits) << length.saturating_sub(i128::BITS)).wrap(width),
        2 => Exact::Small(bits).wrap(length + 1),
        _ => {
            let power = (Exact::ONE << length) - Exact::Small(dice.pick(&[0, 0, 1, -1]));
            if dice.below(3) == 0 { Exact::ZERO - power } else { power }.wrap(width)
        }
    }
}

fn random_float(format: Format, random: u64) -> Int {
    let mut dice = Dice(random);
    let (fraction, sign) = (1.0 + (dice.bits() >> 12) as f64 / (1u64 << 52) as f64, dice.pick(&[1.0, -1.0]));
    match dice.below(6) {
        0 if format.width <= 64 => Int::Small(dice.bits() as i64).wrap(format.width),
        0 | 1 => format.encode(sign * libm::scalbn(fraction, dice.below(80) as i32 - 40)),
        2 | 3 => format.encode(sign * libm::scalbn(fraction, dice.below(12) as i32 - 4)),
        // Ties and whole numbers, at which roundings part.
        4 => neighbour(format.encode(sign * dice.below(16) as f64 / 2.0), format, dice.pick(&[0, 0, 1, -1])),
        // The ends of integer types, and of the whole numbers that a float holds.
        _ => {
            let power = libm::scalbn(sign, dice.pick(&[7, 8, 11, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64]));
            neighbour(format.encode(power), format, dice.pick(&[0, 1, -1]))
        }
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
        choice => kind.encode([0.0, 0.0, 1.0, 0.0, 0.5, 2.5, f64::INFINITY, f64::NAN][choice as usize]),
    };
    sign | magnitude
}

/// The finalizer of SplitMix64.
#[inline]
pub(super) fn mix(seed: u64) -> u64 {
    let seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let seed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let seed = (seed ^ seed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    seed ^ seed >> 31
}
