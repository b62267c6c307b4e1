//! The numbers that programs mention. Behaviour is likeliest to change at them, so inputs are made from them.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Code, Compiler, Constant, Program};
use crate::ir::{DYNAMIC, Op, Value};

/// How many elements of a dense constant are noted.
const ELEMENTS_NOTED: usize = 8;
/// Dynamic sizes up to this are tried whatever the programs mention.
const SMALL_SIZE: i64 = 8;
const LARGEST_SIZE: i64 = 1 << 20;

/// What one function mentions.
#[derive(Default)]
pub(super) struct Mentions {
    ints: BTreeSet<i64>,
    /// The bits of each `f64`.
    reals: BTreeSet<u64>,
    pub callees: Vec<usize>,
    /// Whether it computes indices by the rules of whole numbers, which rewrites rely on.
    pub is_affine: bool,
    pub assumes_alignment: bool,
    pub has_globals: bool,
    /// A hash of its ops' names and operands.
    pub outline: u64,
}

/// What a function and those that it calls mention, in two programs.
#[derive(Default)]
pub struct Landmarks {
    pub(super) ints: Ranked<i64>,
    pub(super) reals: Ranked<u64>,
    /// Whether the first program computes indices by the rules of whole numbers.
    pub is_affine: bool,
    pub assumes_alignment: bool,
    /// Whether either calls an external function.
    pub has_calls: bool,
    pub has_globals: bool,
}

/// Numbers, of which those that only one program mentions are the more suspect.
#[derive(Default)]
pub(super) struct Ranked<T> {
    in_one: Vec<T>,
    in_both: Vec<T>,
}

impl<T: Copy + Ord> Ranked<T> {
    fn new([first, second]: [BTreeSet<T>; 2]) -> Ranked<T> {
        let in_one = first.symmetric_difference(&second).copied().collect();
        Ranked { in_one, in_both: first.intersection(&second).copied().collect() }
    }

    /// Each of the two lists is picked from as often as the other.
    pub fn pick(&self, random: u64) -> Option<T> {
        let is_shared = self.in_one.is_empty() || random & 1 == 1 && !self.in_both.is_empty();
        let list = if is_shared { &self.in_both } else { &self.in_one };
        (random >> 1).checked_rem(list.len() as u64).map(|position| list[position as usize])
    }
}

impl Landmarks {
    /// Each side is a program, and the function in it.
    pub fn of(sides: [(&Program, usize); 2]) -> Landmarks {
        let reached = sides.map(|(program, function)| program.reached_from(function));
        let ints = reached.each_ref().map(|all| all.iter().flat_map(|it| &it.ints).copied().collect());
        let reals = reached.each_ref().map(|all| all.iter().flat_map(|it| &it.reals).copied().collect());
        Landmarks {
            ints: Ranked::new(ints),
            reals: Ranked::new(reals),
            is_affine: reached[0].iter().any(|it| it.is_affine),
            has_calls: sides.iter().zip(&reached).any(|((program, _), all)| {
                all.iter().flat_map(|it| &it.callees).any(|&callee| program.code[callee].is_none())
            }),
            has_globals: reached.iter().flatten().any(|it| it.has_globals),
            assumes_alignment: reached.iter().flatten().any(|it| it.assumes_alignment),
        }
    }

    /// The sizes that run a tile, a step or a bound of each landmark, with and without a remainder. The first list
    /// comes from the landmarks of one program alone, and the second from those of both.
    pub fn sizes(&self) -> [Vec<i64>; 2] {
        let mut seen = FxHashSet::default();
        [&self.ints.in_one, &self.ints.in_both].map(|landmarks| {
            let mut landmarks: Vec<i64> =
                landmarks.iter().map(|it| it.saturating_abs().min(LARGEST_SIZE + 2)).collect();
            landmarks.sort_unstable();
            let near = [(1, 1), (1, 0), (2, 1), (1, -1), (2, 0), (3, -1)].into_iter();
            let sizes = near.flat_map(|(times, more)| landmarks.iter().map(move |landmark| times * landmark + more));
            sizes.filter(|&size| SMALL_SIZE < size && size <= LARGEST_SIZE && seen.insert(size)).collect()
        })
    }
}

impl Program {
    /// What `function` mentions, and what the nearest of the functions that it reaches do.
    fn reached_from(&self, function: usize) -> Vec<&Mentions> {
        const MOST: usize = 64;
        let (mut functions, mut reached) = (vec![function], Vec::new());
        let mut next = 0;
        while let Some(&function) = functions.get(next) {
            next += 1;
            let Some(Code { mentions, .. }) = &self.code[function] else { continue };
            for callee in &mentions.callees {
                if functions.len() < MOST && !functions.contains(callee) {
                    functions.push(*callee);
                }
            }
            reached.push(mentions);
        }
        reached
    }

    /// Whether a function has the same ops and numbers as one of another program. Their properties may still differ.
    pub fn resembles(&self, function: usize, other: &Program, counterpart: usize) -> bool {
        let (Some(old), Some(new)) = (&self.code[function], &other.code[counterpart]) else { return false };
        let (old, new) = (&old.mentions, &new.mentions);
        old.outline == new.outline && old.ints == new.ints && old.reals == new.reals
    }
}

impl Compiler<'_> {
    /// Notes a number at which the function's behaviour may change.
    pub fn landmark(&mut self, number: i64) {
        self.code.mentions.ints.insert(number);
    }

    /// Notes the numbers of `constant`, which the current op gives.
    pub(super) fn note_constant(&mut self, constant: &Constant) {
        let sort = self.sort(self.ir.result(self.op));
        let Some(format) = sort.shape().map_or(&sort, |shape| &shape.element).format() else { return };
        for number in constant.numbers.iter().take(ELEMENTS_NOTED) {
            match format.float {
                Some(_) => _ = self.code.mentions.reals.insert(format.decode(number).to_bits()),
                None => self.code.mentions.ints.extend(number.to_i64()),
            }
        }
    }

    /// Notes the static sizes of `value`, which a dynamic size may have to match.
    pub(super) fn note_sizes(&mut self, value: Value) {
        let sizes = self.ir.shape(self.ir.type_of(value)).unwrap_or_default();
        self.code.mentions.ints.extend(sizes.iter().filter(|&&size| size != DYNAMIC));
    }

    /// Adds `op`, which has been compiled, to the hash of the function.
    pub(super) fn note_op(&mut self, op: Op) {
        let name = self.ir.op_name(op).bytes().map(u64::from);
        let slots = self.ir.operands(op).iter().filter_map(|operand| self.code.slots.get(operand));
        let words = name.chain(slots.map(|slot| slot.0.into()));
        self.code.mentions.outline =
            words.fold(self.code.mentions.outline, |hash, word| hash.wrapping_mul(1_000_003) ^ word);
    }

    /// Notes that the function relies on the alignment of a buffer, so that less aligned ones are worth trying.
    pub fn note_alignment(&mut self) {
        self.code.mentions.assumes_alignment = true;
    }
}
