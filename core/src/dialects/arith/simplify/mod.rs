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

/// The ops that a fold is for, without their dialect's prefix; its title; why it is right; what it needs; and the fold.
pub(in crate::dialects) type Folds = &'static [(&'static str, &'static str, &'static str, &'static str, FoldFn)];
/// The same for a pattern, which says itself what it needs when it declines.
pub(in crate::dialects) type Patterns = &'static [(&'static str, &'static str, &'static str, PatternFn)];

pub(super) fn define(d: &mut Dialect) {
    // An identity comes before computing: it keeps a constant that is already there, and it outranks poison.
    for &(ops, title, explanation, needs, apply) in
        [identities::FOLDS, casts::FOLDS, compare::FOLDS, select::FOLDS].into_iter().flatten()
    {
        extend_each(d, ops, |def| def.fold(title, explanation, needs, apply));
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
