//! The folds that clear away most of what a lowering leaves: descriptors that are built only to be taken apart.

use super::memory::{GepIndex, getelementptr, indices_of};
use super::{EXTRACT_VALUE, INSERT_VALUE};
use crate::ir::{Dialect, Ir, Op, Type};
use crate::rewrite::Fold;

/// A constant index of `llvm.getelementptr` has this many bits.
const INDEX_BITS: u32 = 29;

pub(super) fn define(d: &mut Dialect) {
    d.extend(EXTRACT_VALUE).fold(
        "Take a member from where it was put",
        "An `llvm.insertvalue` changes one member, so the others are those of the aggregate before it.",
        "an aggregate that an `llvm.insertvalue` or an `llvm.extractvalue` gives",
        look_through_insertions,
    );
    d.extend("llvm.getelementptr")
        .fold(
            "Drop an offset of zero",
            "The element with index 0 is where the pointer points.",
            "one index, which is 0",
            |ir, op| {
                let is_zero = match indices_of(ir, op)[..] {
                    [GepIndex::Static(index)] => index == 0,
                    [GepIndex::Dynamic(index)] => ir.constant_int(index) == Some(0),
                    _ => false,
                };
                same_type(ir, op).filter(|_| is_zero)
            },
        )
        .fold(
            "Put constant indices into the op",
            "An index that is a small constant needs no operand.",
            "an operand that is a small constant",
            inline_indices,
        );
    for name in ["llvm.bitcast", "llvm.addrspacecast"] {
        d.extend(name).fold(
            "Drop a cast to the same type",
            "The value already has the type that it is cast to.",
            "an operand that has the result's type",
            |ir, op| same_type(ir, op),
        );
    }
}

/// The first operand, if it has the type of the result.
fn same_type(ir: &Ir, op: Op) -> Option<Fold> {
    Some(ir.operand(op, 0)).filter(|&operand| ir.type_of(operand) == ir.result_type(op)).map(Fold::from)
}

fn look_through_insertions(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (mut container, mut position) = (ir.operand(op, 0), ir.ints_prop(op, "position").to_vec());
    // In a graph region, the chain may be a circle.
    for _ in 0..ir.op_count() {
        let Some(source) = ir.defining_op(container) else { break };
        let other = ir.ints_prop(source, "position");
        container = match ir.op_name(source) {
            EXTRACT_VALUE => {
                position.splice(..0, other.iter().copied());
                ir.operand(source, 0)
            }
            INSERT_VALUE if other == position => return Some(ir.operand(source, 1).into()),
            INSERT_VALUE if position.starts_with(other) => {
                position.drain(..other.len());
                ir.operand(source, 1)
            }
            INSERT_VALUE if !other.starts_with(&position) => ir.operand(source, 0),
            _ => break,
        };
    }
    (container != ir.operand(op, 0)).then(|| {
        ir.set_operand(op, 0, container);
        ir.set_prop(op, "position", ir.ints_attr(Type::I64, position));
        Fold::InPlace
    })
}

fn inline_indices(ir: &mut Ir, op: Op) -> Option<Fold> {
    let inlined = |index| match index {
        GepIndex::Dynamic(value) => match ir.constant_int(value) {
            Some(number) if number.unsigned_abs() < 1 << (INDEX_BITS - 1) => GepIndex::Static(number as i32),
            _ => index,
        },
        GepIndex::Static(_) => index,
    };
    let indices: Vec<GepIndex> = indices_of(ir, op).into_iter().map(inlined).collect();
    let spec = getelementptr(ir, ir.operand(op, 0), ir.type_prop(op, "elem_type")?, &indices, 0);
    (spec.operands.len() < ir.operands(op).len()).then(|| {
        ir.set_operands(op, &spec.operands);
        ir.set_prop(op, "rawConstantIndices", spec.get_prop("rawConstantIndices"));
        Fold::InPlace
    })
}
