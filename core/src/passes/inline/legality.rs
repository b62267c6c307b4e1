//! Whether a function's body may stand in the place of a call.

use crate::dialects::affine;
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::func::RETURN;
use crate::ir::{Arity, Ir, Op, Trait, ValueDef, dialect_of, limits};
use crate::rewrite::{Attempt, decline, require};

/// The dialects whose ops mean the same wherever they stand.
const MOVABLE: [&str; 11] =
    ["affine", "arith", "bufferization", "cf", "func", "linalg", "math", "memref", "scf", "tensor", "ub"];

pub(super) fn check(ir: &Ir, call: Op, callee: Op) -> Attempt {
    require!(ir.prop(call, "no_inline").is_none(), "the call is marked `no_inline`");
    require!(ir.prop(callee, "no_inline").is_none(), "the function is marked `no_inline`");
    let host = ir.parent_op(call).filter(|&host| is_movable(ir, host));
    let host = host.ok_or("what may stand in the op around the call is not known")?;
    let has_room = ir.def(host).regions.iter().all(|region| region.blocks == Arity::Many);
    require!(has_room || is_straight(ir, callee), "it has several blocks, and the {} around the call allows one", host);
    let contents = ir.walk(callee).split_off(1);
    if let Some(&op) = contents.iter().find(|&&op| !is_movable(ir, op)) {
        decline!("it holds {}, which may depend on the function that it is in", op);
    }
    let depth_inside = contents.iter().map(|&op| ir.ancestors(op).take_while(|&it| it != callee).count()).max();
    let depth = ir.ancestors(call).count() + depth_inside.unwrap_or(0);
    require!(depth <= limits::INLINED_DEPTH, "its ops would be nested more than {} levels deep", limits::INLINED_DEPTH);
    if dialect_of(ir.op_name(host)) == "affine" {
        return contents.iter().try_for_each(|&op| check_affine(ir, op, call));
    }
    let is_affine = |&op: &Op| dialect_of(ir.op_name(op)) == "affine";
    let is_scope = ir.has_trait(host, Trait::AffineScope);
    require!(is_scope || !contents.iter().any(is_affine), "its affine ops would lose their symbols inside {}", host);
    Ok(())
}

/// Whether the function is one block that returns.
pub(super) fn is_straight(ir: &Ir, function: Op) -> bool {
    ir.only_block(ir.regions(function)[0]).and_then(|block| ir.last_op(block)).is_some_and(|end| ir.is(end, RETURN))
}

fn is_movable(ir: &Ir, op: Op) -> bool {
    ir.def(op).is_registered() && MOVABLE.contains(&dialect_of(ir.op_name(op))) || ir.is(op, UNREALIZED_CAST)
}

/// Inside an affine loop, all access to memory is to be affine, and its subscripts have to stay dimensions and symbols.
fn check_affine(ir: &Ir, op: Op, call: Op) -> Attempt {
    if !affine::has_map_of_roles(ir, op) {
        let is_harmless = ir.is_effect_free(op) && !ir.has_effects_of_regions(op);
        require!(is_harmless, "the call is in an affine op, where its {} would hinder analysis", op);
        return Ok(());
    }
    let actual = |value| match ir.value_def(value) {
        ValueDef::Argument(_, position) => ir.operands(call).get(position as usize).copied(),
        ValueDef::Result(..) => ir.constant(value).map(|_| value),
    };
    require!(affine::can_take(ir, op, actual), "the operands of its {} would not be affine at the call", op);
    Ok(())
}
