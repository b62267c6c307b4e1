//! Simplifying assertions and branches.

use rustc_hash::FxHashSet;

use super::{br, cond_br};
use crate::dialects::arith;
use crate::ir::{Attr, Block, Dialect, Ir, Op, Use, Value};
use crate::rewrite::{Attempt, Cursor, Pattern, Rewriter, decline, require};

pub(super) const SKIP_FORWARDING_BLOCKS: Pattern = Pattern::new(
    "Skip a forwarding block",
    "The target block only branches on, so this branch can go straight to where that one leads.",
    skip_forwarding_blocks,
);

pub(super) fn define(d: &mut Dialect) {
    d.extend("cf.assert").pattern("Drop a true assertion", "The condition is always true.", drop_true_assertion);
    d.extend("cf.br")
        .pattern("Join two blocks", "Only this jump leads to its target, so the two blocks are one.", join_blocks)
        .patterns(&[SKIP_FORWARDING_BLOCKS]);
    d.extend("cf.cond_br")
        .pattern("Take a constant branch", "The condition is a constant, so one way is always taken.", take_constant)
        .patterns(&[SKIP_FORWARDING_BLOCKS])
        .pattern(
            "Unite two ways",
            "Both ways lead to one block, so the condition at most selects what is passed to it.",
            unite_ways,
        )
        .pattern(
            "Take a decided branch",
            "The only way into this block has already tested the same condition.",
            take_decided,
        )
        .pattern(
            "Use a branch's outcome",
            "In a block that only one way of the branch leads to, the condition is known.",
            use_outcome,
        )
        .pattern(
            "Avoid an unreachable block",
            "One way leads to `ub.unreachable`, so a valid run takes the other.",
            avoid_unreachable,
        );
}

/// A successor, with the values that are passed to it.
pub(super) type Jump = (Block, Vec<Value>);

pub(super) fn jump(ir: &Ir, op: Op, successor: usize) -> Jump {
    (ir.successors(op)[successor], ir.successor_operands(op, successor).unwrap_or_default().to_vec())
}

/// Replaces the branch with a jump to one of its successors.
pub(super) fn take(rewriter: &mut Rewriter, op: Op, successor: usize) -> Attempt {
    let (block, operands) = jump(rewriter, op, successor);
    rewriter.replace_with(op, br((block, &operands)));
    Ok(())
}

/// The branch, and its successor, that is the one way to the block of `op`, if it is of the same kind and tests the same.
pub(super) fn deciding_edge(ir: &Ir, op: Op) -> Attempt<(Op, usize)> {
    let edge = ir.parent_block(op).and_then(|block| ir.only_edge_into(block));
    let edge = edge.ok_or("not exactly one branch leads to its block")?;
    let (earlier, tested) = (ir.edge_source(edge), ir.operand(op, 0));
    let is_alike = ir.op_kind(earlier) == ir.op_kind(op) && ir.operand(earlier, 0) == tested;
    require!(is_alike, "the branch that leads to its block is not a {} on {}", op, tested);
    Ok((earlier, ir.edge_position(edge)))
}

/// Puts a constant for those `uses` of a condition whose `truth` is known from the place of their user.
/// Tells whether it did anywhere.
pub fn substitute_truth(rewriter: &mut Rewriter, uses: Vec<Use>, truth: impl Fn(&Ir, Op) -> Option<bool>) -> bool {
    let known = uses.into_iter().filter_map(|slot| Some((slot, truth(rewriter, rewriter.user(slot))?)));
    let (known, mut constants): (Vec<(Use, bool)>, _) = (known.collect(), [None; 2]);
    for &(slot, truth) in &known {
        let make = || rewriter.insert_value(arith::constant(rewriter, Attr::bool(truth)));
        let constant = *constants[usize::from(truth)].get_or_insert_with(make);
        rewriter.set_use(slot, constant);
    }
    !known.is_empty()
}

fn drop_true_assertion(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let condition = rewriter.operand(op, 0);
    require!(rewriter.constant(condition) == Some(Attr::TRUE), "{} is not the constant `true`", condition);
    rewriter.erase_op(op);
    Ok(())
}

fn join_blocks(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (target, operands) = jump(rewriter, op, 0);
    let own = rewriter.parent_block(op).filter(|&own| own != target).ok_or("it jumps to its own block")?;
    require!(rewriter.only_edge_into(target).is_some(), "other branches lead to {} too", target);
    let is_circular = operands.iter().any(|&operand| rewriter.defining_block(operand) == Some(target));
    require!(!is_circular, "it passes {} a value of that block", target);
    rewriter.erase_op(op);
    rewriter.inline_block(target, Cursor::EndOf(own), &operands);
    Ok(())
}

fn skip_forwarding_blocks(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let mut jumps: Vec<Jump> = (0..rewriter.successors(op).len()).map(|it| jump(rewriter, op, it)).collect();
    let outcomes: Vec<Attempt> = jumps.iter_mut().map(|jump| forward(rewriter, jump)).collect();
    outcomes.into_iter().reduce(Attempt::or).unwrap_or(Ok(()))?;
    let target = |position: usize| (jumps[position].0, &jumps[position].1[..]);
    let spec = match rewriter.op_name(op) {
        "cf.br" => br(target(0)),
        "cf.cond_br" => cond_br(rewriter.operand(op, 0), target(0), target(1))
            .prop("branch_weights", rewriter.prop(op, "branch_weights")),
        _ => {
            let cases: Vec<_> =
                super::case_values(rewriter, op).into_iter().zip((1..jumps.len()).map(target)).collect();
            super::switch(rewriter, rewriter.operand(op, 0), target(0), &cases)
        }
    };
    rewriter.replace_with(op, spec);
    Ok(())
}

/// Takes `jump` past each block that does nothing but jump on.
fn forward(ir: &Ir, (block, operands): &mut Jump) -> Attempt {
    let mut next = Some(onward_jump(ir, *block)?);
    let follow = |&block: &Block| ir.last_op(block).filter(|&op| ir.is(op, "cf.br")).map(|op| ir.successors(op)[0]);
    let mut seen = FxHashSet::default();
    let has_end = std::iter::successors(Some(*block), follow).all(|block| seen.insert(block));
    require!(has_end, "the jumps from {} go round in a circle", *block);
    while let Some(onward) = next {
        let passed = |&value: &Value| match ir.defining_block(value) == Some(*block) {
            true => operands[ir.value_position(value)],
            false => value,
        };
        *operands = ir.operands(onward).iter().map(passed).collect();
        *block = ir.successors(onward)[0];
        next = onward_jump(ir, *block).ok();
    }
    Ok(())
}

/// The `cf.br` that is all there is to `block`.
fn onward_jump(ir: &Ir, block: Block) -> Attempt<Op> {
    let onward =
        ir.first_op(block).filter(|&op| ir.is(op, "cf.br")).ok_or("no block that it leads to only jumps on")?;
    match ir.args(block).iter().find(|&&arg| ir.users(arg).any(|user| user != onward)) {
        Some(&arg) => decline!("later blocks use {}, which {} defines", arg, block),
        None => Ok(onward),
    }
}

fn take_constant(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let truth = rewriter.constant_int(rewriter.operand(op, 0)).ok_or("its condition is not a constant")?;
    take(rewriter, op, usize::from(truth == 0))
}

fn unite_ways(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ((block, if_true), (other, if_false)) = (jump(rewriter, op, 0), jump(rewriter, op, 1));
    require!(block == other, "it leads to two blocks, {} and {}", block, other);
    let is_only_source = || rewriter.edges_into(block).all(|edge| rewriter.edge_source(edge) == op);
    require!(
        if_true == if_false || is_only_source(),
        "it passes different values, and other branches lead to {} too",
        block
    );
    let condition = rewriter.operand(op, 0);
    let select = |(a, b)| if a == b { a } else { rewriter.insert_value(arith::select(rewriter, condition, a, b)) };
    let operands: Vec<Value> = if_true.into_iter().zip(if_false).map(select).collect();
    rewriter.replace_with(op, br((block, &operands)));
    Ok(())
}

fn take_decided(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (_, way) = deciding_edge(rewriter, op)?;
    take(rewriter, op, way)
}

fn use_outcome(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (condition, mut changed) = (rewriter.operand(op, 0), false);
    for (way, truth) in [true, false].into_iter().enumerate() {
        let block = rewriter.successors(op)[way];
        // A block that is its own only predecessor would use the constant before it is made.
        if rewriter.only_edge_into(block).is_some() && rewriter.parent_block(op) != Some(block) {
            let uses = rewriter.uses_including(condition, rewriter.ops(block));
            changed |= substitute_truth(rewriter, uses, |ir, user| (ir.parent_block(user)? == block).then_some(truth));
        }
    }
    require!(changed, "no block that only one of its ways leads to uses {}", condition);
    Ok(())
}

fn avoid_unreachable(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let is_unreachable = |&block: &Block| rewriter.first_op(block).is_some_and(|it| rewriter.is(it, "ub.unreachable"));
    let way = rewriter.successors(op).iter().position(is_unreachable).ok_or("neither way leads to `ub.unreachable`")?;
    take(rewriter, op, 1 - way)
}
