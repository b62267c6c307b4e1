//! Whether a function's body may stand in the place of a call.

use crate::ir::{Arity, Ir, Op, Trait, limits};
use crate::rewrite::{Attempt, decline, require};

pub(super) fn check(ir: &Ir, call: Op, callee: Op) -> Attempt {
    require!(ir.prop(call, "no_inline").is_none(), "the call is marked `no_inline`");
    require!(ir.prop(callee, "no_inline").is_none(), "the function is marked `no_inline`");
    let host = ir.parent_op(call).and_then(|host| Some((host, ir.inliner_interface(host)?)));
    let (host, around) = host.ok_or("what may stand in the op around the call is not known")?;
    let has_room = ir.def(host).regions.iter().all(|region| region.blocks == Arity::Many);
    require!(has_room || is_straight(ir, callee), "it has several blocks, and the {} around the call allows one", host);
    let contents = ir.walk(callee).split_off(1);
    if let Some(&op) = contents.iter().find(|&&op| ir.inliner_interface(op).is_none()) {
        decline!("it holds {}, which may depend on the function that it is in", op);
    }
    let depth_inside = contents.iter().map(|&op| ir.ancestors(op).take_while(|&it| it != callee).count()).max();
    let depth = ir.ancestors(call).count() + depth_inside.unwrap_or(0);
    require!(depth <= limits::INLINED_DEPTH, "its ops would be nested more than {} levels deep", limits::INLINED_DEPTH);
    contents.iter().try_for_each(|&op| {
        (around.admits)(ir, op, call)?;
        ir.inliner_interface(op).map_or(Ok(()), |interface| (interface.may_move)(ir, op, call))
    })
}

/// Whether the function is one block that returns.
pub(super) fn is_straight(ir: &Ir, function: Op) -> bool {
    let end = ir.only_block(ir.regions(function)[0]).and_then(|block| ir.last_op(block));
    end.is_some_and(|end| ir.has_trait(end, Trait::ReturnLike))
}
