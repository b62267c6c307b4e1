//! Where a move applies.

use crate::ir::Op;

/// A place where a move applies: an op, and which of its results, arguments, regions or successors.
pub type Site = (Op, usize);

pub fn without<T: Copy>(items: &[T], position: usize) -> Vec<T> {
    items.iter().enumerate().filter(|&(index, _)| index != position).map(|(_, &item)| item).collect()
}
