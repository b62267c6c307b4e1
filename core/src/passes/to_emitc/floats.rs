//! Floating-point arithmetic, comparisons and casts.

use super::build::cast;
use super::types::with_sign;
use super::{Lowering, Row};
use crate::dialects::arith::FloatPredicate;
use crate::dialects::emitc::Predicate;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::ir::{Attr, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["arith.addf", "arith.subf", "arith.mulf", "arith.divf", "arith.negf"],
        title: "Convert float arithmetic",
        explanation: "C has the same operator.",
        convert: arithmetic,
    },
    Row {
        ops: &["arith.cmpf"],
        title: "Convert a float comparison",
        explanation: "What the predicate says of NaNs is spelt out: only a NaN differs from itself.",
        convert: comparison,
    },
    Row {
        ops: &["arith.extf", "arith.truncf", "arith.fptosi", "arith.fptoui", "arith.sitofp", "arith.uitofp"],
        title: "Convert a float cast",
        explanation: "It is a C cast, with the integer side in the type that the op reads it as. A float that does not fit is replaced first, since C leaves its cast undefined.",
        convert: conversion,
    },
    Row {
        ops: &["arith.bitcast"],
        title: "Convert a bitcast",
        explanation: "`memcpy` between two variables is how C reads the same bits as another type.",
        convert: bitcast,
    },
];

fn require_scalar(ir: &Ir, op: Op) -> Attempt {
    let ty = ir.type_of(ir.operand(op, 0));
    require!(ir.bit_width(ty).is_some(), "C has no such operator on {}", ty);
    Ok(())
}

fn arithmetic(this: &mut Lowering, op: Op) -> Attempt {
    let (operator, takes_tensors) = match this.op_name(op) {
        "arith.addf" => ("emitc.add", true),
        "arith.subf" => ("emitc.sub", true),
        "arith.mulf" => ("emitc.mul", false),
        "arith.divf" => ("emitc.div", false),
        _ => ("emitc.unary_minus", false),
    };
    if !takes_tensors || this.mode.is_complete {
        require_scalar(this, op)?;
    }
    let operands = this.converted_operands(op);
    let result = this.operator(operator, &operands);
    this.replace_converted(op, &[result]);
    Ok(())
}

fn comparison(this: &mut Lowering, op: Op) -> Attempt {
    use FloatPredicate::*;
    require_scalar(this, op)?;
    let (predicate, left, right) = (FloatPredicate::of(this, op), this.operand(op, 0), this.operand(op, 1));
    let relation = match predicate {
        False | True | Ord | Uno => None,
        Oeq | Ueq => Some(Predicate::Eq),
        One | Une => Some(Predicate::Ne),
        Olt | Ult => Some(Predicate::Lt),
        Ole | Ule => Some(Predicate::Le),
        Ogt | Ugt => Some(Predicate::Gt),
        Oge | Uge => Some(Predicate::Ge),
    };
    let result = match predicate {
        False | True => this.constant_of(Attr::bool(predicate == True), Type::I1),
        _ => compare_minding_nans(
            this,
            relation,
            matches!(predicate, Ueq | Une | Ult | Ule | Ugt | Uge | Uno),
            left,
            right,
        ),
    };
    this.replace_converted(op, &[result]);
    Ok(())
}

fn compare_minding_nans(
    this: &mut Lowering,
    relation: Option<Predicate>,
    holds_for_nan: bool,
    a: Value,
    b: Value,
) -> Value {
    let (with_itself, joiner) =
        if holds_for_nan { (Predicate::Ne, "emitc.logical_or") } else { (Predicate::Eq, "emitc.logical_and") };
    let plain = relation.map(|relation| this.compare(relation, a, b));
    let tests = [a, b].map(|operand| this.compare(with_itself, operand, operand));
    let about_nans = this.operator(joiner, &tests);
    plain.map_or(about_nans, |plain| this.operator(joiner, &[about_nans, plain]))
}

fn conversion(this: &mut Lowering, op: Op) -> Attempt {
    require_scalar(this, op)?;
    require!(this.prop(op, "roundingmode").is_none(), "a C cast takes no rounding mode");
    let (value, to) = (this.operand(op, 0), this.result_type(op));
    let sign = if this.is(op, "arith.fptoui") || this.is(op, "arith.uitofp") { Unsigned } else { Signed };
    // A cast to `bool` would make true of a fraction.
    let through = if to == Type::I1 { this.go_beyond_mlir().map(|()| Type::I8)? } else { with_sign(this, to, sign) };
    let from_float = this.is_float(this.type_of(value));
    let value =
        if from_float && !this.is_float(to) { within_range(this, value, through) } else { this.read_as(value, sign) };
    let result = this.insert_value(cast(value, through));
    let result = this.cast(result, to);
    this.replace_converted(op, &[result]);
    Ok(())
}

/// A float that the integer type `to` cannot hold gives poison in MLIR, but is undefined in C. So the least number of
/// `to` stands in for it, which is also right for the fractions just below that number.
fn within_range(this: &mut Lowering, value: Value, to: Type) -> Value {
    // The bounds are powers of two that a `float` holds, and an `f16` may not.
    let ty = if this.type_of(value) == Type::F64 { Type::F64 } else { Type::F32 };
    let count = (1u128 << this.int_width(to).unwrap_or(64)) as f64;
    let least = if this.is_unsigned_int(to) { 0.0 } else { -count / 2.0 };
    let known = this.constant(value).and_then(|constant| this.as_float(constant));
    if known.is_some_and(|number| (least..least + count).contains(&number)) {
        return value;
    }
    let value = this.cast(value, ty);
    let [least, end] = [least, least + count].map(|bound| this.constant_of(this.float_attr(ty, bound), ty));
    let tests = [this.compare(Predicate::Ge, value, least), this.compare(Predicate::Lt, value, end)];
    let fits = this.operator("emitc.logical_and", &tests);
    this.conditional(fits, value, least)
}

fn bitcast(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    require_scalar(this, op)?;
    let (value, ty) = (this.operand(op, 0), this.result_type(op));
    let (source, target) = (this.variable(this.type_of(value)), this.variable(ty));
    this.assign(source, value);
    let arguments = [this.address_of(target), this.address_of(source), this.size_of(ty)];
    this.call("memcpy", &arguments, &[]);
    let result = this.load(target);
    this.replace_converted(op, &[result]);
    Ok(())
}
