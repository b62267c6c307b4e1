//! Integer arithmetic. arith's integers wrap and have no sign, while C's have one, and signed overflow is undefined.

use super::build::cast;
use super::types::with_sign;
use super::{Lowering, Row};
use crate::analysis::full_range;
use crate::dialects::arith::{self, IntPredicate, NO_SIGNED_WRAP};
use crate::dialects::emitc::Predicate;
use crate::exec::scalar::Sign::{self, Signed, Unsigned};
use crate::ir::{Ir, Op, Type, Value};
use crate::rewrite::{Attempt, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["arith.constant"],
        title: "Convert a constant",
        explanation: "The value stays, and an `index` becomes a `size_t`.",
        convert: constant,
    },
    Row {
        ops: &["ub.poison"],
        title: "Choose a value for poison",
        explanation: "Any value will do for poison, so it becomes zero.",
        convert: poison,
    },
    Row {
        ops: &["arith.addi", "arith.subi", "arith.muli"],
        title: "Convert wrapping arithmetic",
        explanation: "Only unsigned integers wrap in C, so it computes in those, unless the op has `nsw` and its operands are too small to overflow.",
        convert: wrapping,
    },
    Row {
        ops: &["arith.divsi", "arith.remsi", "arith.divui", "arith.remui"],
        title: "Convert a division",
        explanation: "C divides by the sign of the operands' type, so they get the type that the op reads them as. `%` is kept from -1, by which it can overflow.",
        convert: division,
    },
    Row {
        ops: &["arith.andi", "arith.ori", "arith.xori"],
        title: "Convert a bitwise op",
        explanation: "C's bitwise operators are fully defined on unsigned integers.",
        convert: bitwise,
    },
    Row {
        ops: &["arith.shli", "arith.shrui", "arith.shrsi"],
        title: "Convert a shift",
        explanation: "Shifting by the width or more is undefined in C, so the shift happens only if the amount is less.",
        convert: shift,
    },
    Row {
        ops: &["arith.cmpi"],
        title: "Convert an integer comparison",
        explanation: "C compares by the sign of the operands' type, so they get the type that the predicate reads them as.",
        convert: comparison,
    },
    Row {
        ops: &["arith.trunci", "arith.extsi", "arith.extui", "arith.index_cast", "arith.index_castui"],
        title: "Convert an integer cast",
        explanation: "A C cast extends by the sign of its operand's type, and truncates exactly between unsigned types.",
        convert: resize,
    },
    Row {
        ops: &["arith.select"],
        title: "Convert a select",
        explanation: "It is C's conditional operator.",
        convert: select,
    },
];

/// An op, C's operator for it, and the one that stands for it on single bits.
const OPERATORS: &[(&str, &str, &str)] = &[
    ("arith.addi", "emitc.add", "emitc.bitwise_xor"),
    ("arith.subi", "emitc.sub", "emitc.bitwise_xor"),
    ("arith.muli", "emitc.mul", "emitc.bitwise_and"),
    ("arith.divsi", "emitc.div", "emitc.div"),
    ("arith.divui", "emitc.div", "emitc.div"),
    ("arith.remsi", "emitc.rem", "emitc.rem"),
    ("arith.remui", "emitc.rem", "emitc.rem"),
    ("arith.andi", "emitc.bitwise_and", "emitc.bitwise_and"),
    ("arith.ori", "emitc.bitwise_or", "emitc.bitwise_or"),
    ("arith.xori", "emitc.bitwise_xor", "emitc.bitwise_xor"),
];

fn scalar_operand(ir: &Ir, op: Op) -> Attempt<Type> {
    let ty = ir.type_of(ir.operand(op, 0));
    require!(ir.int_width(ty).is_some(), "C has no such operator on {}", ty);
    Ok(ty)
}

/// Replaces `op` with its operator, applied in the type `ty` to `operands`, which are converted.
fn compute_in(this: &mut Lowering, op: Op, operands: &[Value], ty: Type) {
    let &(_, on_integers, on_bits) = OPERATORS.iter().find(|it| this.is(op, it.0)).expect("the table has each op");
    let own = this.checked_type(this.result_type(op));
    let operands: Vec<Value> = operands.iter().map(|&operand| this.cast(operand, ty)).collect();
    let result = this.operator(if own == Type::I1 { on_bits } else { on_integers }, &operands);
    let result = this.cast(result, own);
    this.replace_converted(op, &[result]);
}

/// C widens a narrower integer to an `int`, in which no operator on two of them overflows if they are signed.
fn is_widened(ir: &Ir, ty: Type) -> bool {
    ir.int_width(ty) < Some(32)
}

fn constant(this: &mut Lowering, op: Op) -> Attempt {
    require!(!this.is_memref(this.result_type(op)), "C has no constant buffers but globals");
    if this.facts.is_unseen_by_mlir(op) {
        this.go_beyond_mlir()?;
    }
    let (value, ty) = (this.prop(op, "value").ok_or("it has no value")?, this.c_type(this.result_type(op))?);
    let constant = this.constant_of(value, ty);
    this.replace_converted(op, &[constant]);
    Ok(())
}

fn poison(this: &mut Lowering, op: Op) -> Attempt {
    let ty = this.result_type(op);
    this.go_beyond_mlir()?;
    require!(this.bit_width(ty).is_some(), "C has no zero of type {}", ty);
    let zero = if this.is_float(ty) { this.float_attr(ty, 0.0) } else { this.int_attr(ty, 0) };
    let zero = this.constant_of(zero, this.checked_type(ty));
    this.replace_converted(op, &[zero]);
    Ok(())
}

fn wrapping(this: &mut Lowering, op: Op) -> Attempt {
    let ty = scalar_operand(this, op)?;
    if ty == Type::I1 {
        this.go_beyond_mlir()?;
    }
    let (operands, own) = (this.converted_operands(op), this.checked_type(ty));
    // A program may break the promise of `nsw` and discard the poison, so the flag alone allows no signed operator.
    let has_flag = arith::overflow_flags_of(this, op) & NO_SIGNED_WRAP != 0;
    let ty = match this.int_width(ty) {
        Some(1) => own,
        _ if has_flag && (is_widened(this, ty) || never_overflows(this, op)) => own,
        // C widens a `uint16_t` to a signed `int`, in which a product can overflow.
        Some(16) if this.is(op, "arith.muli") => with_sign(this, Type::I32, Unsigned),
        _ => with_sign(this, own, Unsigned),
    };
    compute_in(this, op, &operands, ty);
    Ok(())
}

fn never_overflows(this: &Lowering, op: Op) -> bool {
    let operation: fn(i128, i128) -> i128 = match this.op_name(op) {
        "arith.addi" => |a, b| a + b,
        "arith.subi" => |a, b| a - b,
        _ => |a, b| a * b,
    };
    let exact = this.facts.range(this, op, 0).combine(this.facts.range(this, op, 1), operation);
    full_range(this, this.result_type(op)).is_some_and(|full| exact.is_within(full))
}

fn division(this: &mut Lowering, op: Op) -> Attempt {
    let (ty, sign) = (scalar_operand(this, op)?, if this.op_name(op).ends_with("ui") { Unsigned } else { Signed });
    if ty == Type::INDEX && sign == Unsigned {
        this.go_beyond_mlir()?;
    }
    let [dividend, divisor] = [0, 1].map(|position| this.facts.range(this, op, position));
    let (mut operands, own) = (this.converted_operands(op), this.checked_type(ty));
    let is_natural = sign == Signed && dividend.min >= 0 && divisor.min >= 0;
    let in_c = if is_natural { own } else { with_sign(this, own, sign) };
    // The least number has the remainder 0 by -1, where C's `%` overflows. Every number has the same remainder by 1.
    let may_overflow = divisor.contains(-1) && full_range(this, ty).is_some_and(|full| dividend.contains(full.min));
    if this.is(op, "arith.remsi") && may_overflow && !is_widened(this, ty) {
        let (divisor, minus_one, one) = (this.cast(operands[1], in_c), this.integer(-1, in_c), this.integer(1, in_c));
        let is_minus_one = this.compare(Predicate::Eq, divisor, minus_one);
        operands[1] = this.conditional(is_minus_one, one, divisor);
    }
    compute_in(this, op, &operands, in_c);
    Ok(())
}

fn bitwise(this: &mut Lowering, op: Op) -> Attempt {
    let ty = scalar_operand(this, op)?;
    if ty == Type::INDEX {
        this.go_beyond_mlir()?;
    }
    let operands = this.converted_operands(op);
    let in_c = if ty == Type::I1 { ty } else { with_sign(this, this.checked_type(ty), Unsigned) };
    compute_in(this, op, &operands, in_c);
    Ok(())
}

fn shift(this: &mut Lowering, op: Op) -> Attempt {
    let ty = scalar_operand(this, op)?;
    if ty == Type::I1 {
        // The only amount that is less than the width is zero.
        let unshifted = this.go_beyond_mlir().map(|()| this.converted(this.operand(op, 0)))?;
        this.replace_converted(op, &[unshifted]);
        return Ok(());
    }
    let operands = this.converted_operands(op);
    let value = this.cast_to_sign(operands[0], if this.is(op, "arith.shrsi") { Signed } else { Unsigned });
    let amount = this.cast_to_sign(operands[1], Unsigned);
    let width = width_of(this, amount);
    let is_defined = this.compare(Predicate::Lt, amount, width);
    let zero = this.integer(0, this.type_of(value));
    let operator = if this.is(op, "arith.shli") { "emitc.bitwise_left_shift" } else { "emitc.bitwise_right_shift" };
    let shifted = this.expression(&[value, amount, is_defined, zero], |this, captured| {
        let shifted = this.operator(operator, &captured[..2]);
        this.conditional(captured[2], shifted, captured[3])
    });
    let result = this.cast(shifted, this.checked_type(ty));
    this.replace_converted(op, &[result]);
    Ok(())
}

/// The number of bits in `value`, in its own type.
fn width_of(this: &mut Lowering, value: Value) -> Value {
    let ty = this.type_of(value);
    if let Some(width) = this.int_width(ty) {
        return this.integer(width.into(), ty);
    }
    let eight = this.integer(8, ty);
    // Folded into an expression, the constant would be an `int` to `sizeof`.
    let bytes = if this.mode.is_complete { this.size_of(ty) } else { this.call_for_value("sizeof", &[eight], ty) };
    this.operator("emitc.mul", &[eight, bytes])
}

fn comparison(this: &mut Lowering, op: Op) -> Attempt {
    use IntPredicate::*;
    scalar_operand(this, op)?;
    let (predicate, operands) = (IntPredicate::of(this, op), this.converted_operands(op));
    let relation = match predicate {
        Eq => Predicate::Eq,
        Ne => Predicate::Ne,
        Slt | Ult => Predicate::Lt,
        Sle | Ule => Predicate::Le,
        Sgt | Ugt => Predicate::Gt,
        Sge | Uge => Predicate::Ge,
    };
    let [left, right] = [operands[0], operands[1]].map(|operand| match predicate {
        Eq | Ne => this.cast_to_sign(operand, Signed),
        _ => this.read_as(operand, predicate.sign()),
    });
    let result = this.compare(relation, left, right);
    this.replace_converted(op, &[result]);
    Ok(())
}

fn resize(this: &mut Lowering, op: Op) -> Attempt {
    let (from, to) = (scalar_operand(this, op)?, this.c_type(this.result_type(op))?);
    let sign = if this.is(op, "arith.extsi") || this.is(op, "arith.index_cast") { Signed } else { Unsigned };
    if from == Type::I1 && sign == Signed {
        this.go_beyond_mlir()?;
    }
    let value = this.converted(this.operand(op, 0));
    let result = if to == Type::I1 { lowest_bit(this, value) } else { resized(this, value, sign, to) };
    this.replace_converted(op, &[result]);
    Ok(())
}

/// A cast to `bool` asks whether any bit is set.
fn lowest_bit(this: &mut Lowering, value: Value) -> Value {
    let one = this.integer(1, this.type_of(value));
    let bit = this.operator("emitc.bitwise_and", &[value, one]);
    this.cast(bit, Type::I1)
}

fn resized(this: &mut Lowering, value: Value, sign: Sign, to: Type) -> Value {
    let value = this.read_as(value, sign);
    let spec = cast(value, with_sign(this, to, sign));
    let resized = this.insert_value(spec);
    this.cast(resized, to)
}

fn select(this: &mut Lowering, op: Op) -> Attempt {
    require!(scalar_operand(this, op)? == Type::I1, "its condition is no single bit");
    this.assignable_type(this.result_type(op))?;
    let operands = this.converted_operands(op);
    let (if_true, if_false) = operands[1..].split_at(operands.len() / 2);
    let results: Vec<Value> =
        if_true.iter().zip(if_false).map(|(&a, &b)| this.conditional(operands[0], a, b)).collect();
    this.replace_converted(op, &results);
    Ok(())
}
