//! Strided slices, as shuffles.

use super::{Table, assemble, fixed_sizes, part, replace, with_part};
use crate::dialects::vector::{build, dims, is_scalable, numbers_of, shape};
use crate::ir::Op;
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

#[rustfmt::skip]
pub(super) const PATTERNS: Table = &[
    (&["vector.extract_strided_slice"], Pattern::new(
        "Slice with shuffles",
        "A slice of one dimension is a shuffle that names the elements in it. A box is sliced part by part.",
        extract,
    )),
    (&["vector.insert_strided_slice"], Pattern::new(
        "Insert with shuffles",
        "In each row, one shuffle stretches the slice to the length of the row, and another mixes the two.",
        insert,
    )),
];

fn extract(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty) = (rw.operand(op, 0), rw.result_type(op));
    let (offsets, sizes) = (numbers_of(rw, op, "offsets"), numbers_of(rw, op, "sizes"));
    require!(!offsets.is_empty(), "it takes the whole vector");
    let (outer, first) = (fixed_sizes(&dims(rw, ty)[..1])?, offsets[0]);
    let whole = if offsets.len() == 1 && !is_scalable(rw, ty) {
        build::shuffle(rw, source, source, &(first..first + sizes[0]).collect::<Vec<_>>())
    } else {
        assemble(rw, ty, &outer, &mut |rw, position| {
            let part = part(rw, source, &[first + position[0]]);
            if offsets.len() == 1 { part } else { build::extract_slice(rw, part, &offsets[1..], &sizes[1..]) }
        })
    };
    replace(rw, op, whole)
}

fn insert(rw: &mut Rewriter, op: Op) -> Attempt {
    let ([slice, mut whole], offsets) =
        ([0, 1].map(|position| rw.operand(op, position)), numbers_of(rw, op, "offsets"));
    let own = dims(rw, rw.type_of(slice));
    let (outer, inner) = offsets.split_at(offsets.len() - own.len());
    if !outer.is_empty() {
        let old = part(rw, whole, outer);
        let new = build::insert_slice(rw, slice, old, inner);
        whole = with_part(rw, new, whole, outer);
        return replace(rw, op, whole);
    }
    let (count, first) = (fixed_sizes(own.get(..1).ok_or("it replaces the whole vector")?)?[0], inner[0]);
    if own.len() == 1 {
        let length = shape(rw, rw.type_of(whole))[0];
        let stretched = build::shuffle(
            rw,
            slice,
            slice,
            &(0..length).map(|it| if it < count { it } else { 0 }).collect::<Vec<_>>(),
        );
        let mask = (0..length).map(|it| if (first..first + count).contains(&it) { it - first } else { length + it });
        whole = build::shuffle(rw, stretched, whole, &mask.collect::<Vec<_>>());
        return replace(rw, op, whole);
    }
    for index in 0..count {
        let (new, old) = (part(rw, slice, &[index]), part(rw, whole, &[first + index]));
        let mixed = build::insert_slice(rw, new, old, &inner[1..]);
        whole = with_part(rw, mixed, whole, &[first + index]);
    }
    replace(rw, op, whole)
}
