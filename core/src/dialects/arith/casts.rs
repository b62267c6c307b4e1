//! Conversions between number types.

use std::cmp::Ordering;

use super::family::{FIXED_INT_LIKE, FLOAT_LIKE, INT_LIKE, Member, elementwise};
use super::{FAST_MATH, ROUNDING};
use crate::dialects::constraints::SIGNLESS_INTEGER_OR_INDEX;
use crate::exec::scalar::FloatOperator::{self, FromInt, ScaleDown, ScaleUp};
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Format, Operands, Operator, Term};
use crate::ir::{
    AttrConstraint, Dialect, FloatKind, Ir, Op, OpDef, Result, Type, TypeConstraint, ensure, list, shapes_agree,
    type_constraint,
};

const INDEX_CASTABLE: TypeConstraint = type_constraint!(
    "a signless integer or `index`, or a vector, tensor or ranked memref of them",
    AnyOf(list![INT_LIKE, AllOf(list![RankedMemRef, Element(list![SIGNLESS_INTEGER_OR_INDEX])])])
);
const BITCASTABLE: TypeConstraint = type_constraint!(
    "a signless integer or a float, or a vector, tensor or ranked memref of them",
    AnyOf(list![
        FIXED_INT_LIKE,
        FLOAT_LIKE,
        AllOf(list![RankedMemRef, Element(list![AnyOf(list![AnySignlessInteger, AnyFloat])])])
    ])
);

const EXTENSIONS: [Member; 2] = [
    ("arith.extui", "Widens an integer with zeros.", |x| x.resize(Unsigned)),
    ("arith.extsi", "Widens an integer, keeping its sign.", |x| x.resize(Signed)),
];
const TO_FLOAT: [Member; 2] = [
    ("arith.uitofp", "The float nearest to an unsigned integer.", |x| x.float(FromInt(Unsigned))),
    ("arith.sitofp", "The float nearest to a signed integer.", |x| x.float(FromInt(Signed))),
];
const FROM_FLOAT: [Member; 2] = [
    ("arith.fptoui", "Rounds a float toward zero, to an unsigned integer.", |x| x.float_to_int(Unsigned)),
    ("arith.fptosi", "Rounds a float toward zero, to a signed integer.", |x| x.float_to_int(Signed)),
];
const INDEX_CASTS: [Member; 2] = [
    ("arith.index_cast", "Converts between `index` and a signed integer.", |x| x.resize(Signed)),
    ("arith.index_castui", "Converts between `index` and an unsigned integer.", |x| x.resize(Unsigned)),
];

pub(super) fn define(d: &mut Dialect) {
    for member in EXTENSIONS {
        cast(d, member, FIXED_INT_LIKE, FIXED_INT_LIKE).verify(widens);
    }
    for member in TO_FLOAT {
        cast(d, member, FIXED_INT_LIKE, FLOAT_LIKE);
    }
    for member in FROM_FLOAT {
        cast(d, member, FLOAT_LIKE, FIXED_INT_LIKE);
    }
    for member in INDEX_CASTS {
        cast(d, member, INDEX_CASTABLE, INDEX_CASTABLE).verify(has_one_index_side);
    }
    cast(
        d,
        ("arith.trunci", "Keeps the low bits of an integer.", |x| x.resize(Signed)),
        FIXED_INT_LIKE,
        FIXED_INT_LIKE,
    )
    .overflow_flags()
    .format("$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)")
    .verify(narrows);
    cast(d, ("arith.bitcast", "Reads the same bits as another type.", |x| x.get(0)), BITCASTABLE, BITCASTABLE)
        .verify(|ir, op| verify_width(ir, op, Ordering::Equal, "as wide as"));
    define_float_casts(d);
}

fn define_float_casts(d: &mut Dialect) {
    const FLAGS: AttrConstraint = AttrConstraint::of_enum(&FAST_MATH);
    const MODE: AttrConstraint = AttrConstraint::keyword_of(&ROUNDING, Type::I32);
    cast(d, ("arith.extf", "Converts a float to a wider format.", |x| x.convert(x.get(0))), FLOAT_LIKE, FLOAT_LIKE)
        .optional_prop("fastmath", FLAGS)
        .format("$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
        .verify(widens);
    cast(d, ("arith.truncf", "Rounds a float to a narrower format.", |x| x.convert(x.get(0))), FLOAT_LIKE, FLOAT_LIKE)
        .optional_prop("roundingmode", MODE)
        .optional_prop("fastmath", FLAGS)
        .format("$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)")
        .verify(narrows);

    let up: Member =
        ("arith.scaling_extf", "Widens a float and multiplies it by a power of two.", |x| scaled(x, ScaleUp));
    cast(d, up, FLOAT_LIKE, FLOAT_LIKE)
        .operand("scale", FLOAT_LIKE)
        .optional_prop("fastmath", FLAGS)
        .format("$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)")
        .verify(widens);
    let down: Member =
        ("arith.scaling_truncf", "Divides a float by a power of two and narrows it.", |x| scaled(x, ScaleDown));
    cast(d, down, FLOAT_LIKE, FLOAT_LIKE)
        .operand("scale", FLOAT_LIKE)
        .optional_prop("roundingmode", MODE)
        .optional_prop("fastmath", FLAGS)
        .format(
            "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) \
             `to` type($out)",
        )
        .verify(narrows);
}

/// `operator` on the first operand and the second as a power of two, done in the wider of the two other formats.
fn scaled<'b>(x: &Operands<'b>, operator: FloatOperator) -> Term<'b> {
    let (value, scale) = x.pair();
    let wide = std::cmp::max_by_key(value.format, x.output(), |format| format.width);
    let power = scale.convert(Format::of_float(FloatKind::F8E8M0FNU)).convert(wide);
    let result = value.apply(Operator::Float(operator), &[power], wide);
    x.keep_float_promises(power);
    x.keep_float_promises(result);
    x.convert(result)
}

fn cast(d: &mut Dialect, member: Member, from: TypeConstraint, to: TypeConstraint) -> &mut OpDef {
    elementwise(d, member)
        .operand("in", from)
        .result("out", to)
        .format("$in attr-dict `:` type($in) `to` type($out)")
        .verify(keeps_shape)
}

fn sides(ir: &Ir, op: Op) -> [Type; 2] {
    [ir.type_of(ir.operand(op, 0)), ir.result_type(op)]
}

pub(in crate::dialects) fn keeps_shape(ir: &Ir, op: Op) -> Result {
    let [from, to] = sides(ir, op);
    let is_kept = match (ir.as_memref(from), ir.as_memref(to)) {
        (Some(from), Some(to)) => shapes_agree(&from.shape, &to.shape),
        _ => ir.with_element(from, Type::I1) == ir.with_element(to, Type::I1),
    };
    ensure!(is_kept, "may change only the element type, but casts {} to {}", from, to);
    Ok(())
}

pub(in crate::dialects) fn widens(ir: &Ir, op: Op) -> Result {
    verify_width(ir, op, Ordering::Greater, "wider than")
}

pub(in crate::dialects) fn narrows(ir: &Ir, op: Op) -> Result {
    verify_width(ir, op, Ordering::Less, "narrower than")
}

fn verify_width(ir: &Ir, op: Op, wanted: Ordering, relation: &str) -> Result {
    let [from, to] = sides(ir, op).map(|ty| ir.element_or_self(ty));
    ensure!(
        ir.bit_width(to).cmp(&ir.bit_width(from)) == wanted,
        "needs a result {} {}, but gives {}",
        relation,
        from,
        to
    );
    Ok(())
}

fn has_one_index_side(ir: &Ir, op: Op) -> Result {
    let [from, to] = sides(ir, op).map(|ty| ir.element_or_self(ty));
    ensure!(
        (from == Type::INDEX) != (to == Type::INDEX),
        "needs `index` on exactly one side, but casts {} to {}",
        from,
        to
    );
    Ok(())
}
