//! Making one `scf.if` of two.

use super::if_else::{branches, negated};
use super::{end_of, only_yields, yielded};
use crate::dialects::arith;
use crate::dialects::scf::if_op;
use crate::ir::{Block, Dialect, Ir, Op, Region, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.if")
        .pattern(
            "Merge neighbouring conditionals",
            "The one before it tests the same condition or its negation, so their branches run together.",
            merge_neighbours,
        )
        .pattern(
            "Merge nested conditionals",
            "The outer `scf.if` holds only the inner one, so one `scf.if` on the `and` of both conditions does the same.",
            merge_nested,
        );
}

fn merge_neighbours(rewriter: &mut Rewriter, second: Op) -> Attempt {
    let first = rewriter.prev_op(second).filter(|&op| rewriter.is(op, "scf.if"));
    let first = first.ok_or("the op before it is not an `scf.if`")?;
    let (condition, other) = (rewriter.operand(first, 0), rewriter.operand(second, 0));
    let mut additions = branches(rewriter, second);
    if condition != other {
        let is_opposite = negated(rewriter, other) == Some(condition) || negated(rewriter, condition) == Some(other);
        require!(is_opposite, "the `scf.if` before it tests {}, which says nothing of {}", condition, other);
        additions.reverse();
    }
    let earlier_results = rewriter.results(first).to_vec();
    let types = rewriter.types_of(&[&earlier_results, rewriter.results(second)].concat());
    let regions = [0, 1].map(|side| rewriter.take_region(rewriter.regions(first)[side]));
    let merged = rewriter.insert(if_op(condition, &types, regions));
    for (region, addition) in regions.into_iter().zip(additions) {
        addition.into_iter().for_each(|addition| append_branch(rewriter, region, addition, &earlier_results));
    }
    let results = rewriter.results(merged).to_vec();
    let (for_first, for_second) = results.split_at(earlier_results.len());
    rewriter.note_successor(first, merged);
    rewriter.replace_op(first, for_first);
    rewriter.replace_op(second, for_second);
    Ok(())
}

/// Continues `region` with `addition`, in which `results` stand for what the region has yielded so far.
fn append_branch(rewriter: &mut Rewriter, region: Region, addition: Block, results: &[Value]) {
    let Some(block) = rewriter.entry_block(region) else { return rewriter.place_block(addition, region, None) };
    let earlier = yielded(rewriter, block);
    let is_in_addition = |ir: &Ir, slot| ir.ancestors(ir.user(slot)).any(|op| ir.parent_block(op) == Some(addition));
    for (&result, &value) in results.iter().zip(&earlier) {
        rewriter.replace_uses_if(result, value, is_in_addition);
    }
    let (old_end, new_end) = (end_of(rewriter, block), end_of(rewriter, addition));
    rewriter.inline_block(addition, Cursor::EndOf(block), &[]);
    rewriter.set_operands(new_end, &[&earlier, rewriter.operands(new_end)].concat());
    rewriter.erase_op(old_end);
}

fn merge_nested(rewriter: &mut Rewriter, outer: Op) -> Attempt {
    let [Some(then), otherwise] = branches(rewriter, outer) else { return Err("it has no body".into()) };
    let is_alone = |&op: &Op| rewriter.is(op, "scf.if") && rewriter.next_op(op) == rewriter.last_op(then);
    let inner = rewriter.first_op(then).filter(is_alone).ok_or("its first branch is not one `scf.if` alone")?;
    let [Some(body), inner_otherwise] = branches(rewriter, inner) else { return Err("it has no body".into()) };
    let are_idle = [otherwise, inner_otherwise].into_iter().flatten().all(|block| only_yields(rewriter, block));
    require!(are_idle, "an `else` branch does more than yield");

    let [fallbacks, inner_fallbacks] =
        [otherwise, inner_otherwise].map(|block| block.map_or(Vec::new(), |block| yielded(rewriter, block)));
    let (mut values, inner_values, mut selected) = (yielded(rewriter, then), yielded(rewriter, body), Vec::new());
    for (lane, value) in values.iter_mut().enumerate() {
        if rewriter.defining_op(*value) != Some(inner) {
            selected.push(lane);
            continue;
        }
        let position = rewriter.value_position(*value);
        let (own, inners) = (fallbacks[lane], inner_fallbacks[position]);
        require!(own == inners, "the two `else` branches yield different values, {} and {}", own, inners);
        *value = inner_values[position];
    }

    let condition = rewriter.operand(outer, 0);
    let both = rewriter.insert_value(arith::binary(rewriter, "arith.andi", condition, rewriter.operand(inner, 0)));
    let kept_else =
        if fallbacks.is_empty() { rewriter.new_region() } else { rewriter.take_region(rewriter.regions(outer)[1]) };
    let regions = [rewriter.take_region(rewriter.regions(inner)[0]), kept_else];
    let merged = rewriter.insert(if_op(both, &rewriter.types_of(&values), regions));
    let mut results = rewriter.results(merged).to_vec();
    rewriter.cursor = Cursor::Before(merged);
    for lane in selected {
        results[lane] = rewriter.insert_value(arith::select(rewriter, condition, values[lane], fallbacks[lane]));
    }
    rewriter.set_operands(end_of(rewriter, body), &values);
    rewriter.note_successor(outer, merged);
    rewriter.replace_op(outer, &results);
    Ok(())
}
