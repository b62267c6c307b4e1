//! The part of `convert-bufferization-to-memref` that turns a clone into an allocation and a copy.

use std::iter::zip;

use crate::dialects::index_list::OpFoldResult::{self, Dynamic, Static};
use crate::dialects::views::Slice;
use crate::dialects::{arith, index_list, memref, scf};
use crate::ir::{DYNAMIC, Op, OpSpec, Strided, Type, Value};
use crate::rewrite::{Attempt, Cursor, Pattern, Rewriter, require};

pub const PATTERNS: &[(&[&str], Pattern)] = &[(
    &["bufferization.clone"],
    Pattern::new(
        "Lower a clone",
        "A new buffer of the same sizes gets a copy of the elements. Whoever owned the clone owns that buffer.",
        lower,
    ),
)];

fn lower(rw: &mut Rewriter, op: Op) -> Attempt {
    let (input, ty) = (rw.operand(op, 0), rw.result_type(op));
    let buffer = if rw.rank(ty).is_some() { allocate_ranked(rw, input, ty)? } else { allocate_unranked(rw, input, ty) };
    rw.insert(memref::copy(input, buffer));
    rw.replace_op(op, &[buffer]);
    Ok(())
}

fn allocate_ranked(rw: &mut Rewriter, input: Value, ty: Type) -> Attempt<Value> {
    let (shape, layout) = (memref::shape_of(rw, ty).to_vec(), rw.strided(ty).ok_or("its layout has no strides")?);
    require!(layout.numbers().all(|it| it >= 0 || it == DYNAMIC), "{} has a negative stride or offset", ty);
    let mut dynamic_sizes = Vec::new();
    for dim in (0..shape.len()).filter(|&dim| shape[dim] == DYNAMIC) {
        let index = rw.index(dim as i64);
        dynamic_sizes.push(rw.insert_or_fold(memref::dim(input, index))[0]);
    }
    let dense = Strided::row_major(&shape);
    if !zip(layout.numbers(), dense.numbers()).all(|(wanted, given)| wanted == DYNAMIC || wanted == given) {
        return Ok(allocate_strided(rw, ty, layout, index_list::join(&shape, &dynamic_sizes)));
    }
    let plain = rw.memref_like(ty, shape, None);
    let buffer = rw.insert_value(memref::alloc(plain, &dynamic_sizes));
    Ok(if plain == ty { buffer } else { rw.insert_value(memref::cast(buffer, ty)) })
}

/// A view with the static strides and offset of `layout`, of a flat buffer that is long enough for them. Each dynamic
/// stride steps over all that the other dimensions span.
fn allocate_strided(rw: &mut Rewriter, ty: Type, layout: Strided, sizes: Vec<OpFoldResult>) -> Value {
    let compute = |rw: &mut Rewriter, name, operands: [OpFoldResult; 2]| {
        let [left, right] = operands.map(|it| it.materialize(rw));
        Dynamic(rw.insert_or_fold(arith::binary(rw, name, left, right))[0]).folded(rw, 0)
    };
    let (mut strides, mut span) = (layout.strides.iter().map(|&it| Static(it)).collect::<Vec<_>>(), Static(1));
    for (&size, &stride) in zip(&sizes, &layout.strides).filter(|(_, stride)| **stride != DYNAMIC) {
        let reach = compute(rw, "arith.muli", [size, Static(stride)]);
        span = compute(rw, "arith.addi", [span, reach]);
    }
    for (&size, stride) in zip(&sizes, &mut strides).rev().filter(|(_, stride)| **stride == Static(DYNAMIC)) {
        (*stride, span) = (span, compute(rw, "arith.muli", [size, span]));
    }
    let offset = Static(layout.offset.max(0));
    let (shape, length) = index_list::split(&[compute(rw, "arith.addi", [span, offset])]);
    let flat = rw.insert_value(memref::alloc(rw.memref_like(ty, shape, None), &length));
    rw.insert_value(memref::reinterpret_cast(rw, flat, &Slice { offsets: vec![offset], sizes, strides }, ty))
}

/// A loop gathers the sizes and counts the elements, and a flat buffer of that length takes the shape.
fn allocate_unranked(rw: &mut Rewriter, input: Value, ty: Type) -> Value {
    let (zero, one) = (rw.index(0), rw.index(1));
    let rank = rw.insert_value(OpSpec::new("memref.rank").operand(input).result(Type::INDEX));
    let shape = rw.insert_value(memref::alloca(rw.memref_type(vec![DYNAMIC], Type::INDEX)).operands(&[rank]));
    let region = rw.new_region();
    let body = rw.append_block(region, &[Type::INDEX; 2], rw.loc);
    let count = rw.insert_value(scf::for_op(rw, [zero, rank, one], &[one], region));
    rw.at(Cursor::EndOf(body), |rw| {
        let (dim, so_far) = (rw.args(body)[0], rw.args(body)[1]);
        let size = rw.insert_value(memref::dim(input, dim));
        rw.insert(memref::store(size, shape, &[dim]));
        let product = rw.arith("arith.muli", so_far, size);
        rw.insert(scf::yield_op(&[product]));
    });
    let flat = rw.insert_value(memref::alloc(rw.memref_like(ty, vec![DYNAMIC], None), &[count]));
    rw.insert_value(memref::reshape(flat, shape, ty))
}
