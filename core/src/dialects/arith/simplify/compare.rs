//! Comparisons whose outcome is known, or that can be made on narrower operands.

use std::cmp::Ordering::{Equal, Greater, Less};

use rustc_apfloat::Float;
use rustc_apfloat::ieee::Quad;

use super::casts::narrow_sides;
use super::matching::*;
use super::{Folds, Patterns};
use crate::dialects::arith::{FloatPredicate, IntPredicate, cmpi, constant};
use crate::exec::scalar::{Round, Sign, whole_part};
use crate::ir::{Attr, AttrKind, FloatKind, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[
    ("cmpi", "Compare with itself", "A number is equal to itself.", "one value as both operands", |ir, op| {
        let [left, right] = sides(ir, op);
        (left == right)
            .then(|| filled(ir, ir.result_type(op), IntPredicate::of(ir, op).holds(Equal).into()))?
            .map(Fold::from)
    }),
    (
        "cmpi",
        "Use the bit itself",
        "The comparison only asks whether this bit is set.",
        "a test that an `i1`, or an extension of one, is true",
        bit_itself,
    ),
    (
        "cmpi",
        "Move the constant right",
        "The mirrored predicate says the same with the operands exchanged.",
        "a constant on the left, and none on the right",
        |ir, op| {
            let [left, right] = sides(ir, op);
            (ir.constant(left).is_some() && ir.constant(right).is_none()).then(|| {
                ir.set_prop(op, "predicate", IntPredicate::of(ir, op).swapped().attr(ir));
                ir.set_operand(op, 0, right);
                ir.set_operand(op, 1, left);
                Fold::InPlace
            })
        },
    ),
    ("cmpf", "Compare with a NaN", "A NaN is unordered with everything.", "a constant NaN as an operand", |ir, op| {
        let has_nan = ir.result_type(op) == Type::I1 && sides(ir, op).iter().any(|&side| Special::Nan.is(ir, side));
        has_nan.then(|| Attr::bool(FloatPredicate::of(ir, op).holds(None)).into())
    }),
];

pub(super) const PATTERNS: Patterns = &[
    (
        "cmpi",
        "Compare before widening",
        "Two values that are extended in the same way are equal exactly if the narrow values are.",
        |rewriter, op| {
            let predicate = IntPredicate::of(rewriter, op);
            require!(matches!(predicate, IntPredicate::Eq | IntPredicate::Ne), "it does not test for equality");
            let (_, [left, right]) = narrow_sides(rewriter, op)?;
            rewriter.replace_with(op, cmpi(rewriter, predicate, left, right));
            Ok(())
        },
    ),
    ("cmpf", "Compare as integers", "Converting the integer does not move it past this constant.", compare_as_integers),
];

fn bit_itself(ir: &mut Ir, op: Op) -> Option<Fold> {
    let [left, right] = sides(ir, op);
    let bit = match IntPredicate::of(ir, op) {
        IntPredicate::Ne if Special::Zero.is(ir, right) => match extended(ir, left) {
            Some((_, source)) if !ir.is_tensor(ir.type_of(source)) => source,
            _ => left,
        },
        IntPredicate::Eq if Special::One.is(ir, right) => left,
        _ => return None,
    };
    (ir.type_of(bit) == ir.result_type(op)).then(|| bit.into())
}

fn compare_as_integers(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let [left, right] = sides(rewriter, op);
    let (format, limit) = scalar_float(rewriter, right).ok_or("its right operand is not a scalar constant")?;
    require!(!limit.is_nan(), "its right operand is a NaN");
    let conversions = [("arith.sitofp", Sign::Signed), ("arith.uitofp", Sign::Unsigned)];
    let found = conversions.into_iter().find_map(|(name, sign)| Some((input_of(rewriter, left, name)?, sign)));
    let (integer, sign) = found.ok_or("its left operand is not converted from an integer")?;
    let width = width(rewriter, integer);
    require!(!may_round_past(format, limit, width, sign), "rounding {} to a float might change the outcome", integer);

    // How the integer compares with the constant when it is less than, equal to and greater than `whole`.
    let rounded =
        |direction| whole_part(limit.round_to_integral(direction).value).filter(|whole| sign.holds(whole, width));
    let whole = rounded(Round::TowardZero)
        .filter(|_| rounded(Round::TowardNegative).and(rounded(Round::TowardPositive)).is_some());
    let at_whole = limit.round_to_integral(Round::TowardZero).value.partial_cmp(&limit).unwrap_or(Equal);
    let orders = match (&whole, limit.is_negative()) {
        (Some(_), _) => [Less, at_whole, Greater],
        (None, is_below_all) => [if is_below_all { Greater } else { Less }; 3],
    };
    let outcomes = orders.map(|order| FloatPredicate::of(rewriter, op).holds(Some(order)));
    let spec = match (whole, predicate_with(outcomes, sign)) {
        (Some(whole), Some(predicate)) => {
            let whole = rewriter.literal(rewriter.int_attr(rewriter.type_of(integer), whole.wrap(width)));
            cmpi(rewriter, predicate, integer, whole)
        }
        _ => constant(rewriter, Attr::bool(outcomes[0])),
    };
    rewriter.replace_with(op, spec);
    Ok(())
}

fn scalar_float(ir: &Ir, value: Value) -> Option<(FloatKind, Quad)> {
    let AttrKind::Float(ty, bits) = *ir.attr_kind(ir.constant(value)?) else { return None };
    ir.float_kind(ty).map(|format| (format, format.to_quad(bits)))
}

/// Whether an integer on one side of `limit` might, as a float, be on the other, be equal to it, or be no number.
fn may_round_past(format: FloatKind, limit: Quad, width: u32, sign: Sign) -> bool {
    let digits = width as i32 - i32::from(sign == Sign::Signed);
    let overflows = !format.is_finite(format.round_quad(Quad::from_u128(1).value.scalbn(digits)));
    width > format.precision()
        && match limit.is_infinite() || overflows && !format.has_infinity() {
            true => overflows,
            false => (format.precision() as i32..=digits).contains(&limit.ilogb()),
        }
}

/// The predicate with these outcomes for less, equal and greater. There is none if all are the same.
fn predicate_with(outcomes: [bool; 3], sign: Sign) -> Option<IntPredicate> {
    use IntPredicate::*;
    let candidates = if sign == Sign::Signed { [Eq, Ne, Slt, Sle, Sgt, Sge] } else { [Eq, Ne, Ult, Ule, Ugt, Uge] };
    candidates.into_iter().find(|predicate| [Less, Equal, Greater].map(|order| predicate.holds(order)) == outcomes)
}
