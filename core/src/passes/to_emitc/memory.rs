//! Reading, writing and copying buffers.

use super::build::{constant_number, held_type};
use super::{Lowering, Row};
use crate::dialects::emitc::is_array;
use crate::dialects::index_list::OpFoldResult;
use crate::exec::scalar::Sign;
use crate::ir::{Op, Strided, Value};
use crate::rewrite::{Attempt, require};

pub(super) const PATTERNS: &[Row] = &[
    Row {
        ops: &["memref.load", "memref.store"],
        title: "Subscript a buffer",
        explanation: "An array takes the indices as they are, and a pointer takes their sum, each times its stride.",
        convert: access,
    },
    Row {
        ops: &["memref.copy"],
        title: "Call memcpy",
        explanation: "Both buffers hold their elements in one run and in the same order. If they may be the same buffer, it takes `memmove`.",
        convert: copy,
    },
];

fn access(this: &mut Lowering, op: Op) -> Attempt {
    let stored = this.is(op, "memref.store").then(|| this.converted(this.operand(op, 0)));
    let memref = this.get(op, "memref");
    let buffer = this.array_or_converted(memref);
    let indices: Vec<Value> = this.group(op, "indices").to_vec().into_iter().map(|it| this.converted(it)).collect();
    let element = match is_array(this, this.type_of(buffer)) {
        true => this.subscript(buffer, &indices),
        false => {
            let indices: Vec<OpFoldResult> = indices.into_iter().map(OpFoldResult::Dynamic).collect();
            let position = position(this, memref, &indices);
            this.subscript(buffer, &[position])
        }
    };
    if let Some(stored) = stored {
        let stored = this.cast(stored, held_type(this, element));
        let assignment = this.assign(element, stored);
        this.note_successor(op, assignment);
        this.erase_converted(op);
    } else {
        let loaded = this.load(element);
        let loaded = this.cast(loaded, this.checked_type(this.result_type(op)));
        this.replace_converted(op, &[loaded]);
    }
    Ok(())
}

/// How many elements past the first of `memref` the one at `indices` lies. The indices are converted.
pub(super) fn position(this: &mut Lowering, memref: Value, indices: &[OpFoldResult]) -> Value {
    let (strides, ty) = (this.strides_of(memref), this.type_of(memref));
    let (mut fixed, mut terms) = (0i64, Vec::new());
    for (&index, &stride) in indices.iter().zip(&strides) {
        let constant = index.value().and_then(|value| Some((this.defining_op(value)?, constant_number(this, value)?)));
        constant.iter().for_each(|&(op, _)| this.spend(op));
        match constant.map_or(index, |(_, number)| OpFoldResult::Static(number)) {
            OpFoldResult::Static(0) => {}
            index => match this.product(&[index, stride]) {
                OpFoldResult::Static(number) => fixed = fixed.wrapping_add(number),
                OpFoldResult::Dynamic(term) => terms.push(term),
            },
        }
    }
    if fixed != 0 || terms.is_empty() {
        terms.push(this.size(fixed));
    }
    let sum = terms[1..].iter().fold(terms[0], |sum, &term| this.operator("emitc.add", &[sum, term]));
    // Going backwards by a huge unsigned number is undefined.
    let may_be_negative = !this.has_identity_layout(ty) && strides.iter().any(|stride| stride.or_dynamic() < 0);
    if may_be_negative { this.cast_to_sign(sum, Sign::Signed) } else { sum }
}

fn copy(this: &mut Lowering, op: Op) -> Attempt {
    for ty in this.types_of(this.operands(op)) {
        require!(
            this.has_static_shape(ty),
            "the size of {} is unknown; `memref-copy-to-loops` copies such buffers",
            ty
        );
        let dense = Strided::row_major(this.shape(ty).unwrap_or_default());
        let is_dense = this.strided(ty).is_some_and(|layout| layout.strides == dense.strides);
        require!(is_dense, "{} has gaps, or another order; `memref-copy-to-loops` copies such buffers", ty);
    }
    let ty = this.get_type(op, "source");
    let count = this.element_count(ty).unwrap_or_default();
    // An empty buffer may be a null pointer, which `memcpy` must not be given.
    if count == 0 {
        this.erase_converted(op);
        return Ok(());
    }
    let buffers = this.converted_operands(op);
    let (source, target) = (this.decayed(buffers[0]), this.decayed(buffers[1]));
    let bytes = this.byte_count(this.stored_type(ty), count);
    let call = this.call(if this.facts.is_disjoint(op) { "memcpy" } else { "memmove" }, &[target, source, bytes], &[]);
    this.note_successor(op, call);
    this.erase_converted(op);
    Ok(())
}
