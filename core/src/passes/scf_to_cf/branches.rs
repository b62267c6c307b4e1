//! The ops that turn directly into blocks.

use crate::dialects::arith::{self, IntPredicate};
use crate::dialects::cf;
use crate::dialects::scf::{For, While, end_of, spill_blocks};
use crate::ir::{Arity, Attr, AttrKind, Block, Ir, NamedAttr, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, decline};

/// The op around `op`, if its regions may have only one block.
pub(super) fn single_block_parent(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent_op(op).filter(|&parent| ir.def(parent).regions.iter().any(|region| region.blocks != Arity::Many))
}

pub(in crate::passes) fn check_room(ir: &Ir, op: Op) -> Attempt {
    match single_block_parent(ir, op) {
        Some(parent) => decline!("it becomes several blocks, and the {} around it allows only one", parent),
        None => Ok(()),
    }
}

pub(super) fn lower_region(rewriter: &mut Rewriter, op: Op) -> Attempt {
    check_room(rewriter, op)?;
    spill_blocks(rewriter, op);
    Ok(())
}

/// Cuts the block before `op`. Gives the first half, which has no terminator yet, and the second.
fn split(rewriter: &mut Rewriter, op: Op) -> (Block, Block) {
    (Cursor::Before(op).position(rewriter).0, rewriter.split_block(op))
}

fn append(rewriter: &mut Rewriter, block: Block, spec: OpSpec) -> Op {
    rewriter.move_cursor(Cursor::EndOf(block)).insert(spec)
}

fn append_value(rewriter: &mut Rewriter, block: Block, spec: OpSpec) -> Value {
    rewriter.move_cursor(Cursor::EndOf(block)).insert_value(spec)
}

/// Ends `block` with `spec`, in place of its terminator.
fn end_with(rewriter: &mut Rewriter, block: Block, spec: OpSpec) {
    let old = end_of(rewriter, block);
    rewriter.move_cursor(Cursor::Before(old)).replace_with(old, spec);
}

/// Puts the block of each region of `op` before `join`, to which it passes what it yields.
fn spill_bodies(rewriter: &mut Rewriter, op: Op, regions: impl Iterator<Item = usize>, join: Block) -> Vec<Block> {
    let bodies: Vec<Block> = regions.filter_map(|region| rewriter.entry_block(rewriter.regions(op)[region])).collect();
    for &body in &bodies {
        rewriter.place_block_before(body, join);
        end_with(rewriter, body, cf::br((join, rewriter.operands(end_of(rewriter, body)))));
    }
    bodies
}

/// LLVM wants what is said of a loop, such as `#llvm.loop_annotation`, on the branch that closes it.
fn loop_annotations(ir: &Ir, op: Op) -> Attr {
    let is_llvm = |entry: &NamedAttr| matches!(ir.attr_kind(entry.value), AttrKind::Opaque(it, _) if ir.text(it.dialect) == "llvm");
    ir.dict_attr(ir.entries(ir.attrs(op)).iter().copied().filter(is_llvm).collect())
}

pub(super) fn lower_for(rewriter: &mut Rewriter, op: Op) -> Attempt {
    check_room(rewriter, op)?;
    let For { lower, upper, step, inits, is_unsigned, body: header, variable, carried } = For::of(rewriter, op);
    let (start, results) = ([&[lower], inits].concat(), carried.to_vec());
    let (head, tail) = split(rewriter, op);
    rewriter.place_block_before(header, tail);
    let (first, terminator) = (Cursor::start_of(rewriter, header).position(rewriter).1, end_of(rewriter, header));
    let body = rewriter.split_block(first.unwrap_or(terminator));

    let next = arith::binary(rewriter, "arith.addi", variable, step);
    let next = rewriter.move_cursor(Cursor::Before(terminator)).insert_value(next);
    let again = cf::br((header, &[&[next], rewriter.operands(terminator)].concat()));
    end_with(rewriter, body, again.attrs(loop_annotations(rewriter, op)));
    append(rewriter, head, cf::br((header, &start)));
    let predicate = if is_unsigned { IntPredicate::Ult } else { IntPredicate::Slt };
    let goes_on = append_value(rewriter, header, arith::cmpi(rewriter, predicate, variable, upper));
    append(rewriter, header, cf::cond_br(goes_on, (body, &[]), (tail, &[])));
    rewriter.replace_op(op, &results);
    Ok(())
}

pub(super) fn lower_while(rewriter: &mut Rewriter, op: Op) -> Attempt {
    check_room(rewriter, op)?;
    let (While { before, after, test, condition }, annotations) =
        (While::of(rewriter, op), loop_annotations(rewriter, op));
    let (forwarded, yield_op) = (rewriter.group(test, "args").to_vec(), end_of(rewriter, after));
    let (head, tail) = split(rewriter, op);
    append(rewriter, head, cf::br((before, rewriter.operands(op))));
    rewriter.place_block_before(before, tail);
    let only_forwards =
        rewriter.first_op(after) == Some(yield_op) && rewriter.operands(yield_op) == rewriter.args(after);
    if only_forwards {
        end_with(rewriter, before, cf::cond_br(condition, (before, &forwarded), (tail, &[])).attrs(annotations));
    } else {
        rewriter.place_block_before(after, tail);
        end_with(rewriter, before, cf::cond_br(condition, (after, &forwarded), (tail, &[])));
        end_with(rewriter, after, cf::br((before, rewriter.operands(yield_op))).attrs(annotations));
    }
    rewriter.replace_op(op, &forwarded);
    Ok(())
}

pub(super) fn lower_if(rewriter: &mut Rewriter, op: Op) -> Attempt {
    check_room(rewriter, op)?;
    let (head, tail) = split(rewriter, op);
    let mut join = tail;
    if !rewriter.results(op).is_empty() {
        join = rewriter.new_block();
        rewriter.place_block_before(join, tail);
        append(rewriter, join, cf::br((tail, &[])));
    }
    let results = rewriter.add_args_like(join, rewriter.results(op).to_vec());
    let bodies = spill_bodies(rewriter, op, 0..2, join);
    let otherwise = bodies.get(1).copied().unwrap_or(join);
    append(rewriter, head, cf::cond_br(rewriter.operand(op, 0), (bodies[0], &[]), (otherwise, &[])));
    rewriter.replace_op(op, &results);
    Ok(())
}

pub(super) fn lower_switch(rewriter: &mut Rewriter, op: Op) -> Attempt {
    check_room(rewriter, op)?;
    let (values, (head, tail)) = (rewriter.ints_prop(op, "cases").to_vec(), split(rewriter, op));
    let results = rewriter.add_args_like(tail, rewriter.results(op).to_vec());
    let bodies = spill_bodies(rewriter, op, (1..=values.len()).chain([0]), tail);
    // MLIR narrows the index to 32 bits, and so sends 2^32 + 1 to case 1.
    let flag = append_value(rewriter, head, arith::cast("arith.index_cast", rewriter.operand(op, 0), Type::I64));
    let cases =
        values.iter().zip(&bodies).map(|(&value, &body)| (rewriter.int_attr(Type::I64, value), (body, &[][..])));
    let switch = cf::switch(rewriter, flag, (bodies[values.len()], &[]), &cases.collect::<Vec<_>>());
    append(rewriter, head, switch);
    rewriter.replace_op(op, &results);
    Ok(())
}
