//! The folds and canonicalization patterns of `arith`.

mod casts;
mod compare;
mod constants;
mod identities;
mod matching;
mod regroup;
mod select;

pub(in crate::dialects) use constants::{COMPUTE, SPREAD_POISON, compute, constant_operands};

use crate::ir::{Dialect, OpDef};
use crate::rewrite::{FoldFn, PatternFn};

/// The ops that a rewrite is for, without their dialect's prefix; its title; why it is right; and the rewrite.
type Row<F> = (&'static str, &'static str, &'static str, F);
type Folds = &'static [Row<FoldFn>];
type Patterns = &'static [Row<PatternFn>];

pub(super) fn define(d: &mut Dialect) {
    // An identity comes before computing: it keeps a constant that is already there, and it outranks poison.
    for &(ops, name, explanation, apply) in
        [identities::FOLDS, casts::FOLDS, compare::FOLDS, select::FOLDS].into_iter().flatten()
    {
        extend_each(d, ops, |def| def.fold(name, explanation, apply));
    }
    constants::define(d);
    let patterns = [regroup::PATTERNS, casts::PATTERNS, compare::PATTERNS, select::PATTERNS];
    for &(ops, name, explanation, apply) in patterns.into_iter().flatten() {
        extend_each(d, ops, |def| def.pattern(name, explanation, apply));
    }
}

/// Adds to each of the dialect's ops that `ops` names, with spaces between.
pub(in crate::dialects) fn extend_each(d: &mut Dialect, ops: &str, extend: impl Fn(&mut OpDef) -> &mut OpDef) {
    for op in ops.split(' ') {
        extend(d.extend(&format!("{}.{op}", d.name)));
    }
}
