//! Unwrapping `scf.execute_region` and `scf.index_switch`.

use super::{end_of, replace_with_block};
use crate::dialects::cf;
use crate::ir::{Block, Dialect, Op, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.execute_region")
        .pattern("Unwrap a region", "Its one block runs once, and can stand in its place.", unwrap_block)
        .pattern(
            "Unwrap a region's blocks",
            "The op around it allows several blocks, so jumps can lead into its blocks and out of them.",
            unwrap_blocks,
        );
    d.extend("scf.index_switch").pattern(
        "Take a constant case",
        "The index is a constant, so one region always runs.",
        take_constant,
    );
}

/// Replaces an `scf.execute_region` with its blocks, a jump to them, and jumps from them to what follows it.
pub fn spill_blocks(rewriter: &mut Rewriter, op: Op) {
    let (blocks, (head, _)): (Vec<Block>, _) =
        (rewriter.blocks(rewriter.regions(op)[0]).collect(), Cursor::Before(op).position(rewriter));
    let tail = rewriter.split_block(op);
    let results = rewriter.add_args_like(tail, rewriter.results(op).to_vec());
    rewriter.move_cursor(Cursor::EndOf(head)).insert(cf::br((blocks[0], &[])));
    for block in blocks {
        rewriter.place_block_before(block, tail);
        let end = end_of(rewriter, block);
        if rewriter.is(end, "scf.yield") {
            let values: Vec<Value> = rewriter.operands(end).to_vec();
            (rewriter.cursor, rewriter.loc) = (Cursor::Before(end), rewriter.loc(end));
            rewriter.replace_with(end, cf::br((tail, &values)));
        }
    }
    rewriter.replace_op(op, &results);
}

fn unwrap_block(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(rewriter.prop(op, "no_inline").is_none(), "it is marked `no_inline`");
    let block = rewriter.only_block(rewriter.regions(op)[0]).ok_or("it has several blocks")?;
    require!(rewriter.is(end_of(rewriter, block), "scf.yield"), "its block does not end with `scf.yield`");
    replace_with_block(rewriter, op, block, &[]);
    Ok(())
}

fn unwrap_blocks(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(rewriter.prop(op, "no_inline").is_none(), "it is marked `no_inline`");
    let has_room = |parent| rewriter.function_type_of(parent).is_some() || rewriter.is(parent, "scf.execute_region");
    require!(rewriter.parent_op(op).is_some_and(has_room), "it is not directly in a function or another such region");
    spill_blocks(rewriter, op);
    Ok(())
}

fn take_constant(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let index = rewriter.constant_int(rewriter.operand(op, 0)).ok_or("its index is not a constant")?;
    let case = rewriter.ints_prop(op, "cases").iter().position(|&case| case == index);
    let block = rewriter.entry_block(rewriter.regions(op)[case.map_or(0, |case| case + 1)]).ok_or("it has no body")?;
    replace_with_block(rewriter, op, block, &[]);
    Ok(())
}
