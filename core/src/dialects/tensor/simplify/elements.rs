//! Elements that are known without making the tensor, and tensors that are constants.

use super::{are_equal, producer, splat_of_source};
use crate::dialects::arith;
use crate::dialects::tensor::{extract, sizes};
use crate::ir::{Attr, AttrKind, Dialect, Ir, Mapping, Op, Value};
use crate::rewrite::{Attempt, Fold, FoldRule, Rewriter, require};

/// For an op that only picks elements of its first operand.
pub(super) const KEEP_SPLAT: FoldRule = FoldRule {
    title: "Pick from a splat",
    explanation: "All elements of the constant are the same, so any choice of them is a constant too.",
    needs: "a source that is a constant with one value in every element, and static sizes",
    apply: |ir, op| splat_of_source(ir, op),
};

const TO_CONSTANT: &str = "Make a constant tensor";

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.extract")
        .fold(
            "Read a known element",
            "The tensor is a constant or lists its elements, so the one at these indices is known.",
            "a splat constant, or constant indices into a constant or a `tensor.from_elements`",
            known_element,
        )
        .fold(
            "Read what was inserted",
            "The element at these indices has just been set to that value.",
            "a tensor that a `tensor.insert` at the same constant indices gives",
            inserted_element,
        )
        .pattern("Read before the cast", "A cast changes no element.", |rw, op| {
            let source = rw.operand(producer(rw, op, "tensor.cast")?, 0);
            require!(rw.rank(rw.type_of(source)).is_some(), "the tensor before the cast is unranked");
            rw.replace_with(op, extract(rw, source, &rw.operands(op)[1..]));
            Ok(())
        })
        .pattern("Convert one element", "Only one element is read, so only that one needs converting.", |rw, op| {
            let source = rw.operand(producer(rw, op, "arith.index_cast")?, 0);
            let element = rw.insert_value(extract(rw, source, &rw.operands(op)[1..]));
            rw.replace_with(op, arith::cast("arith.index_cast", element, rw.result_type(op)));
            Ok(())
        })
        .pattern(
            "Generate one element",
            "Only one element is read, so the body need run only for its indices.",
            generate_one,
        );
    d.extend("tensor.insert").fold(
        "Drop an idle insertion",
        "Every element of the constant has that value already.",
        "a constant that goes into a splat of itself",
        |ir, op| {
            let splat = ir.as_dense(ir.constant(ir.operand(op, 1))?)?.splat(ir)?;
            (ir.constant(ir.operand(op, 0)) == Some(splat)).then(|| ir.operand(op, 1).into())
        },
    );
    d.extend("tensor.from_elements").fold(
        TO_CONSTANT,
        "Each element is a constant.",
        "operands that are all numbers",
        |ir, op| {
            let elements: Option<Vec<Attr>> = ir.operands(op).iter().map(|&element| number(ir, element)).collect();
            let element = ir.element_or_self(ir.result_type(op));
            ir.bit_width(element)
                .or(ir.int_width(element))
                .and(elements)
                .map(|all| ir.dense_attr(ir.result_type(op), all).into())
        },
    );
    d.extend("tensor.splat").fold(TO_CONSTANT, "The value is a constant.", "a number, and static sizes", |ir, op| {
        let ty = Some(ir.result_type(op)).filter(|&ty| ir.has_static_shape(ty))?;
        Some(ir.dense_attr(ty, [number(ir, ir.operand(op, 0))?]).into())
    });
    d.extend("tensor.gather").folds(&[KEEP_SPLAT]);
}

fn number(ir: &Ir, value: Value) -> Option<Attr> {
    ir.constant(value).filter(|&attr| matches!(ir.attr_kind(attr), AttrKind::Int(..) | AttrKind::Float(..)))
}

fn known_element(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (&tensor, indices) = ir.operands(op).split_first()?;
    let dense = ir.constant(tensor).and_then(|constant| ir.as_dense(constant));
    if let Some(splat) = dense.and_then(|dense| dense.splat(ir)) {
        return Some(splat.into());
    }
    let step = |ordinal: i64, (&index, &size): (&Value, &i64)| {
        ordinal.checked_mul(size)?.checked_add(ir.constant_int(index).filter(|index| (0..size).contains(index))?)
    };
    let ordinal = usize::try_from(indices.iter().zip(sizes(ir, tensor)).try_fold(0, step)?).ok()?;
    match dense {
        Some(dense) => Some(dense.element(ir, ordinal).into()),
        None => Some(ir.operand(ir.defined_by(tensor, "tensor.from_elements")?, ordinal).into()),
    }
}

fn inserted_element(ir: &mut Ir, op: Op) -> Option<Fold> {
    let insert = producer(ir, op, "tensor.insert").ok()?;
    let mut pairs = ir.group(op, "indices").iter().zip(ir.group(insert, "indices"));
    pairs
        .all(|(&own, &other)| ir.constant(own).is_some() && are_equal(ir, own, other))
        .then(|| ir.operand(insert, 0).into())
}

fn generate_one(rw: &mut Rewriter, op: Op) -> Attempt {
    let generate = producer(rw, op, "tensor.generate")?;
    require!(rw.is_effect_free(generate), "the body of {} uses memory, which may have changed since", generate);
    let (region, indices) = (rw.regions(generate)[0], rw.group(op, "indices").to_vec());
    let copy = rw.clone_region(region, &mut Mapping::default());
    let body = rw.entry_block(copy).expect("a valid op has a body");
    let end = rw.last_op(body).expect("a valid body has a terminator");
    rw.inline_block(body, rw.cursor, &indices);
    rw.replace_op(op, &[rw.operand(end, 0)]);
    rw.erase_op(end);
    Ok(())
}
