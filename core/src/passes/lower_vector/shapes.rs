//! Broadcasts, shape casts, transpositions and shuffles, as moves of rows and of elements.

use num_integer::Integer;

use super::{Table, assemble, choice, fixed_sizes, outer_sizes, part, poison, positions, replace, with_part};
use crate::dialects::vector::{
    POISON_INDEX, UNIT, build, coordinates, dims, lane_count, ordinal, part_type, product, reshaped, shape,
};
use crate::ir::{Op, OpSpec, Type, Value};
use crate::passes::{OptionKind, Options, PassOption};
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

/// A row that is made of more slices than this is made of its elements, since each slice costs a shuffle of the row.
const MOST_SLICES: i64 = 64;

pub const TRANSPOSE_LOWERING: PassOption = PassOption {
    name: "vector-transpose-lowering",
    summary: "Whether a transposition moves each element, calls LLVM's matrix intrinsic, or is one shuffle.",
    kind: OptionKind::Choice(&["eltwise", "llvmintr", "shuffle1d", "shuffle16x16"]),
};

#[rustfmt::skip]
pub(super) const PATTERNS: Table = &[
    (&["vector.broadcast"], Pattern::new(
        "Broadcast part by part",
        "Only a scalar is broadcast in one step. A vector is put into each place that repeats it.",
        broadcast,
    )),
    (&["vector.shape_cast"], Pattern::new(
        "Move into the new shape",
        "The elements keep their order, so each run that lies in one row before and after moves as a whole.",
        shape_cast,
    )),
    (&["vector.shuffle"], Pattern::new(
        "Shuffle part by part",
        "LLVM shuffles only two rows of one length, so each part that the mask names is moved by itself.",
        shuffle,
    )),
];

const TRANSPOSE: &[&str] = &["vector.transpose"];

const BY_ELEMENTS: Pattern = Pattern::new(
    "Transpose part by part",
    "Each element moves to its new place. The last dimensions move as a whole if they stay the last.",
    transpose_parts,
);

pub(super) fn transpositions(options: &Options) -> Table {
    const BY_SHUFFLE: Pattern = Pattern::new(
        "Transpose with a shuffle",
        "In a vector that holds all the rows one after the other, a transposition is one shuffle.",
        transpose_by_shuffle,
    );
    const BY_INTRINSIC: Pattern = Pattern::new(
        "Transpose with the intrinsic",
        "LLVM transposes a matrix that lies in one vector.",
        transpose_by_intrinsic,
    );
    match choice(options, &TRANSPOSE_LOWERING) {
        "llvmintr" => const { &[(TRANSPOSE, BY_INTRINSIC), (TRANSPOSE, BY_ELEMENTS)] },
        "shuffle1d" | "shuffle16x16" => const { &[(TRANSPOSE, BY_SHUFFLE), (TRANSPOSE, BY_ELEMENTS)] },
        _ => const { &[(TRANSPOSE, BY_ELEMENTS)] },
    }
}

fn broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty) = (rw.operand(op, 0), rw.result_type(op));
    require!(rw.as_vector(rw.type_of(source)).is_some(), "its source is a scalar");
    let (from, to) = (dims(rw, rw.type_of(source)), dims(rw, ty));
    if from.is_empty() || from == [UNIT] && to.len() == 1 {
        let element = build::extract(rw, source, &vec![0; from.len()]);
        let whole = build::broadcast(rw, element, ty);
        return replace(rw, op, whole);
    }
    require!(to.len() > 1, "it changes nothing");
    let (sizes, inner) = (fixed_sizes(&to[..1])?, part_type(rw, ty, 1));
    let stretch = |rw: &mut Rewriter, position: &[i64]| {
        let part = part(rw, source, position);
        if rw.type_of(part) == inner { part } else { build::broadcast(rw, part, inner) }
    };
    let repeated = match () {
        _ if from.len() < to.len() => Some(stretch(rw, &[])),
        _ if from[0] != to[0] => Some(stretch(rw, &[0])),
        _ => None,
    };
    let whole = assemble(rw, ty, &sizes, &mut |rw, position| repeated.unwrap_or_else(|| stretch(rw, position)));
    replace(rw, op, whole)
}

fn shape_cast(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty) = (rw.operand(op, 0), rw.result_type(op));
    let (from, to) = (dims(rw, rw.type_of(source)), dims(rw, ty));
    let common = from.iter().rev().zip(to.iter().rev()).take_while(|(from, to)| from == to).count();
    let whole = match (from.last().copied(), to.last().copied()) {
        (None, _) | (_, None) => {
            let element = build::extract(rw, source, &vec![0; from.len()]);
            build::broadcast(rw, element, ty)
        }
        (Some((from, is_scalable)), Some((to, stays_scalable))) if common == 0 && is_scalable == stays_scalable => {
            let length = from.gcd(&to);
            match is_scalable || length > 1 && from.max(to) / length <= MOST_SLICES {
                true => move_slices(rw, source, ty, length, is_scalable)?,
                false => move_parts(rw, source, ty, 0)?,
            }
        }
        _ => move_parts(rw, source, ty, common)?,
    };
    replace(rw, op, whole)
}

/// `source` as a `ty`, where the two end with `common` equal dimensions.
fn move_parts(rw: &mut Rewriter, source: Value, ty: Type, common: usize) -> Attempt<Value> {
    let outer = |ty| dims(rw, ty).split_at(shape(rw, ty).len() - common).0.to_vec();
    let (from, to) = (fixed_sizes(&outer(rw.type_of(source)))?, fixed_sizes(&outer(ty))?);
    Ok(assemble(rw, ty, &to, &mut |rw, position| part(rw, source, &coordinates(ordinal(position, &to), &from))))
}

/// `source` as a `ty`, where the rows of both are made of slices of this `length`.
fn move_slices(rw: &mut Rewriter, source: Value, ty: Type, length: i64, is_scalable: bool) -> Attempt<Value> {
    let (from, to) = (outer_sizes(rw, rw.type_of(source))?, outer_sizes(rw, ty)?);
    let (row_type, slice_type) = (part_type(rw, ty, to.len()), reshaped(rw, ty, &[(length, is_scalable)]));
    let (old_length, new_length) = (lane_count(rw, rw.type_of(source)) / product(&from), lane_count(rw, row_type));
    let mut old_row = source;
    Ok(assemble(rw, ty, &to, &mut |rw, position| {
        let mut row = poison(rw, row_type);
        for offset in (0..new_length).step_by(length as usize) {
            let (old_ordinal, old_offset) = (ordinal(position, &to) * new_length + offset).div_rem(&old_length);
            if old_offset == 0 {
                old_row = part(rw, source, &coordinates(old_ordinal, &from));
            }
            let at = |rw: &Rewriter, name, offset: i64| OpSpec::new(name).prop("pos", rw.int_attr(Type::I64, offset));
            let slice = match is_scalable {
                _ if length == old_length => old_row,
                true => {
                    rw.insert_value(at(rw, "vector.scalable.extract", old_offset).operand(old_row).result(slice_type))
                }
                false => build::extract_slice(rw, old_row, &[old_offset], &[length]),
            };
            row = match is_scalable {
                _ if length == new_length => slice,
                true => {
                    rw.insert_value(at(rw, "vector.scalable.insert", offset).operands(&[slice, row]).result(row_type))
                }
                false => build::insert_slice(rw, slice, row, &[offset]),
            };
        }
        row
    }))
}

fn shuffle(rw: &mut Rewriter, op: Op) -> Attempt {
    let ([first, second], ty) = ([0, 1].map(|position| rw.operand(op, position)), rw.result_type(op));
    require!(shape(rw, ty).len() > 1 || rw.type_of(first) != rw.type_of(second), "it shuffles two rows of one length");
    let (mask, length) = (rw.ints_prop(op, "mask").to_vec(), shape(rw, rw.type_of(first))[0]);
    let mut whole = poison(rw, ty);
    for (position, index) in (0..).zip(mask).filter(|&(_, index)| index != POISON_INDEX) {
        let part = if index < length { part(rw, first, &[index]) } else { part(rw, second, &[index - length]) };
        whole = with_part(rw, part, whole, &[position]);
    }
    replace(rw, op, whole)
}

fn transpose_parts(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty, permutation) = (rw.operand(op, 0), rw.result_type(op), rw.ints_prop(op, "permutation").to_vec());
    let from = dims(rw, rw.type_of(source));
    if permutation.iter().filter(|&&dim| from[dim as usize] != UNIT).is_sorted() {
        let whole = build::shape_cast(rw, source, ty);
        return replace(rw, op, whole);
    }
    let moved = (0..permutation.len()).rposition(|dim| permutation[dim] != dim as i64).map_or(0, |last| last + 1);
    let (sizes, mut whole) = (fixed_sizes(&from[..moved])?, poison(rw, ty));
    for position in positions(&sizes) {
        let (part, place) =
            (part(rw, source, &position), permutation[..moved].iter().map(|&dim| position[dim as usize]));
        whole = with_part(rw, part, whole, &place.collect::<Vec<_>>());
    }
    replace(rw, op, whole)
}

/// All the rows of `value`, which is not scalable, in one.
pub(super) fn flattened(rw: &mut Rewriter, value: Value) -> Value {
    let ty = rw.type_of(value);
    build::shape_cast(rw, value, reshaped(rw, ty, &[(lane_count(rw, ty), false)]))
}

fn transpose_by_shuffle(rw: &mut Rewriter, op: Op) -> Attempt {
    let (source, ty, permutation) = (rw.operand(op, 0), rw.result_type(op), rw.ints_prop(op, "permutation"));
    let (from, to) = (fixed_sizes(&dims(rw, rw.type_of(source)))?, fixed_sizes(&dims(rw, ty))?);
    let stride = |dim: i64| product(&from[dim as usize + 1..]);
    let lane = |position: Vec<i64>| position.iter().zip(permutation).map(|(index, &dim)| index * stride(dim)).sum();
    let (mask, flat): (Vec<i64>, _) = (positions(&to).map(lane).collect(), flattened(rw, source));
    let shuffled = build::shuffle(rw, flat, flat, &mask);
    let whole = build::shape_cast(rw, shuffled, ty);
    replace(rw, op, whole)
}

/// Declines elements that the matrix intrinsics do not take as they are.
pub(super) fn check_matrix_element(rw: &Rewriter, ty: Type) -> Attempt {
    let element = rw.element_or_self(ty);
    let is_plain =
        rw.is_signless_int(element) || rw.is_float(element) && rw.bit_width(element).is_some_and(|it| it % 16 == 0);
    require!(is_plain, "LLVM has no matrices of {}", element);
    Ok(())
}

fn transpose_by_intrinsic(rw: &mut Rewriter, op: Op) -> Attempt {
    let (ty, sizes) = (rw.result_type(op), fixed_sizes(&dims(rw, rw.result_type(op)))?);
    require!(rw.ints_prop(op, "permutation") == [1, 0], "it does not transpose a matrix");
    check_matrix_element(rw, ty)?;
    let flat = flattened(rw, rw.operand(op, 0));
    let spec = OpSpec::new("llvm.intr.matrix.transpose").operand(flat).result(rw.type_of(flat));
    let [rows, columns] = [0, 1].map(|dim| rw.int_attr(Type::I32, sizes[dim]));
    let transposed = rw.insert_value(spec.prop("rows", rows).prop("columns", columns));
    let whole = build::shape_cast(rw, transposed, ty);
    replace(rw, op, whole)
}
