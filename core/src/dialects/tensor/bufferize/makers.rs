//! The ops whose result gets a new buffer.

use crate::dialects::bufferization::{for_dynamic_dims, to_tensor};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::result_sizes::{self, all_sizes, dim_op};
use crate::dialects::views::Slice;
use crate::dialects::{affine, memref, tensor};
use crate::interfaces::{Bufferizable, BufferizationState, TensorContents, TensorOrigin};
use crate::ir::{AffineMap, Block, DYNAMIC, Dialect, Ir, Op, OpSpec, Type, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

/// An op with a list of its result's dynamic sizes.
const fn sized(interface: Bufferizable) -> Bufferizable {
    Bufferizable { result_sizes: Some(result_sizes::listed), ..interface }
}

pub(super) fn define(d: &mut Dialect) {
    let explanation = "Its elements are unspecified, so a buffer that nothing has written will do.";
    d.extend("tensor.empty").bufferizable(Bufferizable {
        origin: |_, _, _| TensorOrigin { contents: TensorContents::Undefined, ..Default::default() },
        ..sized(Bufferizable::new("Allocate a buffer", explanation, empty))
    });
    let (title, explanation) = ("Fill a new buffer", "It has no destination, so it gets a new buffer to fill.");
    d.extend("tensor.from_elements").bufferizable(Bufferizable::new(title, explanation, from_elements));
    d.extend("tensor.splat").bufferizable(sized(Bufferizable::new(title, explanation, |rw, state, op| {
        let buffer = allocate_listed(rw, state, op);
        let body = start_map(rw, buffer);
        rw.at(Cursor::EndOf(body), |rw| rw.insert(OpSpec::new("linalg.yield").operand(rw.get(op, "value"))));
        state.replace(rw, op, &[buffer]);
    })));
    d.extend("tensor.generate").bufferizable(sized(Bufferizable::new(title, explanation, |rw, state, op| {
        let buffer = allocate_listed(rw, state, op);
        fill_from_body(rw, op, buffer);
        state.replace(rw, op, &[buffer]);
    })));
    let explanation = "The result is larger than the source, so it gets a new buffer. That is filled with the padding, \
                       and the source is then copied into it.";
    d.extend("tensor.pad").bufferizable(Bufferizable {
        buffer_type: beside_first_operand,
        result_sizes: Some(result_sizes::of_pad),
        ..Bufferizable::new("Pad in a new buffer", explanation, pad)
    });
    let explanation = "The inputs lie in separate buffers, so each is copied into its part of a new one.";
    d.extend("tensor.concat").bufferizable(Bufferizable {
        result_sizes: Some(result_sizes::of_concat),
        ..Bufferizable::new("Join in a new buffer", explanation, concat)
    });
}

fn beside_first_operand(ir: &Ir, state: &BufferizationState, result: Value) -> Type {
    state.new_type_beside(ir, result, ir.operand(ir.owner_of(result), 0))
}

fn allocate_listed(rw: &mut Rewriter, state: &BufferizationState, op: Op) -> Value {
    let sizes = rw.group(op, "sizes").to_vec();
    allocate_result(rw, state, op, &sizes)
}

fn allocate_result(rw: &mut Rewriter, state: &BufferizationState, op: Op, sizes: &[Value]) -> Value {
    let buffer = state.allocate(rw, state.buffer_type(rw, rw.result(op)), sizes);
    rw.note_successor(op, rw.owner_of(buffer));
    buffer
}

fn empty(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    if !rw.has_used_result(op) {
        rw.explain(|_| msg!("But nothing uses this one, so it goes."));
        return rw.erase_op(op);
    }
    let buffer = allocate_listed(rw, state, op);
    state.replace(rw, op, &[buffer]);
}

fn from_elements(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let buffer = allocate_result(rw, state, op, &[]);
    let (shape, elements) = (rw.shape(rw.result_type(op)).unwrap_or_default().to_vec(), rw.operands(op).to_vec());
    let longest = shape.iter().copied().max().filter(|_| !elements.is_empty()).unwrap_or(0);
    let constants: Vec<Value> = (0..longest).map(|index| rw.index(index)).collect();
    for (position, element) in elements.into_iter().enumerate() {
        let (mut rest, mut indices) = (position, Vec::new());
        for &size in shape.iter().rev() {
            indices.insert(0, constants[rest % size as usize]);
            rest /= size as usize;
        }
        rw.insert(memref::store(element, buffer, &indices));
    }
    state.replace(rw, op, &[buffer]);
}

/// Makes a `linalg.map` that has only the output `buffer`, and gives its empty body.
fn start_map(rw: &mut Rewriter, buffer: Value) -> Block {
    let (region, element, loc) = (rw.new_region(), rw.element_or_self(rw.type_of(buffer)), rw.loc);
    let body = rw.append_block(region, &[element], loc);
    rw.insert(OpSpec::new("linalg.map").operands(&[]).operand(buffer).region(region));
    body
}

/// Moves the body of a `generate` or a `pad` into a `linalg.map` that fills `buffer`.
fn fill_from_body(rw: &mut Rewriter, op: Op, buffer: Value) {
    let (Some(old), new) = (rw.body(op), start_map(rw, buffer)) else { return };
    rw.at(Cursor::EndOf(new), |rw| {
        let index = |rw: &mut Rewriter, dim: usize| {
            let spec = OpSpec::new("linalg.index").prop("dim", rw.int_attr(Type::I64, dim as i64));
            rw.insert_value(spec.result(Type::INDEX))
        };
        let indices: Vec<Value> = (0..rw.args(old).len()).map(|dim| index(rw, dim)).collect();
        rw.inline_block(old, Cursor::EndOf(new), &indices);
        if let Some(end) = rw.last_op(new) {
            rw.replace_with(end, OpSpec::new("linalg.yield").operands(rw.operands(end)));
        }
    });
}

fn pad(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (source, result, ty) = (rw.get(op, "source"), rw.result(op), rw.result_type(op));
    let [low, high] = result_sizes::padding(rw, op);
    // MLIR computes each dynamic size twice, and uses only the second.
    for_dynamic_dims(rw, ty, |rw, dim| {
        let terms = [dim_op(rw, source, dim), low[dim].materialize(rw), high[dim].materialize(rw)];
        let sum = (1..3).fold(rw.affine_symbol(0), |sum, position| rw.affine_add(sum, rw.affine_symbol(position)));
        rw.insert_value(affine::apply(rw, AffineMap { dims: 0, symbols: 3, results: vec![sum] }, &terms))
    });
    let sizes = result_sizes::of_pad(rw, result);
    let buffer = allocate_result(rw, state, op, &sizes);
    fill_from_body(rw, op, buffer);
    let sizes = all_sizes(rw, source);
    let slice = Slice { strides: vec![OpFoldResult::Static(1); low.len()], offsets: low, sizes };
    let padding = rw.insert_value(to_tensor(buffer, ty));
    rw.name_value(padding, |_| "padding".into());
    rw.replace_with(op, tensor::insert_slice(rw, source, padding, &slice));
}

fn concat(rw: &mut Rewriter, state: &mut BufferizationState, op: Op) {
    let (ty, joined) = (rw.result_type(op), rw.int_prop(op, "dim").unwrap_or_default() as usize);
    let sizes = result_sizes::of_concat(rw, rw.result(op));
    let target = allocate_result(rw, state, op, &sizes);
    let sizes = for_dynamic_dims(rw, ty, |rw, dim| {
        let index = rw.index(dim as i64);
        rw.insert_value(memref::dim(target, index))
    });
    let sizes = index_list::join(rw.shape(ty).unwrap_or_default(), &sizes);
    let [offsets, strides] = [0, 1].map(|number| vec![OpFoldResult::Static(number); sizes.len()]);
    let (mut slice, mut end) = (Slice { offsets, sizes, strides }, OpFoldResult::Static(0));
    let sum = rw.affine_add(rw.affine_symbol(0), rw.affine_symbol(1));
    for input in rw.operands(op).to_vec() {
        let source = state.buffer(rw, input);
        let size = match memref::shape_of(rw, rw.type_of(source))[joined] {
            DYNAMIC => {
                let index = rw.index(joined as i64);
                let (size, is_view) = (memref::dim(source, index), rw.view_source(source).is_some());
                OpFoldResult::Dynamic(if is_view { rw.insert_or_fold(size)[0] } else { rw.insert_value(size) })
            }
            size => OpFoldResult::Static(size),
        };
        (slice.offsets[joined], slice.sizes[joined]) = (end, size);
        // An empty input at the very end has no place in the buffer that a subview could name.
        if slice.check_in_bounds(rw.shape(ty).unwrap_or_default()).is_ok() {
            let part = super::slices::subview(rw, target, &slice, &slice.shape());
            rw.insert(memref::copy(source, part));
        }
        end = affine::apply_folded(rw, sum, &[], &[end, size]);
    }
    state.replace(rw, op, &[target]);
}
