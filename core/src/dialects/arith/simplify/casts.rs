//! Chains of conversions, and ops that can be done before their operands are widened.

use super::matching::*;
use super::{Folds, Patterns};
use crate::dialects::arith::{
    FAST_MATH, NO_SIGNED_WRAP, OVERFLOW, binary, cast, fast_math_of, overflow_flags_of, splat_int_of,
};
use crate::ir::{FloatKind, Ir, Op, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, decline, require};

const SKIP: &str = "Skip a conversion";

pub(super) const FOLDS: Folds = &[
    (
        "bitcast",
        "Drop a cast to the same type",
        "The value has that type already.",
        "an operand that has the result's type",
        |ir, op| Some(ir.operand(op, 0)).filter(|&source| ir.type_of(source) == ir.result_type(op)).map(Fold::from),
    ),
    (
        "extui extsi",
        "Widen once",
        "Extending twice in the same way gives what one extension to the final type gives.",
        "an operand that an extension of the same kind gives",
        |ir, op| input_of(ir, ir.operand(op, 0), ir.op_name(op)).map(|source| take_from(ir, op, source)),
    ),
    (
        "trunci",
        "Skip an extension",
        "The bits that were added are dropped again.",
        "an extended operand that was no narrower than the result",
        |ir, op| extended(ir, ir.operand(op, 0)).and_then(|(_, source)| narrow_from(ir, op, source)),
    ),
    (
        "trunci",
        "Narrow once",
        "Truncating twice gives what one truncation to the final type gives. It keeps the overflow flags that both had.",
        "an operand that an `arith.trunci` gives",
        narrow_once,
    ),
    (
        "truncf",
        "Skip an extension",
        "The wider format held the value exactly.",
        "an operand that an `arith.extf` gives, from a format no narrower than the result's",
        |ir, op| {
            let source = input_of(ir, ir.operand(op, 0), "arith.extf")?;
            format(ir, source)?.is_within(format(ir, ir.operand(op, 0))?).then(|| narrow_from(ir, op, source))?
        },
    ),
    (
        "extf",
        "Skip a rounding",
        "With `contract` on both ops, the rounding between them may be left out.",
        "an operand that an `arith.truncf` gives from the result's type, and `contract` on both ops",
        |ir, op| {
            let narrowing = ir.defined_by(ir.operand(op, 0), "arith.truncf")?;
            let may_contract = fast_math_of(ir, op) & fast_math_of(ir, narrowing) & FAST_MATH.value("contract")? != 0;
            let source = ir.operand(narrowing, 0);
            (may_contract && ir.type_of(source) == ir.result_type(op)).then(|| source.into())
        },
    ),
];

pub(super) const PATTERNS: Patterns = &[
    ("index_cast index_castui", "Cancel a round trip", "The type in between holds every bit.", cancel_round_trip),
    ("index_cast", SKIP, "The cast extends the sign itself.", |rewriter, op| {
        skip(rewriter, op, "arith.extsi", "arith.index_cast")
    }),
    ("index_castui", SKIP, "The cast fills with zeros itself.", |rewriter, op| {
        skip(rewriter, op, "arith.extui", "arith.index_castui")
    }),
    (
        "bitcast",
        SKIP,
        "A bitcast keeps the bits, so one cast can go from the first type to the last.",
        |rewriter, op| skip(rewriter, op, "arith.bitcast", "arith.bitcast"),
    ),
    (
        "extsi",
        SKIP,
        "After `arith.extui` the top bit is zero, so extending the sign only adds more zeros.",
        |rewriter, op| skip(rewriter, op, "arith.extui", "arith.extui"),
    ),
    ("trunci", "Widen less", "Only bits that the extension added are dropped.", widen_less),
    ("trunci", "Shift in zeros", "The bits that are shifted in are all dropped.", shift_in_zeros),
    (
        "truncf",
        "Convert straight to the narrow float",
        "The wider format holds each such integer exactly.",
        convert_straight,
    ),
    (
        "andi ori xori",
        "Widen the result instead",
        "Both operands are extended in the same way, so the bitwise op can work on the narrow values, with one extension after it.",
        widen_result,
    ),
];

fn format(ir: &Ir, value: Value) -> Option<FloatKind> {
    ir.float_kind(ir.element_or_self(ir.type_of(value)))
}

fn take_from(ir: &mut Ir, op: Op, source: Value) -> Fold {
    ir.set_operand(op, 0, source);
    Fold::InPlace
}

/// A truncation of `source` itself, or none at all if that has the type wanted.
fn narrow_from(ir: &mut Ir, op: Op, source: Value) -> Option<Fold> {
    if ir.type_of(source) == ir.result_type(op) {
        return Some(source.into());
    }
    (width(ir, source) > width(ir, ir.result(op))).then(|| take_from(ir, op, source))
}

fn narrow_once(ir: &mut Ir, op: Op) -> Option<Fold> {
    let inner = ir.defined_by(ir.operand(op, 0), "arith.trunci")?;
    let flags = overflow_flags_of(ir, op) & overflow_flags_of(ir, inner);
    ir.set_prop(op, "overflowFlags", ir.enum_attr(&OVERFLOW, flags));
    Some(take_from(ir, op, ir.operand(inner, 0)))
}

/// Replaces `op` with the conversion `new` of what the conversion `skipped` started from.
fn skip(rewriter: &mut Rewriter, op: Op, skipped: &'static str, new: &'static str) -> Attempt {
    let source = input_of(rewriter, rewriter.operand(op, 0), skipped);
    let Some(source) = source else { decline!("its operand does not come from `{}`", skipped) };
    rewriter.replace_with(op, cast(new, source, rewriter.result_type(op)));
    Ok(())
}

fn cancel_round_trip(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let between = rewriter.operand(op, 0);
    let source =
        input_of(rewriter, between, rewriter.op_name(op)).ok_or("its operand is not a cast of the same kind")?;
    require!(rewriter.type_of(source) == rewriter.result_type(op), "{} has another type than the result", source);
    require!(width(rewriter, between) >= width(rewriter, source), "{} has lost the high bits of {}", between, source);
    rewriter.replace_op(op, &[source]);
    Ok(())
}

fn widen_less(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (extension, source) = extended(rewriter, rewriter.operand(op, 0)).ok_or("its operand is not an extension")?;
    require!(width(rewriter, rewriter.result(op)) > width(rewriter, source), "its result is no wider than {}", source);
    skip(rewriter, op, extension, extension)
}

fn shift_in_zeros(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let shift =
        rewriter.defined_by(rewriter.operand(op, 0), "arith.shrsi").ok_or("its operand is not a signed shift")?;
    let ([value, amount], result) = (sides(rewriter, shift), rewriter.result(op));
    let dropped = width(rewriter, value) - width(rewriter, result);
    let amount = rewriter.constant(amount).filter(|_| splat_int_of(rewriter, amount) == Some(dropped.into()));
    let Some(amount) = amount else { decline!("the shift is not by {}, the number of bits that it drops", dropped) };
    let amount = rewriter.literal(amount);
    let shifted = binary(rewriter, "arith.shrui", value, amount).prop("isExact", rewriter.prop(shift, "isExact"));
    let shifted = rewriter.insert_value(shifted);
    // The dropped bits no longer repeat the sign.
    let flags = rewriter.enum_attr(&OVERFLOW, overflow_flags_of(rewriter, op) & !NO_SIGNED_WRAP);
    rewriter.replace_with(op, cast("arith.trunci", shifted, rewriter.type_of(result)).prop("overflowFlags", flags));
    Ok(())
}

fn convert_straight(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let wide = rewriter.operand(op, 0);
    let found = [("arith.sitofp", 1), ("arith.uitofp", 0)].into_iter().find_map(|(name, sign_bits)| {
        Some((name, width(rewriter, input_of(rewriter, wide, name)?).saturating_sub(sign_bits)))
    });
    let (conversion, digits) = found.ok_or("its operand is not converted from an integer")?;
    require!(rewriter.prop(op, "roundingmode").is_none(), "it has a rounding mode of its own");
    let is_exact = format(rewriter, wide).is_some_and(|format| digits <= format.precision());
    require!(is_exact, "{} may be rounded already, and rounding twice is not rounding once", wide);
    skip(rewriter, op, conversion, conversion)
}

/// The extension that gives both operands of `op`, and the values that it started from.
pub(super) fn narrow_sides(ir: &Ir, op: Op) -> Attempt<(&'static str, [Value; 2])> {
    let [left, right] = sides(ir, op).map(|side| extended(ir, side));
    let (left, right) = left.zip(right).ok_or("its operands are not both extensions")?;
    require!(left.0 == right.0, "one operand is extended with zeros and the other with its sign");
    require!(ir.type_of(left.1) == ir.type_of(right.1), "{} and {} differ in type", left.1, right.1);
    Ok((left.0, [left.1, right.1]))
}

fn widen_result(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (extension, [left, right]) = narrow_sides(rewriter, op)?;
    let narrow = rewriter.insert_value(binary(rewriter, &rewriter.shared_def(op).name, left, right));
    rewriter.replace_with(op, cast(extension, narrow, rewriter.result_type(op)));
    Ok(())
}
