//! How linalg ops are bufferized: the same op works on buffers, and has no results there.

use super::structured::{Indexing, LoopKind, Structured, sizes_of};
use crate::dialects::affine::apply_folded;
use crate::dialects::bufferization::for_dynamic_dims;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::tensor;
use crate::interfaces::{Bufferizable, BufferizationState, TensorAccess};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, Value};
use crate::rewrite::Rewriter;

const IN_DESTINATIONS: Bufferizable = Bufferizable {
    buffer_type: |ir, state, result| state.buffer_type(ir, destination_of(ir, result)),
    ..Bufferizable::new(
        "Compute into the destination",
        "On buffers the op has no results: each is what its `outs` buffer holds afterwards.",
        rewrite,
    )
};

pub(super) fn define(d: &mut Dialect) {
    let structured = Bufferizable { access, is_elementwise, result_sizes: Some(result_sizes), ..IN_DESTINATIONS };
    for def in d.ops_mut().filter(|def| def.record::<Indexing>().is_some()) {
        def.bufferizable(structured);
    }
    d.extend("linalg.softmax").bufferizable(Bufferizable {
        access: |ir, _, op, position| match result_for(ir, op, position) {
            Some(result) => TensorAccess::update(result, false),
            None => TensorAccess::read(),
        },
        result_sizes: Some(|rw, result| {
            let input = rw.operand(rw.owner_of(result), 0);
            let sized = if rw.is_tensor_value(input) { input } else { destination_of(rw, result) };
            for_dynamic_dims(rw, rw.type_of(result), |rw, dim| tensor::folded_dim(rw, sized, dim))
        }),
        ..IN_DESTINATIONS
    });
}

/// The positions of the outputs that are tensors, each of which has a result.
fn tensor_outputs(ir: &Ir, op: Op) -> impl Iterator<Item = usize> {
    ir.dps_init_range(op).filter(move |&position| ir.is_tensor_value(ir.operand(op, position)))
}

fn result_for(ir: &Ir, op: Op, position: usize) -> Option<Value> {
    tensor_outputs(ir, op).zip(ir.results(op)).find(|&(output, _)| output == position).map(|(_, &result)| result)
}

fn destination_of(ir: &Ir, result: Value) -> Value {
    let op = ir.owner_of(result);
    ir.operand(op, tensor_outputs(ir, op).nth(ir.value_position(result)).expect("a result has its output"))
}

fn access(ir: &Ir, _: &BufferizationState, op: Op, position: usize) -> TensorAccess {
    let is_used = ir.body(op).is_none_or(|body| ir.is_used(ir.args(body)[position]));
    match result_for(ir, op, position) {
        Some(result) => TensorAccess::update(result, is_used || !overwrites_all(ir, op, position)),
        None => TensorAccess { reads: is_used, ..TensorAccess::default() },
    }
}

/// Whether the op is sure to write every element of an output. It is not if it writes only a diagonal, say, or if a
/// loop that the output does not depend on may have no round.
fn overwrites_all(ir: &Ir, op: Op, position: usize) -> bool {
    if lists_identity(ir, op, position) {
        return true;
    }
    let Some(structured) = Structured::of(ir, op) else { return false };
    let (map, shape) = (&structured.maps[position], sizes_of(ir, structured.operands[position]));
    let mut is_indexing = vec![false; structured.loops.len()];
    let takes_every_index = map.results.iter().zip(shape).all(|(&index, &size)| match ir.as_affine_dim(index) {
        Some(dim) => !std::mem::replace(&mut is_indexing[dim as usize], true),
        None => size == 1,
    });
    let all_run = || structured.trip_counts(ir).iter().zip(&is_indexing).all(|(&count, &indexes)| indexes || count > 0);
    takes_every_index && (!is_indexing.contains(&false) || all_run())
}

/// Whether the op spells out its maps, and that of one operand is the identity. This spares building all of them.
fn lists_identity(ir: &Ir, op: Op, position: usize) -> bool {
    let listed = ir.prop(op, "indexing_maps").and_then(|maps| ir.as_affine_map(*ir.as_array(maps)?.get(position)?));
    listed.is_some_and(|map| map.is_identity(ir))
}

fn is_elementwise(ir: &Ir, op: Op, positions: [usize; 2]) -> bool {
    if let Some(loops) = ir.prop(op, "iterator_types").and_then(|loops| ir.as_array(loops)) {
        let is_parallel =
            |&kind| ir.as_enum(kind).and_then(|kind| super::ITERATOR_TYPE.keyword(kind)) == Some("parallel");
        return loops.iter().all(is_parallel) && positions.iter().all(|&position| lists_identity(ir, op, position));
    }
    Structured::of(ir, op).is_some_and(|structured| {
        !structured.loops.contains(&LoopKind::Reduction)
            && positions.iter().all(|&at| structured.maps[at].is_identity(ir))
    })
}

/// A size comes from the inputs where they tell it, so that it does not depend on the old destination.
fn result_sizes(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    let op = rw.owner_of(result);
    let has_dynamic_size = rw.operands(op).iter().any(|&operand| sizes_of(rw, operand).contains(&DYNAMIC));
    let is_mixed = rw.operands(op).iter().any(|&operand| rw.is_memref(rw.type_of(operand)));
    let Some(structured) = has_dynamic_size.then(|| Structured::of(rw, op)).flatten().filter(|_| !is_mixed) else {
        return tensor::dynamic_sizes(rw, destination_of(rw, result));
    };
    let sizes_of_operand = |rw: &mut Rewriter, operand| match rw.is_tensor_value(operand) {
        true => tensor::all_sizes(rw, operand),
        false => Vec::new(),
    };
    let sizes: Vec<Vec<OpFoldResult>> = structured.operands.iter().map(|&it| sizes_of_operand(rw, it)).collect();
    let bounds = structured.loop_bounds(rw);
    let counts: Vec<OpFoldResult> = bounds.iter().map(|&(operand, dim)| sizes[operand][dim]).collect();
    let mut wanted = Vec::new();
    // MLIR works out the sizes of all results, whichever it needs.
    for (number, &output) in structured.outputs().iter().enumerate() {
        let map = &structured.maps[structured.input_count + number];
        let sizes = for_dynamic_dims(rw, rw.type_of(output), |rw, dim| {
            let index = map.results[dim];
            match rw.as_affine_dim(index).filter(|&it| bounds[it as usize].0 < structured.input_count) {
                Some(_) => apply_folded(rw, index, &counts, &[]).materialize(rw),
                None => tensor::folded_dim(rw, output, dim),
            }
        });
        if number == rw.value_position(result) {
            wanted = sizes;
        }
    }
    wanted
}

fn rewrite(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let mut operands = rw.operands(op).to_vec();
    for operand in &mut operands {
        if rw.is_tensor_value(*operand) {
            *operand = state.buffer(rw, *operand);
        }
    }
    let outputs: Vec<Value> = tensor_outputs(rw, op).take(rw.results(op).len()).map(|at| operands[at]).collect();
    let new = tensor::remake(rw, op, &operands, &[]);
    rw.note_successor(op, new);
    state.replace(rw, op, &outputs);
}
