//! Binary operations on integers.

use super::family::{BOOL_LIKE, INT_LIKE, Member, bool_like, elementwise, int_binary, name_of_group};
use super::splat_int_of;
use crate::exec::scalar::Operator::*;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Formula, Term};
use crate::ir::{AttrConstraint, Dialect, Ir, Op, OpDef, Trait, Value};

/// Ops that may promise not to overflow.
const WRAPPING: [Member; 4] = [
    ("arith.addi", "Adds two integers.", |x| x.wrapping(Add, AddOverflows)),
    ("arith.subi", "Subtracts one integer from another.", |x| x.wrapping(Sub, SubOverflows)),
    ("arith.muli", "Multiplies two integers.", |x| x.wrapping(Mul, MulOverflows)),
    ("arith.shli", "Shifts an integer to the left.", |x| x.shift_left()),
];

/// Ops that may promise to drop no set bit.
const DROPPING: [Member; 4] = [
    ("arith.divui", "Divides unsigned integers, rounding down.", |x| x.divide(Unsigned, Term::truncating_div)),
    ("arith.divsi", "Divides signed integers, rounding toward zero.", |x| x.divide(Signed, Term::truncating_div)),
    ("arith.shrui", "Shifts an integer to the right, filling with zeros.", |x| x.shift_right(Unsigned)),
    ("arith.shrsi", "Shifts an integer to the right, keeping its sign.", |x| x.shift_right(Signed)),
];

const PLAIN: [Member; 12] = [
    ("arith.ceildivui", "Divides unsigned integers, rounding up.", |x| x.divide(Unsigned, Term::ceil_div)),
    ("arith.ceildivsi", "Divides signed integers, rounding up.", |x| x.divide(Signed, Term::ceil_div)),
    ("arith.floordivsi", "Divides signed integers, rounding down.", |x| x.divide(Signed, Term::floor_div)),
    ("arith.remui", "The remainder of an unsigned division.", |x| x.remainder(Unsigned)),
    ("arith.remsi", "The remainder of a signed division.", |x| x.remainder(Signed)),
    ("arith.andi", "The bitwise and of two integers.", |x| x.get(0) & x.get(1)),
    ("arith.ori", "The bitwise or of two integers.", |x| x.get(0) | x.get(1)),
    ("arith.xori", "The bitwise exclusive or of two integers.", |x| x.get(0) ^ x.get(1)),
    ("arith.maxsi", "The greater of two signed integers.", |x| x.get(0).max(Signed, x.get(1))),
    ("arith.maxui", "The greater of two unsigned integers.", |x| x.get(0).max(Unsigned, x.get(1))),
    ("arith.minsi", "The lesser of two signed integers.", |x| x.get(0).min(Signed, x.get(1))),
    ("arith.minui", "The lesser of two unsigned integers.", |x| x.get(0).min(Unsigned, x.get(1))),
];

pub(super) fn define(d: &mut Dialect) {
    for member in WRAPPING {
        int_binary(d, member)
            .overflow_flags()
            .format("$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)");
    }
    for member in DROPPING {
        int_binary(d, member)
            .optional_prop("isExact", AttrConstraint::Unit)
            .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)");
    }
    for member in PLAIN {
        int_binary(d, member);
    }
    for name in ["addi", "muli", "andi", "ori", "xori", "maxsi", "maxui", "minsi", "minui"] {
        d.extend(&format!("arith.{name}")).traits(&[Trait::Commutative]);
    }
    for name in ["arith.andi", "arith.ori"] {
        d.extend(name).traits(&[Trait::Idempotent]);
    }
    for name in ["arith.divui", "arith.ceildivui"] {
        d.extend(name).speculatable_if(has_safe_unsigned_divisor);
    }
    for name in ["arith.divsi", "arith.ceildivsi"] {
        d.extend(name).speculatable_if(has_safe_signed_divisor);
    }
    // MLIR hoists these whatever the divisor, and so makes divisions by zero.
    d.extend("arith.remui").hoistable_if(has_safe_unsigned_divisor);
    for name in ["arith.floordivsi", "arith.remsi"] {
        d.extend(name).hoistable_if(has_safe_signed_divisor);
    }
    d.extend("arith.muli").name_values(name_vscale_multiple);
    define_extended(d);
}

/// A constant times `vector.vscale` is called `%c4_vscale`.
fn name_vscale_multiple(ir: &Ir, op: Op, _: Value) -> Option<String> {
    let side = ir.operands(op).iter().position(|&factor| ir.defined_by(factor, "vector.vscale").is_some())?;
    Some(format!("c{}_vscale", ir.constant_int(ir.operand(op, 1 - side))?))
}

fn has_safe_unsigned_divisor(ir: &Ir, op: Op) -> bool {
    divisor(ir, op).is_some_and(|divisor| divisor != 0)
}

fn has_safe_signed_divisor(ir: &Ir, op: Op) -> bool {
    divisor(ir, op).is_some_and(|divisor| divisor != 0 && divisor != -1)
}

fn divisor(ir: &Ir, op: Op) -> Option<i64> {
    splat_int_of(ir, ir.operand(op, 1))
}

fn define_extended(d: &mut Dialect) {
    let sum: Member =
        ("arith.addui_extended", "Adds unsigned integers, and gives the carry too.", |x| x.get(0) + x.get(1));
    extended(d, sum, |x| x.apply(AddOverflows(Unsigned)))
        .result("sum", INT_LIKE)
        .result("overflow", BOOL_LIKE)
        .same_type(&["lhs", "rhs", "sum"])
        .derive_type("overflow", "`i1` in the shape", "sum", |ir, ty| Some(bool_like(ir, ty)))
        .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)");
    let products: [Member; 2] = [
        ("arith.mulsi_extended", "Both halves of a signed product.", |x| x.apply(MulHigh(Signed))),
        ("arith.mului_extended", "Both halves of an unsigned product.", |x| x.apply(MulHigh(Unsigned))),
    ];
    for (name, summary, high) in products {
        extended(d, (name, summary, |x| x.get(0) * x.get(1)), high)
            .result("low", INT_LIKE)
            .result("high", INT_LIKE)
            .same_type(&["lhs", "rhs", "low", "high"])
            .format("$lhs `,` $rhs attr-dict `:` type($lhs)");
    }
}

fn extended(d: &mut Dialect, low: Member, high: Formula) -> &mut OpDef {
    elementwise(d, low)
        .computes(high)
        .operand("lhs", INT_LIKE)
        .operand("rhs", INT_LIKE)
        .traits(&[Trait::Commutative])
        .name_values(name_of_group)
}
