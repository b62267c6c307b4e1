//! Unrolling the ops that do the same to each row of their vectors.

use super::{Table, assemble, fixed_sizes, outer_sizes, part, poison, positions, replace};
use crate::dialects::arith::IntPredicate;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::vector::{build, dims, lane_count, mask_around, part_type, position_of, reshaped, shape};
use crate::ir::{Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, Pattern, Rewriter, require};

#[rustfmt::skip]
pub(super) const PATTERNS: Table = &[
    (
        &["vector.fma", "vector.bitcast", "vector.interleave", "vector.deinterleave", "vector.gather", "vector.scatter",
          "vector.load", "vector.store", "vector.maskedload", "vector.maskedstore"],
        Pattern::new("Work row by row", "LLVM's vectors have one dimension, so each row gets an op of its own.", unroll),
    ),
    (
        &["vector.expandload", "vector.compressstore"],
        Pattern::new(
            "Pack as one row",
            "The elements lie next to each other in memory whichever row they are in, so the shape does not matter.",
            flatten,
        ),
    ),
    (
        &["vector.from_elements", "vector.to_elements"],
        Pattern::new("List the elements row by row", "LLVM's vectors have one dimension.", list_by_rows),
    ),
    (
        &["vector.extract", "vector.insert"],
        Pattern::new(
            "Choose among the rows",
            "The rows become members of an array, which LLVM reaches only by constants. So each row that the index \
             may name is tried, and a comparison chooses.",
            choose_row,
        ),
    ),
];

/// An op like `op`, with other operands and result types.
fn insert_like(rw: &mut Rewriter, op: Op, operands: &[Value], results: &[Type]) -> Op {
    let name = rw.op_name(op).to_owned();
    let spec = OpSpec::new(&name).operands(operands).results(results).attrs(rw.attrs(op));
    // The alignment is left out, since only the first row is known to have it.
    let nontemporal = rw.def(op).prop_def("nontemporal").and_then(|_| rw.prop(op, "nontemporal"));
    rw.insert(spec.prop("nontemporal", nontemporal))
}

fn is_vector(rw: &Rewriter, value: Value) -> bool {
    rw.as_vector(rw.type_of(value)).is_some()
}

fn unroll(rw: &mut Rewriter, op: Op) -> Attempt {
    let (operands, results) = (rw.operands(op).to_vec(), rw.types_of(rw.results(op)));
    let vector = rw.results(op).iter().chain(&operands).copied().find(|&value| is_vector(rw, value));
    let ty = rw.type_of(vector.ok_or("it has no vector")?);
    let (sizes, base) = (outer_sizes(rw, ty)?, operands.iter().position(|&it| rw.is_memref(rw.type_of(it))));
    require!(!sizes.is_empty(), "its vectors have only one row");
    require!(mask_around(rw, op).is_none(), "it stands in a `vector.mask`");
    require!(operands.iter().all(|&it| !rw.is_tensor(rw.type_of(it))), "it works on a tensor");
    // The operand that holds the index of the last dimension of the buffer, if the rows lie one after the other there.
    let mut last_index = None;
    if let Some(base) = base.filter(|_| !rw.is(op, "vector.gather") && !rw.is(op, "vector.scatter")) {
        let memref = rw.type_of(operands[base]);
        require!(rw.element_type(memref) != Some(ty), "its vector is one element of the buffer");
        let rank = shape(rw, memref).len();
        require!(
            sizes.iter().rev().skip(rank.saturating_sub(1)).all(|&size| size == 1),
            "its buffer has too few dimensions"
        );
        last_index = Some(base + rank);
    }
    let mut wholes: Vec<Value> = results.iter().map(|&ty| poison(rw, ty)).collect();
    let row_types: Vec<Type> = results.iter().map(|&ty| part_type(rw, ty, sizes.len())).collect();
    for position in positions(&sizes) {
        let mut row: Vec<Value> =
            operands.iter().map(|&it| if is_vector(rw, it) { part(rw, it, &position) } else { it }).collect();
        for (back, &step) in position.iter().rev().enumerate() {
            if let Some(last) = last_index.filter(|_| step != 0) {
                let step = rw.index(step);
                row[last - 1 - back] = rw.arith("arith.addi", row[last - 1 - back], step);
            }
        }
        let new = insert_like(rw, op, &row, &row_types);
        for (index, whole) in wholes.iter_mut().enumerate() {
            *whole = build::insert(rw, rw.results(new)[index], *whole, &position);
        }
    }
    rw.replace_op(op, &wholes);
    Ok(())
}

fn flatten(rw: &mut Rewriter, op: Op) -> Attempt {
    let mask = rw.get_type(op, "mask");
    require!(shape(rw, mask).len() > 1, "its vectors have only one row");
    let flat = |rw: &Rewriter, ty| reshaped(rw, ty, &[(lane_count(rw, mask), false)]);
    let (mut operands, results) = (rw.operands(op).to_vec(), rw.types_of(rw.results(op)));
    for operand in operands.iter_mut().rev().take(2) {
        *operand = build::shape_cast(rw, *operand, flat(rw, rw.type_of(*operand)));
    }
    let flat_results: Vec<Type> = results.iter().map(|&ty| flat(rw, ty)).collect();
    let new = insert_like(rw, op, &operands, &flat_results);
    let values: Vec<Value> = results.iter().map(|&ty| build::shape_cast(rw, rw.result(new), ty)).collect();
    rw.replace_op(op, &values);
    Ok(())
}

fn list_by_rows(rw: &mut Rewriter, op: Op) -> Attempt {
    let takes_apart = rw.is(op, "vector.to_elements");
    let ty = if takes_apart { rw.get_type(op, "source") } else { rw.result_type(op) };
    let sizes = outer_sizes(rw, ty)?;
    require!(!sizes.is_empty(), "its vector has only one row");
    if takes_apart {
        let mut elements = Vec::new();
        for position in positions(&sizes) {
            let row = build::extract(rw, rw.operand(op, 0), &position);
            elements.extend(build::to_elements(rw, row));
        }
        rw.replace_op(op, &elements);
        return Ok(());
    }
    let (elements, row) = (rw.operands(op).to_vec(), part_type(rw, ty, sizes.len()));
    let mut chunks = elements.chunks(lane_count(rw, row) as usize);
    let whole = assemble(rw, ty, &sizes, &mut |rw, _| build::from_elements(rw, chunks.next().unwrap_or_default(), row));
    replace(rw, op, whole)
}

fn choose_row(rw: &mut Rewriter, op: Op) -> Attempt {
    let inserted = rw.is(op, "vector.insert").then(|| rw.operand(op, 0));
    let (whole, mut position) = (rw.operand(op, inserted.is_some().into()), position_of(rw, op));
    let dims = dims(rw, rw.type_of(whole));
    let mut outer = position.iter().take(dims.len().saturating_sub(1)).enumerate();
    let (dim, index) = outer.find_map(|(dim, it)| Some((dim, it.value()?))).ok_or("constants name its row")?;
    let mut chosen = None;
    for row in 0..fixed_sizes(&dims[dim..=dim])?[0] {
        position[dim] = OpFoldResult::Static(row);
        let candidate = match inserted {
            Some(part) => build::insert_at(rw, part, whole, &position),
            None => build::extract_at(rw, whole, &position),
        };
        chosen = Some(chosen.map_or(candidate, |so_far| {
            let row = rw.index(row);
            let is_named = rw.compare(IntPredicate::Eq, index, row);
            rw.choose(is_named, candidate, so_far)
        }));
    }
    replace(rw, op, chosen.unwrap_or(whole))
}
