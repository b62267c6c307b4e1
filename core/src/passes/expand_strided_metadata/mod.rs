//! `expand-strided-metadata`: views become arithmetic on offsets, sizes and strides, and one `memref.reinterpret_cast`.

mod metadata;
mod queries;
mod views;

use super::{Options, Pass};
use crate::ir::{Op, Result};
use crate::rewrite::{Greedy, Pattern, PatternSet, Rewriter};

pub static PASS: Pass = Pass {
    name: "expand-strided-metadata",
    summary: "Writes out the offset, sizes and strides of subviews and reshapes, so that they can be lowered.",
    anchor: None,
    options: &[],
    run,
};

const METADATA: &[&str] = &["memref.extract_strided_metadata"];

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        &["memref.subview"],
        Pattern::new(
            "Spell out a subview",
            "A subview is the same allocation, entered further on: each offset times its stride is added to the \
             source's offset, and each stride is multiplied by its step.",
            views::expand,
        ),
    ),
    (
        &["memref.expand_shape"],
        Pattern::new(
            "Spell out an expansion",
            "The last dimension of each group keeps the source's stride, and each one before it steps over all that \
             follow.",
            views::expand,
        ),
    ),
    (
        &["memref.collapse_shape"],
        Pattern::new(
            "Spell out a collapse",
            "A group's size is the product of its sizes, and its stride is that of its last dimension longer than 1.",
            views::expand,
        ),
    ),
    (
        METADATA,
        Pattern::new(
            "Work out the metadata of a view",
            "The view has its source's allocation, and its own numbers follow from the source's.",
            queries::of_view,
        ),
    ),
    (
        METADATA,
        Pattern::new(
            "Work out the metadata of a whole buffer",
            "A new buffer or a global with the identity layout starts at offset 0, and has its rows one after another.",
            queries::of_whole_buffer,
        ),
    ),
    (
        METADATA,
        Pattern::new(
            "Take the metadata from before a cast",
            "A cast of the memory space, or a promise of alignment, changes no offset, size or stride.",
            queries::of_relabelled,
        ),
    ),
    (
        METADATA,
        Pattern::new("Take the base of a base", "A base buffer is its own base, at offset 0.", queries::of_base),
    ),
    (
        &["memref.extract_aligned_pointer_as_index"],
        Pattern::new(
            "Take the address from the source",
            "The address is that of the allocation, which a view shares with its source.",
            queries::address_of_view,
        ),
    ),
];

fn run(rewriter: &mut Rewriter, scope: Op, _: &Options) -> Result {
    Greedy::new(PatternSet::of(PATTERNS)).run(rewriter, scope).map(drop)
}
