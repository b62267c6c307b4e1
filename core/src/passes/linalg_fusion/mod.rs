//! `linalg-fuse-elementwise-ops`: one `linalg.generic` for a chain of them, and what clears the way for that.

mod bodies;
mod expansion;
mod operands;
mod reshapes;

use super::{Options, Pass};
use crate::dialects::linalg::{self, GENERIC, Structured};
use crate::dialects::tensor;
use crate::ir::{Ir, Op, Result, Value};
use crate::rewrite::{Attempt, Greedy, Pattern, PatternSet, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "linalg-fuse-elementwise-ops",
    summary: "Fuses each elementwise `linalg.generic` on tensors into its only user, and moves reshapes out of the way.",
    anchor: None,
    options: &[],
    run,
};

const COLLAPSE: &str = "tensor.collapse_shape";
const EXPAND: &str = "tensor.expand_shape";

const SPLIT_FOR_INPUT: Pattern = Pattern::new(
    "Split loops to match an input",
    "With a loop for each dimension that the reshape joins, the op reads its source directly. The reshape moves behind the op, out of the way of fusion.",
    expansion::absorb_collapse,
);

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        &[GENERIC],
        Pattern::new(
            "Fuse a producer",
            "The producer computes each element by itself, and has no other user. So its body can run where that element is needed, and the tensor between the two is never made.",
            bodies::fuse,
        ),
    ),
    (
        &[GENERIC],
        Pattern::new(
            "Use the value of a fill",
            "Every element of that input is one value, which the body can use directly.",
            operands::use_fill,
        ),
    ),
    (
        &[GENERIC],
        Pattern::new(
            "Use a constant directly",
            "Every element of that input is one constant, which the body can use without an operand.",
            operands::use_constant,
        ),
    ),
    (
        &[GENERIC],
        Pattern::new(
            "Write into a new tensor",
            "The op sets every element of its destination and reads none, so it need not wait for the op that gives it.",
            operands::detach_outputs,
        ),
    ),
    (
        &[GENERIC],
        Pattern::new(
            "Drop idle operands",
            "The op needs no operand that is unused, or that repeats another with the same indexing map.",
            operands::drop_idle,
        ),
    ),
    (
        &[GENERIC],
        Pattern::new(
            "Stop an unused reduction",
            "Nothing uses the result that this op of the body builds up.",
            operands::break_cycle,
        ),
    ),
    (&[GENERIC], SPLIT_FOR_INPUT),
    (&[GENERIC], linalg::DROP_IDENTITY),
    (
        &[EXPAND],
        Pattern::new(
            "Split loops to match a user",
            "With a loop for each dimension that the reshape makes, the op gives that shape directly. The reshape moves before the op, out of the way of fusion.",
            expansion::absorb_expansion,
        ),
    ),
    (
        &["tensor.pad"],
        Pattern::new(
            "Pad before collapsing",
            "No joined dimension is padded, so the two can change places.",
            reshapes::pad_first,
        ),
    ),
    (
        &[EXPAND],
        Pattern::new(
            "Expand before padding",
            "No split dimension is padded, so the two can change places.",
            reshapes::expand_before_pad,
        ),
    ),
    (
        &[EXPAND],
        Pattern::new(
            "Expand before collapsing",
            "The two reshapes work on different dimensions, so they can change places.",
            reshapes::expand_before_collapse,
        ),
    ),
    (&["tensor.cast"], tensor::CAST_DESTINATION),
    (&["linalg.pack", "linalg.unpack"], linalg::TILE_UNCAST),
];

const TRANSPOSE_CONSTANT: Pattern = Pattern::new(
    "Rearrange a constant",
    "The op only moves the elements of a constant, so its result is a constant too.",
    operands::rearrange_constant,
);

fn run(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    let patterns = PatternSet::of(PATTERNS).with_canonicalizations_of(&["affine.apply", COLLAPSE, EXPAND]);
    let for_any = [SPLIT_FOR_INPUT, linalg::ERASE_EMPTY, linalg::SHARE_SIZES, TRANSPOSE_CONSTANT];
    let patterns = for_any.into_iter().fold(patterns.without([tensor::FILL_RESHAPED]), PatternSet::with_any_op);
    Greedy { top_down: true, ..Greedy::new(patterns) }.run(rw, scope).map(drop)
}

fn on_tensors(ir: &Ir, op: Op) -> Attempt<Structured> {
    let it = Structured::of(ir, op).ok_or("it is not a structured op")?;
    require!(it.is_on_tensors(ir), "{} does not work on tensors", op);
    Ok(it)
}

/// The op that gives `value`, if that is the only use of any of its results.
fn sole_producer(ir: &Ir, value: Value) -> Option<Op> {
    ir.defining_op(value).filter(|&op| ir.results(op).iter().flat_map(|&result| ir.uses(result)).nth(1).is_none())
}

/// Whether `value` is sure to be defined before `op`.
fn is_available(ir: &Ir, value: Value, op: Op) -> bool {
    let around = ir.ancestors(op).find(|&around| ir.parent_block(around) == ir.defining_block(value));
    around.is_some_and(|around| ir.defining_op(value).is_none_or(|it| it != around && ir.is_before(it, around)))
}
