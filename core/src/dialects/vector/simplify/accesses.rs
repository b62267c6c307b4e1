//! Masked and indexed accesses whose masks or indices are known.

use super::masks::uniform;
use crate::dialects::arith::simplify::Patterns;
use crate::dialects::vector::types::*;
use crate::dialects::vector::{build, can_load, has_unit_stride, mask_around};
use crate::ir::{Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) const PATTERNS: Patterns = &[
    (
        "maskedload maskedstore expandload compressstore gather scatter",
        "Drop an access with an empty mask",
        "The mask selects no element, so no memory is touched.",
        drop_access,
    ),
    (
        "maskedload maskedstore expandload compressstore",
        "Drop a full mask",
        "The mask selects every element, as a plain load or store does.",
        drop_mask,
    ),
    (
        "gather scatter",
        "Access neighbouring elements",
        "The indices are 0, 1, 2 and so on, so the elements lie next to each other.",
        make_contiguous,
    ),
];

/// What the op stores, or what it gives where its mask is not set.
fn last_operand(ir: &Ir, op: Op) -> Value {
    ir.operand(op, ir.operands(op).len() - 1)
}

fn reads(ir: &Ir, op: Op) -> bool {
    ir.def(op).operands.iter().any(|group| group.name == "pass_thru")
}

fn replace_access(rw: &mut Rewriter, op: Op, spec: OpSpec) -> Attempt {
    rw.replace_with(op, spec.prop("alignment", rw.prop(op, "alignment")));
    Ok(())
}

fn drop_access(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(uniform(rw, rw.get(op, "mask")) == Some(false), "its mask is not known to be empty");
    require!(mask_around(rw, op).is_none(), "it stands in a `vector.mask`");
    let unchanged = if reads(rw, op) { last_operand(rw, op) } else { rw.get(op, "base") };
    rw.replace_op(op, &[unchanged][..rw.results(op).len()]);
    Ok(())
}

fn drop_mask(rw: &mut Rewriter, op: Op) -> Attempt {
    let (base, indices, value) = (rw.get(op, "base"), rw.group(op, "indices"), last_operand(rw, op));
    let ty = rw.type_of(value);
    require!(uniform(rw, rw.get(op, "mask")) == Some(true), "its mask is not known to be all set");
    let keeps_rows = shape(rw, ty).len() == 1 || rw.op_name(op).starts_with("vector.masked");
    require!(keeps_rows && can_load(rw, rw.type_of(base), ty), "a plain access would not find the same elements");
    let spec = if reads(rw, op) { build::load(base, indices, ty) } else { build::store(value, base, indices) };
    replace_access(rw, op, spec)
}

fn counts_up(ir: &Ir, indices: Value) -> bool {
    let (ty, dense) = (ir.type_of(indices), ir.constant(indices).and_then(|it| ir.as_dense(it)));
    let is_listed = dense.is_some_and(|dense| {
        let count = dense.data().count() as i64;
        count == lane_count(ir, ty) && dense.stored(ir).map(|index| ir.as_int(index)).eq((0..count).map(Some))
    });
    shape(ir, ty).len() == 1 && !is_scalable(ir, ty) && (is_listed || ir.defined_by(indices, "vector.step").is_some())
}

fn make_contiguous(rw: &mut Rewriter, op: Op) -> Attempt {
    let (base, offsets, mask, value) =
        (rw.get(op, "base"), rw.group(op, "offsets"), rw.get(op, "mask"), last_operand(rw, op));
    require!(counts_up(rw, rw.get(op, "indices")), "its indices are not known to count up from 0");
    require!(has_unit_stride(rw, rw.type_of(base)), "its base is not a memref whose last stride is 1");
    require!(mask_around(rw, op).is_none(), "it stands in a `vector.mask`");
    let spec = match reads(rw, op) {
        true => build::masked_load(rw, base, offsets, mask, value),
        false => build::masked_store(base, offsets, mask, value),
    };
    replace_access(rw, op, spec)
}
