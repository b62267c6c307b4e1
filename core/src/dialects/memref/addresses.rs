//! What ops learn or assume of a buffer's address.

use crate::dialects::arith::IntPredicate;
use crate::interfaces::{Callee, Observation};
use crate::ir::{Ir, Op, Value};

pub(super) fn observe_alignment(ir: &Ir, op: Op) -> Observation {
    ir.prop(op, "alignment").and_then(|_| ir.alignment(op)).map_or(Observation::Shape, Observation::Alignment)
}

pub(super) fn observe_address(ir: &Ir, op: Op) -> Observation {
    let address = ir.result(op);
    if ir.is_used(address) && is_only_compared(ir, address) {
        return Observation::Shape;
    }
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

/// Whether `address` serves only to tell whether two buffers are one allocation, as in a lowered `bufferization.dealloc`.
pub(super) fn is_only_compared(ir: &Ir, address: Value) -> bool {
    let calls_helper = |op| match ir.callee(op) {
        Some(Callee::Symbol(name)) => ir.as_flat_symbol(name).is_some_and(|name| name.starts_with("dealloc_helper")),
        _ => false,
    };
    let is_for_helper = |list| {
        let casts = ir.users(list).filter(|&user| ir.is_cast_like(user));
        casts.flat_map(|cast| ir.users(ir.result(cast))).any(calls_helper)
    };
    let compares = |user| match ir.op_name(user) {
        "arith.cmpi" => {
            [IntPredicate::Eq, IntPredicate::Ne].iter().any(|it| ir.prop(user, "predicate") == Some(it.attr(ir)))
        }
        "memref.store" => is_for_helper(ir.get(user, "memref")),
        _ => false,
    };
    ir.users(address)
        .all(|user| if ir.is_select_like(user) { ir.users(ir.result(user)).all(compares) } else { compares(user) })
}
