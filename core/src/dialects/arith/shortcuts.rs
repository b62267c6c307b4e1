//! The arithmetic that kernels spend their time in, done by the machine's own instructions.

use std::ops::{Add, Div, Mul, Sub};

use crate::exec::scalar::Shortcut;
use crate::ir::Dialect;

/// For 32 and for 64 bits.
const SHORTCUTS: [(&str, Shortcut, Shortcut); 7] = [
    ("arith.addf", |a, b| single(a, b, f32::add), |a, b| double(a, b, f64::add)),
    ("arith.subf", |a, b| single(a, b, f32::sub), |a, b| double(a, b, f64::sub)),
    ("arith.mulf", |a, b| single(a, b, f32::mul), |a, b| double(a, b, f64::mul)),
    ("arith.divf", |a, b| single(a, b, f32::div), |a, b| double(a, b, f64::div)),
    ("arith.addi", |a, b| narrow(a.checked_add(b)?), i64::checked_add),
    ("arith.subi", |a, b| narrow(a.checked_sub(b)?), i64::checked_sub),
    ("arith.muli", |a, b| narrow(a.checked_mul(b)?), i64::checked_mul),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, narrow, wide) in SHORTCUTS {
        d.extend(name).shortcut(32, narrow).shortcut(64, wide);
    }
}

// A finite result has finite operands, but for a divisor.
fn single(a: i64, b: i64, operation: impl Fn(f32, f32) -> f32) -> Option<i64> {
    let b = f32::from_bits(b as u32);
    let result = operation(f32::from_bits(a as u32), b);
    (result.is_finite() && b.is_finite()).then_some((result.to_bits() as i32).into())
}

fn double(a: i64, b: i64, operation: impl Fn(f64, f64) -> f64) -> Option<i64> {
    let b = f64::from_bits(b as u64);
    let result = operation(f64::from_bits(a as u64), b);
    (result.is_finite() && b.is_finite()).then_some(result.to_bits() as i64)
}

fn narrow(exact: i64) -> Option<i64> {
    i32::try_from(exact).is_ok().then_some(exact)
}
