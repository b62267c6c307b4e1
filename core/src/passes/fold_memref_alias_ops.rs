//! `fold-memref-alias-ops`: loads and stores go past views, to the buffer behind them.

use std::ops::Range;

use super::Pass;
use crate::dialects::affine;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref::{self, dropped_dims, subview_type};
use crate::dialects::vector::{Transfer, has_unit_stride};
use crate::dialects::views::{self, Slice, reassociation};
use crate::ir::{Attr, Ir, Op, Value};
use crate::rewrite::{Attempt, Greedy, Pattern, PatternSet, Rewriter, require};

pub static PASS: Pass = Pass {
    name: "fold-memref-alias-ops",
    summary: "Makes loads and stores address the buffer behind a subview, a collapse or an expansion.",
    anchor: None,
    options: &[],
    run: |rewriter, scope, _| Greedy::new(PatternSet::of(PATTERNS)).run(rewriter, scope).map(drop),
};

#[rustfmt::skip]
const ACCESSES: &[&str] = &[
    "memref.load", "memref.store", "vector.load", "vector.store", "vector.maskedload", "vector.maskedstore",
    "vector.transfer_read", "vector.transfer_write",
];

const PATTERNS: &[(&[&str], Pattern)] = &[
    (
        ACCESSES,
        Pattern::new(
            "Access through a subview",
            "Index `i` of a subview is index `offset + i * stride` of its source.",
            through_subview,
        ),
    ),
    (
        ACCESSES,
        Pattern::new(
            "Access through an expansion",
            "The indices of each group, taken in row-major order, make one index of the source.",
            through_expansion,
        ),
    ),
    (
        ACCESSES,
        Pattern::new(
            "Access through a collapse",
            "Dividing an index by the sizes of its group gives the indices of the source.",
            through_collapse,
        ),
    ),
    (
        &["memref.subview"],
        Pattern::new(
            "Compose two subviews",
            "A box within a box is a box of the first source, at the sum of the offsets.",
            compose_subviews,
        ),
    ),
];

fn accessed(ir: &Ir, op: Op) -> Value {
    ir.get(op, if ir.op_name(op).starts_with("vector.") { "base" } else { "memref" })
}

fn as_transfer(ir: &Ir, op: Op) -> Option<Transfer> {
    ir.op_name(op).starts_with("vector.transfer_").then(|| Transfer::of(ir, op))
}

/// How many of the last dimensions of its memref a load or a store runs along.
fn vector_rank(ir: &Ir, op: Op) -> usize {
    let ty = ir.type_of(ir.results(op).first().copied().unwrap_or_else(|| ir.get(op, stored_name(ir, op))));
    if ir.element_type(ir.type_of(accessed(ir, op))) == Some(ty) { 0 } else { ir.rank(ty).unwrap_or(0) }
}

fn stored_name(ir: &Ir, op: Op) -> &'static str {
    if ir.is(op, "memref.store") { "value" } else { "valueToStore" }
}

/// Checks that the elements of a vector lie in the source of `view` as they do in the view. `dims` tells for a
/// dimension of the view the one of the source that it is a run of.
fn check_vector(ir: &Ir, op: Op, view: Op, dims: &dyn Fn(usize) -> Option<usize>) -> Attempt {
    let (source, rank) = (ir.type_of(ir.operand(view, 0)), ir.group(op, "indices").len());
    if let Some(transfer) = as_transfer(ir, op) {
        require!(!transfer.may_leave_bounds(), "it may stop at the end of the view, which its source does not know");
        require!(
            transfer.along.iter().flatten().all(|&dim| dims(dim).is_some()),
            "its elements lie apart in the source"
        );
    } else if let count @ 1.. = vector_rank(ir, op) {
        let last = ir.rank(source).unwrap_or(0);
        let is_kept = |back| back <= rank.min(last) && dims(rank - back) == Some(last - back);
        require!(has_unit_stride(ir, source) && (1..=count).all(is_kept), "its rows are not rows of the source");
    }
    Ok(())
}

/// The same for a view that groups dimensions. Only a load or a store may run on past the end of a row.
fn check_regrouped(ir: &Ir, op: Op, view: Op) -> Attempt {
    let [rank, last] = [ir.result(view), ir.operand(view, 0)].map(|it| ir.rank(ir.type_of(it)).unwrap_or(0));
    let keeps_rows = has_unit_stride(ir, ir.result_type(view)) && as_transfer(ir, op).is_none();
    check_vector(ir, op, view, &|dim| last.checked_sub(1).filter(|_| keeps_rows && dim + 1 == rank))
}

fn through_subview(rw: &mut Rewriter, op: Op) -> Attempt {
    let view = rw.defined_by(accessed(rw, op), "memref.subview").ok_or("its memref is not a subview")?;
    let dropped = dropped_dims(rw, view).ok_or("the subview's type does not show which dimensions it drops")?;
    let given: Vec<OpFoldResult> = rw.group(op, "indices").iter().copied().map(OpFoldResult::Dynamic).collect();
    let (slice, given) = (Slice::of(rw, view), restore(&given, &dropped, OpFoldResult::Static(0)));
    let kept: Vec<usize> = (0..dropped.len()).filter(|&dim| !dropped[dim]).collect();
    check_vector(rw, op, view, &|dim| Some(kept[dim]).filter(|&dim| slice.strides[dim].constant(rw) == Some(1)))?;
    let mut indices = Vec::new();
    for (dim, index) in given.into_iter().enumerate() {
        indices.push(source_index(rw, &slice, dim, index).materialize(rw));
    }
    redirect(rw, op, view, &indices, &kept)
}

/// `kept`, with `filler` in the place of each dropped dimension.
fn restore<T: Copy>(kept: &[T], dropped: &[bool], filler: T) -> Vec<T> {
    let mut kept = kept.iter().copied();
    dropped.iter().map(|&is_dropped| if is_dropped { filler } else { kept.next().unwrap_or(filler) }).collect()
}

fn source_index(rw: &mut Rewriter, slice: &Slice, dim: usize, index: OpFoldResult) -> OpFoldResult {
    let [offset, position, stride] = [0, 1, 2].map(|symbol| rw.affine_symbol(symbol));
    let expr = rw.affine_add(offset, rw.affine_mul(position, stride));
    affine::apply_folded(rw, expr, &[], &[slice.offsets[dim], index, slice.strides[dim]])
}

fn through_expansion(rw: &mut Rewriter, op: Op) -> Attempt {
    let view = rw.defined_by(accessed(rw, op), "memref.expand_shape").ok_or("its memref is not an expansion")?;
    check_regrouped(rw, op, view)?;
    let (sizes, given) = (memref::output_shape(rw, view), rw.group(op, "indices").to_vec());
    require!(sizes.iter().all(|size| size.value().is_some() || size.or_dynamic() > 0), "the view has no elements");
    let groups = reassociation::of(rw, view);
    let join = |group: Range<usize>| match given[group.clone()] {
        [only] => only,
        ref several => rw.insert_value(affine::linearize_index(rw, several, &sizes[group], true)),
    };
    let indices: Vec<Value> = groups.into_iter().map(join).collect();
    redirect(rw, op, view, &indices, &[])
}

fn through_collapse(rw: &mut Rewriter, op: Op) -> Attempt {
    let view = rw.defined_by(accessed(rw, op), "memref.collapse_shape").ok_or("its memref is not a collapse")?;
    check_regrouped(rw, op, view)?;
    let (source, groups) = (rw.get(view, "src"), reassociation::of(rw, view));
    let shape = rw.shape(rw.type_of(source)).unwrap_or_default().to_vec();
    require!(!shape.contains(&0), "the view has no elements");
    if groups.is_empty() {
        let zeros: Vec<Value> = shape.iter().map(|_| rw.index(0)).collect();
        return redirect(rw, op, view, &zeros, &[]);
    }
    let metadata = rw.insert(memref::extract_strided_metadata(rw, source));
    let sizes = memref::known_parts(rw, metadata)[1..=shape.len()].to_vec();
    let mut indices = Vec::new();
    for (group, index) in groups.into_iter().zip(rw.group(op, "indices").to_vec()) {
        if group.len() == 1 {
            indices.push(index);
        } else {
            let split = rw.insert(affine::delinearize_index(rw, index, &sizes[group.clone()], group.len()));
            indices.extend(rw.results(split));
        }
    }
    redirect(rw, op, view, &indices, &[])
}

/// Replaces a load or a store with one of the source of `view`. What it promised of alignment was about the view.
/// `kept` has for each dimension that a transfer runs along the one of the source.
fn redirect(rw: &mut Rewriter, op: Op, view: Op, indices: &[Value], kept: &[usize]) -> Attempt {
    let source = rw.operand(view, 0);
    if let Some(old) = as_transfer(rw, op) {
        let along = old.along.iter().map(|dim| dim.map(|dim| kept[dim])).collect();
        rw.replace_with(op, Transfer { base: source, indices: indices.to_vec(), along, ..old }.spec(rw));
        return Ok(());
    }
    if rw.op_name(op).starts_with("vector.") {
        let (mut operands, first) = (rw.operands(op).to_vec(), usize::from(rw.is(op, "vector.store")));
        operands.splice(first..=first + rw.group(op, "indices").len(), [source].iter().chain(indices).copied());
        rw.set_operands(op, &operands);
        return Ok(());
    }
    let access = match rw.is(op, "memref.load") {
        true => memref::load(rw, source, indices),
        false => memref::store(rw.get(op, "value"), source, indices),
    };
    let is_nontemporal = rw.prop(op, "nontemporal") == Some(Attr::TRUE);
    let new = rw.replace_with(op, access);
    rw.set_prop(new, "nontemporal", Attr::bool(is_nontemporal));
    Ok(())
}

fn compose_subviews(rw: &mut Rewriter, op: Op) -> Attempt {
    let first = rw.defined_by(rw.get(op, "source"), "memref.subview").filter(|&first| first != op);
    let first = first.ok_or("its source is not a subview")?;
    let (outer, inner) = (Slice::of(rw, first), Slice::of(rw, op));
    let is_dense = outer.strides.iter().chain(&inner.strides).all(|stride| stride.constant(rw) == Some(1));
    require!(is_dense, "one of the two has a stride that is not 1");
    let dropped = dropped_dims(rw, first).zip(dropped_dims(rw, op));
    let (by_first, by_second) = dropped.ok_or("the types do not show which dimensions are dropped")?;

    let source = rw.get(first, "source");
    let offsets = restore(&inner.offsets, &by_first, OpFoldResult::Static(0)).into_iter().enumerate();
    let mut slice = Slice {
        offsets: offsets.map(|(dim, offset)| source_index(rw, &outer, dim, offset).folded(rw, 0)).collect(),
        sizes: restore(&inner.sizes, &by_first, OpFoldResult::Static(1)),
        strides: outer.strides.clone(),
    };
    // Offsets that are out of bounds verify only while they are operands.
    let is_negative = slice.offsets.iter().any(|offset| offset.value().is_none() && offset.or_dynamic() < 0);
    if is_negative || slice.check_in_bounds(rw.shape(rw.type_of(source)).unwrap_or_default()).is_err() {
        slice.offsets.iter_mut().for_each(|offset| *offset = OpFoldResult::Dynamic(offset.materialize(rw)));
    }
    let old = rw.result_type(op);
    let inferred = subview_type(rw, rw.type_of(source), &slice, &restore(&by_second, &by_first, true));
    let ty = inferred.filter(|&ty| rw.strided(ty) != rw.strided(old)).unwrap_or(old);
    views::replace_and_cast(rw, op, memref::subview(rw, source, &slice, ty), memref::cast);
    Ok(())
}
