//! `reconcile-unrealized-casts`: removes the casts of a conversion that lead back to where they began, or nowhere.

use rustc_hash::FxHashSet;

use super::{Options, Pass};
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::ir::{Entity, Ir, Op, Result, Value, msg};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "reconcile-unrealized-casts",
    summary: "Removes chains of `unrealized_conversion_cast` that end in the types that they start from.",
    anchor: None,
    options: &[],
    run,
};

fn run(rw: &mut Rewriter, scope: Op, _: &Options) -> Result {
    reconcile(rw, &rw.find_all(scope, UNREALIZED_CAST), 0)
}

/// Removes those of `casts` that cancel or lead nowhere. They are all that were made since the op numbered `first`.
pub(super) fn reconcile(rw: &mut Rewriter, casts: &[Op], first: usize) -> Result {
    for &cast in casts {
        let Some(originals) = originals(rw, cast, rw.op_count()) else { continue };
        rw.focus(cast);
        let results = rw.results(cast).to_vec();
        rw.replace_op(cast, &originals);
        rw.valid_step("Cancel casts", |_| msg!("{} is {}, cast back to the type that it had.", results, originals))?;
    }
    let needed = needed(rw, casts, first);
    for &cast in casts.iter().rev().filter(|cast| !needed.contains(cast)) {
        if !rw.is_erased(cast) {
            rw.focus(cast);
            erase_with_users(rw, cast);
            rw.valid_step("Erase an unused cast", |ir| msg!("Nothing needs {}.", ir.results(cast)))?;
        }
    }
    Ok(())
}

/// The nearest values in the chain of casts behind `cast` that have the types of its results.
fn originals(ir: &Ir, cast: Op, longest_chain: usize) -> Option<Vec<Value>> {
    let earlier = |&later: &Op| {
        let inputs = ir.operands(later);
        ir.defined_by(*inputs.first()?, UNREALIZED_CAST).filter(|&earlier| ir.results(earlier) == inputs)
    };
    let (wanted, type_of) = (ir.results(cast), |&value: &Value| ir.type_of(value));
    // In a graph region the chain may be a circle.
    let mut chain = std::iter::successors(Some(cast), earlier).take(longest_chain).map(|link| ir.operands(link));
    let found = chain.find(|inputs| inputs.iter().map(type_of).eq(wanted.iter().map(type_of)))?;
    found.iter().all(|&input| ir.defining_op(input) != Some(cast)).then(|| found.to_vec())
}

fn users(ir: &Ir, op: Op) -> impl Iterator<Item = Op> {
    ir.results(op).iter().flat_map(|&result| ir.users(result))
}

/// The casts whose results reach some other op.
fn needed(ir: &Ir, casts: &[Op], first: usize) -> FxHashSet<Op> {
    let has_real_user = |&cast: &Op| users(ir, cast).any(|user| user.index() < first || !ir.is(user, UNREALIZED_CAST));
    let (mut pending, mut needed): (Vec<Op>, _) =
        (casts.iter().copied().filter(has_real_user).collect(), FxHashSet::default());
    while let Some(cast) = pending.pop() {
        if needed.insert(cast) {
            pending.extend(ir.operands(cast).iter().filter_map(|&input| ir.defined_by(input, UNREALIZED_CAST)));
        }
    }
    needed
}

fn erase_with_users(rw: &mut Rewriter, cast: Op) {
    let mut pending = vec![cast];
    while let Some(cast) = pending.pop() {
        if !rw.is_erased(cast) {
            pending.extend(users(rw, cast));
            rw.erase_op(cast);
        }
    }
}
