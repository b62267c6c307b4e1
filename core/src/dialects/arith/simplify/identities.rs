//! Algebraic identities: where a result is an operand, or a constant, whatever the other values are.

use super::Folds;
use super::matching::Special::{self, *};
use super::matching::*;
use crate::dialects::arith::{
    NO_NANS, NO_SIGNED_WRAP, NO_SIGNED_ZEROS, NO_UNSIGNED_WRAP, fast_math_of, overflow_flags_of,
};
use crate::ir::{Ir, Op};
use crate::rewrite::{Fold, Folded};

const NEUTRAL: &str = "Drop a neutral operand";
const ABSORBING: &str = "Keep the deciding operand";
const SAME: &str = "Fold equal operands";

pub(super) const FOLDS: Folds = &[
    ("subi", SAME, "A number minus itself is zero.", "one value as both operands", zero_if_same),
    (
        "maxsi maxui minsi minui",
        SAME,
        "The minimum or maximum of a value and itself is that value.",
        "one value as both operands",
        left_if_same,
    ),
    (
        "maximumf minimumf maxnumf minnumf",
        SAME,
        "The minimum or maximum of a value and itself is that value.",
        "one value as both operands",
        left_if_same,
    ),
    (
        "addi subi ori xori shli shrui shrsi",
        NEUTRAL,
        "With 0 on the right, the result is the left operand.",
        "0 on the right",
        |ir, op| left_if(ir, op, Zero),
    ),
    (
        "muli mulf divf divui divsi ceildivui ceildivsi floordivsi",
        NEUTRAL,
        "With 1 on the right, the result is the left operand.",
        "1 on the right",
        |ir, op| left_if(ir, op, One),
    ),
    ("andi", NEUTRAL, "A mask of all ones keeps every bit.", "all ones on the right", |ir, op| {
        left_if(ir, op, AllOnes)
    }),
    (
        "addf",
        NEUTRAL,
        "Adding minus zero changes no float, not even a zero.",
        "`-0.0` on the right, since adding `0.0` turns `-0.0` into `0.0`",
        |ir, op| left_if(ir, op, MinusZero),
    ),
    ("subf", NEUTRAL, "Subtracting zero changes no float, not even a zero.", "`0.0` on the right", |ir, op| {
        left_if(ir, op, Zero)
    }),
    (
        "maxsi",
        NEUTRAL,
        "The constant is the least signed integer, so no operand is less.",
        "the least signed integer on the right",
        |ir, op| left_if(ir, op, SignedMin),
    ),
    (
        "minsi",
        NEUTRAL,
        "The constant is the greatest signed integer, so no operand is greater.",
        "the greatest signed integer on the right",
        |ir, op| left_if(ir, op, SignedMax),
    ),
    ("maxui", NEUTRAL, "No unsigned integer is less than zero.", "0 on the right", |ir, op| left_if(ir, op, Zero)),
    ("minui", NEUTRAL, "No unsigned integer is greater than all ones.", "all ones on the right", |ir, op| {
        left_if(ir, op, AllOnes)
    }),
    ("maximumf", NEUTRAL, "No float is less than minus infinity.", "minus infinity on the right", |ir, op| {
        left_if(ir, op, MinusInfinity)
    }),
    ("minimumf", NEUTRAL, "No float is greater than infinity.", "infinity on the right", |ir, op| {
        left_if(ir, op, Infinity)
    }),
    (
        "maxnumf minnumf",
        NEUTRAL,
        "Where one operand is a NaN, this op gives the other.",
        "a NaN on the right",
        |ir, op| left_if(ir, op, Nan),
    ),
    ("muli andi minui", ABSORBING, "With a zero, the result is zero.", "0 on the right", |ir, op| {
        right_if(ir, op, Zero)
    }),
    ("maxui", ABSORBING, "No unsigned integer is greater than all ones.", "all ones on the right", |ir, op| {
        right_if(ir, op, AllOnes)
    }),
    (
        "maxsi",
        ABSORBING,
        "The constant is the greatest signed integer, so no operand is greater.",
        "the greatest signed integer on the right",
        |ir, op| right_if(ir, op, SignedMax),
    ),
    (
        "minsi",
        ABSORBING,
        "The constant is the least signed integer, so no operand is less.",
        "the least signed integer on the right",
        |ir, op| right_if(ir, op, SignedMin),
    ),
    ("ori", ABSORBING, "The constant has every bit set, so the result has too.", "all ones on the right", |ir, op| {
        right_if(ir, op, AllOnes).and_then(|_| ir.constant(ir.operand(op, 1))).map(Fold::from)
    }),
    (
        "mulf",
        ABSORBING,
        "Without NaNs and signed zeros, a product with zero is zero.",
        "a zero on the right, and the flags `nnan` and `nsz`",
        |ir, op| {
            let needed = NO_NANS | NO_SIGNED_ZEROS;
            right_if(ir, op, Zero)
                .or_else(|| right_if(ir, op, MinusZero))
                .filter(|_| fast_math_of(ir, op) & needed == needed)
        },
    ),
    ("xori", SAME, "No bit differs from itself.", "one value as both operands", zero_if_same),
    ("remui remsi", "Fold a remainder by one", "Dividing by one leaves nothing over.", "1 on the right", |ir, op| {
        left_if(ir, op, One).and_then(|_| zero(ir, op))
    }),
    (
        "addi",
        "Cancel a subtraction",
        "`(a - b) + b` is `a`.",
        "one operand to be an `arith.subi` that subtracts the other",
        |ir, op| {
            let undo =
                |[difference, added]: [_; 2]| sides_of(ir, difference, "arith.subi").filter(|pair| pair[1] == added);
            either_way(ir, op).find_map(undo).map(|[minuend, _]| minuend.into())
        },
    ),
    (
        "subi",
        "Cancel an addition",
        "`(a + b) - b` is `a`.",
        "the left operand to be an `arith.addi` of the right one",
        |ir, op| {
            let [sum, subtracted] = sides(ir, op);
            other_than(sides_of(ir, sum, "arith.addi")?, subtracted).map(Fold::from)
        },
    ),
    (
        "divui",
        CANCEL_PRODUCT.0,
        CANCEL_PRODUCT.1,
        "a dividend that is a product with the divisor, under `nuw`",
        |ir, op| cancel_product(ir, op, NO_UNSIGNED_WRAP),
    ),
    (
        "divsi",
        CANCEL_PRODUCT.0,
        CANCEL_PRODUCT.1,
        "a dividend that is a product with the divisor, under `nsw`",
        |ir, op| cancel_product(ir, op, NO_SIGNED_WRAP),
    ),
    (
        "xori",
        "Cancel an exclusive or",
        "`(a ^ b) ^ b` is `a`.",
        "one operand to be an `arith.xori` of the other",
        |ir, op| {
            either_way(ir, op)
                .find_map(|[inner, mask]| other_than(sides_of(ir, inner, "arith.xori")?, mask))
                .map(Fold::from)
        },
    ),
    (
        "negf",
        "Cancel a negation",
        "Flipping a sign twice restores it.",
        "an operand that an `arith.negf` gives",
        |ir, op| input_of(ir, ir.operand(op, 0), "arith.negf").map(Fold::from),
    ),
    (
        "andi",
        "Fold a complement",
        "No bit is set in both a number and its complement.",
        "one operand to be the other with all bits flipped",
        |ir, op| {
            either_way(ir, op).find(|&[not, value]| complemented(ir, not) == Some(value)).and_then(|_| zero(ir, op))
        },
    ),
    (
        "ori",
        "Fold a complement",
        "Every bit is set in a number or in its complement.",
        "one operand to be the other with all bits flipped",
        |ir, op| {
            let [not, _] = either_way(ir, op).find(|&[not, value]| complemented(ir, not) == Some(value))?;
            sides_of(ir, not, "arith.xori").map(|[_, ones]| ones.into())
        },
    ),
    (
        "andi",
        "Drop a repeated mask",
        "`(a & b) & b` is `a & b`.",
        "one operand to be an `arith.andi` of the other",
        |ir, op| {
            let repeats =
                |&[inner, mask]: &[_; 2]| sides_of(ir, inner, "arith.andi").is_some_and(|pair| pair.contains(&mask));
            either_way(ir, op).find(repeats).map(|[inner, _]| inner.into())
        },
    ),
    ("addui_extended", NEUTRAL, "Adding zero gives no carry.", "0 on the right", |ir, op| {
        left_and_zero_if(ir, op, Zero)
    }),
    ("mului_extended", NEUTRAL, "A product with one has no high half.", "1 on the right", |ir, op| {
        left_and_zero_if(ir, op, One)
    }),
    (
        "mulsi_extended mului_extended",
        ABSORBING,
        "Both halves of a product with zero are zero.",
        "0 on the right",
        |ir, op| {
            let zero = right_if(ir, op, Zero).and_then(|_| ir.constant(ir.operand(op, 1)))?;
            Some(Fold::Results([Folded::Constant(zero); 2].into()))
        },
    ),
];

const CANCEL_PRODUCT: (&str, &str) = ("Cancel a product", "`(a * b) / b` is `a`, where the product does not overflow.");

fn left_if(ir: &Ir, op: Op, right: Special) -> Option<Fold> {
    right.is(ir, ir.operand(op, 1)).then(|| ir.operand(op, 0).into())
}

fn right_if(ir: &Ir, op: Op, right: Special) -> Option<Fold> {
    right.is(ir, ir.operand(op, 1)).then(|| ir.operand(op, 1).into())
}

fn zero(ir: &Ir, op: Op) -> Option<Fold> {
    filled(ir, ir.result_type(op), 0).map(Fold::from)
}

fn left_if_same(ir: &mut Ir, op: Op) -> Option<Fold> {
    (ir.operand(op, 0) == ir.operand(op, 1)).then(|| ir.operand(op, 0).into())
}

fn zero_if_same(ir: &mut Ir, op: Op) -> Option<Fold> {
    (ir.operand(op, 0) == ir.operand(op, 1)).then(|| zero(ir, op))?
}

fn left_and_zero_if(ir: &Ir, op: Op, right: Special) -> Option<Fold> {
    let zero = left_if(ir, op, right).and_then(|_| filled(ir, ir.type_of(ir.results(op)[1]), 0))?;
    Some(Fold::Results([Folded::Value(ir.operand(op, 0)), Folded::Constant(zero)].into()))
}

fn cancel_product(ir: &Ir, op: Op, flag: u32) -> Option<Fold> {
    let product = ir.defined_by(ir.operand(op, 0), "arith.muli").filter(|&op| overflow_flags_of(ir, op) & flag != 0)?;
    other_than(sides(ir, product), ir.operand(op, 1)).map(Fold::from)
}
