//! Vectors that are put together from their elements, or taken apart.

use super::extract::static_position;
use super::{producer, replace, replace_by_broadcast, replace_by_shape_cast, splat_of};
use crate::dialects::arith::simplify::{Folds, Patterns};
use crate::dialects::vector::build;
use crate::dialects::vector::lanes::lane_map;
use crate::dialects::vector::types::*;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::{Attempt, Fold, Folded, Rewriter, require};

pub(super) const FOLDS: Folds = &[
    (
        "extract to_elements",
        "Use the given elements",
        "The vector was made from these very scalars.",
        "a source that is made of scalars",
        given_elements,
    ),
    (
        "from_elements",
        "Undo taking a vector apart",
        "These are all the elements of one vector, in their order.",
        "the results of one `vector.to_elements`, in their order",
        |ir, op| {
            let split = producer(ir, op, "vector.to_elements").filter(|&split| ir.results(split) == ir.operands(op))?;
            (ir.get_type(split, "source") == ir.result_type(op)).then(|| ir.operand(split, 0).into())
        },
    ),
];

pub(super) const PATTERNS: Patterns = &[
    ("from_elements", "Broadcast equal elements", "All the elements are one value.", |rw, op| {
        let first = rw.operand(op, 0);
        require!(rw.operands(op).iter().all(|&element| element == first), "its elements differ");
        replace_by_broadcast(rw, op, first)
    }),
    (
        "from_elements",
        "Reshape extracted elements",
        "These are all the elements of one part of a vector, in their order.",
        reshape_extracted,
    ),
    (
        "extract transpose",
        "Pick from the given elements",
        "The source is made of scalars, so the result can be made of them too.",
        pick_elements,
    ),
    (
        "to_elements",
        "Take the source of a broadcast apart",
        "Each element of a broadcast is an element of its source.",
        split_before_broadcast,
    ),
];

fn given_elements(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (source, given) = (ir.operand(op, 0), producer(ir, op, "vector.from_elements").map(|it| ir.operands(it)));
    if ir.is(op, "vector.extract") {
        let position = static_position(ir, op).filter(|_| ir.as_vector(ir.result_type(op)).is_none())?;
        return Some(given?[ordinal(position, shape(ir, ir.type_of(source))) as usize].into());
    }
    let element = |lane: usize| given.map(|given| given[lane]).or_else(|| splat_of(ir, source)).map(Folded::Value);
    (0..ir.results(op).len()).map(element).collect::<Option<_>>().map(Fold::Results)
}

/// The elements of the result of `op`, given those of its operand.
fn moved(ir: &Ir, op: Op, elements: &[Value]) -> Option<Vec<Value>> {
    let map = lane_map(ir, op)?;
    (0..lane_count(ir, ir.result_type(op))).map(|lane| elements.get(map(lane)?.1 as usize).copied()).collect()
}

fn pick_elements(rw: &mut Rewriter, op: Op) -> Attempt {
    let (given, ty) =
        (producer(rw, op, "vector.from_elements").ok_or("its source is not made of scalars")?, rw.result_type(op));
    require!(rw.as_vector(ty).is_some() && rw.operands(op).len() == 1, "it gives a scalar, or has a dynamic position");
    let elements = moved(rw, op, rw.operands(given)).ok_or("its position is poison")?;
    let new = build::from_elements(rw, &elements, ty);
    replace(rw, op, new)
}

fn split_before_broadcast(rw: &mut Rewriter, op: Op) -> Attempt {
    let broadcast = producer(rw, op, "vector.broadcast").ok_or("its source is not a broadcast")?;
    let source = rw.operand(broadcast, 0);
    require!(rw.as_vector(rw.type_of(source)).is_some(), "a scalar is broadcast");
    let before = build::to_elements(rw, source);
    let elements = moved(rw, broadcast, &before).expect("a broadcast gives no poison");
    rw.replace_op(op, &elements);
    Ok(())
}

fn reshape_extracted(rw: &mut Rewriter, op: Op) -> Attempt {
    let first = producer(rw, op, "vector.extract").ok_or("its first element is not extracted")?;
    let (source, count) = (rw.operand(first, 0), rw.operands(op).len() as i64);
    let sizes = shape(rw, rw.type_of(source)).to_vec();
    let lane = |element: Value| {
        let extract = rw.defined_by(element, "vector.extract").filter(|&extract| rw.operand(extract, 0) == source)?;
        Some(ordinal(static_position(rw, extract)?, &sizes))
    };
    let start =
        lane(rw.operand(op, 0)).filter(|&start| start >= 0 && start % count == 0).ok_or("it starts within a part")?;
    let are_in_order = (start..).zip(rw.operands(op)).all(|(wanted, &element)| lane(element) == Some(wanted));
    require!(are_in_order && !is_scalable(rw, rw.type_of(source)), "they are not neighbours in one fixed vector");
    let depth = (0..sizes.len()).find(|&depth| product(&sizes[depth..]) == count).ok_or("they are no whole part")?;
    let part = build::extract(rw, source, &coordinates(start, &sizes)[..depth]);
    replace_by_shape_cast(rw, op, part)
}
