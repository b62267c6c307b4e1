//! What ops learn or assume of a buffer's address.

use crate::interfaces::Observation;
use crate::ir::{Ir, Op, Value};

pub(super) fn observe_alignment(ir: &Ir, op: Op) -> Observation {
    ir.prop(op, "alignment").and_then(|_| ir.alignment(op)).map_or(Observation::Shape, Observation::Alignment)
}

pub(super) fn observe_address(ir: &Ir, op: Op) -> Observation {
    let address = ir.result(op);
    let is_tested = |user| match ir.op_name(user) {
        "arith.index_cast" | "arith.index_castui" => ir.users(ir.result(user)).all(|it| tests(ir, it, ir.result(user))),
        _ => tests(ir, user, address),
    };
    if ir.users(address).all(is_tested) { Observation::Address } else { Observation::Pointer }
}

/// Whether `op` keeps only the low bits of `address`, as a test of alignment does.
fn tests(ir: &Ir, op: Op, address: Value) -> bool {
    let is_small = |value| ir.constant_int(value).is_some_and(|number| i32::try_from(number).is_ok_and(|it| it >= 0));
    matches!(ir.op_name(op), "arith.remui" | "arith.remsi" | "arith.andi")
        && ir.operands(op).iter().any(|&other| other != address && is_small(other))
}
