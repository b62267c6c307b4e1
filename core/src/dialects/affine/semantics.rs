//! What the ops of `affine` do.

use super::parallel::Bounds;
use super::{Access, Applied, Dma, For, If, Parallel, basis_of, is_disjoint};
use crate::dialects::arith::{atomic_identity, atomic_op_name};
use crate::dialects::{index_list, memref};
use crate::exec::Extreme::{self, Greatest, Least};
use crate::exec::scalar::Cause;
use crate::exec::{
    Compiler, Constant, Counted, Dims, Machine, Poison, Ran, Slot, Sort, Stop, Storage, Test, View, does_nothing,
    listed, require, yields,
};
use crate::ir::{Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.extend("affine.apply").semantics(|c, op| choose(c, op, Least));
    d.extend("affine.min").semantics(|c, op| choose(c, op, Least));
    d.extend("affine.max").semantics(|c, op| choose(c, op, Greatest));
    d.extend("affine.load").semantics(|c, op| {
        let ((memref, indices), result) = (place(c, Access::of(c.ir, op)), c.result());
        c.load(result, memref, indices);
    });
    d.extend("affine.store").semantics(|c, op| {
        let ((memref, indices), value) = (place(c, Access::of(c.ir, op)), c.get("value"));
        c.store(value, memref, indices);
    });
    d.extend("affine.vector_load").semantics(vector_load);
    d.extend("affine.vector_store").semantics(|c, op| {
        let (place, value) = (place(c, Access::of(c.ir, op)), c.get("value"));
        let sizes = Dims::from_slice(c.ir.shape(c.ir.get_type(op, "value")).unwrap_or_default());
        c.emit(move |machine| window(machine, &place, &sizes)?.fill(|lane| machine.get(value).lane(lane as i64)));
    });
    d.extend("affine.dma_start").semantics(|c, op| {
        let Dma { places, counts } = Dma::of(c.ir, op);
        let (source, target, count) = (place(c, places[0]), place(c, places[1]), c.slot(counts[0]));
        memref::transfer(c, source, target, count, counts.len() > 1);
    });
    d.extend("affine.dma_wait").semantics(does_nothing);
    d.extend("affine.prefetch").semantics(does_nothing);
    d.extend("affine.yield").semantics(yields);
    d.extend("affine.if").semantics(conditional);
    d.extend("affine.for").semantics(for_loop);
    d.extend("affine.parallel").semantics(parallel);
    d.extend("affine.linearize_index").semantics(linearize);
    d.extend("affine.delinearize_index").semantics(delinearize);
}

fn evaluate(c: &mut Compiler, applied: Applied) -> Vec<Slot> {
    let inputs = c.slots(applied.operands);
    c.affine_map(applied.map, &inputs)
}

fn place(c: &mut Compiler, access: Access) -> (Slot, Vec<Slot>) {
    (c.slot(access.memref), evaluate(c, access.indices))
}

fn choose(c: &mut Compiler, op: Op, better: Extreme) {
    let candidates = evaluate(c, Applied::of(c.ir, op));
    let (result, chosen) = (c.result(), c.extreme(better, candidates));
    c.assign(&[result], &[chosen]);
}

/// The elements that a vector covers: it runs along the last dimensions. Like a `vector.load`, it may run past the end
/// of a row, but not out of its allocation.
fn window(machine: &mut Machine, (memref, indices): &(Slot, Vec<Slot>), sizes: &Dims) -> Ran<View> {
    let (view, first) = (machine.view(*memref)?, machine.ints(indices)?);
    require!(sizes.len() <= first.len(), "has too few dimensions for a vector of sizes {}", listed(sizes));
    let strides = Dims::from_slice(&view.strides[first.len() - sizes.len()..]);
    let window = View { offset: view.position(&first), sizes: sizes.clone(), strides, ..view.clone() };
    machine.burn(window.count()).map(|()| window)
}

fn vector_load(c: &mut Compiler, op: Op) {
    let Sort::Shaped(shape) = c.sort(c.ir.result(op)) else { return c.unsupported() };
    let (place, result) = (place(c, Access::of(c.ir, op)), c.result());
    c.define(result, move |machine| {
        let vector = machine.allocate(&shape, shape.sizes.clone().unwrap_or_default(), Storage::Heap)?;
        window(machine, &place, &vector.sizes)?.copy_to(&vector).map(|()| vector.into())
    });
}

fn conditional(c: &mut Compiler, op: Op) {
    let If { set, operands } = If::of(c.ir, op);
    let sides = evaluate(c, Applied { map: &set.to_map(), operands });
    let equalities = set.constraints.iter().map(|constraint| constraint.is_equality);
    c.choose_region(Test::AreWithin(sides.into_iter().zip(equalities).collect()));
}

fn for_loop(c: &mut Compiler, op: Op) {
    let For { lower, upper, step, inits, variable, carried, .. } = For::of(c.ir, op);
    let (lower, upper) = (evaluate(c, lower), evaluate(c, upper));
    let (lower, upper) = (c.extreme(Greatest, lower), c.extreme(Least, upper));
    let counted = Counted::of_index(c.slot(variable), lower, upper, c.int(step));
    c.carry(counted, inits, carried);
}

fn bounds(c: &mut Compiler, bounds: &Bounds, better: Extreme) -> Vec<Slot> {
    let mut all = evaluate(c, bounds.all).into_iter();
    bounds.groups.iter().map(|group| c.extreme(better, all.by_ref().take(group.len()).collect())).collect()
}

fn parallel(c: &mut Compiler, op: Op) {
    let (ir, parallel) = (c.ir, Parallel::of(c.ir, op));
    let (lower, upper) = (bounds(c, &parallel.lower, Greatest), bounds(c, &parallel.upper, Least));
    let counters = c.slots(ir.args(parallel.body));
    let counted = |dim: usize| Counted::of_index(counters[dim], lower[dim], upper[dim], c.int(parallel.steps[dim]));
    let loops: Vec<Counted> = (0..counters.len()).map(counted).collect();

    let mut reductions = Vec::new();
    for (&kind, &result) in parallel.reductions.iter().zip(ir.results(op)) {
        let identity = atomic_identity(ir, kind, ir.type_of(result)).and_then(|identity| Constant::of(ir, identity));
        let (Some(name), Some(identity)) = (atomic_op_name(kind), identity) else { return c.unsupported() };
        let (total, identity) = (c.slot(result), c.holding(identity.at(0)));
        c.assign(&[total], &[identity]);
        reductions.push((name, c.sort(result).format(), total));
    }
    let yielded: Vec<Slot> = reductions.iter().map(|_| c.temporary()).collect();
    c.parallel(&loops, |c| {
        c.region(ir.regions(op)[0], &yielded);
        for (&(name, format, total), &value) in reductions.iter().zip(&yielded) {
            c.in_any_order(|c| c.compute_as(name, format, total, &[total, value]));
        }
    });
}

fn misfit<T>(op: Op) -> Ran<T> {
    Err(Stop::poisoned(Poison { op: Some(op), cause: Cause::Misfit }))
}

/// A size for the outermost coordinate takes no part in the sum, but rewrites rely on it as a promise.
fn linearize(c: &mut Compiler, op: Op) {
    let (indices, basis) = (c.group("multi_index"), index_list::slots(c, &basis_of(c.ir, op)));
    let promised = if is_disjoint(c.ir, op) { basis.len() } else { usize::from(basis.len() == indices.len()) };
    let result = c.result();
    c.index_arithmetic(result, move |machine| {
        let (indices, basis) = (machine.ints(&indices)?, machine.ints(&basis)?);
        let bounded = &indices[indices.len().saturating_sub(basis.len())..];
        let keeps_promises = bounded.iter().zip(&basis).take(promised).all(|(index, &size)| (0..size).contains(index));
        if !keeps_promises || basis.iter().any(|&size| size <= 0) {
            return misfit(op);
        }
        Ok(strided_sum(&indices, &basis))
    });
}

/// `None` if a stride or a term overflows, or their sum in some order: lowering chooses the order.
fn strided_sum(indices: &[i64], basis: &[i64]) -> Option<i64> {
    let (mut stride, mut gains, mut losses) = (1i64, 0i64, 0i64);
    for (&index, &inner_size) in indices.iter().rev().zip([1].iter().chain(basis.iter().rev())) {
        stride = stride.checked_mul(inner_size)?;
        let sum = if index < 0 { &mut losses } else { &mut gains };
        *sum = sum.checked_add(index.checked_mul(stride)?)?;
    }
    Some(gains + losses)
}

fn delinearize(c: &mut Compiler, op: Op) {
    let (linear, basis, results) = (c.get("linear_index"), index_list::slots(c, &basis_of(c.ir, op)), c.results());
    let Some((&outermost, inner)) = results.split_first() else { return };
    let (rest, sizes, is_bounded) = (c.temporary(), basis.clone(), basis.len() == results.len());
    c.index_arithmetic(rest, move |machine| {
        // The division by such a size is undefined even where the index is poison.
        let sizes: Dims = sizes.iter().map(|&size| machine.divisor(size)).collect::<Ran<_>>()?;
        require!(sizes.iter().all(|&size| size > 0), "has the basis {}, which is not positive", listed(&sizes));
        // So is that by a stride which has wrapped, perhaps to zero.
        let stride = sizes.iter().skip(usize::from(is_bounded)).copied().try_fold(1, i64::checked_mul);
        require!(stride.is_some(), "has the basis {}, whose strides do not fit 64 bits", listed(&sizes));
        let linear = machine.int(linear)?;
        match sizes.into_iter().try_fold(1, i64::checked_mul) {
            Some(count) if is_bounded && !(0..count).contains(&linear) => misfit(op),
            count => Ok(count.map(|_| linear)),
        }
    });
    for (&result, size) in inner.iter().rev().zip(basis.into_iter().rev()) {
        c.derive(result, move |machine| Ok(machine.int(rest)?.checked_rem_euclid(machine.int(size)?)));
        c.derive(rest, move |machine| Ok(machine.int(rest)?.checked_div_euclid(machine.int(size)?)));
    }
    c.assign(&[outermost], &[rest]);
}
