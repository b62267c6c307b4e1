//! Simplifying one `scf.if`.

use super::{end_of, only_yields, replace_with_block, yielded};
use crate::dialects::scf::if_op;
use crate::dialects::{arith, cf};
use crate::ir::{Attr, Block, Dialect, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Event, Fold, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.if")
        .fold(
            "Swap the branches",
            "Testing `not c` is testing `c` with the branches exchanged.",
            "a condition that is `arith.xori` with `true`, and an `else` branch",
            swap_branches,
        )
        .pattern(
            "Use a condition's outcome",
            "The condition is `true` inside the first branch and `false` inside the second.",
            use_outcome,
        )
        .pattern(
            "Select instead of branching",
            "Both branches yield values from outside, and `arith.select` can choose between those.",
            select_results,
        )
        .pattern("Drop an empty `else`", "The branch does nothing.", drop_empty_else)
        .pattern("Take a constant branch", "The condition is a constant, so one branch always runs.", take_constant)
        .pattern(
            "Yield the condition",
            "One branch yields `true` and the other `false`, so the result is the condition or its negation.",
            yield_condition,
        );
}

/// The block of each branch. The second may be missing.
pub(super) fn branches(ir: &Ir, op: Op) -> [Option<Block>; 2] {
    [0, 1].map(|side| ir.entry_block(ir.regions(op)[side]))
}

/// `c`, if `value` is `xori c, true`.
pub(super) fn negated(ir: &Ir, value: Value) -> Option<Value> {
    let xor = ir.defined_by(value, "arith.xori")?;
    (ir.constant(ir.operand(xor, 1)) == Some(Attr::TRUE)).then(|| ir.operand(xor, 0))
}

/// For each result, what the two branches yield.
fn yielded_pairs(ir: &Ir, op: Op) -> Vec<(Value, Value)> {
    let [then, otherwise] = branches(ir, op).map(|block| block.map_or(Vec::new(), |block| yielded(ir, block)));
    then.into_iter().zip(otherwise).collect()
}

fn swap_branches(ir: &mut Ir, op: Op) -> Option<Fold> {
    let ([then, otherwise], condition) = (branches(ir, op), negated(ir, ir.operand(op, 0))?);
    for (block, side) in [(otherwise?, 0), (then?, 1)] {
        ir.place_block(block, ir.regions(op)[side], None);
    }
    ir.set_operand(op, 0, condition);
    Some(Fold::InPlace)
}

fn use_outcome(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let condition = rewriter.operand(op, 0);
    require!(rewriter.constant(condition).is_none(), "its condition is a constant already");
    let truth = |ir: &Ir, user| {
        let inside = ir.ancestors(user).find(|&ancestor| ir.parent_op(ancestor) == Some(op))?;
        Some(ir.parent_region(inside) == Some(ir.regions(op)[0]))
    };
    let uses = rewriter.uses_including(condition, rewriter.descendants(op));
    require!(cf::substitute_truth(rewriter, uses, truth), "neither branch uses {}", condition);
    Ok(())
}

fn select_results(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (condition, pairs, blocks) = (rewriter.operand(op, 0), yielded_pairs(rewriter, op), branches(rewriter, op));
    let is_inside = |&(a, b): &(Value, Value)| rewriter.is_defined_inside(a, op) || rewriter.is_defined_inside(b, op);
    let stays: Vec<bool> = pairs.iter().map(is_inside).collect();
    require!(stays.contains(&false), "it has no result for which both branches yield a value from outside");
    let staying: (Vec<Value>, Vec<Value>) = pairs.iter().copied().filter(is_inside).unzip();
    let regions = [0, 1].map(|side| rewriter.take_region(rewriter.regions(op)[side]));
    let narrowed = rewriter.insert(if_op(condition, &rewriter.types_of(&staying.0), regions));
    rewriter.note_successor(op, narrowed);
    rewriter.cursor = Cursor::Before(narrowed);
    let mut own_results = rewriter.results(narrowed).to_vec().into_iter();
    let result = |((a, b), stays): ((Value, Value), bool)| match stays {
        true => own_results.next(),
        false if a == b => Some(a),
        false => Some(rewriter.insert_value(arith::select(rewriter, condition, a, b))),
    };
    let results: Vec<Value> = pairs.into_iter().zip(stays).filter_map(result).collect();
    for (block, values) in blocks.into_iter().flatten().zip([staying.0, staying.1]) {
        rewriter.set_operands(end_of(rewriter, block), &values);
    }
    rewriter.replace_op(op, &results);
    Ok(())
}

/// It serves `affine.if` too.
pub fn drop_empty_else(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let otherwise = branches(rewriter, op)[1].ok_or("it has no `else`")?;
    require!(rewriter.results(op).is_empty(), "its `else` yields results");
    require!(only_yields(rewriter, otherwise), "its `else` is not empty");
    rewriter.erase_block(otherwise);
    rewriter.announce(Event::Modified(op));
    Ok(())
}

fn take_constant(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let truth = rewriter.constant_int(rewriter.operand(op, 0)).ok_or("its condition is not a constant")?;
    match branches(rewriter, op)[usize::from(truth == 0)] {
        Some(block) => replace_with_block(rewriter, op, block, &[]),
        None => rewriter.erase_op(op),
    }
    Ok(())
}

fn yield_condition(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (condition, mut changed) = (rewriter.operand(op, 0), false);
    for (result, (a, b)) in rewriter.results(op).to_vec().into_iter().zip(yielded_pairs(rewriter, op)) {
        let replacement = match (rewriter.constant(a), rewriter.constant(b)) {
            _ if !rewriter.is_used(result) => continue,
            (Some(Attr::TRUE), Some(Attr::FALSE)) => condition,
            (Some(Attr::FALSE), Some(Attr::TRUE)) => {
                let all_set = rewriter.insert_value(arith::constant_int(rewriter, Type::I1, 1));
                rewriter.insert_value(arith::binary(rewriter, "arith.xori", condition, all_set))
            }
            _ => continue,
        };
        rewriter.replace_all_uses(result, replacement);
        changed = true;
    }
    require!(changed, "no result in use is `true` in one branch and `false` in the other");
    Ok(())
}
