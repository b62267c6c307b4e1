//! Simplifying `scf.while`.

use rustc_hash::FxHashSet;

use super::if_else::branches;
use super::{end_of, only_yields, yielded};
use crate::dialects::arith::{self, IntPredicate};
use crate::dialects::scf::While;
use crate::ir::{Attr, Dialect, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.while")
        .pattern("Use the loop's condition", "The `do` region runs only when the condition is true.", use_condition)
        .pattern(
            "Use the loop's comparison",
            "The `do` region runs only when the comparison holds, so repeating it there has a known outcome.",
            use_comparison,
        )
        .pattern(
            "Forward arguments in order",
            "The condition forwards the loop's own arguments, and in their order the loop is easier to recognise.",
            forward_in_order,
        )
        .pattern(
            "Move a conditional into the body",
            "An `scf.if` on the loop's condition, just before that is tested, runs exactly when the `do` region does.",
            sink_conditional,
        );
}

/// Each value that the condition forwards, with the argument of the `do` region that takes it.
fn forwarded(ir: &Ir, op: Op) -> Vec<(Value, Value)> {
    let While { test, after, .. } = While::of(ir, op);
    ir.group(test, "args").iter().copied().zip(ir.args(after).iter().copied()).collect()
}

/// A loop with the regions of `op`, and other results.
fn rebuild(rewriter: &mut Rewriter, op: Op, results: &[Type]) -> Vec<Value> {
    let [before, after] = [0, 1].map(|side| rewriter.take_region(rewriter.regions(op)[side]));
    let spec = OpSpec::new("scf.while").operands(rewriter.operands(op)).results(results).region(before).region(after);
    let new = rewriter.insert(spec);
    rewriter.note_successor(op, new);
    rewriter.results(new).to_vec()
}

fn use_condition(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (condition, mut copies) = (While::of(rewriter, op).condition, forwarded(rewriter, op));
    copies.retain(|&(value, arg)| value == condition && rewriter.is_used(arg));
    require!(!copies.is_empty(), "its `do` region is not given {} to use", condition);
    let truth = rewriter.insert_value(arith::constant(rewriter, Attr::TRUE));
    copies.into_iter().for_each(|(_, arg)| rewriter.replace_all_uses(arg, truth));
    Ok(())
}

fn use_comparison(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let comparison = rewriter.defined_by(While::of(rewriter, op).condition, "arith.cmpi");
    let comparison = comparison.ok_or("its condition is not an `arith.cmpi`")?;
    let (predicate, mut changed) = (IntPredicate::of(rewriter, comparison), false);
    for (value, arg) in forwarded(rewriter, op) {
        for side in 0..2 {
            let mut operands = rewriter.operands(comparison).to_vec();
            if std::mem::replace(&mut operands[side], arg) != value {
                continue;
            }
            let is_repeat = |&user: &Op| rewriter.is(user, "arith.cmpi") && rewriter.operands(user) == operands;
            for repeat in rewriter.users(arg).filter(is_repeat).collect::<Vec<_>>() {
                let own = IntPredicate::of(rewriter, repeat);
                if own == predicate || own == predicate.negated() {
                    rewriter.replace_with(repeat, arith::constant(rewriter, Attr::bool(own == predicate)));
                    changed = true;
                }
            }
        }
    }
    require!(changed, "its `do` region does not repeat the comparison");
    Ok(())
}

fn forward_in_order(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let While { before, after, test, .. } = While::of(rewriter, op);
    let (args, mut pairs) = (rewriter.args(before).to_vec(), forwarded(rewriter, op));
    let old_order: Vec<Value> = pairs.iter().map(|pair| pair.0).collect();
    require!(old_order != args, "it forwards its arguments in their order already");
    pairs.sort_by_key(|&(value, _)| rewriter.value_position(value));
    let (values, receivers): (Vec<Value>, Vec<Value>) = pairs.into_iter().unzip();
    require!(values == args, "it does not forward each of its arguments once, and nothing else");
    rewriter.set_group(test, "args", &args);
    rewriter.set_args(after, &receivers);
    let results = rebuild(rewriter, op, &rewriter.types_of(&args));
    let results: Vec<Value> = old_order.iter().map(|&arg| results[rewriter.value_position(arg)]).collect();
    rewriter.replace_op(op, &results);
    Ok(())
}

fn sink_conditional(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let While { before, after, test, condition } = While::of(rewriter, op);
    let is_alike = |&it: &Op| rewriter.is(it, "scf.if") && rewriter.operand(it, 0) == condition;
    let conditional =
        rewriter.prev_op(test).filter(is_alike).ok_or("no `scf.if` on its condition comes just before the test")?;
    let [Some(then), otherwise] = branches(rewriter, conditional) else { return Err("it has no body".into()) };
    require!(
        otherwise.is_none_or(|block| only_yields(rewriter, block)),
        "the `else` of its `scf.if` does more than yield"
    );

    // What the branch uses of the first region has to be forwarded to the second.
    let mut seen = FxHashSet::default();
    let used = rewriter.ops(then).flat_map(|op| rewriter.walk_post(op)).flat_map(|op| rewriter.operands(op)).copied();
    let captured: Vec<Value> =
        used.filter(|&it| rewriter.defining_block(it) == Some(before) && seen.insert(it)).collect();
    let pairs = forwarded(rewriter, op);
    for (&value, arg) in captured.iter().zip(rewriter.add_args_like(after, captured.clone())) {
        rewriter.replace_uses_if(value, arg, |ir, slot| {
            ir.ancestors(ir.user(slot)).any(|it| ir.parent_block(it) == Some(then))
        });
    }
    let values = yielded(rewriter, then);
    for (value, arg) in pairs {
        if rewriter.defining_op(value) == Some(conditional) {
            rewriter.replace_all_uses(arg, values[rewriter.value_position(value)]);
        }
    }
    rewriter.erase_op(end_of(rewriter, then));
    rewriter.inline_block(then, Cursor::start_of(rewriter, after), &[]);
    rewriter.replace_op(conditional, &otherwise.map_or(Vec::new(), |block| yielded(rewriter, block)));
    rewriter.set_operands(test, &[rewriter.operands(test), &captured].concat());
    let results = rebuild(rewriter, op, &rewriter.types_of(rewriter.args(after)));
    rewriter.replace_op(op, &results[..results.len() - captured.len()]);
    Ok(())
}
