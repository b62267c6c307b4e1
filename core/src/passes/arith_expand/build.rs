//! What the expansions share.

use crate::ir::{FloatKind, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Rewriter, require};

/// Replaces `op` with the value that `expand` builds from [`constants`] and other ops.
pub(super) fn expand_with_constants(
    rewriter: &mut Rewriter,
    op: Op,
    expand: fn(&mut Rewriter, Op) -> Value,
) -> Attempt {
    let ty = rewriter.result_type(op);
    let has_constants = rewriter.element_type(ty).is_none() || rewriter.has_static_shape(ty);
    require!(has_constants, "that takes constants, and {} has no static shape", ty);
    expand_by(rewriter, op, expand)
}

/// Replaces `op` with the value that `expand` builds.
pub(super) fn expand_by(rewriter: &mut Rewriter, op: Op, expand: fn(&mut Rewriter, Op) -> Value) -> Attempt {
    let value = expand(rewriter, op);
    rewriter.replace_op(op, &[value]);
    Ok(())
}

pub(super) fn format_of(ir: &Ir, value: Value) -> Option<FloatKind> {
    ir.float_kind(ir.element_or_self(ir.type_of(value)))
}

/// Constants in the shape of the result of `op`, with `element` for their type.
pub(super) fn constants<const N: usize>(
    rewriter: &mut Rewriter,
    op: Op,
    element: Type,
    numbers: [i64; N],
) -> [Value; N] {
    let ty = rewriter.with_element(rewriter.result_type(op), element);
    numbers.map(|number| rewriter.literal(rewriter.splat_attr(ty, rewriter.int_attr(element, number))))
}
