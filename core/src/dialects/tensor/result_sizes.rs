//! The dynamic sizes of an op's result, computed from its operands: what a new buffer for that result needs.

use crate::dialects::affine::{apply, apply_folded};
use crate::dialects::bufferization::for_dynamic_dims;
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::views::reassociation;
use crate::ir::{AffineExpr, AffineMap, DYNAMIC, Ir, Op, OpSpec, Value};
use crate::rewrite::Rewriter;

/// A `tensor.dim` at the cursor.
pub fn dim_op(rw: &mut Rewriter, tensor: Value, dim: usize) -> Value {
    let spec = dim_spec(rw, tensor, dim);
    rw.insert_value(spec)
}

/// The same, or what it folds to.
pub fn folded_dim(rw: &mut Rewriter, tensor: Value, dim: usize) -> Value {
    let spec = dim_spec(rw, tensor, dim);
    rw.insert_or_fold(spec)[0]
}

fn dim_spec(rw: &mut Rewriter, tensor: Value, dim: usize) -> OpSpec<'static> {
    super::dim(tensor, rw.index(dim as i64))
}

/// A value for each `?` of `tensor`.
pub fn dynamic_sizes(rw: &mut Rewriter, tensor: Value) -> Vec<Value> {
    for_dynamic_dims(rw, rw.type_of(tensor), |rw, dim| folded_dim(rw, tensor, dim))
}

/// All sizes of `tensor`, which is ranked.
pub fn all_sizes(rw: &mut Rewriter, tensor: Value) -> Vec<OpFoldResult> {
    let values = dynamic_sizes(rw, tensor);
    index_list::join(rw.shape(rw.type_of(tensor)).unwrap_or_default(), &values)
}

/// For an op whose group `sizes` has them.
pub(super) fn listed(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    rw.group(rw.owner_of(result), "sizes").to_vec()
}

pub(super) fn of_expansion(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    let sizes = index_list::of(rw, rw.owner_of(result), "output_shape", "static_output_shape");
    for_dynamic_dims(rw, rw.type_of(result), |rw, dim| sizes[dim].materialize(rw))
}

pub(super) fn of_collapse(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    let op = rw.owner_of(result);
    let (source, groups) = (rw.get(op, "source"), reassociation::of(rw, op));
    for_dynamic_dims(rw, rw.type_of(result), |rw, dim| {
        let (mut values, mut known) = (Vec::new(), 1);
        for dim in groups[dim].clone() {
            match dim_size(rw, source, dim) {
                OpFoldResult::Static(size) => known = size.saturating_mul(known),
                OpFoldResult::Dynamic(size) => values.push(size),
            }
        }
        let (symbols, known) = (values.len() as u32, rw.affine_constant(known));
        let factors = (0..symbols).map(|position| rw.affine_symbol(position)).chain([known]);
        let product = factors.reduce(|left, right| rw.affine_mul(left, right));
        rw.insert_value(apply(rw, AffineMap { dims: 0, symbols, results: product.into_iter().collect() }, &values))
    })
}

/// The low and the high padding of a `tensor.pad`, with its constants as numbers.
pub(super) fn padding(ir: &Ir, op: Op) -> [Vec<OpFoldResult>; 2] {
    let lists =
        [("low", "static_low"), ("high", "static_high")].map(|(group, prop)| index_list::of(ir, op, group, prop));
    lists.map(|list| list.into_iter().map(|entry| entry.folded(ir, 0)).collect())
}

pub(super) fn of_pad(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    let op = rw.owner_of(result);
    let [low, high] = padding(rw, op);
    let sizes = for_dynamic_dims(rw, rw.type_of(result), |rw, dim| {
        let size = dim_size(rw, rw.get(op, "source"), dim);
        apply_folded(rw, sum_of_dims(rw, 3), &[size, low[dim], high[dim]], &[])
    });
    sizes.into_iter().map(|size| size.materialize(rw)).collect()
}

pub(super) fn of_concat(rw: &mut Rewriter, result: Value) -> Vec<Value> {
    let (op, ty) = (rw.owner_of(result), rw.type_of(result));
    let (inputs, joined) = (rw.operands(op).to_vec(), rw.int_prop(op, "dim").unwrap_or_default() as usize);
    let shape = rw.shape(ty).unwrap_or_default().to_vec();
    let mut sizes = Vec::new();
    for dim in (0..shape.len()).filter(|&dim| dim != joined && shape[dim] == DYNAMIC) {
        let known =
            inputs.iter().filter_map(|&input| Some(rw.shape(rw.type_of(input))?[dim])).find(|&it| it != DYNAMIC);
        sizes.push(if let Some(size) = known { rw.index(size) } else { dim_op(rw, inputs[0], dim) });
    }
    if shape[joined] == DYNAMIC {
        let parts: Vec<OpFoldResult> = inputs.iter().map(|&input| dim_size(rw, input, joined)).collect();
        // Summing a few at a time keeps each map small, however many inputs there are.
        let add =
            |rw: &mut Rewriter, terms: &[OpFoldResult]| apply_folded(rw, sum_of_dims(rw, terms.len()), terms, &[]);
        let sums: Vec<OpFoldResult> = parts.chunks(64).map(|terms| add(rw, terms)).collect();
        let total = sums.into_iter().reduce(|left, right| add(rw, &[left, right])).unwrap_or(OpFoldResult::Static(0));
        let position = shape[..joined].iter().filter(|&&size| size == DYNAMIC).count();
        sizes.insert(position, total.materialize(rw));
    }
    sizes
}

fn dim_size(rw: &mut Rewriter, tensor: Value, dim: usize) -> OpFoldResult {
    let size = folded_dim(rw, tensor, dim);
    OpFoldResult::Dynamic(size).folded(rw, 0)
}

fn sum_of_dims(ir: &Ir, count: usize) -> AffineExpr {
    (1..count as u32).fold(ir.affine_dim(0), |sum, position| ir.affine_add(sum, ir.affine_dim(position)))
}
