//! Frees the original of a result that is copied into its out-parameter. The caller used to get it, and no longer can.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::allocations::Allocations;
use super::calls::{CallGraph, Fate, refusal};
use super::ownership_flags::OwnershipFlags;
use super::summary::{Context, Homes};
use crate::analysis::{AccessKind, Dominance, Origin};
use crate::dialects::arith::{self, IntPredicate};
use crate::dialects::{memref, scf};
use crate::ir::{Op, Result, Type, Value, msg};
use crate::rewrite::Rewriter;

/// The plan for one function.
#[derive(Default)]
pub struct Originals {
    releases: Vec<Release>,
    flags: OwnershipFlags,
}

/// What is freed before one `return`.
struct Release {
    return_op: Op,
    /// The positions of the results that are sure to be allocations of their own.
    whole: Vec<usize>,
    /// The allocations that some result may be. One that is not among them after all is not needed any more either.
    allocations: BTreeSet<Value>,
    /// The positions of the other results that may be allocations, with those.
    mixed: Vec<(usize, Vec<Value>)>,
}

impl Originals {
    /// `is_freed` tells whether a caller frees a result, which shows that it owned what an external function gave.
    pub fn plan(
        cx: &Context,
        homes: &Homes,
        allocations: &Allocations,
        is_freed: &dyn Fn(usize) -> bool,
    ) -> Result<Originals> {
        let ir = cx.ir;
        let is_owned = |buffer: Value, position: usize| {
            cx.is_allocation(buffer, is_freed(position))
                && !allocations.is_temporary(buffer)
                && !homes.contains_key(&buffer)
                && cx.keeper(Origin::Made(buffer)).is_none()
        };
        let mut releases: Vec<Release> = cx.returns.iter().map(|&op| Release::new(cx, op, homes, &is_owned)).collect();

        let (dominance, mut tracked) = (Dominance::default(), BTreeSet::new());
        for release in releases.iter().filter(|release| !release.mixed.is_empty()) {
            let roots: FxHashSet<Value> = ir.operands(release.return_op).iter().map(|&it| ir.view_root(it)).collect();
            let is_alive = |buffer| {
                let is_not = |kind| cx.buffers.first_access(Origin::Made(buffer), kind).is_none();
                roots.contains(&buffer) || is_not(AccessKind::Free) && is_not(AccessKind::Lend)
            };
            let is_at_hand = |&buffer: &Value| {
                dominance.is_available(ir, buffer, release.return_op) && !repeats(cx, buffer) && is_alive(buffer)
            };
            tracked.extend(release.mixed.iter().flat_map(|(_, owned)| owned).copied().filter(|it| !is_at_hand(it)));
        }
        let mut is_shared = false;
        for release in &mut releases {
            is_shared |= release.keep_tracked(cx, &tracked)?;
        }
        releases.retain(|it| !it.whole.is_empty() || !it.allocations.is_empty() || !it.mixed.is_empty());
        Ok(Originals { releases, flags: OwnershipFlags::new(cx.buffers, tracked, is_shared) })
    }

    /// Runs when the copies are in place, and neither the `return`s nor the calls have been rebuilt.
    pub fn free(self, rw: &mut Rewriter, graph: &CallGraph) {
        let root = |rw: &Rewriter, return_op, position| rw.view_root(rw.operand(return_op, position));
        let mixed = self.releases.iter().flat_map(|it| it.mixed.iter().map(|&(position, _)| (it.return_op, position)));
        let sites: Vec<(Op, usize)> = mixed.collect();
        let mut flags = self.flags.insert(rw, graph, &sites).into_iter();

        for Release { return_op, whole, allocations, mixed } in self.releases {
            rw.focus(return_op);
            let whole: Vec<Value> = whole.into_iter().map(|position| root(rw, return_op, position)).collect();
            for buffer in whole.into_iter().chain(allocations) {
                rw.insert(memref::dealloc(buffer));
                rw.step("Free an original", |_| msg!("The caller gets a copy, and so can no longer free {}.", buffer));
            }
            let mut earlier = Vec::new();
            for ((position, _), flag) in mixed.into_iter().zip(flags.by_ref()) {
                let (buffer, condition) = (root(rw, return_op, position), is_unfreed(rw, flag, &earlier));
                earlier.push(flag);
                scf::insert_if(rw, condition, memref::dealloc(buffer));
                rw.step("Free an original", |_| {
                    msg!(
                        "The caller gets a copy of {}. If {} holds, that is an allocation for it to have freed.",
                        buffer,
                        condition
                    )
                });
            }
        }
    }
}

impl Release {
    fn new(cx: &Context, return_op: Op, homes: &Homes, is_owned: &dyn Fn(Value, usize) -> bool) -> Release {
        let (mut seen, mut holders, mut results) = (FxHashSet::default(), BTreeMap::<Origin, usize>::new(), Vec::new());
        for (position, (&value, &fate)) in cx.ir.operands(return_op).iter().zip(&cx.function.fates).enumerate() {
            let root = cx.ir.view_root(value);
            if fate == Fate::Converted && !homes.contains_key(&root) && seen.insert(root) {
                let origins = cx.buffers.origins(root);
                origins.iter().for_each(|&origin| *holders.entry(origin).or_default() += 1);
                results.push((position, origins));
            }
        }
        let mut release = Release { return_op, whole: Vec::new(), allocations: BTreeSet::new(), mixed: Vec::new() };
        for (position, origins) in results {
            let owned: Vec<Value> =
                origins.iter().filter_map(|it| it.made()).filter(|&it| is_owned(it, position)).collect();
            match owned.len() {
                0 => {}
                all if all == origins.len() && origins.iter().all(|it| holders[it] == 1) => {
                    release.whole.push(position)
                }
                _ => release.mixed.push((position, owned)),
            }
        }
        release
    }

    /// Leaves in `mixed` only what may be a `tracked` allocation, and frees the other allocations by name.
    /// Tells whether two results may be the same tracked allocation.
    fn keep_tracked(&mut self, cx: &Context, tracked: &BTreeSet<Value>) -> Result<bool> {
        let (mut seen, mut is_shared) = (FxHashSet::default(), false);
        for (_, owned) in &mut self.mixed {
            self.allocations.extend(owned.extract_if(.., |buffer| !tracked.contains(buffer)));
            for &buffer in owned.iter().filter(|&&buffer| !seen.insert(buffer)) {
                if repeats(cx, buffer) {
                    let cause = msg!(
                        "it cannot tell when to free {}, as two of its results may come from one round of a loop or from two",
                        buffer
                    );
                    return Err(refusal(cx.ir, cx.function.op, self.return_op, cause));
                }
                is_shared = true;
            }
        }
        self.mixed.retain(|(_, owned)| !owned.is_empty());
        Ok(is_shared)
    }
}

fn repeats(cx: &Context, buffer: Value) -> bool {
    cx.ir.defining_op(buffer).is_some_and(|op| cx.sequence.may_follow(cx.ir, op, op))
}

/// Whether `flag` stands for an allocation, and for none of those that the `earlier` flags stand for.
fn is_unfreed(rw: &mut Rewriter, flag: Value, earlier: &[Value]) -> Value {
    if rw.type_of(flag) == Type::I1 {
        return flag;
    }
    let none = rw.index(0);
    let is_some = rw.compare(IntPredicate::Ne, flag, none);
    earlier.iter().fold(is_some, |so_far, &other| {
        let differs = rw.compare(IntPredicate::Ne, flag, other);
        rw.insert_value(arith::binary(rw, "arith.andi", so_far, differs))
    })
}
