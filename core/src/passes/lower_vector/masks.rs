//! Making masks with comparisons, and taking transfers and gathers out of a `vector.mask`.

use super::{Table, assemble, fill, fixed_sizes, leave_mask, outer_sizes, positions, replace, spread};
use crate::dialects::arith::IntPredicate;
use crate::dialects::vector::{Transfer, build, dims, is_scalable, lane_count, masked_op, part_type};
use crate::ir::{Attr, Op, OpSpec, Type, Value};
use crate::passes::{OptionKind, OptionValue, Options, PassOption};
use crate::rewrite::{Attempt, Cursor, Pattern, PatternFn, Rewriter, require};

pub const NARROW_INDICES: PassOption = PassOption {
    name: "force-32bit-vector-indices",
    summary: "Compute masks with 32-bit indices, of which a register holds twice as many.",
    kind: OptionKind::Flag(false),
};

#[rustfmt::skip]
pub const UNMASK: Table = &[(&["vector.mask"], Pattern::new(
    "Hand the mask to the op",
    "A transfer and a gather take a mask as an operand, so they need no `vector.mask` around them.",
    unmask,
))];

pub(super) fn makers(options: &Options) -> Table {
    const fn compare(apply: PatternFn) -> (&'static [&'static str], Pattern) {
        let explanation =
            "An element is set if its index is below the size, and a row that lies outside the box is empty.";
        (&["vector.create_mask"], Pattern::new("Compare with the indices", explanation, apply))
    }
    const CONSTANT: (&[&str], Pattern) = (
        &["vector.constant_mask", "vector.step"],
        Pattern::new("Spell out the elements", "The type and the attributes tell every element.", spell_out),
    );
    match options.find(NARROW_INDICES.name) {
        Some(OptionValue::Flag(true)) => const { &[CONSTANT, compare(|rw, op| create_mask(rw, op, Type::I32))] },
        _ => const { &[CONSTANT, compare(|rw, op| create_mask(rw, op, Type::I64))] },
    }
}

fn unmask(rw: &mut Rewriter, op: Op) -> Attempt {
    let (inner, mask) = (masked_op(rw, op).ok_or("it is empty")?, rw.operand(op, 0));
    if rw.is(inner, "vector.gather") {
        let (own, results) = (rw.get(inner, "mask"), rw.results(inner).to_vec());
        let both = rw.arith("arith.andi", own, mask);
        rw.set_operand(inner, rw.operands(inner).len() - 2, both);
        rw.move_op(inner, Cursor::Before(op));
        rw.replace_op(op, &results);
        return Ok(());
    }
    require!(rw.op_name(inner).starts_with("vector.transfer_"), "a {} takes no mask as an operand", inner);
    let mut transfer = Transfer::of(rw, inner);
    require!(transfer.along.len() == dims(rw, transfer.ty).len(), "a transfer of whole vectors takes no mask");
    leave_mask(rw, inner);
    transfer.mask = Some(transfer.mask.map_or(mask, |own| rw.arith("arith.andi", own, mask)));
    let new = rw.insert(transfer.spec(rw).attrs(rw.attrs(inner)));
    let mut results = rw.results(new).to_vec();
    if let Some(&passthru) = rw.group(op, "passthru").first() {
        let masked = transfer.masked_dims();
        let mask = if masked.is_empty() { build::extract(rw, mask, &[0]) } else { mask };
        let is_set = spread(rw, mask, &masked, &dims(rw, transfer.ty));
        results[0] = rw.choose(is_set, results[0], passthru);
    }
    rw.replace_op(op, &results);
    Ok(())
}

/// The vector `[0, 1, 2, ...]` of type `ty`, which has a fixed size.
fn counting(rw: &mut Rewriter, ty: Type) -> Value {
    let numbers = (0..lane_count(rw, ty)).map(|number| rw.int_attr(rw.element_or_self(ty), number));
    rw.literal(rw.dense_attr(ty, numbers))
}

fn spell_out(rw: &mut Rewriter, op: Op) -> Attempt {
    let ty = rw.result_type(op);
    if rw.is(op, "vector.step") {
        require!(!is_scalable(rw, ty), "it is scalable");
        let numbers = counting(rw, ty);
        return replace(rw, op, numbers);
    }
    let sizes = rw.ints_prop(op, "mask_dim_sizes").to_vec();
    let is_inside = |position: &[i64]| position.iter().zip(&sizes).all(|(index, size)| index < size);
    let mask = match fixed_sizes(&dims(rw, ty)) {
        _ if sizes.contains(&0) => build::uniform_mask(rw, false, ty),
        Ok(all) => rw.literal(rw.dense_attr(ty, positions(&all).map(|position| Attr::bool(is_inside(&position))))),
        Err(_) => {
            let outer = outer_sizes(rw, ty)?;
            let row = part_type(rw, ty, outer.len());
            assemble(rw, ty, &outer, &mut |rw, position| build::uniform_mask(rw, is_inside(position), row))
        }
    };
    replace(rw, op, mask)
}

/// `index` is the integer type in which a row is compared.
fn create_mask(rw: &mut Rewriter, op: Op, index: Type) -> Attempt {
    let (ty, sizes) = (rw.result_type(op), rw.operands(op).to_vec());
    if sizes.len() > 1 {
        let (outer, inner) = (fixed_sizes(&dims(rw, ty)[..1])?, part_type(rw, ty, 1));
        let (set, empty) = (build::create_mask(rw, &sizes[1..], inner), build::uniform_mask(rw, false, inner));
        let nothing = build::uniform_mask(rw, false, ty);
        let mask = fill(rw, nothing, &outer, &mut |rw, position| {
            let position = rw.index(position[0]);
            let is_inside = rw.compare(IntPredicate::Sgt, sizes[0], position);
            rw.choose(is_inside, set, empty)
        });
        return replace(rw, op, mask);
    }
    let (mut size, numbers) = (sizes[0], rw.with_element(ty, index));
    if index == Type::I32 {
        // MLIR cuts the size as it is, so that one of 2^31 or more may set nothing.
        for (name, bound) in [("arith.minsi", i32::MAX.into()), ("arith.maxsi", 0)] {
            let bound = rw.index(bound);
            size = rw.arith(name, size, bound);
        }
    }
    let indices = if is_scalable(rw, ty) {
        let step = rw.insert_value(OpSpec::new("vector.step").result(rw.with_element(ty, Type::INDEX)));
        rw.convert("arith.index_cast", step, index)
    } else {
        counting(rw, numbers)
    };
    let size = rw.convert("arith.index_cast", size, index);
    let sizes = build::broadcast(rw, size, numbers);
    let mask = rw.compare(IntPredicate::Sgt, sizes, indices);
    replace(rw, op, mask)
}
