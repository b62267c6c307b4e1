//! Static sizes, which spread from one operand of a structured op to the others.

use crate::dialects::linalg::structured::{loop_sizes, sizes_of};
use crate::dialects::linalg::{Indexing, Structured, aggregates};
use crate::dialects::tensor::{self, cast_to, remake, replace_casting, with_shape};
use crate::ir::{DYNAMIC, Op, Type, Value};
use crate::rewrite::{Attempt, Cursor, Pattern, Rewriter, require};

pub const ERASE_EMPTY: Pattern =
    Pattern::new("Erase an op on an empty buffer", "A buffer with a size of 0 leaves the loops no round.", |rw, op| {
        require!(rw.record::<Indexing>(op).is_some(), "it is not a structured op");
        let is_empty = |&operand: &Value| rw.is_memref(rw.type_of(operand)) && sizes_of(rw, operand).contains(&0);
        require!(rw.operands(op).iter().any(is_empty), "no buffer has a size of 0");
        rw.erase_op(op);
        Ok(())
    });

pub const SHARE_SIZES: Pattern = Pattern::new(
    "Share sizes between operands",
    "Dimensions that one loop runs over have one size, so where one type states it, a cast can state it for the others.",
    |rw, op| share_sizes(rw, op).map(drop),
);

pub(super) const TAKE_UNCAST: Pattern =
    Pattern::new(tensor::TAKE_UNCAST_WORDS.0, tensor::TAKE_UNCAST_WORDS.1, take_uncast);

fn share_sizes(rw: &mut Rewriter, op: Op) -> Attempt<Op> {
    require!(rw.operands(op).iter().any(|&it| sizes_of(rw, it).contains(&DYNAMIC)), "all sizes are static");
    let it = Structured::of(rw, op).ok_or("it is not a structured op")?;
    require!(it.is_on_tensors(rw), "it does not work on tensors");
    let loops: Option<Vec<Vec<u32>>> = it.maps.iter().map(|map| map.as_projection(rw)).collect();
    let loops = loops.ok_or("an indexing map is more than a list of loops")?;
    let shapes: Vec<&[i64]> = it.operands.iter().map(|&operand| sizes_of(rw, operand)).collect();
    let counts =
        loop_sizes(rw, it.loops.len(), &it.maps, &shapes).ok_or("its operands' sizes contradict each other")?;
    let sharpened = |(&operand, loops): (&Value, Vec<u32>)| match loops.is_empty() {
        true => rw.type_of(operand),
        false => with_shape(rw, rw.type_of(operand), loops.into_iter().map(|dim| counts[dim as usize]).collect()),
    };
    let types: Vec<Type> = it.operands.iter().zip(loops).map(sharpened).collect();
    require!(types != rw.types_of(&it.operands), "no type lacks a size that another has");
    let operands: Vec<Value> = it.operands.iter().zip(&types).map(|(&operand, &ty)| cast_to(rw, operand, ty)).collect();
    let new = remake(rw, op, &operands, &types[it.input_count..]);
    replace_casting(rw, op, new);
    Ok(new)
}

/// An op such as `linalg.transpose` is valid only while its operands state the same sizes, so those are shared at once.
fn mend(rw: &mut Rewriter, op: Op) -> Op {
    let needs_equal_shapes =
        matches!(rw.op_name(op), "linalg.map" | "linalg.reduce" | "linalg.transpose" | "linalg.broadcast");
    if needs_equal_shapes { rw.at(Cursor::Before(op), |rw| share_sizes(rw, op)).unwrap_or(op) } else { op }
}

fn take_uncast(rw: &mut Rewriter, op: Op) -> Attempt {
    let operands = tensor::uncast_operands(rw, op)?;
    let shapes: Vec<&[i64]> = operands.iter().map(|&operand| sizes_of(rw, operand)).collect();
    let fits = match Structured::of(rw, op) {
        Some(it) => loop_sizes(rw, it.loops.len(), &it.maps, &shapes).is_some(),
        None => aggregates::admits(rw, op, [shapes[0], shapes[1]]),
    };
    require!(fits, "the sizes before the casts contradict each other");
    let new = tensor::take_uncast(rw, op)?;
    mend(rw, new);
    Ok(())
}

/// Casts the destination of `result` to `ty`, and gives the result that then has that type.
pub(super) fn sharpen_result(rw: &mut Rewriter, result: Value, ty: Type) -> Attempt<Value> {
    let op = rw.defining_op(result).ok_or("its source is no result")?;
    let (it, position) =
        (Structured::of(rw, op).ok_or("its source is not from a structured op")?, rw.value_position(result));
    let mut shapes: Vec<&[i64]> = it.operands.iter().map(|&operand| sizes_of(rw, operand)).collect();
    shapes[it.input_count + position] = rw.shape(ty).unwrap_or_default();
    require!(
        loop_sizes(rw, it.loops.len(), &it.maps, &shapes).is_some(),
        "it contradicts the sizes of the other operands of {}",
        op
    );
    let (mut operands, input_count) = (it.operands, it.input_count);
    rw.cursor = Cursor::Before(op);
    operands[input_count + position] = cast_to(rw, operands[input_count + position], ty);
    let new = remake(rw, op, &operands, &rw.types_of(&operands[input_count..]));
    replace_casting(rw, op, new);
    let new = mend(rw, new);
    let sharper = rw.results(new)[position];
    Ok(rw.at(Cursor::after(rw, new), |rw| cast_to(rw, sharper, ty)))
}
