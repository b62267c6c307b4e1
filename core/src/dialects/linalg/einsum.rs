//! A notation for the indexing of named ops, after Einstein's: `"mnk: mk kn mn"` is a matrix product.
//!
//! A letter is a loop. The loops come first, outermost first, then the indices of each operand; `-` is a scalar.
//! A loop that the last operand lacks is a reduction. A capital letter slides a window along the loop of its
//! small letter: if there is an `H`, an `h` of the first operand stands for `h * stride + H * dilation`.

use super::structured::{LoopKind, loops_reducing};
use crate::ir::{AffineMap, AffineOp, Ir};

#[derive(Clone, Copy)]
pub(super) struct Einsum(pub &'static str);

impl Einsum {
    pub fn loops(self) -> Vec<LoopKind> {
        let (letters, output) = (self.letters().as_bytes(), self.operands().last().unwrap_or_default());
        loops_reducing(letters.len(), |position| !output.as_bytes().contains(&letters[position]))
    }

    pub fn window_count(self) -> usize {
        self.letters().chars().filter(char::is_ascii_uppercase).count()
    }

    /// `strides` and `dilations` have a factor for each window; a missing one is 1.
    pub fn maps(self, ir: &Ir, strides: &[i64], dilations: &[i64]) -> Vec<AffineMap> {
        let loop_of = |letter: char| self.letters().find(letter).map(|position| ir.affine_dim(position as u32));
        let scaled = |index, factor: Option<&i64>| ir.affine_by_constant(AffineOp::Mul, index, *factor.unwrap_or(&1));
        let (mut strides, mut dilations) = (strides.iter(), dilations.iter());
        let mut index = |operand: usize, letter: char| {
            let plain = loop_of(letter)?;
            Some(match loop_of(letter.to_ascii_uppercase()).filter(|_| operand == 0) {
                Some(window) => ir.affine_add(scaled(plain, strides.next()), scaled(window, dilations.next())),
                None => plain,
            })
        };
        let map = |(operand, letters): (usize, &str)| AffineMap {
            dims: self.letters().len() as u32,
            symbols: 0,
            results: letters.chars().filter_map(|letter| index(operand, letter)).collect(),
        };
        self.operands().enumerate().map(map).collect()
    }

    fn letters(self) -> &'static str {
        self.0.split(':').next().unwrap_or_default()
    }

    fn operands(self) -> impl Iterator<Item = &'static str> {
        self.0.split(' ').skip(1)
    }
}
