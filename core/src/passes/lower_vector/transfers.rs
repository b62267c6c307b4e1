//! Putting the dimensions of a transfer in the order of memory, and turning a transfer of one row into a load or a store.

use super::{Table, reordered, replace, spread};
use crate::dialects::memref;
use crate::dialects::vector::{Transfer, UNIT, build, can_load, dims, is_scalable, mask_around, part_type, reshaped};
use crate::ir::{Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Pattern, PatternFn, Rewriter, require};

pub const TRANSFERS: &[&str] = &["vector.transfer_read", "vector.transfer_write"];

pub const SORT: Table = &[(TRANSFERS, sorting(sort))];

/// The same, only where that leaves a transfer of one row.
pub(super) const SORT_ROW: Table = &[(
    TRANSFERS,
    sorting(|rw, op| {
        require!(Transfer::of(rw, op).masked_dims().len() <= 1, "it moves several rows");
        sort(rw, op)
    }),
)];

const fn sorting(apply: PatternFn) -> Pattern {
    let explanation = "The transfer only moves elements, and a broadcast or a transposition does what its map did.";
    Pattern::new("Transfer in the order of memory", explanation, apply)
}

#[rustfmt::skip]
pub(super) const TO_ACCESSES: Table = &[(TRANSFERS, Pattern::new(
    "Load or store the row",
    "Its elements lie next to each other in memory. If the buffer may end before the row does, a mask leaves the rest out.",
    access,
))];

/// The parts of a transfer that no `vector.mask` is around, and whose vector is made of whole elements of its base.
pub fn plain_transfer(rw: &Rewriter, op: Op) -> Attempt<Transfer> {
    require!(mask_around(rw, op).is_none(), "it stands in a `vector.mask`");
    let transfer = Transfer::of(rw, op);
    let element = rw.element_or_self(rw.type_of(transfer.base));
    require!(part_type(rw, transfer.ty, transfer.along.len()) == element, "its vector is not made of {}", element);
    Ok(transfer)
}

/// The size of a dimension of a memref or a tensor.
pub fn size_of(rw: &mut Rewriter, base: Value, dim: usize) -> Value {
    let dim = rw.index(dim as i64);
    let spec = memref::dim(base, dim);
    rw.insert_value(if rw.is_tensor(rw.type_of(base)) { OpSpec { name: "tensor.dim", ..spec } } else { spec })
}

fn sort(rw: &mut Rewriter, op: Op) -> Attempt {
    let old = plain_transfer(rw, op)?;
    let (moved, all) = (old.masked_dims(), dims(rw, old.ty));
    require!(!moved.iter().copied().eq(0..old.along.len()), "its dimensions are in that order, and none repeats");
    let order: Vec<usize> = moved.iter().copied().chain(old.along.len()..all.len()).collect();
    require!(
        !is_scalable(rw, old.ty) || order.last() == Some(&(all.len() - 1)),
        "that would move a scalable dimension"
    );
    let mut new = Transfer {
        ty: reshaped(rw, old.ty, &order.iter().map(|&dim| all[dim]).collect::<Vec<_>>()),
        along: moved.iter().map(|&dim| old.along[dim]).collect(),
        in_bounds: moved.iter().map(|&dim| old.in_bounds[dim]).collect(),
        ..old
    };
    if !new.is_read {
        new.value = reordered(rw, new.value, &(0..all.len()).collect::<Vec<_>>(), &order);
        rw.replace_with(op, new.spec(rw).attrs(rw.attrs(op)));
        return Ok(());
    }
    let read = rw.insert_value(new.spec(rw).attrs(rw.attrs(op)));
    let whole = spread(rw, read, &order, &all);
    replace(rw, op, whole)
}

fn access(rw: &mut Rewriter, op: Op) -> Attempt {
    let it = plain_transfer(rw, op)?;
    let base = rw.type_of(it.base);
    require!(rw.is_memref(base), "it works on a tensor");
    let is_row = it.along.len() <= 1 && it.is_minor_identity() && can_load(rw, base, it.ty);
    require!(is_row, "its elements are not one row in memory, so `convert-vector-to-scf` must take it apart");
    let mut mask = it.mask;
    if let (true, Some(&first)) = (it.may_leave_bounds(), it.indices.last()) {
        let size = size_of(rw, it.base, it.indices.len() - 1);
        let room = rw.arith("arith.subi", size, first);
        let inside = build::create_mask(rw, &[room], rw.with_element(it.ty, Type::I1));
        mask = Some(mask.map_or(inside, |mask| rw.arith("arith.andi", inside, mask)));
    }
    let Some(mask) = mask else {
        let load = || build::load(it.base, &it.indices, it.ty);
        rw.replace_with(op, if it.is_read { load() } else { build::store(it.value, it.base, &it.indices) });
        return Ok(());
    };
    // A masked access has at least one dimension.
    let row = if it.along.is_empty() { reshaped(rw, it.ty, &[UNIT]) } else { it.ty };
    let value = if rw.type_of(it.value) == row { it.value } else { build::broadcast(rw, it.value, row) };
    if !it.is_read {
        rw.replace_with(op, build::masked_store(it.base, &it.indices, mask, value));
        return Ok(());
    }
    let loaded = rw.insert_value(build::masked_load(rw, it.base, &it.indices, mask, value));
    let loaded = if row == it.ty { loaded } else { build::shape_cast(rw, loaded, it.ty) };
    replace(rw, op, loaded)
}
