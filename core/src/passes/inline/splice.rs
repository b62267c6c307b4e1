//! Puts a function's body in the place of a call.

use super::legality::is_straight;
use crate::dialects::cf;
use crate::ir::{Attr, Block, Ir, Loc, Location, Mapping, Op, Trait, limits};
use crate::rewrite::{Cursor, Rewriter};

/// Gives the ops that took the call's place. With `is_last_use` they are the function's own, which is erased.
pub(super) fn splice(rewriter: &mut Rewriter, call: Op, callee: Op, is_last_use: bool) -> Vec<Op> {
    let (is_straight, mut region) = (is_straight(rewriter, callee), rewriter.regions(callee)[0]);
    if is_last_use {
        rewriter.rename_for_move(region, call);
    } else {
        region = rewriter.clone_region(region, &mut Mapping::default());
    }
    let blocks: Vec<Block> = rewriter.blocks(region).collect();
    let mut ops: Vec<Op> = blocks.iter().flat_map(|&block| rewriter.ops(block)).collect();
    for op in ops.iter().flat_map(|&op| rewriter.walk(op)).collect::<Vec<_>>() {
        let loc = call_site(rewriter, rewriter.loc(op), rewriter.loc(call));
        rewriter.set_loc(op, loc);
    }
    let returns: Vec<Op> = ops.extract_if(.., |op| rewriter.has_trait(*op, Trait::ReturnLike)).collect();
    let (arguments, (head, _)) = (rewriter.call_arguments(call).to_vec(), Cursor::Before(call).position(rewriter));
    let results = if is_straight {
        rewriter.inline_block(blocks[0], Cursor::Before(call), &arguments);
        let results = rewriter.operands(returns[0]).to_vec();
        rewriter.erase_op(returns[0]);
        results
    } else {
        let tail = rewriter.split_block(call);
        blocks.iter().for_each(|&block| rewriter.place_block_before(block, tail));
        for op in returns {
            (rewriter.cursor, rewriter.loc) = (Cursor::Before(op), rewriter.loc(op));
            rewriter.replace_with(op, cf::br((tail, rewriter.operands(op))));
        }
        rewriter.inline_block(blocks[0], Cursor::EndOf(head), &arguments);
        rewriter.add_args_like(tail, rewriter.results(call).to_vec())
    };
    rewriter.replace_op(call, &results);
    for &op in &ops {
        if let Some(interface) = rewriter.inliner_interface(op) {
            (interface.process_inlined)(rewriter, op);
        }
    }
    if is_last_use {
        rewriter.erase_op(callee);
    }
    ops
}

/// The location of an inlined op. A very long chain of calls keeps its innermost links.
fn call_site(ir: &Ir, own: Loc, call: Loc) -> Loc {
    let [callee, caller] =
        [own, call].map(|loc| loc.attr.unwrap_or_else(|| ir.location_attr(Location::Input(loc.offset))));
    let inner = |&attr: &Attr| {
        if let Some(Location::CallSite { callee, .. }) = ir.as_location(attr) { Some(*callee) } else { None }
    };
    let is_full =
        [callee, caller].into_iter().any(|it| std::iter::successors(Some(it), inner).nth(limits::CALL_SITES).is_some());
    if is_full { own } else { Loc { attr: Some(ir.location_attr(Location::CallSite { callee, caller })), ..own } }
}
