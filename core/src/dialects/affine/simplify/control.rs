//! Loops and conditionals.

use crate::dialects::affine::algebra::{Extremum, Formula, OuterLoops};
use crate::dialects::affine::for_loop::{LOWER, UPPER};
use crate::dialects::affine::parallel::SIDES;
use crate::dialects::affine::{Applied, For, If, Parallel};
use crate::dialects::scf::drop_empty_else;
use crate::ir::{AttrKind, Block, Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Cursor, Fold, FoldRule, Folded, Rewriter, decline};

const SIMPLIFY_BOUNDS: FoldRule = FoldRule {
    title: "Simplify the bounds",
    explanation: "Constant operands and the `affine.apply` ops that feed the bounds are composed into them, and a bound that is never the tightest is dropped.",
    needs: "a bound with a constant operand, one from `affine.apply`, or a part that cannot count",
    apply: |ir, op| simplify_bounds(ir, op, OuterLoops::Known),
};

/// `rule` as MLIR applies it while lowering, by when the loops around an op are no longer affine.
pub fn without_outer_loops(rule: &FoldRule) -> FoldRule {
    let apply = |ir: &mut Ir, op| simplify_bounds(ir, op, OuterLoops::Ignored);
    if rule.title == SIMPLIFY_BOUNDS.title { FoldRule { apply, ..*rule } } else { *rule }
}

pub(super) fn define(d: &mut Dialect) {
    d.extend("affine.for")
        .folds(&[SIMPLIFY_BOUNDS])
        .fold(
            "Skip a loop that never runs",
            "Its results are its initial values.",
            "bounds that leave no round, and results",
            |ir, op| {
                let parts = For::of(ir, op);
                (parts.trip_count(ir) == Some(0)).then(|| results(parts.inits))?
            },
        )
        .fold(
            "Skip an empty loop",
            "Its body only passes values on.",
            "a body that only yields, and results that do not depend on how often it runs",
            skip_empty_loop,
        );
    d.extend("affine.parallel").folds(&[FoldRule {
        title: "Simplify the box",
        apply: simplify_parallel_bounds,
        ..SIMPLIFY_BOUNDS
    }]);
    d.extend("affine.if")
        .fold(
            "Simplify the condition",
            "Constant operands and the `affine.apply` ops that feed the condition are composed into it.",
            "an operand that is constant, unused or from `affine.apply`",
            simplify_condition,
        )
        .pattern("Drop an empty else", "The region does nothing.", drop_empty_else)
        .pattern("Take the known branch", "The condition is the same for all operands.", take_known_branch);
}

/// A fold to these values. An op without results cannot be folded away.
fn results(values: &[Value]) -> Option<Fold> {
    (!values.is_empty()).then(|| Fold::Results(values.iter().copied().map(Folded::Value).collect()))
}

fn simplify_bounds(ir: &mut Ir, op: Op, loops: OuterLoops) -> Option<Fold> {
    let changes = [LOWER, UPPER].map(|bound| {
        let old = bound.of(ir, op);
        let new = Formula::from(old).improved(|old| simpler_bound(ir, old, bound.extremum, loops));
        new.filter(|new| new.map() != *old.map).map(|new| {
            ir.set_group(op, bound.operands, &new.operands());
            ir.set_prop(op, bound.map, ir.affine_map_attr(new.map()));
            Fold::InPlace
        })
    });
    changes.into_iter().flatten().next()
}

fn simpler_bound(ir: &Ir, old: Formula, extremum: Extremum, loops: OuterLoops) -> Formula {
    let values: Option<Vec<i64>> = old.results.iter().map(|&expr| old.evaluate(ir, expr).ok()).collect();
    match (values.and_then(|values| extremum.of(values)), extremum) {
        (Some(value), _) => Formula { results: vec![ir.affine_constant(value)], ..Formula::default() },
        (None, Extremum::Max) => old.composed(ir).tidied(ir).without_losers(ir, Extremum::Max, loops).without_repeats(),
        (None, Extremum::Min) => old.without_losers(ir, Extremum::Min, loops).composed(ir).tidied(ir).without_repeats(),
    }
}

fn simplify_parallel_bounds(ir: &mut Ir, op: Op) -> Option<Fold> {
    let Parallel { lower, upper, .. } = Parallel::of(ir, op);
    let old = [lower.all, upper.all].map(Formula::from);
    let new = old.clone().map(|bounds| bounds.improved(|old| old.composed(ir)).unwrap_or(bounds));
    (new != old).then(|| {
        ir.set_operands(op, &new.each_ref().map(Formula::operands).concat());
        for (side, bounds) in SIDES.iter().zip(new) {
            ir.set_prop(op, side.map, ir.affine_map_attr(bounds.map()));
        }
        Fold::InPlace
    })
}

/// The terminator of a block that has nothing else.
fn lone_terminator(ir: &Ir, block: Block) -> Option<Op> {
    ir.first_op(block).filter(|&first| ir.next_op(first).is_none())
}

fn skip_empty_loop(ir: &mut Ir, op: Op) -> Option<Fold> {
    let parts = For::of(ir, op);
    let (yielded, trips) = (ir.operands(lone_terminator(ir, parts.body)?), parts.trip_count(ir));
    let after_last_round = |(position, &value): (usize, &Value)| match ir.defining_block(value) == Some(parts.body) {
        true if value == parts.carried[position] => Some(parts.inits[position]),
        // With more rounds the values would keep changing places.
        true if value != parts.variable && trips == Some(1) => Some(parts.inits[ir.value_position(value) - 1]),
        true => None,
        false => (trips > Some(0)).then_some(value),
    };
    results(&yielded.iter().enumerate().map(after_last_round).collect::<Option<Vec<_>>>()?)
}

fn simplify_condition(ir: &mut Ir, op: Op) -> Option<Fold> {
    let If { set, operands } = If::of(ir, op);
    let new = Formula::from(Applied { map: &set.to_map(), operands }).improved(|old| {
        let can_compose = old.operands().iter().any(|&operand| ir.defined_by(operand, "affine.apply").is_some());
        if can_compose { old.composed(ir) } else { old }.tidied(ir)
    })?;
    let set = ir.make_attr(AttrKind::IntegerSet(set.with_map(&new.map())));
    ir.set_prop(op, "condition", set);
    ir.set_operands(op, &new.operands());
    Some(Fold::InPlace)
}

/// As in MLIR, only the two sets that are written `0 == 0` and `1 == 0` count as known.
fn take_known_branch(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let taken = match If::of(rewriter, op).set.constraints[..] {
        [only]
            if only.is_equality
                && let Some(region @ 0..=1) = rewriter.as_affine_constant(only.expr) =>
        {
            region
        }
        _ => decline!("its condition is neither `0 == 0` nor `1 == 0`"),
    };
    let block = rewriter.entry_block(rewriter.regions(op)[taken as usize]);
    let Some((block, terminator)) = block.and_then(|block| Some((block, rewriter.last_op(block)?))) else {
        rewriter.erase_op(op);
        return Ok(());
    };
    rewriter.inline_block(block, Cursor::Before(op), &[]);
    let yielded = rewriter.operands(terminator).to_vec();
    rewriter.replace_op(op, &yielded);
    rewriter.erase_op(terminator);
    Ok(())
}
