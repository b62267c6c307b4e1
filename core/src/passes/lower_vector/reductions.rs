//! Reductions along several dimensions or under a mask, and scans.

use super::{Table, assemble, choice, fixed_sizes, leave_mask, part, poison, positions, reordered, replace};
use crate::dialects::vector::{Dim, Kind, UNIT, build, dims, mask_around, reshaped};
use crate::ir::{Attr, Op, Type, Value};
use crate::passes::{OptionKind, Options, PassOption};
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

pub(super) const STRATEGY: PassOption = PassOption {
    name: "lowering-strategy",
    summary: "Whether the last dimension is one that stays, or one that is reduced.",
    kind: OptionKind::Choice(&["inner-parallel", "inner-reduction"]),
};

#[rustfmt::skip]
pub(super) const PATTERNS: Table = &[
    (&["vector.reduction"], Pattern::new(
        "Reduce without the mask",
        "Where the mask is not set, a number that changes nothing takes the place of the element.",
        unmask,
    )),
    (&["vector.scan"], Pattern::new(
        "Scan slice by slice",
        "Each slice of the result is the one before it, combined with one more slice of the source.",
        scan,
    )),
];

pub(super) fn of_many_dims(options: &Options) -> Table {
    const OP: &[&str] = &["vector.multi_reduction"];
    const COMBINE: Pattern = Pattern::new(
        "Combine the slices",
        "With the reduced dimensions in front, each slice has the shape of the result and is combined with it.",
        combine_slices,
    );
    const REDUCE: Pattern = Pattern::new(
        "Reduce the rows",
        "With the reduced dimensions at the end, each element of the result is the reduction of its rows.",
        reduce_rows,
    );
    match choice(options, &STRATEGY) {
        "inner-reduction" => const { &[(OP, REDUCE), (OP, COMBINE)] },
        _ => const { &[(OP, COMBINE), (OP, REDUCE)] },
    }
}

pub(super) fn check_kind(rw: &Rewriter, kind: Kind, ty: Type) -> Attempt {
    require!(build::can_combine(rw, kind, ty), "`arith` has no op to combine elements of {}", rw.element_or_self(ty));
    Ok(())
}

/// Reduces the elements of `row` that `mask` selects.
pub(super) fn reduce(rw: &mut Rewriter, kind: Kind, mut row: Value, mask: Option<Value>, acc: Option<Value>) -> Value {
    let (ty, element) = (rw.type_of(row), rw.element_or_self(rw.type_of(row)));
    // Only the negative zero leaves both zeros as they are.
    let neutral = if kind == Kind::ADD && rw.is_float(element) {
        Some(rw.float_attr(element, -0.0))
    } else {
        kind.identity(rw, ty)
    };
    if let Some((mask, neutral)) = mask.zip(neutral) {
        let neutral = rw.literal(rw.splat_attr(ty, neutral));
        row = rw.choose(mask, row, neutral);
    }
    rw.insert_value(build::reduction(rw, kind, row, acc))
}

fn unmask(rw: &mut Rewriter, op: Op) -> Attempt {
    let kind = Kind::of(rw, op);
    require!(mask_around(rw, op).is_some(), "it has no mask");
    check_kind(rw, kind, rw.result_type(op))?;
    let mask = leave_mask(rw, op);
    let total = reduce(rw, kind, rw.operand(op, 0), mask, rw.operands(op).get(1).copied());
    replace(rw, op, total)
}

/// The dimensions of the source of a `vector.multi_reduction` that stay, and those that are reduced.
fn kept_and_reduced(rw: &Rewriter, op: Op) -> (Vec<usize>, Vec<usize>) {
    let rank = dims(rw, rw.get_type(op, "source")).len();
    (0..rank).partition(|&dim| !rw.ints_prop(op, "reduction_dims").contains(&(dim as i64)))
}

/// The sizes of some of `all`, which are about to be unrolled.
pub(super) fn sizes_of(all: &[Dim], some: &[usize]) -> Attempt<Vec<i64>> {
    fixed_sizes(&some.iter().map(|&dim| all[dim]).collect::<Vec<_>>())
}

/// The source and the mask of a `vector.multi_reduction`, with their dimensions in this order.
fn source_and_mask(rw: &mut Rewriter, op: Op, order: &[usize]) -> (Value, Option<Value>) {
    let (all, mask): (Vec<usize>, _) = ((0..order.len()).collect(), leave_mask(rw, op));
    (reordered(rw, rw.operand(op, 0), &all, order), mask.map(|mask| reordered(rw, mask, &all, order)))
}

fn combine_slices(rw: &mut Rewriter, op: Op) -> Attempt {
    let ((kept, reduced), kind, mut total) = (kept_and_reduced(rw, op), Kind::of(rw, op), rw.operand(op, 1));
    require!(!kept.is_empty(), "no dimension stays");
    check_kind(rw, kind, rw.type_of(total))?;
    let sizes = sizes_of(&dims(rw, rw.get_type(op, "source")), &reduced)?;
    let (source, mask) = source_and_mask(rw, op, &[reduced, kept].concat());
    for position in positions(&sizes) {
        let (slice, mask) = (part(rw, source, &position), mask.map(|mask| part(rw, mask, &position)));
        let combined = build::combine(rw, kind, slice, total);
        total = mask.map_or(combined, |mask| rw.choose(mask, combined, total));
    }
    replace(rw, op, total)
}

fn reduce_rows(rw: &mut Rewriter, op: Op) -> Attempt {
    let ((kept, reduced), kind, acc) = (kept_and_reduced(rw, op), Kind::of(rw, op), rw.operand(op, 1));
    let (all, (_, between)) =
        (dims(rw, rw.get_type(op, "source")), reduced.split_last().ok_or("no dimension is reduced")?);
    check_kind(rw, kind, rw.type_of(acc))?;
    let (outer, inner) = (sizes_of(&all, &kept)?, sizes_of(&all, between)?);
    let (source, mask) = source_and_mask(rw, op, &[kept, reduced].concat());
    let whole = assemble(rw, rw.type_of(acc), &outer, &mut |rw, position| {
        let start = part(rw, acc, position);
        positions(&inner).fold(start, |total, rest| {
            let position = [position, &rest].concat();
            let (row, mask) = (part(rw, source, &position), mask.map(|mask| part(rw, mask, &position)));
            reduce(rw, kind, row, mask, Some(total))
        })
    });
    replace(rw, op, whole)
}

fn scan(rw: &mut Rewriter, op: Op) -> Attempt {
    let ([source, initial], kind) = ([0, 1].map(|position| rw.operand(op, position)), Kind::of(rw, op));
    let (ty, dim) = (rw.type_of(source), rw.int_prop(op, "reduction_dim").unwrap_or(0) as usize);
    check_kind(rw, kind, ty)?;
    let mut all = dims(rw, ty);
    let mut sizes = fixed_sizes(&all[..=dim])?;
    let (length, mut offsets) = (std::mem::replace(&mut sizes[dim], 1), vec![0; all.len()]);
    all[dim] = UNIT;
    let is_inclusive = rw.prop(op, "inclusive") == Some(Attr::TRUE);
    let mut slice = |rw: &mut Rewriter, index| {
        offsets[dim] = index;
        build::extract_slice(rw, source, &offsets[..=dim], &sizes)
    };
    let mut total = if is_inclusive { slice(rw, 0) } else { build::shape_cast(rw, initial, reshaped(rw, ty, &all)) };
    let (mut whole, mut place) = (poison(rw, ty), vec![0; all.len()]);
    for index in 0..length {
        if index > 0 {
            let next = slice(rw, if is_inclusive { index } else { index - 1 });
            total = build::combine(rw, kind, total, next);
        }
        place[dim] = index;
        whole = build::insert_slice(rw, total, whole, &place);
    }
    let last = build::shape_cast(rw, total, rw.type_of(initial));
    rw.replace_op(op, &[whole, last]);
    Ok(())
}
