//! Casts and reshapes, which become views unless the layout of the buffer rules that out.

use std::ops::Range;

use crate::dialects::bufferization::{copy_tensor, fully_dynamic, to_buffer};
use crate::dialects::tensor::result_sizes;
use crate::dialects::views::reassociation;
use crate::dialects::{index_list, memref};
use crate::interfaces::{BufferRelation, Bufferizable, BufferizationState, TensorAccess};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, Result, Type, Value, ensure, msg};
use crate::rewrite::Rewriter;

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.cast").bufferizable(Bufferizable {
        access: |ir, _, op, _| same_buffer(ir, op),
        buffer_type: cast_type,
        ..Bufferizable::new("Cast the buffer", "The buffer stays, under a type with the new shape.", cast)
    });
    let (title, explanation) = ("Reshape the buffer", "The same elements in another shape are a view of the buffer.");
    d.extend("tensor.expand_shape").bufferizable(Bufferizable {
        access: |ir, _, op, _| same_buffer(ir, op),
        buffer_type: expanded_type,
        check: check_single_element,
        result_sizes: Some(result_sizes::of_expansion),
        ..Bufferizable::new(title, explanation, expand)
    });
    d.extend("tensor.collapse_shape").bufferizable(Bufferizable {
        // The op reads if it has to copy, which only the layout will tell.
        access: |ir, _, op, _| TensorAccess { reads: true, ..same_buffer(ir, op) },
        buffer_type: collapsed_type,
        check: check_single_element,
        result_sizes: Some(result_sizes::of_collapse),
        ..Bufferizable::new(title, explanation, collapse)
    });
    d.extend("tensor.reshape").bufferizable(Bufferizable {
        access: |ir, _, op, position| if position == 0 { same_buffer(ir, op) } else { TensorAccess::read() },
        buffer_type: |ir, state, result| state.new_type_beside(ir, result, source_of(ir, result)),
        ..Bufferizable::new(title, explanation, reshape)
    });
}

fn same_buffer(ir: &Ir, op: Op) -> TensorAccess {
    TensorAccess::alias(ir.result(op), BufferRelation::Equivalent)
}

fn source_of(ir: &Ir, result: Value) -> Value {
    ir.operand(ir.owner_of(result), 0)
}

fn cast_type(ir: &Ir, state: &BufferizationState, result: Value) -> Type {
    let source = state.buffer_type(ir, source_of(ir, result));
    match ir.as_memref(source) {
        Some(memref) => ir.buffer_type_with(ir.type_of(result), memref.layout, memref.space),
        None => fully_dynamic(ir, ir.type_of(result), ir.memory_space(source)),
    }
}

fn cast(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (ty, source) = (cast_type(rw, state, rw.result(op)), state.buffer(rw, rw.operand(op, 0)));
    if rw.type_of(source) == ty {
        state.replace(rw, op, &[source]);
    } else {
        state.replace_with(rw, op, memref::cast(source, ty));
    }
}

fn expanded_type(ir: &Ir, state: &BufferizationState, result: Value) -> Type {
    let (source, groups) = (state.strided_type(ir, source_of(ir, result)), reassociation::of(ir, ir.owner_of(result)));
    let shape = ir.shape(ir.type_of(result)).unwrap_or_default().to_vec();
    memref::expanded_type(ir, source, &groups, shape).expect("the buffer has strides")
}

fn expand(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (ty, source) = (expanded_type(rw, state, rw.result(op)), state.strided_buffer(rw, rw.operand(op, 0)));
    if rw.rank(rw.type_of(source)) == Some(0) {
        let ones = with_unit_sizes(rw, ty);
        let sizes = vec![index_list::OpFoldResult::Static(1); memref::shape_of(rw, ones).len()];
        let view = rw.insert_value(memref::expand_shape(rw, source, &[], &sizes, ones));
        rw.note_successor(op, rw.owner_of(view));
        let view = if ones == ty { view } else { rw.insert_value(memref::cast(view, ty)) };
        return state.replace(rw, op, &[view]);
    }
    let mut sizes = index_list::of(rw, op, "output_shape", "static_output_shape");
    // A tensor's `output_shape` may leave open a size that its type has, and a buffer's may not.
    for (size, &known) in sizes.iter_mut().zip(memref::shape_of(rw, ty)).filter(|(_, known)| **known != DYNAMIC) {
        *size = index_list::OpFoldResult::Static(known);
    }
    state.replace_with(rw, op, memref::expand_shape(rw, source, &reassociation::of(rw, op), &sizes, ty));
}

fn collapsed_type(ir: &Ir, state: &BufferizationState, result: Value) -> Type {
    let (source, groups) = (source_of(ir, result), reassociation::of(ir, ir.owner_of(result)));
    certain_collapse(ir, state.buffer_type(ir, source), &groups)
        .unwrap_or_else(|| state.new_type_beside(ir, result, source))
}

/// What a collapse makes of `source`, if its type proves that the elements of each group are evenly spaced.
fn certain_collapse(ir: &Ir, source: Type, groups: &[Range<usize>]) -> Option<Type> {
    let collapsed = memref::collapsed_type(ir, source, groups)?;
    if ir.has_identity_layout(source) {
        return Some(collapsed);
    }
    let (shape, strides, joined) = (ir.shape(source)?, ir.strided(source)?.strides, ir.strided(collapsed)?.strides);
    let is_known = |(group, stride): (&Range<usize>, i64)| {
        let spans_known_extent = |dim: usize| stride != DYNAMIC && !shape[dim + 1..group.end].contains(&DYNAMIC);
        (group.start..group.end - 1).all(|dim| shape[dim] == 1 || strides[dim] != DYNAMIC && spans_known_extent(dim))
    };
    groups.iter().zip(joined).all(is_known).then_some(collapsed)
}

fn collapse(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (ty, groups) = (collapsed_type(rw, state, rw.result(op)), reassociation::of(rw, op));
    let mut source = state.buffer(rw, rw.operand(op, 0));
    if certain_collapse(rw, rw.type_of(source), &groups).is_none() {
        source = contiguous_copy(rw, state, op, source);
    }
    if groups.is_empty() && !rw.has_static_shape(rw.type_of(source)) {
        source = rw.insert_value(memref::cast(source, with_unit_sizes(rw, rw.type_of(source))));
    }
    state.replace_with(rw, op, memref::collapse_shape(rw, source, &groups, ty));
}

/// A buffer can be paired with one of rank 0 only if its type says that all its sizes are 1. A tensor's need not say so.
fn with_unit_sizes(ir: &Ir, ty: Type) -> Type {
    let ones = ir.tensor_type(vec![1; memref::shape_of(ir, ty).len()], ir.element_or_self(ty));
    ir.buffer_type_with(ones, ir.as_memref(ty).and_then(|memref| memref.layout), ir.memory_space(ty))
}

fn check_single_element(ir: &Ir, op: Op) -> Result {
    let [from, to] = [ir.type_of(ir.operand(op, 0)), ir.result_type(op)];
    let may_be_single = |ty| ir.shape(ty).unwrap_or_default().iter().all(|&size| size == 1 || size == DYNAMIC);
    let fits = !reassociation::of(ir, op).is_empty() || may_be_single(from) && may_be_single(to);
    ensure!(fits, "{} cannot be bufferized: {} and {} differ in their number of elements", op, from, to);
    Ok(())
}

fn reshape(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let [mut source, shape] = [0, 1].map(|position| state.buffer(rw, rw.operand(op, position)));
    if !rw.has_identity_layout(rw.type_of(source)) {
        source = contiguous_copy(rw, state, op, source);
    }
    let ty = rw.identity_buffer_type(rw.result_type(op), rw.memory_space(rw.type_of(source)));
    state.replace_with(rw, op, memref::reshape(source, shape, ty));
}

/// A copy of the source of `op`, whose buffer is `buffer`, with the identity layout.
fn contiguous_copy(rw: &mut Rewriter, state: &mut BufferizationState, op: Op, buffer: Value) -> Value {
    let (source, ty) = (rw.operand(op, 0), rw.type_of(buffer));
    let copy = copy_tensor(rw, source);
    if rw.is_recording() {
        let cause = msg!("{} lies in a {}, which may have gaps that the {} cannot pass over.", source, ty, op);
        rw.explain(|_| msg!("But {} So it is copied first.", cause.clone()));
        state.causes.insert(copy, cause);
    }
    rw.label(rw.owner_of(copy), "copy");
    to_buffer(rw, copy, rw.identity_buffer_type(ty, rw.memory_space(ty)))
}
